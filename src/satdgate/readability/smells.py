"""The style warnings that one pattern can find."""

import re
from typing import Literal, NamedTuple

from satdgate.readability.comparison import Comparison
from satdgate.readability.sides import Side


class Warning(NamedTuple):
    """One kind of warning, with the index of each changed line that has it."""

    measure: str
    noun: str  # for `counted`
    old: list[int]
    new: list[int]
    is_plain: bool = True  # nearly every reader would rather not have it; otherwise it is a matter of taste


class Smell(NamedTuple):
    name: str
    noun: str
    hint: bytes  # in every match: most patterns are never compiled, and fewer are run
    pattern: bytes
    text: Literal["code", "source", "comments"] = "code"
    is_plain: bool = True

    def find(self, change: Comparison) -> Warning | None:
        old, new = getattr(change.old, self.text), getattr(change.new, self.text)
        if self.hint not in old and self.hint not in new:
            return None
        found = lines_matching(change.old, old, self.pattern), lines_matching(change.new, new, self.pattern)
        return Warning(f"style.{self.name}", self.noun, *found, self.is_plain)


def lines_matching(side: Side, text: bytes, pattern: bytes) -> list[int]:
    """The line index of each match in one of a side's texts. A match may begin with the newline before its line."""
    found = []
    row, counted = -1, 0
    for match in re.finditer(pattern, text):
        row += text.count(b"\n", counted, match.start() + 1)
        counted = match.start() + 1
        found.append(side.changed[row])
    return found


SMELLS = (
    Smell(
        "magic_number",
        "magic number",
        b"",
        rb"\n(?![^\n=]*\b(?:final |[A-Z_]{3}\d* ?[=(]))[^\n]*?(?<![\w.$])(?:[3-9]|[1-9]\d|0x)",
    ),
    Smell("long_line", "line| over 120 columns", b"", rb"\n(?!import)[^\n]{121}", "source"),
    Smell("wide_line", "line| over 100 columns", b"", rb"\n(?!import)[^\n]{101}", "source", False),
    Smell("commented_code", "line| of commented-out code", b"//", rb"\n//[^\n]*[;{}](?=\n)", "comments"),
    Smell("task_comment", "TODO comment", b"TODO", rb"TODO", "comments", False),
    Smell("empty_doc", "empty Javadoc tag", b"@", rb"@(?:param \w+|return|throws \w+)(?=\n)|non-Javadoc", "comments"),
    Smell("wildcard_import", "wildcard import", b".*;", rb"\nimport (?!static)[\w.]+\*;", "source"),
    Smell("qualified_name", "fully qualified name", b".", rb"(?:java|javax|org|com|android)(?:\.[a-z]\w*)+\.[A-Z]"),
    Smell("console_print", "print| to the console", b"rint", rb"System\.(?:out|err)\.print|\.printStackTrace\(\)"),
    Smell("boolean_literal", "comparison| with true or false", b"e", rb"[=!]= ?(?:true|false)\b|\? ?(?:true|false) ?:"),
    Smell("size_test", "size compared with 0|", b"0", rb"\.(?:size|length)\(\) ?(?:==|!=|>) ?0\b", "code", False),
    Smell("negation", "negated compound condition", b"!(", rb"!\((?![^\n]*instanceof)"),
    Smell("nested_ternary", "nested conditional expression", b"?", rb" \? [^\n;?]* \? "),
    Smell("inner_assignment", "assignment| inside a condition", b"if", rb"if ?\([^\n;{]*\w = "),
    Smell("crowded_line", "line| with several statements", b";", rb"\n(?![^\n]*\b(?:for|try) ?\()[^\n;]*; *\w[^\n;]*;"),
    Smell("empty_statement", "stray semicolon", b";", rb";;(?!\))|\n\s?[ \t]*;(?=\n)"),
    Smell("empty_catch", "empty catch block", b"catch", rb"catch ?\([^\n)]*\)\s{0,40}\{\n?[ \t]*\}"),
    Smell(
        "broad_catch",
        "catch| of Exception or Throwable",
        b"catch",
        rb"catch ?\((?:final )?(?:Exception|Throwable) ",
        "code",
        False,
    ),
    Smell(
        "else_after_jump",
        "else branch| after a return or throw",
        b"else",
        rb"(?:return|throw)\b[^\n;]*;\s{0,80}\}?\s{0,80}else",
        "code",
        False,
    ),
    Smell(
        "bracketed_return",
        "return value| in parentheses",
        b"return (",
        rb"return \([^()\n]*(?:\([^()\n]*\)[^()\n]*)*\);",
        "code",
        False,
    ),
    Smell(
        "type_arguments", "repeated type argument list", b">(", rb"(?:=|return) new [\w.]+<\w[^\n(]*>\((?![^\n]*\{\n)"
    ),
    Smell(
        "raw_type", "raw collection type", b"new ", rb"new (?:\w*List|\w*Map|\w*Set|Vector|Hashtable)\(", "code", False
    ),
    Smell(
        "legacy_class", "use| of a legacy class", b"e", rb"StringBuffer|Vector\b|Hashtable|Enumeration", "code", False
    ),
    Smell(
        "boxing",
        "explicit boxing call",
        b"e",
        rb"new (?:Integer|Long|Boolean|Double|Float)\(|\.(?:int|long|boolean|double)Value\(\)",
    ),
    Smell(
        "cast",
        "cast",
        b")",
        rb"\((?:[A-Z]\w*[a-z]\w*(?:<[^\n()]*>)?|int|long|byte|float|double)(?:\[\])?\) ?[\w(]",
        "code",
        False,
    ),
    Smell("anonymous_class", "anonymous class", b"new ", rb"new [\w.]+(?:<[^\n(]*>)?\(\) ?\{", "code", False),
    Smell(
        "indexed_loop",
        "loop| over an index or iterator",
        b"(",
        rb"for ?\(int \w+ ?= ?0;[^\n;]*(?:size\(\)|length)|\.hasNext\(\)",
        "code",
        False,
    ),
    Smell("array_suffix", "C-style array declaration", b"[]", rb"\w \w+\[\] ?[=;,)]"),
    Smell("modifier_order", "modifier| out of order", b"static", rb"final static|static (?:public|private|protected)"),
    Smell(
        "default_value",
        "field| set to its default",
        b"private",
        rb"private [^\n=(]+= ?(?:null|false|0);",
        "code",
        False,
    ),
    Smell("mutable_public", "public mutable field", b"public", rb"public (?![^\n]*final )[^\n(){]+;", "code", False),
    Smell("suppression", "suppressed warning", b"@Supp", rb"@SuppressWarnings", "code", False),
    Smell(
        "short_name",
        "one-letter variable",
        b"",
        rb"\b(?:[A-Z]\w*>?|int|long|double|boolean) [a-df-hl-w]\d?(?= ?[=;,)])",
    ),
    Smell(
        "odd_constant",
        "constant| not in capitals",
        b"final",
        rb"(?:static final|final static) (?:int|long|String|double) (?!serialV)[a-z]",
    ),
)
