"""Whether the advice's larger teacher would improve the detector: `python -m training.detector.trial`.

The teacher is measured in the shipped network's place: if it is no better there, distilling it is not worth it. As for
that network, each project is held out in turn, and only the last stage learns from the other fourteen.
"""

from pathlib import Path
from statistics import mean

import numpy as np
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score

from satdgate.debt.detector.untagged import shipped_model
from training.cache import cached
from training.detector import benchmark, mining, tesoro
from training.detector.data import mined
from training.detector.teacher import Teacher
from training.encoder import STRONGEST
from training.provenance import SEED, write_json

_THRESHOLDS = np.arange(0.2, 0.8, 0.05)


def main() -> None:
    rows, screen = benchmark.comments(), shipped_model()
    suspects = [
        (index, passage)
        for index, row in enumerate(rows)
        if not row.is_tagged
        for passage in mining.passages_of(row.comment)
        if screen.is_suspect(passage.text, passage.is_javadoc)
    ]
    labels = tesoro.labels() | mining.labelled(mined().training) | mining.labelled(mined().training, mining.SLANG)

    def read() -> tuple[np.ndarray, np.ndarray]:
        teacher = Teacher(labels, STRONGEST, frozen_layers=6)
        states = teacher.states([passage for _, passage in suspects])
        return states, teacher.probabilities(states)

    states, opinions = cached("detector/trial", read)
    likeliest = {suspects[place][0]: place for place in np.argsort(opinions)}  # each comment's likeliest passage
    comments, places = np.array(list(likeliest.items())).T
    table = PCA(48, random_state=SEED).fit_transform(states[places].astype(np.float32))
    projects = np.array([row.project for row in rows])
    truth, tagged = np.array([(row.is_debt, row.is_tagged) for row in rows]).T
    scores = np.zeros(len(rows))
    for project in set(projects):
        held_out = projects[comments] == project
        layer = LogisticRegression(C=0.3, max_iter=500).fit(table[~held_out], truth[comments[~held_out]])
        scores[comments[held_out]] = layer.predict_proba(table[held_out])[:, 1]

    def mean_f1(group: tuple[str, ...], threshold: float = np.inf) -> float:
        """With no threshold, that of the tags alone."""
        found = tagged | (scores >= threshold)
        return round(mean(f1_score(truth[projects == name], found[projects == name]) for name in group), 3)

    threshold = max(_THRESHOLDS, key=lambda threshold: mean_f1(benchmark.TUNED_ON, threshold))
    groups = {"maldonado": benchmark.MALDONADO, "guo": benchmark.GUO}
    figures = {name: {"f1": mean_f1(group, threshold), "tags_f1": mean_f1(group)} for name, group in groups.items()}
    write_json(Path(__file__).with_suffix(".json"), {"encoder": STRONGEST, "labels": len(labels), **figures})


if __name__ == "__main__":
    main()
