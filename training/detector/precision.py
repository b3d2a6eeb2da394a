"""How many findings are real in whole, unfiltered projects that played no part in training or tuning."""

import csv
from pathlib import Path

from satdgate.debt.detector.model import Model
from satdgate.debt.detector.untagged import admissions
from training.corpus import cache_folder
from training.detector.data import mined
from training.detector.mining import TEST, digest, distinct_comments, is_tagged, read_labels

VERDICTS = Path(__file__).with_name("findings.csv")
_SAMPLE = 100


def finding_figures(model: Model) -> dict[str, int]:
    """The sample is the findings with the lowest digests: random, and mostly the same from one model to the next."""
    comments = [comment for project in TEST for comment in distinct_comments(project) if not is_tagged(comment)]
    findings = {digest(found.text): found.text for comment in comments for found in admissions(comment, model)}
    seen = {digest(passage.text) for passage in mined().training}  # projects copy from each other
    sample, verdicts = sorted(findings.keys() - seen)[:_SAMPLE], read_labels(VERDICTS)
    unread = [(key, findings[key]) for key in sample if key not in verdicts]
    if unread:
        path = cache_folder("detector") / "unread-findings.csv"
        with path.open("w", newline="", encoding="utf-8") as output:
            csv.writer(output).writerows(unread)
        print(f"{len(unread)} sampled findings have no verdict: read {path} and add them to {VERDICTS}")
    read = [verdicts.get(key) for key in sample]
    counts = {name: read.count(label) for name, label in (("debt", 1), ("arguable", 0.5), ("not_debt", 0))}
    return {"comments": len(comments), "findings": len(findings), **counts, "unread": len(unread)}
