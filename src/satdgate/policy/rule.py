"""What a rule is: a function from facts and options to findings. Levels, paths and suppression are not its concern."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from typing import Any, Literal, NamedTuple

from satdgate.results import Analysis, CheckedFile, Debt, Level, ModelName, Previous, Skipped

LEVELS: tuple[Level, ...] = ("error", "warning", "notice", "off")  # worst first

_UNTAGGED_NAMES = {"promise": "removal promise", "disabled-test": "disabled test"}

OptionKind = Literal["choices", "count", "flag", "probability", "tags"]
# Facts that cost time, and so are gathered only while a rule that needs them is on.
Need = Literal["message", "builds", "tickets"]
TicketState = Literal["open", "closed", "missing", "unknown", "closing"]  # the last: by the change's own message
Setting = Mapping[str, Any]  # "level" and a rule's options, by the names they have in the policy file


class Option(NamedTuple):
    name: str
    kind: OptionKind
    default: object
    about: str
    choices: tuple[str, ...] = ()
    noun: str = "value"  # what an error message calls one of the choices


class Facts(NamedTuple):
    """The debts and files that share one setting of a rule, and the circumstances of the run."""

    debts: Sequence[Debt]
    files: Sequence[CheckedFile]
    skipped: Sequence[Skipped]
    whole: Analysis
    today: date
    message: str | None
    ticket_pattern: str | None
    tickets: Mapping[str, TicketState] = {}

    @property
    def example_ticket(self) -> str:
        """For a help line. It has no digits, so it does not pass for a ticket when it is pasted."""
        return "<ticket>" if self.ticket_pattern else f"{self.whole.ticket_prefix or 'ABC-'}<number>"

    def is_new(self, debt: Debt) -> bool:
        return self.whole.is_scan or debt.status == "added"

    def gains_ticket(self, debt: Debt) -> bool:
        """Whether the change wrote the debt's ticket. A scan writes none."""
        return debt.status == "added" or (debt.previous is not None and debt.previous.ticket != debt.ticket)

    def gains_tag(self, debt: Debt, tags: Sequence[str] | None = None) -> bool:
        """Whether the debt has one of `tags` (default: any) and had none before: it is new, or an edit tagged it."""
        if not tag_among(debt, tags):
            return False
        return self.is_new(debt) or (debt.previous is not None and not tag_among(debt.previous, tags))

    def describe(self, debt: Debt) -> str:
        """How a message names a debt: "new TODO", "TODO" or "removal promise"."""
        name = debt.tag or _UNTAGGED_NAMES.get(debt.origin, "untagged debt")
        if debt.is_restored:
            return f"restored {name}"
        return f"new {name}" if debt.status == "added" else name


def tag_among(debt: Debt | Previous, tags: Sequence[str] | None) -> str | None:
    """The first of the debt's tags that is one of `tags` (None: any). It can have several, as in TODO/FIXME."""
    own = (debt.tag, *debt.other_tags) if debt.tag else ()
    return next((tag for tag in own if tags is None or tag.upper() in map(str.upper, tags)), None)


class Finding(NamedTuple):
    message: str
    help: str
    debt: Debt | None = None
    path: str | None = None  # of a finding about a file; with neither debt nor path, the whole change is at fault
    line: int | None = None
    at_most: Level = "error"
    check: str | None = None  # of a readability finding; the next two place it in the code
    subject: str | None = None
    source: str | None = None
    is_ignored: bool = False  # a comment beside it suppresses this one finding


class Rule(NamedTuple):
    id: str
    level: Level
    summary: str
    explanation: str
    check: Callable[[Facts, Setting], Iterable[Finding]]
    options: tuple[Option, ...] = ()
    model: ModelName | None = None  # whose opinion it rests on
    needs: tuple[Need, ...] = ()
    # A policy that was written before the rule existed cannot have meant it to block, even with `fail-on: warning`.
    blocks_only_if_named: bool = False

    @property
    def defaults(self) -> Setting:
        return {"level": self.level, **{option.name: option.default for option in self.options}}
