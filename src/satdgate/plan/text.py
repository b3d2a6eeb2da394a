"""The top of a plan, for a terminal."""

from collections import defaultdict

from satdgate.plan import phrases
from satdgate.plan.records import Plan
from satdgate.reports import wording
from satdgate.reports.terminal import Line, labelled, printed

DEFAULT_TOP = 20

_TEXT_WIDTH = 110
_MAX_NAMESAKES = 20  # past this, as for package-info.java, no one folder is likely to tell them apart


def render(plan: Plan, *, colour: bool = False) -> str:
    shown, rest = plan.split(DEFAULT_TOP)
    namesakes = defaultdict(list)
    for file in plan.analysis.files:
        namesakes[wording.file_name(file.path)].append(file.path)
    lines: list[Line] = []
    for debt in shown:
        place = wording.place(_short_path(debt.path, namesakes[wording.file_name(debt.path)]), debt.line)
        lines.append(labelled(debt.group or "", f'{place}  "{wording.shortened(debt.text, _TEXT_WIDTH)}"'))
        lines.append(labelled("", "; ".join([*debt.why, *phrases.background(debt, plan)])))
        if debt.group in ("risky", "quick") and debt.advice and debt.advice.next_step:
            lines.append(labelled("", debt.advice.next_step))
    lines.append(("", phrases.the_rest(rest) if rest else phrases.summary(plan)))
    lines += [labelled("note", note) for note in phrases.notes(plan)]
    return "".join(printed(line, colour) for line in lines)


def _short_path(path: str, namesakes: list[str]) -> str:
    """The file's name, after as little of its path as tells it from the other files of that name."""
    *folders, name = path.split("/")
    if len(namesakes) > _MAX_NAMESAKES:
        return path
    others = [other for other in namesakes if other != path]
    if not others:
        return name
    for folder in reversed(folders):
        if not any(f"/{folder}/" in f"/{other}" for other in others):
            return f"{folder}/{name}" if folder == folders[-1] else f"{folder}/.../{name}"
    return path
