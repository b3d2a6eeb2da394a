"""All of a run's lookups, within one time limit."""

import threading
import time
from collections import defaultdict
from collections.abc import Iterable

from satdgate.facts.tickets import Answer, Reference
from satdgate.facts.trackers.address import TIME_LIMIT_VARIABLE, Tracker
from satdgate.facts.trackers.client import Unanswered, Unreachable
from satdgate.facts.trackers.github import GitHub
from satdgate.facts.trackers.gitlab import GitLab
from satdgate.facts.trackers.jira import Jira

_KINDS: dict[str, type[GitHub | GitLab | Jira]] = {"github": GitHub, "gitlab": GitLab, "jira": Jira}


def look_up(tracker: Tracker, tickets: Iterable[str]) -> dict[str, Answer]:
    """An answer for each ticket. The first are asked first."""
    references = {ticket: tracker.reference(ticket) for ticket in tickets}
    answers: dict[Reference | None, Answer] = {None: Answer("unknown", "not a ticket of this tracker")}
    # A socket's timeout bounds neither a name lookup nor a reply that drips. An abandoned thread bounds both.
    wanted = list(dict.fromkeys(filter(None, references.values())))
    worker = threading.Thread(target=_ask, args=(tracker, wanted, answers), daemon=True)
    worker.start()
    worker.join(tracker.seconds)
    late = Answer("unknown", f"no answer within {tracker.seconds:g} seconds ({TIME_LIMIT_VARIABLE})")
    return {ticket: answers.get(reference, late) for ticket, reference in references.items()}


def _ask(tracker: Tracker, references: list[Reference], answers: dict[Reference | None, Answer]) -> None:
    service = _KINDS[tracker.kind](tracker, time.monotonic() + tracker.seconds)
    by_project = defaultdict(list)
    for reference in references:
        by_project[reference.project or ""].append(reference)
    for project, asked in by_project.items():
        try:
            answers.update(service.answers(project, [reference.id for reference in asked]))
        except Unanswered as cause:
            _give_up(asked, answers, cause)
        except Unreachable as cause:
            _give_up(references, answers, cause)
            return
        except TimeoutError:
            return


def _give_up(references: list[Reference], answers: dict[Reference | None, Answer], cause: Exception) -> None:
    for reference in references:
        answers.setdefault(reference, Answer("unknown", str(cause)))
