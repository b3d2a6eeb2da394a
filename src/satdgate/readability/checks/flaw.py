"""What a check yields."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from satdgate.readability.file_diff import FileDiff
from satdgate.readability.methods import Method
from satdgate.readability.revision import Text

DEEP_FROM = 3  # levels of nesting
_MAX_QUOTED = 3
_MAX_QUOTED_CHARACTERS = 60


class Kind(NamedTuple):
    """A sort of flaw. Several may share one check, which is the name that people see."""

    name: str
    check: str
    remedy: str
    gain: str = ""  # tells of its repair, if that is worth a line, with {count}, or with {size} and {before}
    noun: str = ""  # what {count} counts, for `counted`


class Flaw(NamedTuple):
    kind: Kind
    line_index: int  # from 0
    message: str
    size: int = 1  # the measured value, or the number of occurrences
    before: int = 0  # that value in the old version
    evidence: float = 0  # anything more that tells how bad it is, on the kind's own scale
    excuse: float = 0  # likewise, how pardonable it is: mostly, how often the file did the same before
    anchor: int = 0  # a flaw of a whole method is offered at several lines, numbered, and the model picks one
    gain: str = ""  # tells of its repair, where its kind cannot


class Smell(NamedTuple):
    """A kind of flaw that patterns find; see `Revision.matches`."""

    kind: Kind
    patterns: tuple[bytes, ...]
    text: Text = "code"
    is_quoted: bool = False


def find_smells(diff: FileDiff, *smells: Smell) -> list[Flaw]:
    flaws: list[Flaw] = []
    for kind, patterns, text, is_quoted in smells:
        if found := diff.introduced(*patterns, text=text):
            flaws += by_method(diff, kind, found, is_quoted)
    return flaws


def by_method(diff: FileDiff, kind: Kind, found: list[tuple[int, bytes]], is_quoted: bool = False) -> Iterator[Flaw]:
    """One flaw for the occurrences in each method, at the first, and again at the line that has most."""
    groups: dict[Method | None, list[tuple[int, bytes]]] = defaultdict(list)
    for occurrence in found:
        groups[diff.method_at(occurrence[0])].append(occurrence)
    for group in groups.values():
        on_line = defaultdict(list)
        for index, text in group:
            on_line[index].append(text)
        fullest = max(on_line, key=lambda index: len(on_line[index]))
        for anchor, index in enumerate(dict.fromkeys((group[0][0], fullest))):
            message = counted(len(group), kind.noun)
            if is_quoted:
                message += f": {quoted([*on_line[index], *(text for _, text in group)])}"
            yield Flaw(kind, index, message, len(group), evidence=len(on_line[index]), anchor=anchor)


def at_method(diff: FileDiff, method: Method, flaw: Flaw) -> Iterator[Flaw]:
    """A flaw of a whole method, offered at its deepest new block, at its name, and at new blocks around the deepest."""
    written = [each for each in method.flow.structures if method.line_at(each.offset) in diff.written]
    if deepest := max(written, key=lambda structure: structure.depth, default=None):
        around = [each for each in written if each.offset <= deepest.offset <= each.end]
        too_deep = next((each for each in around if each.depth >= DEEP_FROM), deepest)
        places = [method.line_at(each.offset) for each in (deepest, around[0], too_deep, around[-2:][0])]
    else:
        places = [next((index for index in method.lines if index in diff.written), method.lines.start)]
    places.insert(1, method.lines.start)
    for anchor, index in enumerate(places):
        if index not in places[:anchor]:
            yield flaw._replace(line_index=index, anchor=anchor)


def total_sizes(flaws: list[Flaw]) -> Counter[str]:
    """By the name of their kind, each flaw once."""
    sizes: Counter[str] = Counter()
    for flaw in flaws:
        if not flaw.anchor:
            sizes[flaw.kind.name] += flaw.size
    return sizes


def counted(count: int, noun: str) -> str:
    """`2 magic numbers`. A `|` marks where the plural's s goes, if not at the end."""
    head, _, tail = noun.partition("|")
    return f"{count} {head}{'' if count == 1 else 's'}{tail}"


def quoted(texts: Iterable[bytes]) -> str:
    distinct = [text.strip().decode(errors="replace") for text in dict.fromkeys(texts)]
    shown = [
        text if len(text) <= _MAX_QUOTED_CHARACTERS else f"{text[:_MAX_QUOTED_CHARACTERS]}..." for text in distinct
    ]
    return ", ".join(f"`{text}`" for text in shown[:_MAX_QUOTED]) + (", ..." if len(shown) > _MAX_QUOTED else "")


def grown(before: int, now: int, is_new: bool) -> str:
    return str(now) if is_new else f"{before} -> {now}"
