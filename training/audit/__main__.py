"""`python -m training.audit`: agreement with Zampetti et al., on the projects tuned on and on the others."""

from collections import Counter
from collections.abc import Callable

import numpy as np
from sklearn.metrics import f1_score

from satdgate.debt.tracking.audit import Auditor
from satdgate.debt.tracking.records import GONE, Repair
from satdgate.java.matching import Successors
from satdgate.java.members import subject_at
from satdgate.java.source import JavaFile
from satdgate.results import STRATEGIES, Debt
from training.corpus import repository
from training.tables import table

Row = dict[str, str]
Audited = list[tuple[Row, Repair | None]]

TUNED_ON = ("Camel", "Tomcat")
_CODE_AFTER = {
    "class-removal": "gone",
    "method-removal": "gone",
    "method-changed": "changed",
    "method-unchanged": "unchanged",
}


def audited(name: str) -> Audited:
    """The rows whose comment is in the clone. One that the product cannot place counts as a disagreement."""
    return [(row, _outcome(row)) for row in table(name) if row["line"] != "0"]


def _outcome(row: Row) -> Repair | None:
    def read(commit: str, path: str) -> JavaFile:
        return JavaFile(path, repository(row["repository"]).read_blobs([f"{commit}:{path}"])[0])

    before = read(f"{row['commit']}^", row["path_before"])
    line = int(row["line"])
    comment = next((each for each in before.comments if each.line <= line < each.line + len(each.lines)), None)
    subject = subject_at(before, comment.start) if comment else None
    if comment is None or subject is None:
        return None
    after = read(row["commit"], row["path_after"]) if row["path_after"] else None
    if after is None:
        return GONE
    debt = Debt(id="", path=before.path, line=line, tag=None, text=row["comment"])
    return Auditor(before, after).repair(comment, debt, subject, Successors(before, after).of(subject))


def outcome_figures(rows: Audited) -> str:
    labels = [_CODE_AFTER[row["outcome"]] for row, _ in rows]
    agreed = sum(bool(outcome and outcome.code == label) for (_, outcome), label in zip(rows, labels, strict=True))
    return f"agreement {agreed / len(rows):.3f}; always the commonest {max(Counter(labels).values()) / len(rows):.3f}"


def strategy_figures(rows: Audited) -> str:
    truth = np.array([[name in row["strategies"].split() for name in STRATEGIES] for row, _ in rows])
    found = np.array([[bool(seen and name in (seen.applied or ())) for name in STRATEGIES] for _, seen in rows])
    scores = f1_score(truth, found, average=None)
    by_class = ", ".join(
        f"{name} {score:.2f} (n={count})" for name, score, count in zip(STRATEGIES, scores, truth.sum(0), strict=True)
    )
    everything = f1_score(truth, np.ones_like(truth), average="macro")
    return f"macro F1 {scores.mean():.3f}; always all six {everything:.3f}; {by_class}"


def report(name: str, figures: Callable[[Audited], str]) -> None:
    rows = audited(name)
    tuned = [pair for pair in rows if pair[0]["project"] in TUNED_ON]
    unseen = [pair for pair in rows if pair[0]["project"] not in TUNED_ON]
    for part, chosen in (("all", rows), ("tuned on", tuned), ("not tuned on", unseen)):
        print(f"{name}, {part}, {len(chosen)} rows: {figures(chosen)}")


if __name__ == "__main__":
    report("removal-outcomes", outcome_figures)
    report("removal-strategies", strategy_figures)
