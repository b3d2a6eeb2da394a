"""Roundabout ways to say a simple thing."""

from collections.abc import Iterator

from satdgate.readability.checks.flaw import Flaw, Kind, Smell, find_smells
from satdgate.readability.file_diff import FileDiff

_CHECK = "clumsy-idiom"
QUALIFIED = Kind("qualified_name", _CHECK, "import the class", "{count} imported", "fully qualified name")
SWALLOWED = Kind("empty_catch", _CHECK, "handle the exception, or say why it can be ignored", "", "empty catch block")
CASTS = Kind(
    "inline_cast", _CHECK, "cast once, into a variable", "{count} removed", "cast| in the middle of a call chain"
)
RAW = Kind("raw_type", _CHECK, "give the type arguments", "", "raw collection type")
RETHROWN = Kind("bare_rethrow", _CHECK, "delete the catch", "{count} removed", "needless rethrow")
SIZE = Kind("size_test", _CHECK, "use isEmpty()", "{count} replaced", "comparison| of a size with 0")
_QUALIFIED_NAMES = tuple(
    rb"%b(?:\.[a-z]\w*)+\.[A-Z]\w*" % root for root in (b"javax?", b"org", b"com", b"net", b"android")
)
_SMELLS = (
    Smell(RETHROWN, (rb"catch ?\([^\n)]*\)\s{0,40}\{\s{0,80}throw \w+;\s{0,80}\}(?!\s{0,80}catch)",)),
    Smell(SIZE, (rb"\.size\(\) ?(?:==|!=|>) ?0\b",)),
    Smell(QUALIFIED, _QUALIFIED_NAMES, is_quoted=True),
    Smell(SWALLOWED, (rb"catch ?\((?![^\n)]*(?:ignore|expected))[^\n)]*\)\s{0,40}\{\s{0,80}\}",), "source"),
    Smell(CASTS, (rb"\(\( ?[A-Z][\w.]*(?:<[^\n()]*>)? ?\) ?[\w(][^\n;]*?\)\.",)),
    Smell(RAW, (rb"new (?:(?:Array|Linked)List|(?:Hash|Tree)(?:Map|Set)|Vector|Hashtable)\(",)),
)
KINDS = tuple(smell.kind for smell in _SMELLS)


def check(diff: FileDiff) -> Iterator[Flaw]:
    yield from find_smells(diff, *_SMELLS)
