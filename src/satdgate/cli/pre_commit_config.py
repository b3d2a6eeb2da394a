"""Add an entry to a pre-commit configuration by inserting text, so that its comments and layout stay as they are."""

import json
import textwrap
from typing import Any

import yaml

from satdgate.policy.document import Unreadable, compose

Entry = dict[str, Any]


class CannotEdit(Exception):
    """The text is not a configuration that an entry can safely be added to."""


def has_hook(text: str, hook_id: str) -> bool:
    entries = [entry for entry in _load(text)["repos"] if isinstance(entry, dict)]
    hooks = [hook for entry in entries if isinstance(entry.get("hooks"), list) for hook in entry["hooks"]]
    return any(isinstance(hook, dict) and hook.get("id") == hook_id for hook in hooks)


def with_entry(text: str, entry: Entry) -> str:
    before = _load(text)
    start, end, insertion = _edit(text, entry)
    if "\r\n" in text:
        insertion = insertion.replace("\n", "\r\n")
    edited = text[:start] + insertion + text[end:]
    if _load(edited) != {**before, "repos": [*before["repos"], entry]}:
        raise CannotEdit("its layout leaves no safe place for another entry")
    return edited


def as_list_item(entry: Entry, indent: int = 2) -> str:
    return textwrap.indent(yaml.dump([entry], Dumper=_IndentingDumper, sort_keys=False, width=1000), " " * indent)


class _IndentingDumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


def _load(text: str) -> dict[str, Any]:
    try:
        compose(text.encode())  # for its limits and its messages
        config = yaml.safe_load(text) or {}
    except Unreadable as error:
        raise CannotEdit(f"line {error.line}: {error.problem}") from error
    except (yaml.YAMLError, ValueError) as error:
        raise CannotEdit("it is not valid YAML") from error
    if not isinstance(config, dict) or not isinstance(config.get("repos") or [], list):
        raise CannotEdit("it has no 'repos' list; try `pre-commit migrate-config`")
    return {**config, "repos": config.get("repos") or []}


def _edit(text: str, entry: Entry) -> tuple[int, int, str]:
    """The span to replace, and its replacement."""
    root = yaml.compose(text, yaml.SafeLoader)
    pairs = root.value if isinstance(root, yaml.MappingNode) else []
    repos = next((value for key, value in pairs if key.value == "repos"), None)
    if repos is None:
        return _new_lines(text, len(text), "repos:\n" + as_list_item(entry))
    start, end = repos.start_mark.index, repos.end_mark.index
    is_json_like = isinstance(root, yaml.MappingNode) and root.flow_style
    if isinstance(repos, yaml.SequenceNode) and repos.flow_style and (repos.value or is_json_like):
        place = repos.value[-1].end_mark.index if repos.value else start + 1
        return place, place, (", " if repos.value else "") + json.dumps(entry)
    if isinstance(repos, yaml.SequenceNode) and repos.value:
        return _new_lines(text, _end_of_list(text, repos), as_list_item(entry, repos.start_mark.column))
    rest_of_line = text[end:].partition("\n")[0].removesuffix("\r")  # after `repos:` or `repos: []`
    return len(text[:start].rstrip(" ")), end + len(rest_of_line), f"{rest_of_line}\n{as_list_item(entry).rstrip()}"


def _end_of_list(text: str, items: yaml.SequenceNode) -> int:
    """Blank lines and unindented comments after the last item belong to the key that follows."""
    if items.end_mark.index == len(text):
        return len(text)
    lines = text[: items.end_mark.index].splitlines(keepends=True)
    while lines[-1].isspace() or lines[-1].startswith("#"):
        lines.pop()
    return sum(map(len, lines))


def _new_lines(text: str, place: int, lines: str) -> tuple[int, int, str]:
    at_line_start = text[:place].removeprefix("\ufeff")[-1:] in ("", "\n")
    return place, place, lines if at_line_start else "\n" + lines
