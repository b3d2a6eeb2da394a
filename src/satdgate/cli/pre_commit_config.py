"""Adds to a pre-commit configuration by inserting text, so that its comments and layout stay as they are."""

import json
import textwrap
from typing import Any

import yaml

from satdgate.policy.document import Unreadable, compose

Entry = dict[str, Any]


class CannotEdit(Exception):
    """The text is not a configuration that an entry can safely be added to."""


def hook_ids(repos: list[Any]) -> list[str]:
    entries = [entry for entry in repos if isinstance(entry, dict)]
    hooks = [hook for entry in entries if isinstance(entry.get("hooks"), list) for hook in entry["hooks"]]
    return [str(hook.get("id")) for hook in hooks if isinstance(hook, dict)]


def has_hook(text: str, hook_id: str) -> bool:
    return hook_id in hook_ids(_load(text)["repos"])


def with_entry(text: str, entry: Entry) -> str:
    return _with_item(text, ["repos"], entry)


def skipped_on_pre_commit_ci(text: str, prefix: str) -> str:
    """That service has no room for our environment, and stages nothing for the hook to judge."""
    for hook_id in hook_ids(_load(text)["repos"]):
        if hook_id.startswith(prefix) and hook_id not in _list_at(_load(text), ["ci", "skip"]):
            text = _with_item(text, ["ci", "skip"], hook_id)
    return text


def as_list_item(entry: Entry) -> str:
    return _as_block([entry], 2)


def _as_block(value: object, indent: int) -> str:
    return textwrap.indent(yaml.dump(value, Dumper=_IndentingDumper, sort_keys=False, width=1000), " " * indent)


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


def _list_at(config: dict[str, Any], keys: list[str]) -> list[Any]:
    """The list under these keys, which is made if it is missing."""
    key, *deeper = keys
    value: Any = config.get(key) or ({} if deeper else [])
    config[key] = value
    if not isinstance(value, dict if deeper else list):
        raise CannotEdit(f"its '{key}' is not a {'map' if deeper else 'list'}")
    return _list_at(value, deeper) if isinstance(value, dict) else value


def _with_item(text: str, keys: list[str], item: object) -> str:
    """Appends to the list under these keys."""
    expected = _load(text)
    _list_at(expected, keys).append(item)
    start, end, insertion = _edit(text, keys, item)
    if "\r\n" in text:
        insertion = insertion.replace("\n", "\r\n")
    edited = text[:start] + insertion + text[end:]
    if _load(edited) != expected:
        raise CannotEdit("its layout leaves no safe place for another entry")
    return edited


def _edit(text: str, keys: list[str], item: object) -> tuple[int, int, str]:
    """The span to replace, and its replacement."""
    node, missing = yaml.compose(text, yaml.SafeLoader), list(keys)
    indent, is_inside_flow = 0, False
    while missing and isinstance(node, yaml.MappingNode):
        pair = next(((key, value) for key, value in node.value if key.value == missing[0]), None)
        if pair is None:
            break
        indent, is_inside_flow = pair[0].start_mark.column + 2, bool(node.flow_style)
        node, missing = pair[1], missing[1:]
    addition: object = [item]
    for key in reversed(missing):
        addition = {key: addition}

    is_root = missing == keys
    if isinstance(node, yaml.CollectionNode) and node.flow_style and (node.value or is_inside_flow or is_root):
        return _in_flow_style(node, addition)
    if isinstance(node, yaml.CollectionNode) and node.value:
        return _new_lines(text, _end_of_block(text, node), _as_block(addition, node.start_mark.column))
    if node is None or is_root:
        return _new_lines(text, len(text), _as_block(addition, 0))
    start, end = node.start_mark.index, node.end_mark.index
    rest_of_line = text[end:].partition("\n")[0].removesuffix("\r")  # after `repos:` or `repos: []`
    block = _as_block(addition, indent).rstrip()
    return len(text[:start].rstrip(" ")), end + len(rest_of_line), f"{rest_of_line}\n{block}"


def _in_flow_style(node: yaml.CollectionNode, addition: object) -> tuple[int, int, str]:
    members = json.dumps(addition)[1:-1]
    if not node.value:
        return node.start_mark.index + 1, node.start_mark.index + 1, members
    last = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    return last.end_mark.index, last.end_mark.index, f", {members}"


def _end_of_block(text: str, block: yaml.CollectionNode) -> int:
    """Blank lines and unindented comments after its last member belong to the key that follows."""
    if block.end_mark.index == len(text):
        return len(text)
    lines = text[: block.end_mark.index].splitlines(keepends=True)
    while lines[-1].isspace() or lines[-1].startswith("#"):
        lines.pop()
    return sum(map(len, lines))


def _new_lines(text: str, place: int, lines: str) -> tuple[int, int, str]:
    at_line_start = text[:place].removeprefix("\ufeff")[-1:] in ("", "\n")
    return place, place, lines if at_line_start else "\n" + lines
