"""Respells the Java 21 to 25 constructs that the grammar lacks, byte for byte, so that the tree keeps its offsets."""

import re

_ANNOTATION = rb"@[\w.]+(?:\s*\([^()]{0,500}\))?"
_PATTERN_START = rb"\b(?:case|instanceof)\s"
_PATTERN_TOKEN = rb"%b|\bfinal\b|\bwhen\b|->|[\w$\x80-\xff]+(?:\s*\.\s*[\w$\x80-\xff]+)*|\S" % _ANNOTATION
_MAX_PATTERN_TOKENS = 400


def in_older_syntax(source: bytes, code: bytes) -> bytes:
    """`code` is the source with its comments blanked and no spaces in its literals."""
    respelt = bytearray(source)
    for match in re.finditer(
        rb"\bimport\s+(module)(?=\s+\w)|(%b)(?=(?:\s*%b){0,9}\s*\.\.\.)" % (_ANNOTATION, _ANNOTATION), code
    ):
        _blank(respelt, *match.span(match.lastindex or 0))
    # After other statements, `super(...)` and `this(...)` pass as calls of methods.
    for match in re.finditer(rb"[;}]\s*(?:[\w.]+\.)?(super|this)\s*\(", code):
        respelt[match.start(1)] = ord("_")
    for match in re.finditer(_PATTERN_START, code):
        _respell_pattern(respelt, code, match.end())
    return bytes(respelt)


def _respell_pattern(respelt: bytearray, code: bytes, start: int) -> None:
    """Takes out modifiers and the dots of a record's name, and keeps one pattern of several."""
    depth, is_pattern, first_comma = 0, False, None
    is_label = code[start - 5 : start - 1] == b"case"
    tokens = re.compile(_PATTERN_TOKEN).finditer(code, start)
    for _, token in zip(range(_MAX_PATTERN_TOKENS), tokens, strict=False):
        text = token[0]
        if text in (b"case", b"instanceof", b";", b"{"):
            return
        if text == b"final" or text.startswith(b"@"):
            _blank(respelt, *token.span())
        elif b"." in text and re.match(rb"\s*\(", code[token.end() : token.end() + 20]):
            respelt[token.start() : token.end()] = re.sub(rb"[.\t ]", b"_", text)
        elif text in (b"(", b"<"):
            depth += 1
            is_pattern = True
        elif text in (b")", b">") and depth:
            depth -= 1
        elif text == b"_":
            is_pattern = True
        elif text == b"," and not depth and is_label:
            first_comma = first_comma or (token.start() if is_pattern else None)
        elif not depth and not re.fullmatch(rb"(?!when$)[\w$\x80-\xff.\s]+|[\[\]]", text):
            if first_comma:
                _blank(respelt, first_comma, token.start())
            return


def _blank(respelt: bytearray, start: int, end: int) -> None:
    respelt[start:end] = re.sub(rb"[^\n]", b" ", respelt[start:end])
