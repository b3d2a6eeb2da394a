"""Asks the builds about the debts that wait for a version, a Java level or a dependency."""

from collections import defaultdict
from collections.abc import Sequence

from satdgate.facts.builds import Builds
from satdgate.facts.milestones import decide, leads_up_to
from satdgate.facts.notes import listed
from satdgate.results import Debt

_WHAT_IS_UNKNOWN = {
    "version": "no build file plainly states the project's version; set project-version in the policy",
    "java": "no build file plainly states the Java level; set java-version in the policy",
    "dependency": "no build file plainly states a version of that dependency",
}


def ask_builds(debts: Sequence[Debt], builds: Builds, is_scan: bool) -> list[str]:
    """Sets `waits`, and returns notes. What stays unknown about an old debt is not repeated at every commit."""
    unknown: defaultdict[str, list[Debt]] = defaultdict(list)
    for debt in debts:
        build = builds.of(debt.path)
        debt.waits = waits = debt.waits and decide(debt.waits, build, debt.path)
        if waits and waits.met is None and (build.refusal or is_scan or debt.status in ("added", "edited")):
            unknown[build.refusal or _WHAT_IS_UNKNOWN[waits.kind]].append(debt)
    notes = [f"cannot tell whether {_places(each)} came due: {cause}" for cause, each in unknown.items()]
    return notes + _next_release_notes([debt for debt in debts if is_scan and _is_due_next(debt, builds)])


def newly_ready(debts: Sequence[Debt], now: Builds, earlier: Sequence[Builds]) -> tuple[list[Debt], list[str]]:
    """Those that are ready now and were in no earlier state, and notes."""
    waiting = [debt for debt in debts if not any(_is_ready(debt, builds) for builds in earlier)]
    notes = ask_builds(waiting, now, is_scan=False)
    due_next = [debt for debt in waiting if _is_due_next(debt, now) and not _is_due_next(debt, earlier[0])]
    return [debt for debt in waiting if debt.waits and debt.waits.met], notes + _next_release_notes(due_next)


def _is_ready(debt: Debt, builds: Builds) -> bool:
    waits = debt.waits and decide(debt.waits, builds.of(debt.path), debt.path)
    return bool(waits and waits.met)


def _is_due_next(debt: Debt, builds: Builds) -> bool:
    return debt.waits is not None and leads_up_to(builds.of(debt.path), debt.waits)


def _next_release_notes(debts: list[Debt]) -> list[str]:
    return [f"due with the release that the project is now working towards: {_places(debts)}"] if debts else []


def _places(debts: list[Debt]) -> str:
    return listed([f"{debt.path.rpartition('/')[2]}:{debt.line}" for debt in debts])
