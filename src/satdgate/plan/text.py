"""The top of a plan, for a terminal."""

from satdgate.plan import phrases
from satdgate.plan.records import Plan
from satdgate.reports import wording
from satdgate.reports.terminal import Line, labelled, printed

DEFAULT_TOP = 20

_TEXT_WIDTH = 110


def render(plan: Plan, *, colour: bool = False) -> str:
    shown, rest = plan.split(DEFAULT_TOP)
    paths = phrases.short_paths(file.path for file in plan.analysis.files)
    lines: list[Line] = []
    for debt in shown:
        place = wording.place(paths.get(debt.path, debt.path), debt.line)
        lines.append(labelled(debt.group or "", f'{place}  "{wording.shortened(debt.text, _TEXT_WIDTH)}"'))
        lines.append(labelled("", "; ".join([*debt.why, *phrases.background(debt, plan)])))
        if debt.group in ("risky", "quick") and debt.advice and debt.advice.next_step:
            lines.append(labelled("", f"start at: {debt.advice.next_step}"))
    lines.append(("", phrases.the_rest(rest) if rest else phrases.summary(plan)))
    lines += [labelled("note", note) for note in phrases.notes(plan)]
    return "".join(printed(line, colour) for line in lines)
