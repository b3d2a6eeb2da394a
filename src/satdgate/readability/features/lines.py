"""Lines added, removed and rewritten, by class; and what sort of difference each hunk is."""

from collections.abc import Iterator
from itertools import islice

from satdgate.readability.file_diff import FileDiff
from satdgate.readability.revision import SPACE, Revision

_CLASSES = ("code", "brace", "annotation", "import", "comment", "doc", "header", "blank")
_HUNKS = ("layout_hunks", "punctuation_hunks", "rewrite_hunks", "codeless_hunks")
_WORD_BYTES = bytes(byte for byte in range(256) if byte > 127 or chr(byte).isalnum() or chr(byte) in "_$")
_NOT_WORDS = bytes(byte for byte in range(256) if byte not in _WORD_BYTES)

SIDE_NAMES = (*_CLASSES, "lone_comment", "lone_doc", "lone_code_hunks")  # lone: in a hunk with no code, or one side
SHARED_NAMES = (*(f"{name}_rewritten" for name in _CLASSES), *_HUNKS, "hunks", "rewritten_share")


def measure(diff: FileDiff) -> tuple[list[float], list[float], list[float]]:
    """The `SIDE_NAMES` of the old and of the new version, and the `SHARED_NAMES`."""
    old, new = dict.fromkeys(SIDE_NAMES, 0.0), dict.fromkeys(SIDE_NAMES, 0.0)
    rewritten, hunks = dict.fromkeys(_CLASSES, 0.0), dict.fromkeys(_HUNKS, 0.0)
    old_classes, new_classes = _classes(diff.old), _classes(diff.new)
    for hunk in diff.hunks:
        was, now = list(islice(old_classes, len(hunk.old))), list(islice(new_classes, len(hunk.new)))
        present = {*was, *now}
        has_code = "code" in present or "brace" in present
        for name in present:
            removed, added = was.count(name), now.count(name)
            rewritten[name] += min(removed, added)
            side = old if removed > added else new
            side[name] += abs(added - removed)
            if not has_code and name in ("comment", "doc"):
                side[f"lone_{name}"] += abs(added - removed)
        if not has_code:
            hunks["codeless_hunks"] += 1
        elif not was or not now:
            (old if was else new)["lone_code_hunks"] += 1
        else:
            hunks[_sort_of_rewrite(_bare(diff.old, hunk.old), _bare(diff.new, hunk.new))] += 1
    share = 2 * sum(rewritten.values()) / (len(diff.old.changed) + len(diff.new.changed))
    return list(old.values()), list(new.values()), [*rewritten.values(), *hunks.values(), len(diff.hunks), share]


def _sort_of_rewrite(old_code: bytes, new_code: bytes) -> str:
    if old_code == new_code:
        return "layout_hunks"
    is_reworded = old_code.translate(None, _NOT_WORDS) != new_code.translate(None, _NOT_WORDS)
    return "rewrite_hunks" if is_reworded else "punctuation_hunks"


def _bare(revision: Revision, lines: range) -> bytes:
    return b"".join(revision.code_lines[lines.start : lines.stop]).translate(None, SPACE)


def _classes(revision: Revision) -> Iterator[str]:
    """Of each changed line."""
    header_lines = revision.code.count(b"\n", 0, len(revision.code) - len(revision.code.lstrip()))
    lines = zip(revision.changed, revision.changed_code_lines, revision.changed_comment_lines, strict=True)
    for index, code, comment in lines:
        if not code:
            if not comment:
                yield "blank"
            elif index < header_lines:
                yield "header"
            else:
                yield "doc" if comment.startswith((b"*", b"/**")) else "comment"
        elif code.startswith((b"@", b"import ", b"package ")):
            yield "annotation" if code[:1] == b"@" else "import"
        else:
            yield "code" if code.strip(b"{}();, ") else "brace"
