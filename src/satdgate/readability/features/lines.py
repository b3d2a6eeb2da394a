"""Lines added, removed and rewritten, by class; and what sort of difference each hunk is."""

from collections import Counter

from satdgate.readability.file_diff import FileDiff
from satdgate.readability.revision import SPACE, Revision

_CLASSES = ("code", "brace", "annotation", "import", "comment", "doc", "header", "blank")
_REWRITES = ("layout", "punctuation", "rewrite")
_WORD_BYTES = bytes(byte for byte in range(256) if byte > 127 or chr(byte).isalnum() or chr(byte) in "_$")
_NOT_WORDS = bytes(byte for byte in range(256) if byte not in _WORD_BYTES)

SIDE_NAMES = (*(f"{name}_lines" for name in _CLASSES), "lone_comment_lines", "lone_doc_lines", "lone_code_hunks")
SHARED_NAMES = (
    *(f"{name}_lines_rewritten" for name in _CLASSES),
    *(f"{name}_hunks" for name in (*_REWRITES, "codeless")),
    "hunks",
    "rewritten_share",
)


def measure(diff: FileDiff) -> tuple[list[float], list[float], list[float]]:
    """The `SIDE_NAMES` of the old and of the new version, and the `SHARED_NAMES`."""
    old, new, shared = (dict.fromkeys(names, 0.0) for names in (SIDE_NAMES, SIDE_NAMES, SHARED_NAMES))
    old_header, new_header = _header_lines(diff.old), _header_lines(diff.new)
    for hunk in diff.hunks:
        was, now = _classes(diff.old, hunk.old, old_header), _classes(diff.new, hunk.new, new_header)
        has_code = any("code" in classes or "brace" in classes for classes in (was, now))
        for name in {*was, *now}:
            rewritten = min(was[name], now[name])
            shared[f"{name}_lines_rewritten"] += rewritten
            for values, classes in ((old, was), (new, now)):
                values[f"{name}_lines"] += classes[name] - rewritten
                if not has_code and name in ("comment", "doc"):
                    values[f"lone_{name}_lines"] += classes[name] - rewritten
        old_code, new_code = _bare(diff.old, hunk.old), _bare(diff.new, hunk.new)
        if not has_code:
            shared["codeless_hunks"] += 1
        elif not old_code or not new_code:
            (old if old_code else new)["lone_code_hunks"] += 1
        elif old_code == new_code:
            shared["layout_hunks"] += 1
        else:
            is_reworded = old_code.translate(None, _NOT_WORDS) != new_code.translate(None, _NOT_WORDS)
            shared["rewrite_hunks" if is_reworded else "punctuation_hunks"] += 1
    shared["hunks"] = len(diff.hunks)
    rewritten_lines = sum(shared[f"{name}_lines_rewritten"] for name in _CLASSES)
    shared["rewritten_share"] = 2 * rewritten_lines / (len(diff.old.changed) + len(diff.new.changed))
    return list(old.values()), list(new.values()), list(shared.values())


def _header_lines(revision: Revision) -> int:
    return revision.code.count(b"\n", 0, len(revision.code) - len(revision.code.lstrip()))


def _bare(revision: Revision, lines: range) -> bytes:
    return b"".join(revision.code_lines[lines.start : lines.stop]).translate(None, SPACE)


def _classes(revision: Revision, lines: range, header_lines: int) -> Counter[str]:
    found = []
    for index in lines:
        if code := revision.code_lines[index].strip():
            if code.startswith((b"import ", b"package ")):
                found.append("import")
            else:
                found.append("annotation" if code[:1] == b"@" else "code" if code.strip(b"{}();, ") else "brace")
        elif comment := revision.source_lines[index].lstrip():
            is_doc = comment.startswith((b"*", b"/**"))
            found.append("header" if index < header_lines else "doc" if is_doc else "comment")
        else:
            found.append("blank")
    return Counter(found)
