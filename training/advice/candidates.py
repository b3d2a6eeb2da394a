"""Narrows a history to the commits and files worth giving to the tracker, from git's line diffs alone.

The words below only choose where to look. What is a debt, and whether it was paid, is the product's decision.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from satdgate.changes.git import Repository

_WORTH_A_LOOK = re.compile(
    rb"todo|fixme|xxx|hack|work[ -]?around|kludge|ugly|for now|temporar|not (?:yet|implemented|sure|ideal)|revisit|tbd"
    rb"|should (?:probably|really|we|this)|(?:better|cleaner) way|stupid|silly|broken|in the future|eventually|\?\?"
    rb"|(?:be|get) (?:removed|fixed|refactored)|remove (?:this|me|when|once)|get rid|inefficient|(?:do|did) we|is this"
)
# A commit, a file, or the comment part of a removed or added line.
_EVENT = re.compile(
    rb"\n(?:commit (\w+)|diff --git a/[^\n]* b/([^\n]*)|([-+])(?:[ \t]*\*|[^\n/]*/[/*]|[ \t]*(?=TODO|FIXME))([^\n]*))"
)
_LINE_DIFFS = (
    *("log", "--no-walk=unsorted", "--format=%ncommit %H", "-p", "-U0", "-M", "--diff-filter=AMR"),
    *("--no-color", "--no-ext-diff", "--no-textconv", "--src-prefix=a/", "--dst-prefix=b/"),
)

_BATCH = 500

Lines = dict[bytes, set[str]]  # a comment line -> the files it is in


def candidates(repo: Repository, head: str) -> dict[str, list[str]]:
    """Commit -> the files that lose such a line for good, and those that gain one and so may hold a reworded debt."""
    found = {}
    ids = repo.ids("rev-list", "--no-merges", head)
    for start in range(0, len(ids), _BATCH):
        for commit, removed, added in _comment_lines(_diffs(repo, ids[start : start + _BATCH])):
            if losing := {path for line, paths in removed.items() if line not in added for path in paths}:
                found[commit] = sorted(losing.union(*added.values()))
    return found


def _diffs(repo: Repository, ids: list[str]) -> bytes:
    """Leaves out the commits that git cannot diff, as when a clone was made without its largest files."""
    done = repo.attempt(*_LINE_DIFFS, *ids, "--", "*.java")
    if done.returncode == 0:
        return done.stdout
    half = len(ids) // 2
    return _diffs(repo, ids[:half]) + _diffs(repo, ids[half:]) if half else b""


def _comment_lines(diffs: bytes) -> Iterator[tuple[str, Lines, Lines]]:
    commit, path = "", ""
    lines: dict[bytes, Lines] = defaultdict(lambda: defaultdict(set))
    for next_commit, next_path, sign, text in _EVENT.findall(diffs):
        if next_commit:
            yield commit, lines.pop(b"-", {}), lines.pop(b"+", {})
            commit = next_commit.decode()
        elif next_path:
            path = next_path.decode(errors="replace")
        elif _WORTH_A_LOOK.search(text.lower()):
            lines[sign][text.strip()].add(path)
    yield commit, lines[b"-"], lines[b"+"]
