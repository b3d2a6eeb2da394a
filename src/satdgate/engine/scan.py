"""Analyses a whole tree, in which every debt is `existing`."""

from collections.abc import Iterable, Sequence
from functools import partial

from satdgate.changes.folders import read_version
from satdgate.changes.git import Blob, Entry, Repository
from satdgate.changes.versions import Change
from satdgate.debt.tickets import settle_doubtful_tickets
from satdgate.engine.change import combine
from satdgate.engine.file import scan_file
from satdgate.engine.settings import Settings
from satdgate.engine.workers import jobs_for, ordered_map
from satdgate.facts.past import Past
from satdgate.results import Analysis

_FILES_FOR_A_WORKER = 100
_BLOBS_AT_ONCE = 32


def scan(
    root: str, paths: Sequence[str], settings: Settings, jobs: int | None = 1, repo: Repository | None = None
) -> Analysis:
    """`paths` are relative to `root`. Each file is read by the process that analyses it, so memory stays flat."""
    jobs = jobs or jobs_for(len(paths) // _FILES_FOR_A_WORKER)
    parts = ordered_map(partial(_scan_path, root, settings), paths, jobs, len(paths))
    return _as_scan(parts, Past(repo) if repo else None)


def scan_commit(repo: Repository, commit: str, settings: Settings, jobs: int = 1) -> Analysis:
    blobs = repo.java_blobs(commit)
    repo.fetch_missing(Entry(None, blob) for blob in blobs)
    batches = (blobs[start : start + _BLOBS_AT_ONCE] for start in range(0, len(blobs), _BLOBS_AT_ONCE))
    parts = ordered_map(partial(scan_blobs, repo, settings), batches, jobs)
    return _as_scan(parts, Past(repo, Change([], head=commit)))


def scan_blobs(repo: Repository, settings: Settings, blobs: Iterable[Blob]) -> Analysis:
    loaded = repo.load(Entry(None, blob) for blob in blobs)
    return combine(scan_file(settings, version) for _, version in loaded if version)


def _scan_path(root: str, settings: Settings, path: str) -> Analysis:
    return scan_file(settings, read_version(root, path))


def _as_scan(parts: Iterable[Analysis], past: Past | None) -> Analysis:
    analysis = combine(parts)
    analysis.is_scan = True
    if past:
        settle_doubtful_tickets(analysis.debts, past.is_ticket_key)
        if any(debt.tag and not debt.ticket for debt in analysis.debts):
            analysis.ticket_prefix = past.ticket_prefix()
    return analysis
