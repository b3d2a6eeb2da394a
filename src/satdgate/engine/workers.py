"""Spreads work over processes, with results in the order of the input and no process left behind."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from satdgate.errors import GateError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Item = TypeVar("Item")
Answer = TypeVar("Answer")

_CAN_FORK = sys.platform == "linux"  # macOS has fork, but its system libraries do not survive it
_MAX_JOBS = 16
_LONGEST_BATCH, _BATCHES_A_JOB = 64, 16
_BATCHES_AHEAD = 4  # for each process: enough to keep it busy past one slow batch, few enough for flat memory


def jobs_for(shares: int = _MAX_JOBS) -> int:
    """How many processes to use for work that is worth `shares` of them."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(shares, cores, _MAX_JOBS))


def ordered_map(work: Callable[[Item], Answer], items: Iterable[Item], jobs: int, count: int = 0) -> Iterator[Answer]:
    """Like `map`, and as lazy. With several jobs, `work`, the items and the answers must be picklable.

    Given the `count` of the items, it hands them out in batches: long ones cost less, and short ones share out better.
    """
    if jobs <= 1:
        yield from map(work, items)
        return
    remaining, batch_size = iter(items), min(_LONGEST_BATCH, count // (jobs * _BATCHES_A_JOB) + 1)
    pending: deque[Future[list[Answer]]] = deque()
    with _pool(jobs) as pool:
        while batch := list(islice(remaining, batch_size)):
            with _interrupts_deferred():
                pending.append(pool.submit(_run_batch, work, batch))
            if len(pending) > jobs * _BATCHES_AHEAD:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()


def has_a_spare_core() -> bool:
    """And a process can be started on it for next to nothing."""
    return _CAN_FORK and jobs_for(2) == 2


@contextmanager
def in_background(work: Callable[[Item], Answer], items: list[Item]) -> Iterator["Future[list[Answer]]"]:
    """Maps in one other process, while the caller goes on."""
    with _pool(1) as pool:
        with _interrupts_deferred():
            answers = pool.submit(_run_batch, work, items)
        yield answers


@contextmanager
def _pool(jobs: int) -> Iterator["Executor"]:
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    context = multiprocessing.get_context("fork" if _CAN_FORK else "spawn")
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, context, _prepare_worker)
    try:
        yield pool
    except BrokenProcessPool as error:
        raise GateError("a worker process died, perhaps for lack of memory; try again with --jobs 1") from error
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        pool.shutdown()


@contextmanager
def _interrupts_deferred() -> Iterator[None]:
    """Ctrl-C in the middle of a fork would be lost, or hit a worker that cannot yet ignore it."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _run_batch(work: Callable[[Item], Answer], batch: list[Item]) -> list[Answer]:
    return [work(item) for item in batch]


def _prepare_worker() -> None:
    import threading

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to report
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
