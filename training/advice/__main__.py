"""Mines the histories, then trains, writes and measures the advice network. It needs the `addressed` network."""

import gc
from collections import Counter

from satdgate.debt.advice.model import FOLDER, Model
from training import provenance
from training.advice.evaluate import ask_figures, guess_figures, kind_figures, strategy_figures
from training.advice.examples import asks_of, guessed_strategies, is_paid_in_method, mined_examples
from training.advice.labelled import labelled_removals
from training.advice.projects import PARTS
from training.advice.reader import readings
from training.advice.train import ship, train
from training.advice.transfer import cross_validate

_LIBRARIES = ("tensorflow-cpu", "keras", "lightgbm", "scikit-learn", "torch", "transformers")


def main() -> None:
    gc.set_threshold(100_000)  # millions of small objects live until the end
    examples = mined_examples()
    read = readings(examples)
    ship(train(examples, read), examples.validation, FOLDER)
    used = {part: [each.row for each in getattr(examples, part)] for part in PARTS}
    repositories = {row.repository for rows in used.values() for row in rows}
    provenance.record(FOLDER, used, repositories, _LIBRARIES)
    figures = {
        "data": {
            "repositories": len(repositories),
            "projects": {part: len({row.project for row in rows}) for part, rows in used.items()},
            "debts": {part: len(rows) for part, rows in used.items()},
            "paid in a method": {part: sum(map(is_paid_in_method, rows)) for part, rows in used.items()},
            "labelled asks": {sample: len(asks_of(sample)) for sample in (*used, "doubts")},
            "guessed strategies": len(guessed_strategies()),
            "strategies": Counter(name for row in used["train"] if is_paid_in_method(row) for name in row.strategies),
        },
        "asks": ask_figures(examples, read),
        "kinds": kind_figures(),
        "strategies": strategy_figures(examples),
        "the labeller's guesses": guess_figures(examples),
        "the 779": cross_validate(Model(FOLDER), labelled_removals()),
    }
    provenance.write_json(FOLDER / "figures.json", figures)
    print(f"wrote {FOLDER}")


if __name__ == "__main__":
    main()
