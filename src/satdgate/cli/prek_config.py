"""Adds an entry to prek's TOML configuration, keeping its comments and layout."""

from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array

from satdgate.cli.pre_commit_config import CannotEdit, Entry, hook_ids


def is_configured(text: str, table: tuple[str, ...]) -> bool:
    """Whether a manifest, such as pyproject.toml, has a table for prek."""
    try:
        return _table(_parse(text), table) is not None
    except CannotEdit:
        return False


def with_entry(text: str, table: tuple[str, ...], entry: Entry) -> str:
    """The text itself, if it has the entry's hook already."""
    document = _parse(text)
    config = _table(document, table)
    repos = config.get("repos")
    if not isinstance(repos, list | None):
        raise CannotEdit("its 'repos' is not a list")
    if entry["hooks"][0]["id"] in hook_ids(repos or []):
        return text
    if isinstance(repos, Array):  # written as `repos = [...]`, which no [[repos]] may follow
        repos.append(entry)
        return ("\ufeff" if text.startswith("\ufeff") else "") + tomlkit.dumps(document)
    addition = ("\n" if text.strip() else "") + as_table(entry, table)
    if text.removeprefix("\ufeff")[-1:] not in ("", "\n"):
        addition = "\n" + addition
    edited = text + (addition.replace("\n", "\r\n") if "\r\n" in text else addition)
    _parse(edited)
    return edited


def as_table(entry: Entry, table: tuple[str, ...]) -> str:
    nested: dict[str, Any] = {"repos": [entry]}
    for key in reversed(table):
        nested = {key: nested}
    return tomlkit.dumps(nested)


def _parse(text: str) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(text.removeprefix("\ufeff"))
    except TOMLKitError as error:
        raise CannotEdit(f"it is not valid TOML: {error}") from error


def _table(document: tomlkit.TOMLDocument, keys: tuple[str, ...]) -> Any:
    table: Any = document
    for key in keys:
        table = table.get(key) if isinstance(table, dict) else None
    return table if isinstance(table, dict) else None
