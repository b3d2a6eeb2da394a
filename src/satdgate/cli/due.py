"""Gathers the facts that debts wait for. A run in which nothing waits reads none, and imports none of that code."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from satdgate.changes.git import Repository
from satdgate.policy.model import POLICY_FILE, Policy
from satdgate.policy.rule import TicketState
from satdgate.results import REMOVED, Debt

if TYPE_CHECKING:
    from satdgate.facts.builds import Builds
    from satdgate.facts.snapshots import Snapshot
    from satdgate.facts.trackers.address import Tracker


class Due:
    """Sets `Debt.waits`, and collects what the rules and the reader need to know of the lookups."""

    def __init__(self, policy: Policy, tracker: "Tracker | None", is_scan: bool = False) -> None:
        self.policy = policy
        self.tracker = tracker
        self.is_scan = is_scan
        self.notes: list[str] = []
        self.tickets: dict[str, TicketState] = {}

    def resolve_in_folder(self, debts: Sequence[Debt], root: str) -> None:
        if waiting := self._waiting_for_builds(debts):
            from satdgate.facts.snapshots import FolderSnapshot

            self._ask_builds(waiting, FolderSnapshot(root))
        self._ask_tracker(debts)

    def resolve_in_commit(self, debts: Sequence[Debt], repo: Repository, commit: str | None) -> None:
        """None is the index."""
        if waiting := self._waiting_for_builds(debts):
            from satdgate.facts.snapshots import GitSnapshot

            with GitSnapshot(repo, commit) as snapshot:
                self._ask_builds(waiting, snapshot)
        self._ask_tracker(debts)

    def _waiting_for_builds(self, debts: Sequence[Debt]) -> list[Debt]:
        waiting = [debt for debt in debts if debt.waits and debt.waits.kind != "ticket" and debt.status not in REMOVED]
        return waiting if self.policy.needs("builds") else []

    def _ask_builds(self, debts: list[Debt], snapshot: "Snapshot") -> None:
        from satdgate.facts.readiness import ask_builds

        self.notes += ask_builds(debts, builds_of(snapshot, self.policy), self.is_scan)

    def _ask_tracker(self, debts: Sequence[Debt]) -> None:
        if self.tracker and self.policy.needs("tickets"):
            from satdgate.facts.ticket_states import ask_tracker

            answers, notes = ask_tracker([debt for debt in debts if debt.status not in REMOVED], self.tracker)
            self.tickets |= {ticket: answer.state for ticket, answer in answers.items()}
            self.notes += notes


def builds_of(snapshot: "Snapshot", policy: Policy) -> "Builds":
    from satdgate.facts.builds import Builds
    from satdgate.facts.builds.model import Fact

    stated = (policy.project_version, policy.java_version)
    return Builds(snapshot, *(Fact(value, POLICY_FILE) if value else None for value in stated))


def resolve_in_folder(
    debts: Sequence[Debt], root: str, repo: Repository | None, policy: Policy, tracker: "Tracker | None"
) -> list[str]:
    """For a plan, whatever rules are on. With no tracker, it names the commits that closed tickets. Returns notes."""
    due = Due(policy._replace(rules={}, overrides=()), tracker, is_scan=True)
    due.resolve_in_folder(debts, root)
    if repo and not tracker:
        from satdgate.facts.ticket_states import ask_history

        ask_history(debts, repo)
    return due.notes
