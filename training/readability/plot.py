"""The SHAP summary plot of the model card."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from scipy.stats import rankdata

from training.provenance import SEED
from training.readability.dataset import Dataset
from training.readability.forests import Fitted

_FEATURES, _CHANGES = 14, 800
_TITLES = ("Ordinary work ← → tidying", "Backwards ← → forwards")


def draw_summary(path: Path, data: Dataset, forests: tuple[Fitted, Fitted]) -> None:
    chance = np.random.default_rng(SEED)
    sample = data.where(chance.permutation(len(data.rows)) < _CHANGES)
    figure = Figure(figsize=(11, 3.8), layout="constrained")
    for axes, forest, title in zip(figure.subplots(1, 2), forests, _TITLES, strict=True):
        values = sample.matrix(forest.features)
        shap = forest.booster.predict(values, pred_contrib=True, num_threads=1)[:, :-1]
        shown = np.argsort(np.abs(shap).mean(axis=0))[-_FEATURES:]
        for row, column in enumerate(shown):
            heights, ranks = row + chance.normal(0, 0.12, len(values)), rankdata(values[:, column]) / len(values)
            dots = axes.scatter(shap[:, column], heights, c=ranks, s=4, cmap="coolwarm", vmin=0, vmax=1, linewidths=0)
        axes.set_yticks(range(len(shown)), [str(forest.features[column]) for column in shown], fontsize=8)
        axes.axvline(0, color="grey", linewidth=0.5)
        axes.set(title=title, xlabel="SHAP value (log-odds)")
    figure.colorbar(dots, ax=figure.axes, label="feature value").set_ticks([0, 1], labels=["low", "high"])
    figure.savefig(path, dpi=80)
