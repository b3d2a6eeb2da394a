"""Tests that `@Disabled` (JUnit 5) or `@Ignore` (JUnit 4, TestNG) switches off."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from satdgate.java.source import JavaFile

_ANNOTATION = re.compile(rb"@(?P<package>org\.(?:junit|testng)[\w.]*\.)?(?P<name>Disabled|Ignore)\b(?!\.)")
_TEST_FRAMEWORKS = (b"org.junit", b"org.testng", b"junit.")
_CAN_BE_A_TEST = ("method_declaration", "class_declaration", "interface_declaration")
_LONGEST, _COMMENTS_ABOVE = 1000, 3


class DisabledTest(NamedTuple):
    offset: int  # of the annotation, which lies inside its method or class
    line: int
    text: str  # `@Disabled("the reason")`, or `@Ignore // the reason`
    reason: str
    reach: str  # where a ticket or `satdgate: ignore[...]` counts: the text, and the comments beside the annotation


def find_disabled_tests(file: JavaFile) -> Iterator[DisabledTest]:
    """Conditional annotations, such as `@DisabledOnOs`, are no debt: those tests still run somewhere."""
    matches = list(_ANNOTATION.finditer(file.source))
    if not matches:
        return
    imported = {name for name in (b"Disabled", b"Ignore") if _is_from_a_framework(file, name)}
    for match in matches:
        sign = file.root.descendant_for_byte_range(match.start(), match.start() + 1)
        annotation = sign.parent if sign and sign.type == "@" else None
        if annotation and _is_on_a_test(annotation) and (match["package"] or match["name"] in imported):
            yield _disabled_test(file, annotation, match["name"].decode())


def _is_on_a_test(annotation: Node) -> bool:
    declaration = annotation.parent and annotation.parent.parent
    return declaration is not None and declaration.type in _CAN_BE_A_TEST


def _is_from_a_framework(file: JavaFile, name: bytes) -> bool:
    """Room, Realm and others have an `@Ignore` of their own."""
    imported = re.search(rb"\bimport\s+([\w.]+\.)%s\s*;" % name, file.code)
    if imported:
        return imported[1].startswith(_TEST_FRAMEWORKS)
    return bool(re.search(rb"import\s+org\.(?:junit|testng)[\w.]*\.\*|@\w*Test\b", file.code))


def _disabled_test(file: JavaFile, annotation: Node, name: str) -> DisabledTest:
    line = annotation.start_point[0] + 1
    last_line = annotation.end_point[0] + 1
    declaration = annotation.parent.parent if annotation.parent else None
    first_line = declaration.start_point[0] + 1 if declaration else line
    following = bisect_left(file.comments, annotation.end_byte, key=lambda comment: comment.start)
    trailing = [each for each in file.comments[following : following + 1] if each.line == last_line]
    nearest = file.comments[max(0, following - _COMMENTS_ABOVE) : following]
    leading = [each for each in nearest if first_line - 1 <= each.line + len(each.lines) - 1 < line]
    beside = " ".join(text for comment in (*trailing, *leading) for text in comment.lines)
    if reason := _reason(file, annotation):
        text = f'@{name}("{reason}")'
    else:
        reason = " ".join(trailing[0].lines) if trailing else ""
        text = f"@{name} // {reason}" if trailing else f"@{name}"
    text = " ".join(text.split())[:_LONGEST]
    return DisabledTest(annotation.start_byte, line, text, reason, f"{text} {beside}")


def _reason(file: JavaFile, annotation: Node) -> str:
    """The annotation's value, with concatenated literals joined."""
    arguments = annotation.child_by_field_name("arguments")
    value = re.sub(r"\A\s*value\s*=", "", file.text(arguments)[1:-1]) if arguments else ""
    return re.sub(r'"\s*\+\s*"', "", value).strip().strip('"').strip()
