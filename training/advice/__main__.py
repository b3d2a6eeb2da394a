"""Mines the histories, then trains, writes and measures the advice network."""

import gc
from collections import Counter

from satdgate.debt.advice.model import FOLDER
from training import provenance
from training.advice.dataset import distinct, examples, split
from training.advice.evaluate import evaluate
from training.advice.labelled import labelled_removals
from training.advice.mine import mine
from training.advice.train import ship
from training.advice.transfer import cross_validate


def main() -> None:
    gc.set_threshold(100_000)  # millions of small objects live until the end
    removals = mine()
    mined = list(examples(distinct(removals)))
    parts = split(mined)
    trained = ship(parts, FOLDER)
    used = {name: [row.removal for row in rows] for name, rows in parts._asdict().items()}
    repositories = {row.removal.repository for row in mined}
    provenance.record(FOLDER, used, repositories, ["tensorflow-cpu", "keras", "lightgbm", "scikit-learn"])
    figures = {
        "mined": {
            "paid": len(removals),
            "distinct": len(mined),
            "untagged": sum(row.removal.tag is None for row in mined),
            "repositories": len(repositories),
            "strategies": Counter(name for row in mined for name in row.removal.strategies),
            "projects": {name: len({row.project for row in rows}) for name, rows in used.items()},
        },
        "unseen projects": evaluate(FOLDER, parts, trained.probabilities(parts.test)),
        "the 779": cross_validate(mined, list(examples(labelled_removals()))),
    }
    provenance.write_json(FOLDER / "figures.json", figures)
    print(f"wrote {FOLDER}")


if __name__ == "__main__":
    main()
