"""Policy bytes to a bounded tree of YAML nodes, which know their lines.

Every scalar stays text, so YAML never turns `off` into false or the tag `NO` into a boolean.
"""

from typing import Any

import yaml

MAX_BYTES = 256 * 1024
MAX_DEPTH = 20
MAX_VALUES = 20_000  # counting each alias as all that it stands for


class Unreadable(Exception):
    """The file is no YAML document within the limits."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(line, problem)
        self.line = line
        self.problem = problem


class _BoundedLoader(yaml.BaseLoader):
    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self._depth = 0
        self._values = 0
        self._values_in: dict[yaml.Node, int] = {}

    def compose_node(self, parent: yaml.Node | None, index: Any) -> yaml.Node:
        event = self.peek_event()  # type: ignore[no-untyped-call]
        line = event.start_mark.line + 1
        if self._depth >= MAX_DEPTH:
            raise Unreadable(line, f"nested more than {MAX_DEPTH} levels deep")
        if getattr(event, "tag", None):
            raise Unreadable(line, "YAML reads a leading ! as a type; put the value in single quotes")
        before = self._values
        self._depth += 1
        node = super().compose_node(parent, index)
        self._depth -= 1
        if not isinstance(event, yaml.AliasEvent):
            self._values += 1
            self._values_in[node] = self._values - before
        elif node in self._values_in:
            self._values += self._values_in[node]
        else:
            raise Unreadable(line, "an alias refers to the value that holds it")
        if self._values > MAX_VALUES:
            raise Unreadable(line, f"more than {MAX_VALUES:,} values, with aliases expanded")
        return node


def compose(data: bytes) -> yaml.Node | None:
    """The root node, or None for a file with nothing but comments."""
    if len(data) > MAX_BYTES:
        raise Unreadable(1, f"larger than the limit of {MAX_BYTES // 1024} KiB")
    try:
        return _BoundedLoader(data).get_single_node()
    except yaml.reader.ReaderError as error:
        line = data.count(b"\n", 0, error.position) + 1
        raise Unreadable(line, f"not readable as text ({error.reason}); save the file as UTF-8") from error
    except yaml.MarkedYAMLError as error:
        raise _explain(error) from error
    except (ValueError, OverflowError) as error:  # PyYAML lets these through for "\UFFFFFFFF" and the like
        raise Unreadable(1, f"not valid YAML: {error}") from error


def _explain(error: yaml.MarkedYAMLError) -> Unreadable:
    problem = ", ".join(part for part in (error.context, error.problem) if part)
    mark = error.problem_mark
    if "stream end" in problem or "end of stream" in problem or "simple key" in problem:
        mark = error.context_mark or mark  # where the unfinished thing began
    line = mark.line + 1 if mark else 1
    if r"'\t'" in problem:
        return Unreadable(line, "YAML does not allow a tab here; use spaces")
    if mark and "\xa0" in (mark.get_snippet() or ""):
        return Unreadable(line, "YAML does not read a no-break space as a space; type this line's spaces again")
    if "escape" in problem:
        problem += "; put text with a backslash in single quotes"
    elif any(sign in problem for sign in ("alias", "cannot start any token", "found '<scalar>'")):
        problem += "; put text that starts with * [ @ or % in single quotes"
    return Unreadable(line, f"not valid YAML: {problem}")
