"""The geometry of the charts. They are drawn without a script, so they show even where scripts are switched off.

Across, everything is a percentage of the width, and down it is in pixels: labels keep their size on any screen.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

_MAX_BARS = 8
_MAX_DATE_LABELS = 6
_LINE_TOP, _LINE_BOTTOM = 12, 170
_FLOW_MIDDLE, _FLOW_HEIGHT = 245, 45
_MAX_BLOCK_WIDTH = 4


class Bar(NamedTuple):
    name: str
    total: int
    share: str  # of the longest bar


class Period(NamedTuple):
    label: str
    open: int  # at its end
    flow: Mapping[str, int]  # "added", then each kind of removal


class Block(NamedTuple):
    """A rectangle of the trend."""

    name: str
    x: float
    y: float
    width: float
    height: float


class TrendChart(NamedTuple):
    description: str
    legend: list[str]
    gridlines: list[tuple[float, str]]  # y and label
    points: str  # of the line of open debt
    blocks: list[Block]
    tooltips: list[Block]
    dates: list[tuple[float, str]]  # x and label


def bars(rows: Iterable[Mapping[str, object]], column: str) -> list[Bar]:
    """The commonest values of a column. They are counted on the table's own rows, so a bar opens as many as it says."""
    counts = Counter[str]()
    for row in rows:
        value = row.get(column, [])
        counts.update(value if isinstance(value, list) else [str(value)])
    return scaled(dict(sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:_MAX_BARS]))


def scaled(counts: Mapping[str, int]) -> list[Bar]:
    return [Bar(name, count, f"{count / max(counts.values()):.1%}") for name, count in counts.items() if count]


def trend(periods: Sequence[Period], open_at_start: int) -> TrendChart:
    """Open debt as a line, above bars for what was added and removed in each period."""
    step = 100 / len(periods)
    counts = [open_at_start, *(period.open for period in periods)]
    ticks = _ticks(min(counts), max(counts))
    added = [period.flow["added"] for period in periods]
    removed = [sum(period.flow.values()) - period.flow["added"] for period in periods]
    most = max(1, *added, *removed)

    def height(count: int) -> float:
        return round(_LINE_BOTTOM - (count - ticks[0]) / (ticks[-1] - ticks[0]) * (_LINE_BOTTOM - _LINE_TOP), 1)

    flow_labels = {-_FLOW_HEIGHT: f"+{most:,}", 0: "0", _FLOW_HEIGHT: f"-{most:,}"}
    return TrendChart(
        description=f"Open debt went from {open_at_start:,} to {periods[-1].open:,}",
        legend=["open", *(name for name in periods[0].flow if any(period.flow[name] for period in periods))],
        gridlines=[
            *((height(tick), f"{tick:,}") for tick in ticks),
            *((_FLOW_MIDDLE + offset, label) for offset, label in flow_labels.items()),
        ],
        points=" ".join(f"{index * step:.2f},{height(count)}" for index, count in enumerate(counts)),
        blocks=_flow_blocks(periods, step, _FLOW_HEIGHT / most),
        tooltips=[
            Block(_totals(period), index * step, 0, step, _FLOW_MIDDLE + _FLOW_HEIGHT)
            for index, period in enumerate(periods)
        ],
        dates=_dates(periods, step),
    )


def _ticks(low: int, high: int) -> range:
    """Up to six round numbers that span the values."""
    rough = max((high - low) / 4, 1)
    power = 10 ** floor(log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    first = low // step * step
    return range(first, max(ceil(high / step) * step, first + step) + 1, step)


def _flow_blocks(periods: Sequence[Period], step: float, scale: float) -> list[Block]:
    blocks, width = [], min(step * 0.7, _MAX_BLOCK_WIDTH)
    for index, period in enumerate(periods):
        left, top = (index + 0.5) * step - width / 2, _FLOW_MIDDLE - period.flow["added"] * scale
        for name, count in period.flow.items():
            if count:
                blocks.append(Block(name, left, top, width, count * scale))
                top += count * scale
    return blocks


def _totals(period: Period) -> str:
    flow = [f"{count:,} {name}" for name, count in period.flow.items() if count]
    return f"{period.label}: {', '.join([f'{period.open:,} open', *flow])}"


def _dates(periods: Sequence[Period], step: float) -> list[tuple[float, str]]:
    """Evenly spread, and clear of both ends. A narrow screen shows every other one."""
    every = ceil(len(periods) / _MAX_DATE_LABELS)
    chosen = range((every - 1) // 2, len(periods) - every // 3, every)
    return [((index + 0.5) * step, periods[index].label) for index in chosen]
