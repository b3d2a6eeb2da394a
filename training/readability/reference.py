"""Records what the feature code and the forests make of some sample changes. A test fails once they drift from it."""

import json
from pathlib import Path

from satdgate.java.source import JavaFile
from satdgate.readability.model import Model
from satdgate.readability.verdict import judge_with
from training.provenance import write_json
from training.readability.dataset import TAGS

RECORD = Path(__file__).parents[2] / "tests" / "readability" / "recorded.json"


def record_answers(model: Model) -> None:
    record = json.loads(RECORD.read_text(encoding="utf-8"))
    for change in record["changes"]:
        before, after = (JavaFile("Orders.java", text.encode()) for text in (record["before"], change["after"]))
        results = judge_with(model, before, after, TAGS), judge_with(model, after, before, TAGS)
        change["answers"] = [round(value, 6) for result in results for value in (result.improved, result.worsened)]
    write_json(RECORD, record)
