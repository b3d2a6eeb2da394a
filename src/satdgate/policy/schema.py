"""The policy file's JSON Schema, for editors. It is built from the rules, so it lists what the loader accepts."""

from typing import Any

from satdgate.engine.settings import DEFAULT_TAGS
from satdgate.policy.model import FAILING_LEVELS
from satdgate.policy.rule import LEVELS, Option, OptionKind, Rule
from satdgate.policy.rules import RULES

Schema = dict[str, Any]

_TEXTS: Schema = {"type": "array", "items": {"type": "string", "minLength": 1}}
_VERSION: Schema = {"type": ["string", "number"], "pattern": "^v?[0-9]"}
_OPTIONS: dict[OptionKind, Schema] = {
    "count": {"type": "integer", "minimum": 0},
    "flag": {"type": "boolean"},
    "probability": {"type": "number", "minimum": 0, "maximum": 1},
    "tags": _TEXTS,
}


def policy_schema() -> Schema:
    rules = {"$ref": "#/definitions/rules"}
    paths = {**_TEXTS, "minItems": 1, "description": "Gitignore patterns."}
    override = {**_closed({"paths": paths, "rules": rules}), "required": ["paths", "rules"]}
    keys = {
        "exclude": _optional(_TEXTS, description="Gitignore patterns for files that are never judged."),
        "tags": {**_TEXTS, "minItems": 1, "default": list(DEFAULT_TAGS), "description": "The words that mark debt."},
        "ticket-pattern": {"type": "string", "minLength": 1, "description": "A Python regular expression."},
        "project-version": {**_VERSION, "description": "The project's version, in place of the build's."},
        "java-version": {**_VERSION, "description": "The oldest Java that it supports, in place of the build's."},
        "fail-on": {"enum": list(FAILING_LEVELS), "default": "error", "description": "The mildest level that fails."},
        "rules": rules,
        "overrides": _optional({"type": "array", "items": override}, description="Rules by path; later ones win."),
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "satdgate policy",
        **_optional(_closed(keys)),
        "definitions": {
            "level": {"enum": [*LEVELS, False]},  # YAML 1.1 reads a bare `off` as false
            "rules": _optional(_closed({rule.id: _setting(rule) for rule in RULES.values()})),
        },
    }


def _setting(rule: Rule) -> Schema:
    level = {"$ref": "#/definitions/level"}
    options = {option.name: {**_values(option), "description": option.about} for option in rule.options}
    return {
        "description": f"{rule.summary} Default: {rule.level}.",
        "anyOf": [level, _closed({"level": level, **options})],
    }


def _values(option: Option) -> Schema:
    if option.kind == "choices":
        return {"type": "array", "items": {"enum": list(option.choices)}, "minItems": 1 if option.default else 0}
    return _OPTIONS[option.kind]


def _closed(properties: dict[str, Schema]) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _optional(schema: Schema, **more: str) -> Schema:
    """A section whose entries are all commented out is null."""
    return {**schema, "type": [schema["type"], "null"], **more}
