"""Renames, and the quality of the names that came and went."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from satdgate.java.identifiers import NAME_PART
from satdgate.readability.comparison import Comparison
from satdgate.readability.complexity import name_line
from satdgate.readability.measures import Fact, Measures, leaning

_VAGUE = {"tmp", "temp", "foo", "bar", "baz", "obj", "val", "ret", "retval", "res", "buf", "arr", "num", "idx", "aux"}
_SHORT_WORDS = ("id", "if", "do", "of", "to", "is", "on", "as", "at")
_DECLARING = (
    "variable_declarator",
    "formal_parameter",
    "catch_formal_parameter",
    "enhanced_for_statement",
    "method_declaration",
)
_MAX_NAMES = 200
_SERIOUS_RENAMES = 2
_MAX_ECHOES = 30


class Rename(NamedTuple):
    old: str
    new: str
    line: int
    uses: int
    is_declared: bool  # here, rather than in another file
    is_complete: bool  # neither version has the other's name


class Quality(NamedTuple):
    letters: int
    parts: int
    cryptic: int  # one or two letters
    abbreviated: int  # parts that are vague, or have no vowel
    clipped: int  # parts of three letters or fewer
    numbered: int
    unconventional: int  # snake_case, a leading underscore


def parts_of(text: str) -> list[str]:
    """The words in names, in lower case."""
    return " ".join(NAME_PART.findall(text)).lower().split()


@lru_cache(maxsize=4096)
def quality_of(name: str) -> Quality:
    parts = parts_of(name)
    return Quality(
        letters=len(name),
        parts=len(parts),
        cryptic=len(name.rstrip("0123456789")) <= 2 and name not in _SHORT_WORDS,
        abbreviated=sum(part in _VAGUE or not any(vowel in part for vowel in "aeiouy") for part in parts),
        clipped=sum(len(part) <= 3 for part in parts),
        numbered=name[-1:].isdigit(),
        unconventional="_" in name and not name.isupper(),
    )


@lru_cache(maxsize=1)
def renames(change: Comparison) -> list[Rename]:
    """Names that took the place of another, most used first."""
    before, after = change.old.file, change.new.file
    uses: Counter[tuple[str, str]] = Counter()
    lines: dict[tuple[str, str], int] = {}
    declared = set()
    for old, new in change.members.edited:
        if old.kind == "type":
            uses[old.name, new.name] += 1
            lines[old.name, new.name] = name_line(new)
            declared.add((old.name, new.name))
    for _, edits in change.edits:
        for action, node_type, parent_type, was, now in edits:
            if action == "update" and node_type.endswith("identifier") and was and now and was.type == node_type:
                key = before.text(was), after.text(now)
                uses[key] += 1
                lines.setdefault(key, now.start_point[0] + 1)
                if parent_type in _DECLARING and node_type == "identifier":
                    declared.add(key)
    lost, gained = ({name.decode(errors="replace") for name in names} for names in change.own_names)
    return [
        Rename(*key, lines[key], count, key in declared, key[0] in lost and key[1] in gained)
        for key, count in uses.most_common(_MAX_NAMES)
    ]


def measure(change: Comparison, measures: Measures) -> None:
    found = renames(change)
    real = [rename for rename in found if rename.is_declared or rename.is_complete]
    for index, values in enumerate(measures.sides):
        own = [name.decode(errors="replace") for name in change.own_names[index][:_MAX_NAMES]]
        for scope, names in (("own", own), ("renamed", [rename.new if index else rename.old for rename in real])):
            for quality, column in zip(Quality._fields, zip(*map(quality_of, names), strict=True), strict=False):
                values[f"names.{scope}_{quality}"] = sum(column) / len(names)
            values[f"names.{scope}_flaws"] = sum(map(_flaws, names))
        values["names.renamed_constants"] = sum(_is_constant(rename.new if index else rename.old) for rename in real)
    if real:
        rest = change.kept_code.lower()
        measures.pair(
            "names.renamed_echo", (_echo([one.old for one in real], rest), _echo([one.new for one in real], rest))
        )
    both = measures.both
    both["refactorings.renames"] = len(real)
    both["refactorings.renames_declared"] = sum(rename.is_declared for rename in real)
    both["refactorings.renames_elsewhere"] = sum(not rename.is_declared for rename in real)
    both["refactorings.name_swaps"] = len(found) - len(real)
    both["refactorings.rename_uses"] = uses = sum(rename.uses for rename in real)
    both["refactorings.rename_share"] = uses / (both["edits.all"] or 1)
    both["refactorings.rename_likeness"] = sum(_likeness(rename) for rename in found) / (len(found) or 1)


def _echo(names: list[str], rest_of_file: bytes) -> float:
    """The share of the words in some names that the rest of the file uses too."""
    parts = parts_of(" ".join(names))[:_MAX_ECHOES]
    return sum(len(part) > 2 and part.encode() in rest_of_file for part in parts) / (len(parts) or 1)


def _is_constant(name: str) -> bool:
    return len(name) > 2 and name.isupper()


def _flaws(name: str) -> int:
    quality = quality_of(name)
    return 2 * quality.cryptic + min(quality.abbreviated, 1) + quality.numbered + quality.unconventional


def _likeness(rename: Rename) -> float:
    old, new = (set(parts_of(name)) for name in (rename.old, rename.new))
    return len(old & new) / (len(old | new) or 1)


def facts(change: Comparison, measures: Measures) -> Iterator[Fact]:
    real = [rename for rename in renames(change) if rename.is_declared or rename.is_complete]
    if not real:
        return
    gains = {rename: _flaws(rename.old) - _flaws(rename.new) if rename.is_declared else 0 for rename in real}
    lean = leaning(sum((gain > 0) - (gain < 0) for gain in gains.values()), _SERIOUS_RENAMES)
    shown = max(real, key=lambda rename: (lean * gains[rename], rename.is_declared))
    verb = "renamed" if shown.is_declared else "replaced by"
    more = f" (and {len(real) - 1} more)" if len(real) > 1 else ""
    names = sorted(
        {
            name
            for name in (*measures.old, *measures.new, *measures.both)
            if name.startswith(("names.", "refactorings.rename"))
        }
    )
    yield Fact(f"`{shown.old}` {verb} `{shown.new}`{more}", shown.line, (*names, "edits.update.identifier"), lean)
