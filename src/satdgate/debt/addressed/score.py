"""How likely an edit dealt with the debt whose comment it removed."""

from functools import cache

from satdgate.debt.addressed.features import Edit
from satdgate.inference.feature_network import FeatureNetwork
from satdgate.inference.folders import MODELS
from satdgate.java.members import Member
from satdgate.results import Debt

FOLDER = MODELS / "addressed"


class Scorer:
    """Scores the debts that one file lost."""

    def __init__(self) -> None:
        self._edit = cache(Edit)  # one method may lose thousands of debts

    def __call__(self, debt: Debt, old: Member, new: Member) -> tuple[float, bool] | None:
        """The probability, and whether it is so low that the debt counts as unaddressed."""
        if debt.origin not in ("tag", "detector"):  # the others have no comment to hold the edit against
            return None
        network = shipped_network()
        probability = round(network.probabilities(self._edit(old, new).features(debt))[0], 3)
        return probability, probability < network.threshold


@cache
def shipped_network() -> FeatureNetwork:
    return FeatureNetwork(FOLDER)
