"""Mined open debts, back in their whole files."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from satdgate.changes.versions import FileChange, Version
from satdgate.engine.change import analyse
from satdgate.engine.settings import Settings
from satdgate.java.source import JavaFile
from satdgate.results import Debt
from training.advice.mine import java_files
from training.advice.rows import Row
from training.corpus import repository, source


def in_their_files(rows: Sequence[Row], settings: Settings) -> Iterator[tuple[Row, JavaFile, Debt, list[Debt]]]:
    """Each with its file, itself as satdgate finds it there, and all of that file's debts."""
    wanted: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        wanted[row.repository][row.path].append(row)
    for name, by_path in wanted.items():
        blobs = java_files(source(name))
        for path, data in zip(by_path, repository(name).read_blobs(blobs[path] for path in by_path), strict=True):
            debts = analyse([FileChange(None, Version(path, data))], settings).debts
            by_line = {debt.line: debt for debt in debts if debt.origin in ("tag", "detector")}
            with JavaFile(path, data) as file:
                yield from ((row, file, by_line[row.line], debts) for row in by_path[path] if row.line in by_line)
