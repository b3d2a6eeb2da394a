"""Who owns a file, by the CODEOWNERS file of GitHub or GitLab."""

import os
import re
from fnmatch import fnmatchcase
from typing import NamedTuple

from satdgate.changes.folders import read_version

LOCATIONS = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS")  # the first that exists

_SECTION = re.compile(r"\^?\[([^\]]+)\](?:\[\d+\])?(?:\s+(.*))?")
_PATTERN = re.compile(r"(?:\\.|\S)+")
_ANY_FOLDERS = "**"


class _Rule(NamedTuple):
    globs: tuple[str, ...]  # one for each part of a path
    literal: str  # every matching path holds it, which spares most comparisons
    owners: tuple[str, ...]
    excludes: bool  # GitLab's `!pattern`

    def matches(self, path: str) -> bool:
        if self.literal not in path:
            return False
        parts = path.split("/")
        matched = {0}  # how many parts the globs so far can have taken
        for glob in self.globs:
            if glob == _ANY_FOLDERS:
                matched = set(range(min(matched), len(parts) + 1))
            else:
                matched = {count + 1 for count in matched if count < len(parts) and fnmatchcase(parts[count], glob)}
            if not matched:
                return False
        return len(parts) in matched


class CodeOwners:
    """The last matching line decides; under GitLab's sections, the last of each. Other lines are passed over."""

    def __init__(self, text: str, is_gitlab: bool = False) -> None:
        lines = [line for line in map(str.strip, text.splitlines()) if line and not line.startswith("#")]
        is_gitlab = is_gitlab or any(map(_SECTION.fullmatch, lines))
        self._sections: dict[str, list[_Rule]] = {"": []}
        rules = self._sections[""]
        default_owners: tuple[str, ...] = ()
        for line in lines:
            if section := _SECTION.fullmatch(line):
                rules, default_owners = self._sections.setdefault(section[1].lower(), []), _owners(section[2] or "")
            elif pattern := _PATTERN.match(line):
                rules += _rules(pattern[0], _owners(line[pattern.end() :]) or default_owners, is_gitlab)

    def of(self, path: str) -> tuple[str, ...]:
        owners: list[str] = []
        for rules in self._sections.values():
            matching = [rule for rule in rules if rule.matches(path)]
            if matching and not any(rule.excludes for rule in matching):
                owners += matching[-1].owners
        return tuple(dict.fromkeys(owners))


def read_code_owners(root: str) -> CodeOwners | None:
    for location in LOCATIONS:
        if os.path.isfile(os.path.join(root, location)):
            text = read_version(root, location).data.decode("utf-8-sig", errors="replace")
            return CodeOwners(text, is_gitlab=location.startswith(".gitlab/"))
    return None


def _owners(text: str) -> tuple[str, ...]:
    return tuple(word for word in text.partition("#")[0].replace(",", " ").split() if "@" in word)


def _rules(pattern: str, owners: tuple[str, ...], is_gitlab: bool) -> list[_Rule]:
    """As in a .gitignore, but brackets are literal and `docs/*` stops at the files directly in docs."""
    excludes, pattern = pattern.startswith("!"), re.sub(r"\\(.)", r"\1", pattern.removeprefix("!"))
    if excludes and not is_gitlab:
        return []
    parts = [part for part in pattern.split("/") if part]
    is_anchored = pattern.startswith("/") or (len(parts) > 1 and not is_gitlab)
    is_folder = pattern.endswith("/")
    if parts[-1:] == [_ANY_FOLDERS]:
        parts[-1:] = ["*"] if is_folder else []
        is_folder = True
    as_file = [part.replace("[", "[[]") for part in parts]
    if not is_anchored:
        as_file.insert(0, _ANY_FOLDERS)
    as_folder = [*as_file, _ANY_FOLDERS, "*"]
    if is_folder:
        readings = [as_folder]
    elif parts[-1:] == ["*"]:
        readings = [as_file]
    else:
        readings = [as_file, as_folder]
    literal = max(re.split(r"[*?/]", pattern), key=len)
    return [_Rule(tuple(globs), literal, owners, excludes) for globs in readings]
