"""Analyses a whole tree, in which every debt is `existing`."""

from collections.abc import Iterable, Sequence
from functools import partial

from satdgate.changes.folders import read_version
from satdgate.changes.versions import FileChange
from satdgate.engine.change import combine
from satdgate.engine.file import analyse_file
from satdgate.engine.settings import Settings
from satdgate.engine.workers import jobs_for, ordered_map
from satdgate.results import Analysis

_FILES_FOR_A_WORKER = 100


def scan(root: str, paths: Sequence[str], settings: Settings, jobs: int | None = 1) -> Analysis:
    """`paths` are relative to `root`. Each file is read by the process that analyses it, so memory stays flat."""
    jobs = jobs or jobs_for(len(paths) // _FILES_FOR_A_WORKER)
    return combine_as_scan(ordered_map(partial(_scan_file, root, settings), paths, jobs))


def combine_as_scan(parts: Iterable[Analysis]) -> Analysis:
    """Takes the analyses of files that were each treated as added."""
    analysis = combine(parts)
    analysis.is_scan = True
    for debt in analysis.debts:
        debt.status = "existing"
    return analysis


def _scan_file(root: str, settings: Settings, path: str) -> Analysis:
    return analyse_file(settings, FileChange(None, read_version(root, path))).analysis
