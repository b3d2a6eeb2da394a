"""Reads a Gradle script as text. Nothing is run, so only plain values are seen."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, islice

from satdgate.facts.builds.model import MAX_DEPTH, Fact, Refused

_STRING = r""""[^"\n]{0,500}"|'[^'\n]{0,500}'"""
_STRING_OR_COMMENT = re.compile(rf"({_STRING})|//[^\n]*|/\*(?:.*?\*/|.*)", re.DOTALL)
_CONVERSION = re.compile(
    r"(?:\.(?:toString|get|trim|strip|toInt|toInteger|orNull|asFile|toUpperCase)(?:\(\))?|\s+as\??\s+\w+\??|!!|\.majorVersion)\Z"
)
_WRAPPER = re.compile(
    r"(?:JavaLanguageVersion\.of|JavaVersion\.toVersion|Integer\.(?:parseInt|valueOf)|String\.valueOf)?\((.*)\)"
)
_PROPERTY = re.compile(
    r"""(?:\w+\.)*(?:(?:findProperty|property|getProperty|gradleProperty|get)\(|(?:properties|extra|ext)\[)
        ["']([\w.-]+)["'][)\]]""",
    re.VERBOSE,
)
_FILE_TEXT = re.compile(
    r""".*?[fF]ile\((?:[\w.]+,\s*)?["'](?:\$\{?[\w.]+\}?/)?([\w./-]+)["']\)\.(?:text|\w+Text\(.*)"""
)
_OWNER = re.compile(r"\A(?:(?:rootProject|project|parent|ext|extra|gradle|this)\.)+")
MAX_MATCHES = 2000  # of one kind of statement, in one script
FILE_PREFIX = "file:"  # of a reference that stands for a file's content


class Script:
    """A build script in either DSL, with its comments blanked."""

    def __init__(self, path: str, data: bytes) -> None:
        self.path = path
        text = data.decode("utf-8-sig", errors="replace").replace("\r", "")
        self.text = _STRING_OR_COMMENT.sub(lambda match: match[1] or "\n" * match.group().count("\n"), text)
        self._line_ends = list(accumulate(len(line) + 1 for line in self.text.split("\n")))
        self._matches: dict[str, list[tuple[re.Match[str], str]]] = {}

    def matches(self, pattern: str) -> list[tuple[re.Match[str], str]]:
        """Each match, with its place. Every module asks the root's scripts the same, so they are searched once."""
        if pattern not in self._matches:
            found = islice(re.finditer(pattern, self.text, re.MULTILINE), MAX_MATCHES)
            self._matches[pattern] = [(match, self._place(match.end() - 1)) for match in found]
        return self._matches[pattern]

    def _place(self, offset: int) -> str:
        return f"{self.path}:{bisect_right(self._line_ends, offset) + 1}"

    def blocks_around(self, offset: int) -> tuple[str, ...]:
        """What stands before the brace of each block that is open at this offset, such as `allprojects`."""
        offsets, blocks = self._blocks
        return blocks[bisect_right(offsets, offset) - 1]

    @cached_property
    def _blocks(self) -> tuple[list[int], list[tuple[str, ...]]]:
        offsets = [0]
        blocks: list[tuple[str, ...]] = [()]
        for token in re.finditer(rf"{_STRING}|[{{}}]", self.text):
            if token.group() == "{":
                if len(blocks[-1]) >= MAX_DEPTH:
                    raise Refused(f"{self.path} nests blocks more than {MAX_DEPTH} deep")
                heading = self.text[max(offsets[-1], token.start() - 200) : token.start()].rstrip().rpartition("\n")[2]
                blocks.append((*blocks[-1], heading))
            elif token.group() == "}":
                blocks.append(blocks[-1][:-1])
            else:
                continue
            offsets.append(token.end())
        return offsets, blocks

    def values(self, pattern: str, outside: str | None = None) -> Iterator[Fact]:
        """The expression after each match of the pattern, as a text with `${name}` references.

        A match is passed over if its statement, or a block around it, begins with a match of `outside`.
        """
        for match, source in self.matches(rf"(?:{pattern})(?P<rest>[^\n;]{{1,500}})"):
            if outside and re.search(outside, self._context(match.start())):
                continue
            if (template := template_of(match["rest"])) is not None:
                yield Fact(template, source)

    def _context(self, offset: int) -> str:
        start_of_line = self.text[max(0, offset - 200) : offset].rpartition("\n")[2]
        return " ".join([*self.blocks_around(offset), start_of_line])

    def variables(self) -> Iterator[tuple[str, Fact]]:
        """Assignments, `extra["a"] = ...`, `set("a", ...)`, and the entries of Groovy maps."""
        assigns = r"""(?:: ?String)?[ \t]{0,40}(?:=(?![=~])|:(?=[ \t]{0,40}['"]\d)|by extra\()"""
        name = rf"(?<![\w.$])(?P<name>[A-Za-z_][\w.]{{0,100}}){assigns}"
        quoted = r"""\b(?:extra\[|ext\[|set\()["'](?P<quoted>[\w.-]{1,100})["'](?:\] ?=|,)"""
        for match, source in self.matches(rf"(?:{quoted}|{name})(?=(?P<rest>[^\n;]{{1,500}}))"):
            if (template := template_of(match["rest"])) is not None:
                yield _OWNER.sub("", match["name"] or match["quoted"]), Fact(template, source)


def template_of(expression: str) -> str | None:
    """`"1.$minor"` gives `1.${minor}`, and `JavaVersion.VERSION_17` gives `17`. None for anything that computes."""
    expression = _first_expression(expression).rpartition("?:")[2].strip()
    while (plainer := _unwrapped(expression)) != expression:
        expression = plainer
    if re.fullmatch(_STRING, expression):
        return re.sub(r"\$\{([^{}]*)\}|\$([A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*)", _reference, expression[1:-1])
    if java := re.fullmatch(r"(?:[\w.]+\.)?VERSION_(\d[\d_]*)", expression):
        return java[1].replace("_", ".")
    if re.fullmatch(r"\d[\d.]*", expression):
        return expression
    if found := _PROPERTY.fullmatch(expression):
        return f"${{{found[1]}}}"
    if found := _FILE_TEXT.fullmatch(expression):
        return f"${{{FILE_PREFIX}{found[1]}}}"
    return f"${{{_OWNER.sub('', expression)}}}" if re.fullmatch(r"[A-Za-z_][\w.]*", expression) else None


def _first_expression(text: str) -> str:
    """Up to the comma or the closing bracket that ends it."""
    depth = 0
    for token in re.finditer(rf"{_STRING}|[(\[{{]|[)\]}}]|,", text):
        depth += (token.group() in "([{") - (token.group() in ")]}")
        if depth < 0 or (depth == 0 and token.group() == ","):
            return text[: token.start()]
    return text


def _unwrapped(expression: str) -> str:
    wrapper = _WRAPPER.fullmatch(expression)
    return (wrapper[1] if wrapper else _CONVERSION.sub("", expression)).strip()


def _reference(match: re.Match[str]) -> str:
    return template_of(match[1] or match[2] or "") or "${?}"
