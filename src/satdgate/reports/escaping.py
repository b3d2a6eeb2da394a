"""Keeps users' text from acting on a terminal, or on the CI runner that reads the log."""

_CONTROLS = (*range(0x20), *range(0x7F, 0xA0), 0x2028, 0x2029)
_BIDI_OVERRIDES = (*range(0x202A, 0x202F), *range(0x2066, 0x206A))
_NOT_IN_XML = (0xFFFE, 0xFFFF)
_SPELT_OUT = {code: ascii(chr(code))[1:-1] for code in (*_CONTROLS, *_BIDI_OVERRIDES, *_NOT_IN_XML)}

# GitHub Actions, Azure Pipelines and TeamCity obey these anywhere in a line.
_COMMAND_PREFIXES = ("##[", "##vso[", "##teamcity[")


def visible(text: str) -> str:
    """One line that any encoder takes, with control characters and undecodable bytes spelt out."""
    return text.expandtabs(4).translate(_SPELT_OUT).encode(errors="backslashreplace").decode()


def without_commands(document: str, hashes: str = "## ", colons: str = ": :") -> str:
    """Respells whatever a runner would obey. Formats that have escapes pass spellings that lose nothing."""
    for prefix in _COMMAND_PREFIXES:
        document = document.replace(prefix, hashes + prefix[2:])
    if "::" not in document:
        return document
    lines = document.split("\n")
    return "\n".join(line.replace("::", colons, 1) if line.lstrip().startswith("::") else line for line in lines)


def log_line(text: str) -> str:
    """One line that is safe to print anywhere."""
    return without_commands(visible(text))


def json_document(value: object, indent: int | None = 2) -> str:
    import json  # late: the text report does without it

    return without_commands(json.dumps(value, indent=indent), hashes=r"#\u0023") + "\n"
