"""Runs the models where they are wanted, and notes why one could not load."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from satdgate.debt.extract import Found, find_stated, find_untagged
from satdgate.debt.tracking.records import Scorer
from satdgate.engine.settings import Settings
from satdgate.errors import ModelUnavailable
from satdgate.java.members import Member
from satdgate.java.source import JavaFile
from satdgate.results import Debt, ModelName, Readability, Skipped


class Models:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.unavailable: dict[ModelName, str] = {}

    def debts(self, file: JavaFile) -> list[Found]:
        found = find_stated(file, self.settings.tags, self.settings.ticket_pattern)
        if self.settings.detector and file.comments:
            with self._noting_failure("detector"):
                found += list(find_untagged(file, found, self.settings.ticket_pattern))
        return sorted(found, key=lambda each: each.debt.line)

    def advise(self, file: JavaFile, debts: list[Debt], all_debts: list[Debt]) -> None:
        if self.settings.advice and debts:
            from satdgate.debt.advice.advise import advise

            with self._noting_failure("advice"):
                advise(file, debts, all_debts, with_evidence=self.settings.in_full)

    def score_payment(self, debt: Debt, old: Member, new: Member) -> tuple[float, bool] | None:
        if self.settings.advice:
            with self._noting_failure("advice"):
                return self._scorer(debt, old, new)
        return None

    def readability(self, before: JavaFile | Skipped | None, after: JavaFile) -> Readability | None:
        """With an old side that was not read, there is nothing to compare, and the file is not new either."""
        if self.settings.readability and not isinstance(before, Skipped):
            from satdgate.readability.verdict import judge_readability

            with self._noting_failure("readability"):
                return judge_readability(before, after, self.settings.tags)
        return None

    @cached_property
    def _scorer(self) -> Scorer:
        from satdgate.debt.addressed import score

        return score.Scorer()

    @contextmanager
    def _noting_failure(self, model: ModelName) -> Iterator[None]:
        try:
            yield
        except ModelUnavailable as error:
            self.unavailable[model] = str(error)
