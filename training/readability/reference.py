"""Records what the feature code and the forests make of some sample changes. A test fails once they drift from it."""

import json
from pathlib import Path

from satdgate.java.source import JavaFile
from satdgate.readability.verdict import Judge
from training.provenance import write_json

RECORD = Path(__file__).parents[2] / "tests" / "readability" / "recorded.json"


def record_answers(folder: Path) -> None:
    record, judge = json.loads(RECORD.read_text(encoding="utf-8")), Judge(folder)
    for change in record["changes"]:
        before, after = (JavaFile("Orders.java", text.encode()) for text in (record["before"], change["after"]))
        results = judge.judge(before, after), judge.judge(after, before)
        change["answers"] = [round(value, 6) for result in results for value in (result.improved, result.worsened)]
    write_json(RECORD, record)
