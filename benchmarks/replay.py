"""`python -m benchmarks.replay`: real commits through the whole gate, with one process and with several."""

import hashlib
import sys
import time
from datetime import date
from functools import partial

from satdgate.changes.git import Repository
from satdgate.changes.walk import Commit, commits
from satdgate.engine.change import analyse
from satdgate.engine.settings import Settings
from satdgate.engine.workers import ordered_map
from satdgate.policy.judge import judge
from satdgate.policy.model import Policy
from satdgate.reports.formats import FORMATS, render
from training.corpus import repository, source

REPOSITORIES = (
    *("apache/ant", "apache/jmeter", "apache/wicket", "apache/struts", "FasterXML/jackson-databind"),
    *("google/error-prone", "google/gson", "JabRef/jabref", "jhy/jsoup", "netty/netty"),
)
COMMITS_EACH = 1000
SPREAD_FROM = 17  # files: a smaller change would hardly be shared between processes


def digest(repo: Repository, jobs: int, commit: Commit) -> tuple[str, float]:
    """Of every report on this commit; and the time that it took."""
    started = time.process_time()
    analysis = analyse(repo.load(commit.entries), Settings(), jobs if len(commit.entries) >= SPREAD_FROM else 1)
    if analysis.unavailable:
        sys.exit(str(analysis.unavailable))
    result = judge(analysis, Policy(), today=date(2027, 1, 1), message=commit.message)
    reports = "".join(render(name, result) for name in FORMATS)
    return hashlib.sha256(reports.encode()).hexdigest(), time.process_time() - started


def main() -> int:
    differing = 0
    for name in sys.argv[1:] or REPOSITORIES:
        repo = repository(name)
        history = list(commits(repo, "--no-merges", f"-{COMMITS_EACH}", source(name).commit, "--", "*.java"))
        one_by_one = list(ordered_map(partial(digest, repo, 1), history, jobs=2))
        large = [index for index, commit in enumerate(history) if len(commit.entries) >= SPREAD_FROM]
        wrong = [history[at].id for at in large if digest(repo, 3, history[at])[0] != one_by_one[at][0]]
        differing += len(wrong)
        slowest = max(seconds for _, seconds in one_by_one)
        print(f"{name}: {len(history)} commits, slowest {slowest:.1f} s; {len(large)} rerun on 3 processes", *wrong)
    return min(differing, 1)


if __name__ == "__main__":
    sys.exit(main())
