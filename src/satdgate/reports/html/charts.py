"""Charts, drawn here so that they show even where scripts are switched off."""

from collections import Counter
from collections.abc import Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from satdgate.reports.html.page import escaped

_MAX_BARS = 10
_MAX_DATE_LABELS = 6
_WIDTH, _LEFT, _RIGHT = 760, 48, 750
_LINE_TOP, _LINE_BOTTOM = 12, 180
_FLOW_MIDDLE, _FLOW_HEIGHT, _DATES, _HEIGHT = 260, 50, 330, 336
_REMOVALS = ("paid", "silenced", "deleted")


class Period(NamedTuple):
    label: str
    open: int  # at its end
    added: int
    paid: int
    silenced: int
    deleted: int


def bars(counts: Counter[str], column: str) -> str:
    """The largest counts. Choosing one filters the debt table on `column`."""
    largest = sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:_MAX_BARS]
    rows = "".join(
        f'<button type="button" data-column="{column}" value="{escaped(name)}" '
        f'style="--share:{count / largest[0][1]:.1%}"><span>{escaped(name)}</span><b>{count:,}</b></button>'
        for name, count in largest
    )
    return rows and f'<div class="bars">{rows}</div>'


def trend(periods: Sequence[Period], open_at_start: int) -> str:
    """Open debt as a line, above bars for what was added and removed in each period."""
    step = (_RIGHT - _LEFT) / len(periods)
    legend = "".join(f'<span class="{name}">{name}</span>' for name in ("open", "added", *_REMOVALS))
    shapes = [
        *_open_line([open_at_start, *(period.open for period in periods)], step),
        *_flows(periods, step),
        *_dates(periods, step),
    ]
    title = f"Open debt went from {open_at_start:,} to {periods[-1].open:,}"
    svg = f'<svg class="trend" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{title}">'
    return f'<p class="legend">{legend}</p>{svg}{"".join(shapes)}</svg>'


def _open_line(counts: list[int], step: float) -> list[str]:
    ticks = _ticks(min(counts), max(counts))

    def height(count: int) -> float:
        return _LINE_BOTTOM - (count - ticks[0]) / (ticks[-1] - ticks[0]) * (_LINE_BOTTOM - _LINE_TOP)

    points = " ".join(f"{_LEFT + index * step:.1f},{height(count):.1f}" for index, count in enumerate(counts))
    return [*(_gridline(height(tick), f"{tick:,}") for tick in ticks), f'<polyline class="open" points="{points}"/>']


def _ticks(low: int, high: int) -> range:
    """Up to six round numbers that span the values."""
    rough = max((high - low) / 4, 1)
    power = 10 ** floor(log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    first = low // step * step
    return range(first, max(ceil(high / step) * step, first + step) + 1, step)


def _flows(periods: Sequence[Period], step: float) -> list[str]:
    most = max(1, *(max(period.added, period.paid + period.silenced + period.deleted) for period in periods))
    scale, width = _FLOW_HEIGHT / most, min(step * 0.7, 28)
    labels = {-_FLOW_HEIGHT: f"+{most:,}", 0: "0", _FLOW_HEIGHT: f"-{most:,}"}
    shapes = [_gridline(_FLOW_MIDDLE + offset, label) for offset, label in labels.items()]
    for index, period in enumerate(periods):
        left, top = _LEFT + (index + 0.5) * step - width / 2, _FLOW_MIDDLE - period.added * scale
        for name in ("added", *_REMOVALS):
            if size := getattr(period, name) * scale:
                shapes.append(_rectangle(name, left, top, width, size))
                top += size
        totals = ", ".join(f"{count:,} {name}" for name, count in zip(Period._fields[1:], period[1:], strict=True))
        tooltip = f"<title>{period.label}: {totals}</title>"
        shapes.append(_rectangle("hover", _LEFT + index * step, 0, step, _FLOW_MIDDLE + _FLOW_HEIGHT, tooltip))
    return shapes


def _dates(periods: Sequence[Period], step: float) -> list[str]:
    every = ceil(len(periods) / _MAX_DATE_LABELS)
    return [
        f'<text x="{_LEFT + (index + 0.5) * step:.1f}" y="{_DATES}" text-anchor="middle">{periods[index].label}</text>'
        for index in range((every - 1) // 2, len(periods) - every // 3, every)
    ]


def _gridline(y: float, label: str) -> str:
    line = f'<line x1="{_LEFT}" x2="{_RIGHT}" y1="{y:.1f}" y2="{y:.1f}"/>'
    return f'{line}<text x="{_LEFT - 8}" y="{y + 4:.1f}" text-anchor="end">{label}</text>'


def _rectangle(style: str, x: float, y: float, width: float, height: float, markup: str = "") -> str:
    return f'<rect class="{style}" x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}">{markup}</rect>'
