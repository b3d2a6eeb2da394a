"""Cuts a comment into the passages that are judged one by one: sentences, as far as comments have them."""

import re
from collections.abc import Iterator

MAX_WORDS = 40

# No rule but the blank line and the Javadoc tag looks at line ends, so re-wrapping a comment moves no cut.
_CUT = re.compile(
    r"""
    [.?!;{}>/\n]  # one leading class lets the engine skip ahead; the branches look back at it
    (?:
        (?<=[^\s?!][.?!]) (?<!e\.g\.) (?<!i\.e\.) (?<!\bvs\.) (?<!\beg\.) (?<!\bie\.) (?<!\.\.) [?!]* [)"']? (?=\s)
      | (?<=[)\]"];) (?=\s)  # the end of a commented-out statement
      | (?<=\s[{}]) (?=\s)
      | (?<=\s/) /+  # a remark after commented-out code
      | (?<=<[pP]>) | (?<=</[pP]>) | (?<=<li>) | (?<=<br>) | (?<=<pre>) | (?<=</pre>)
      | (?<=\n) [ \t]* (?=\n|@[a-z])
    )
    """,
    re.VERBOSE,
)
_PIECE = re.compile(rf"(?:\S+\s*){{1,{MAX_WORDS}}}")
_LAYOUT = re.compile(r"</?(?:p|P|li|ul|ol|br|pre)/?>|(?<!\S)//+")
_EMPHASIS = re.compile(r"</?(?:b|i|em|strong)>")


def passages(text: str) -> Iterator[tuple[int, str]]:
    """Each passage with its offset. `text` is a comment's lines, joined by line feeds."""
    start = 0
    for end in [*map(re.Match.end, _CUT.finditer(text)), len(text)]:
        passage = text[start:end].lstrip()
        if len(passage) > 2 * MAX_WORDS and len(passage.split()) > MAX_WORDS:
            yield from ((piece.start(), piece[0]) for piece in _PIECE.finditer(text, start, end))
        elif passage:
            yield end - len(passage), passage
        start = end


def quotation(passage: str) -> str:
    """A passage as a report shows it: on one line, without Javadoc's layout or comment markers."""
    return " ".join(_LAYOUT.sub(" ", _EMPHASIS.sub("", passage)).split())
