"""What is measured in a change, and how the model's features and a verdict's reasons refer to it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

# Sizes of a fact's lean, beyond a slight 1.
SERIOUS = 2  # it would matter alone
GRAVE = 4  # the same statements, only much deeper or crammed together: history has too few such changes to learn from


class Measures:
    """Values by name. A name starts with its family, as in `style.magic_number`; a missing value is 0.

    Each value is of the old version, of the new one, or of the change in either direction. So the measures of a change
    played backwards are the same with `old` and `new` swapped, and training gets them for nothing.
    """

    def __init__(self) -> None:
        self.old: defaultdict[str, float] = defaultdict(float)
        self.new: defaultdict[str, float] = defaultdict(float)
        self.both: defaultdict[str, float] = defaultdict(float)

    @property
    def sides(self) -> tuple[defaultdict[str, float], defaultdict[str, float]]:
        return self.old, self.new

    def pair(self, name: str, values: Iterable[float]) -> None:
        self.old[name], self.new[name] = values


class Feature(NamedTuple):
    """One view of a measure. The model knows it as `measure/view`."""

    measure: str
    view: str  # both, old, new, net or tilt

    @classmethod
    def parse(cls, name: str) -> "Feature":
        measure, _, view = name.rpartition("/")
        return cls(measure, view)

    def __str__(self) -> str:
        return f"{self.measure}/{self.view}"


VIEWS = ("old", "new", "net", "tilt")


def views(old: float, new: float) -> tuple[float, float, float, float]:
    """Also works on arrays. `tilt` is the net change as a share of both sides, and so is blind to a change's size."""
    return old, new, new - old, (new - old) / (new + old + 1)


class RowMaker:
    """Puts measures in the order of a forest's features. A change has few of them, so it visits only those."""

    def __init__(self, features: Sequence[Feature]) -> None:
        self.features = features
        self._both = {name: at for at, (name, view) in enumerate(features) if view == "both"}
        self._paired: dict[str, list[tuple[int, int]]] = {}
        for at, (name, view) in enumerate(features):
            if view != "both":
                self._paired.setdefault(name, []).append((at, VIEWS.index(view)))

    def row(self, measures: Measures, backwards: bool = False) -> list[float]:
        row = [0.0] * len(self.features)
        for name in measures.both.keys() & self._both.keys():
            row[self._both[name]] = measures.both[name]
        old, new = measures.sides[::-1] if backwards else measures.sides
        for name in (old.keys() | new.keys()) & self._paired.keys():
            was, now = old.get(name, 0), new.get(name, 0)
            if was or now:
                values = views(was, now)
                for at, view in self._paired[name]:
                    row[at] = values[view]
        return row


class Fact(NamedTuple):
    """Something a reader can check, which may become a reason for a verdict."""

    text: str  # without its line
    line: int  # in the new version
    measures: tuple[str, ...]  # those whose SHAP values speak for it
    lean: int  # above 0 where it helps a reader, below where it hinders


def leaning(gain: float, serious_from: float) -> int:
    size = SERIOUS if abs(gain) >= serious_from else 1
    return size * ((gain > 0) - (gain < 0))


def counted(count: float, noun: str) -> str:
    """`2 magic numbers`. A `|` marks where the plural's s goes, if not at the end."""
    head, _, tail = noun.partition("|")
    ending = "" if count == 1 else "es" if head.endswith(("s", "ch")) else "s"
    return f"{count:.0f} {head}{ending}{tail}"


def more_or_fewer(net: float, noun: str) -> str:
    return counted(abs(net), f"{'more' if net > 0 else 'fewer'} {noun}")
