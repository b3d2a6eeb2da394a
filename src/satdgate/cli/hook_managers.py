"""Finds the configurations that pre-commit and prek read in a repository, and adds the hook to them."""

import os
from pathlib import Path
from typing import NamedTuple

from satdgate.cli import pre_commit_config, prek_config
from satdgate.cli.hook_source import HOOK_ID
from satdgate.cli.pre_commit_config import CannotEdit, Entry
from satdgate.errors import BadUsage


class Config(NamedTuple):
    name: str
    toml_table: tuple[str, ...] | None = None  # None for YAML


class Edit(NamedTuple):
    name: str
    path: Path
    before: str
    after: str
    had_hook: bool


PRE_COMMIT = Config(".pre-commit-config.yaml")
# prek reads the first that exists. pre-commit reads its own alone.
_PREK_ORDER = (
    Config("prek.toml", ()),
    PRE_COMMIT,
    Config(".pre-commit-config.yml"),
    Config("pyproject.toml", ("tool", "prek")),
    Config("Cargo.toml", ("package", "metadata", "prek")),
    Config("Cargo.toml", ("workspace", "metadata", "prek")),
)


def configs_in_use(root: Path) -> list[Config]:
    present = [config for config in _PREK_ORDER if _exists(root / config.name, config)]
    return [config for config in present if config in (present[0], PRE_COMMIT)]


def plan_edit(root: Path, config: Config, entry: Entry) -> Edit:
    path = Path(os.path.realpath(root / config.name))
    try:
        if not path.is_relative_to(root):
            raise CannotEdit("it is a link to a file outside the repository")
        text = path.read_bytes().decode() if path.exists() else ""
        hooked = _with_hook(text, config, entry)
        edited = pre_commit_config.skipped_on_pre_commit_ci(hooked, HOOK_ID) if config == PRE_COMMIT else hooked
        return Edit(config.name, path, text, edited, had_hook=hooked == text)
    except (CannotEdit, UnicodeDecodeError) as error:
        cause = error if isinstance(error, CannotEdit) else "it is not saved as UTF-8"
        if config.toml_table is None:
            by_hand = f"add this under 'repos:' and run init again:\n{pre_commit_config.as_list_item(entry)}"
        else:
            by_hand = f"add this and run init again:\n{prek_config.as_table(entry, config.toml_table)}"
        raise BadUsage(f"cannot edit {config.name}: {cause}\n{by_hand.rstrip()}") from error


def _with_hook(text: str, config: Config, entry: Entry) -> str:
    if config.toml_table is not None:
        return prek_config.with_entry(text, config.toml_table, entry)
    return text if pre_commit_config.has_hook(text, HOOK_ID) else pre_commit_config.with_entry(text, entry)


def _exists(path: Path, config: Config) -> bool:
    if not config.toml_table:
        return os.path.lexists(path)
    return path.is_file() and prek_config.is_configured(path.read_bytes().decode(errors="replace"), config.toml_table)
