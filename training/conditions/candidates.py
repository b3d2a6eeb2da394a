"""The comments that might state a condition. The net is wide, and shares no pattern with the reader under test."""

import json
import random
import re
from collections.abc import Iterator, Set
from typing import NamedTuple

from satdgate.debt.extract import find_tagged
from satdgate.engine.settings import DEFAULT_TAGS
from satdgate.java.source import JavaFile
from training import corpus

USES = {"tuning": ("history", "recent", "conditions"), "test": ("conditions-test",)}  # no project is in both
_PER_PROJECT = {"tagged": 32, "removal": 16, "deprecation": 2, "ticket": 4}
_MOST = 900  # in one round of labelling
_FILES = r"TODO|FIXME|XXX|HACK|@deprecated|be (removed|deleted|dropped)|// *(remove|delete|drop)"
_NUMBER = re.compile(
    r"\b\d+\.(?:\d|[xX]\b)|\b(?i:v|version|release|java|jdk|jre|api|sdk|minsdk\w*)[ -]?\d|\b[A-Z][A-Za-z]+ \d{1,2}\b"
)
_REMOVAL = re.compile(r"\b(?:remov|delet|drop)", re.IGNORECASE)
LONGEST = 500


class Candidate(NamedTuple):
    repository: str
    commit: str
    path: str
    line: int
    stratum: str  # with a number: tagged, removal or deprecation; tagged with only a ticket: ticket
    text: str

    @property
    def pointer(self) -> str:
        return "\t".join(map(str, self[:5]))


def sample(split: str, labelled: Set[tuple[str, str, int]]) -> list[Candidate]:
    """Leaves out those whose repository, path and line are in `labelled`."""
    by_project = {source.project: source for use in USES[split] for source in corpus.sources(use)}
    drawn = [each for source in by_project.values() for each in _draw(source)]
    new = [each for each in drawn if (each.repository, each.path, each.line) not in labelled]
    return random.Random(split).sample(new, min(_MOST, len(new)))


def _draw(source: corpus.Source) -> list[Candidate]:
    """At random, with a cap for each project and stratum, and no wording twice."""
    distinct = {re.sub(r"\{@.*?\}|\W", "", each.text)[:60]: each for each in _all_candidates(source)}
    shuffled = random.Random(source.project).sample(list(distinct.values()), len(distinct))
    return [
        each
        for stratum, cap in _PER_PROJECT.items()
        for each in [each for each in shuffled if each.stratum == stratum][:cap]
    ]


def _all_candidates(source: corpus.Source) -> list[Candidate]:
    cached = corpus.cache_folder("conditions") / f"{source.project}.json"
    if not cached.exists():
        with corpus.whole_or_absent(cached) as partial:
            partial.write_text(json.dumps(list(_candidates(source))), encoding="utf-8")
    return [Candidate(*fields) for fields in json.loads(cached.read_bytes())]


def _candidates(source: corpus.Source) -> Iterator[Candidate]:
    repo = corpus.repository(source.name)
    listed = repo.attempt("grep", "--threads=1", "-lziP", _FILES, source.commit, "--", "*.java").stdout
    names = [name for name in listed.decode(errors="replace").split("\0") if name]
    for name, data in zip(names, repo.read_blobs(names), strict=True):
        file = JavaFile(name.partition(":")[2], data)
        for line, stratum, text in passages(file):
            yield Candidate(source.name, source.commit, file.path, line, stratum, text[:LONGEST])


def passages(file: JavaFile) -> Iterator[tuple[int, str, str]]:
    tagged = find_tagged(file, DEFAULT_TAGS, None)
    for debt in (found.debt for found in tagged):
        if _NUMBER.search(debt.text):
            yield debt.line, "tagged", debt.text
        elif debt.ticket and debt.ticket in debt.text:
            yield debt.line, "ticket", debt.text
    taken = {found.comment for found in tagged}
    for comment in file.comments:
        if comment in taken or not re.search(rb"(?i)@deprecated|remov|delet|drop", comment.raw):
            continue
        for paragraph in re.split(r"\n\n|\n(?=@)", "\n".join(comment.lines)):
            stratum = "removal" if _REMOVAL.search(paragraph) else "deprecation" if "@deprecated" in paragraph else ""
            if stratum and _NUMBER.search(paragraph):
                yield comment.line, stratum, " ".join(paragraph.split())
                break
