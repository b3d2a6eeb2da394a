"""Mines debts from the listed repositories with the product's own tracker and audit.

`python -m training.advice.mine` only mines. Each repository's result is cached, so an interrupted run resumes.
"""

import gzip
import json
import random
from collections.abc import Callable, Iterator

from satdgate.changes.versions import FileChange, Version
from satdgate.debt.extract import find_tagged
from satdgate.engine.change import analyse
from satdgate.engine.settings import Settings
from satdgate.java.matching import Successors
from satdgate.java.members import Member, subject_at
from satdgate.java.source import JavaFile
from satdgate.results import REMOVED, Debt
from training.advice.candidates import MAX_FILE_BYTES, TAG_WORDS, Edit, candidates
from training.advice.projects import part_of
from training.advice.rows import MAX_TYPE_BYTES, Row, cut_out
from training.corpus import Source, cache_folder, objects_in, repository, sources, whole_or_absent

MAX_EDITS, MAX_OPEN_FILES = 2000, 600  # from one repository, so that no project dominates
MAX_REMOVED, MAX_STAYED = 10, 2  # from one edit
_TAGS_ONLY = Settings(detector=False, advice=False, readability=False)
_WITH_DETECTOR = _TAGS_ONLY._replace(detector=True)


def open_debts(listed: list[Source]) -> list[Row]:
    """Those at each repository's pinned commit."""
    return [row for source in listed for row in _cached("open", source, _open_debts)]


def changed_debts(listed: list[Source]) -> list[Row]:
    """Those that a commit removed, or left in a method that it edited. Duplicates are included."""
    return [row for source in listed for row in _cached("changed", source, _changed_debts)]


def java_files(source: Source) -> dict[str, str]:
    """Path -> blob, at the pinned commit."""
    blobs = repository(source.name).java_blobs(source.commit)
    return {blob.path: blob.id for blob in blobs if blob.mode.startswith("100")}


def _cached(stage: str, source: Source, compute: Callable[[Source], Iterator[Row]]) -> list[Row]:
    path = cache_folder("advice", stage) / f"{source.name.replace('/', '+')}-{source.commit[:10]}.json.gz"
    if not path.exists():
        with whole_or_absent(path) as partial:
            partial.write_bytes(gzip.compress(json.dumps(list(compute(source))).encode(), 1))
    rows = map(Row._make, json.loads(gzip.decompress(path.read_bytes())))
    return [row._replace(strategies=tuple(row.strategies)) for row in rows]


def _open_debts(source: Source) -> Iterator[Row]:
    """Training takes the files with a tag, where debt is densest. What is measured on takes files at random."""
    repo, blobs = repository(source.name), java_files(source)
    present = objects_in(repo)
    blobs = {path: blob for path, blob in blobs.items() if blob in present}
    files = [Version(*pair) for pair in zip(blobs, repo.read_blobs(blobs.values()), strict=True)]
    random.Random(source.name).shuffle(files)
    if part_of(source.project) == "train":
        files = [file for file in files if any(word.encode() in file.data for word in TAG_WORDS)][:MAX_OPEN_FILES]
    for version in files[: 5 * MAX_OPEN_FILES]:
        if len(version.data) <= MAX_FILE_BYTES:
            debts = analyse([FileChange(None, version)], _WITH_DETECTOR).debts
            file = JavaFile(version.path, version.data)
            yield from (row for debt in debts if (row := _row(source, source.commit, file, debt, "open")))


def _changed_debts(source: Source) -> Iterator[Row]:
    repo = repository(source.name)
    edits = list(candidates(repo, source.commit))
    edits = random.Random(source.name).sample(edits, min(MAX_EDITS, len(edits)))
    blobs = iter(repo.read_blobs(blob for edit in edits for blob in (edit.before, edit.after)))
    for edit in edits:
        yield from rows_of_edit(source, edit, next(blobs), next(blobs))


def rows_of_edit(source: Source, edit: Edit, old: bytes, new: bytes) -> Iterator[Row]:
    debts = analyse([FileChange(Version(edit.path, old), Version(edit.path, new))], _TAGS_ONLY).debts
    removed = [debt for debt in debts if debt.status in REMOVED and not any(line in debt.text for line in edit.moved)]
    stayed = [debt.text for debt in debts if debt.status == "existing" and debt.subject_changed][:MAX_STAYED]
    if len(removed) > MAX_REMOVED or not (removed or stayed):
        return
    before, after = JavaFile(edit.path, old), JavaFile(edit.path, new)
    successors = Successors(before, after)
    outcomes: list[tuple[Debt, str]] = [(debt, debt.status) for debt in removed]
    if stayed:
        earlier = [found.debt for found in find_tagged(before, _TAGS_ONLY.tags, None)]
        texts = [debt.text for debt in earlier]
        outcomes += [(debt, "stayed") for debt in earlier if debt.text in stayed and texts.count(debt.text) == 1]
    for debt, outcome in outcomes:
        if row := _row(source, edit.commit, before, debt, outcome):
            subject = subject_at(before, debt.offset)
            heir = successors.of(subject) if subject and outcome in ("paid", "stayed") else None
            if subject and heir and subject.bare != heir.bare and _are_whole(subject, heir):
                text, offset = cut_out(heir)
                row = row._replace(after=text, after_offset=offset)
            yield row


def _are_whole(subject: Member, heir: Member) -> bool:
    return subject.kind != "type" or max(len(subject.bare), len(heir.bare)) < MAX_TYPE_BYTES / 3


def _row(source: Source, commit: str, file: JavaFile, debt: Debt, outcome: str) -> Row | None:
    subject = subject_at(file, debt.offset)
    comment = next((each for each in file.comments if each.start == debt.offset), None)
    if subject is None or comment is None or debt.origin not in ("tag", "detector"):
        return None
    place = source.project, source.name, commit, debt.path, debt.line
    return Row(*place, debt.tag, debt.text, outcome, debt.applied or (), subject.kind, *cut_out(subject, comment))


if __name__ == "__main__":
    print(f"{len(open_debts(sources())):,} open debts; {len(changed_debts(sources())):,} in changes")
