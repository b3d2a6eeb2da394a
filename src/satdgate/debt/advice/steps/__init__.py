"""Candidates for a debt's next step: facts about the user's own code that may bear on what the comment asks for.

Each finder gives a labelled line, or None. `choice` picks the one worth printing, if any is.
"""

from collections.abc import Callable
from contextlib import suppress

from satdgate.debt.advice.steps import errors, gaps, mentions, repeats, threads, usage
from satdgate.debt.advice.steps.references import TooCommon
from satdgate.debt.advice.steps.scene import Scene
from satdgate.debt.tagged_notes import is_ide_stub

Finder = Callable[[Scene], str | None]

_FOR_ANY_ASK: tuple[Finder, ...] = (
    *(errors.catch_clause, gaps.disabled_code, gaps.stub, gaps.unused_parameters),
    *(mentions.twin_debts, mentions.related_debts, mentions.named_member, mentions.related_member),
    *(mentions.named_variable, mentions.named_elsewhere, mentions.described_statement, mentions.called_member),
    *(usage.subject_usage, usage.declared_variable, repeats.copied_statement),
)
_FOR_ONE_ASK: dict[str, tuple[Finder, ...]] = {
    "restructure": (repeats.copied_method, repeats.literal, usage.moving_subject),
    "implement": (repeats.literal,),
    "test": (gaps.unchecked_test,),
    "optimize": (repeats.costly_loop,),
    "concurrency": (threads.unlocked_field,),
    "document": (gaps.missing_documentation,),
}


def candidates(scene: Scene, ask: str) -> dict[str, str]:
    """By the name of their finder."""
    finders = (*_FOR_ONE_ASK.get(ask, ()), *_FOR_ANY_ASK)
    if is_ide_stub(scene.debt.text):  # it says nothing, and its like fill whole files
        finders = (errors.catch_clause,)
    elif not scene.topic:  # there are no words to resolve
        finders = (errors.catch_clause, gaps.disabled_code, gaps.stub, mentions.twin_debts, usage.subject_usage)
    found = {}
    for finder in finders:
        with suppress(TooCommon):
            if step := finder(scene):
                found[finder.__name__] = step
    return found
