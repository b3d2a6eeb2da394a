"""A Jira on this machine that answers as slowly as a distant one, and calls every ticket open."""

import json
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

ROUND_TRIP_SECONDS = 0.1


class _Search(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        keys = re.findall(r"[A-Z]+-\d+", self.rfile.read(int(self.headers["Content-Length"])).decode())
        issues = [{"key": key, "fields": {"status": {"statusCategory": {"key": "new"}}}} for key in keys]
        time.sleep(ROUND_TRIP_SECONDS)
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"issues": issues, "total": len(issues)}).encode())

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def slow_jira() -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), _Search) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
