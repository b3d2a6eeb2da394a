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

    def find(self, change: Comparison, is_plain: bool) -> Warning | None:
        old, new = getattr(change.old, self.text), getattr(change.new, self.text)
        if self.hint not in old and self.hint not in new:
            return None
        found = lines_matching(change.old, old, self.pattern), lines_matching(change.new, new, self.pattern)
        return Warning(f"style.{self.name}", self.noun, *found, is_plain)


def lines_matching(side: Side, text: bytes, pattern: bytes) -> list[int]:
    """The line index of each match in one of a side's texts.

    A match may begin with the newline before its line. A pattern's group, if it has one, consumes text that is exempt.
    """
    found = []
    row, counted = -1, 0
    for match in re.finditer(pattern, text):
        if not match.lastindex:
            row += text.count(b"\n", counted, match.start() + 1)
            counted = match.start() + 1
            found.append(side.changed[row])
    return found


_CONSTANT_OR_ASSERTION = rb"(\n[^\n=]*(?:static final |final static |assert|\b[A-Z_]{3}\d* ?[=(])[^\n]*)"
_NUMBER = rb"(?<![\w.$])(?![0-2](?:\.0)?[lLfFdD]?(?![\w.]))\d"  # 0, 1 and 2 need no name

# fmt: off
SMELLS = (
    Smell("magic_number", "magic number", b"", _CONSTANT_OR_ASSERTION + b"|" + _NUMBER),
    Smell("long_line", "line| over 120 columns", b"", rb"\n(?!import)[^\n]{121}", "source"),
    Smell("commented_code", "line| of commented-out code", b"//", rb"\n//[^\n]*(?:[)\w];|[{}])(?=\n)", "comments"),
    Smell("empty_doc", "empty Javadoc tag", b"@", rb"@(?:param \w+|return|throws \w+)(?=\n)", "comments"),
    Smell("wildcard_import", "wildcard import", b".*;", rb"\nimport [\w. ]+\*;", "source"),
    Smell("qualified_name", "fully qualified name", b".", rb"(?:java|javax|org|com|android)(?:\.[a-z]\w*)+\.[A-Z]"),
    Smell("console_print", "print| to the console", b"rint", rb"System\.(?:out|err)\.print|\.printStackTrace\(\)"),
    Smell("boolean_literal", "needless true or false literal", b"e",
          rb"[=!]= ?(?:true|false)\b|\? ?(?:true|false) ?:"
          rb"|return (?:true|false);[\s}]{0,80}else[\s{]{0,80}return (?:true|false);"),
    Smell("nested_ternary", "nested conditional expression", b"?", rb"\?(?<!<\?)(?! ?[>,]| extends| super)[^\n;?<]*\?"),
    Smell("inner_assignment", "assignment| inside a condition", b"if", rb"if ?\([^\n;{)]*\w = "),
    Smell("crowded_line", "line| with several statements", b";", rb"\n(?![^\n]*\b(?:for|try) ?\()[^\n;]*; *\w[^\n;]*;"),
    Smell("empty_statement", "stray semicolon", b";", rb";;(?=\n)"),
    Smell("array_suffix", "C-style array declaration", b"[]",
          rb" (?<=\w )(?<!new )(?<!instanceof )[a-z]\w*\[\] ?[=;,)]"),
    Smell("short_name", "one-letter variable", b"",
          rb" (?<=[\w>\]] )(?<!return )(?<!throw )(?<!else )[a-df-hl-z]\d?(?= ?(?:=[^=]|[;,)]|: ))"),
    Smell("odd_constant", "constant| not in capitals", b"final",
          rb"(?:static final|final static) (?:int|long|String|double) (?!serialV)[a-z]"),
    Smell("raw_type", "raw collection type", b"new ", rb"new (?:(?:Array|Linked)List|(?:Hash|Tree)(?:Map|Set))\("),
)
MATTERS_OF_TASTE = (
    Smell("negation", "negated condition| in parentheses", b"!(", rb"!\((?![^\n]*instanceof)"),
    Smell("empty_catch", "catch block| with no code", b"catch", rb"catch ?\([^\n)]*\)\s{0,40}\{\n?[ \t]*\}"),
    Smell("type_arguments", "repeated type argument list", b">(",
          rb"(?:=|return) new [\w.]+<\w[^\n(]*>\((?![^\n]*\{\n)"),
    Smell("boxing", "explicit boxing call", b"e",
          rb"new (?:Integer|Long|Boolean|Double|Float)\(|\.(?:int|long|boolean|double)Value\(\)"),
    Smell("size_test", "comparison| of a size with 0", b"0", rb"\.(?:size|length)\(\) ?(?:==|!=|>) ?0\b"),
    Smell("modifier_order", "modifier| out of order", b"static", rb"final static|static (?:public|private|protected)"),
    Smell("wide_line", "line| over 100 columns", b"", rb"\n(?!import)[^\n]{101}", "source"),
    Smell("task_comment", "TODO comment", b"TODO", rb"TODO", "comments"),
    Smell("stub_doc", "non-Javadoc stub", b"non-Javadoc", rb"non-Javadoc", "comments"),
    Smell("broad_catch", "catch| of Exception or Throwable", b"catch",
          rb"catch ?\((?:final )?(?:Exception|Throwable) "),
    Smell("else_after_jump", "else branch| after a return or throw", b"else",
          rb"(?:return|throw)\b[^\n;]*;[\s}]{0,80}else"),
    Smell("bracketed_return", "return value| in parentheses", b"return (",
          rb"return \([^()\n]*(?:\([^()\n]*\)[^()\n]*)*\);"),
    Smell("legacy_class", "use| of a legacy class", b"e", rb"StringBuffer|Vector\b|Hashtable|Enumeration"),
    Smell("cast", "cast", b")", rb"\((?:[A-Z]\w*(?:<[^\n()]*>)?|int|long|byte|float|double)(?:\[\])?\) ?[\w(]"),
    Smell("anonymous_class", "anonymous class", b"new ", rb"new [\w.]+(?:<[^\n(]*>)?\(\) ?\{"),
    Smell("indexed_loop", "loop| over an index or iterator", b"(",
          rb"for ?\(int \w+ ?= ?0;[^\n;]*(?:size\(\)|length)|\.hasNext\(\)"),
    Smell("default_value", "field| set to its default", b"private", rb"private [^\n=(]+= ?(?:null|false|0);"),
    Smell("mutable_public", "public mutable field", b"public", rb"public (?![^\n]*final )[^\n(){]+;"),
    Smell("suppression", "suppressed warning", b"@Supp", rb"@SuppressWarnings"),
    Smell("concatenation", "string concatenation", b'"', rb'"" ?\+|\+ ?""'),
)
# fmt: on
