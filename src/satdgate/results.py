"""What a run found: plain, picklable data that the rules and reports read."""

from dataclasses import dataclass, field
from datetime import date
from posixpath import basename
from typing import Literal, NamedTuple

Status = Literal["added", "edited", "moved", "existing", "paid", "silenced", "deleted"]
Level = Literal["error", "warning", "notice", "off"]
Verdict = Literal["improved", "neutral", "worsened"]
Origin = Literal["tag", "detector", "promise", "disabled-test"]  # how a debt was admitted
Group = Literal["ready", "risky", "quick", "other", "noise"]
ModelName = Literal["detector", "advice", "readability"]

REMOVED: tuple[Status, ...] = ("paid", "silenced", "deleted")
STRATEGIES = ("method-call", "conditional", "try-catch", "signature", "return", "other")
ASKS = (
    "restructure",
    "implement",
    "errors",
    "remove",
    "unclear",
    "decide",
    "test",
    "fix",
    "optimize",
    "validate",
    "concurrency",
    "document",
)


class Subject(NamedTuple):
    """The code a debt is about."""

    kind: str  # method, field, initializer or type
    name: str  # Cart.total()


class Previous(NamedTuple):
    """An edited or moved debt as it was before the change."""

    path: str
    line: int
    text: str
    tag: str | None
    ticket: str | None
    due: date | None
    owner: str | None = None
    other_tags: tuple[str, ...] = ()


class Advice(NamedTuple):
    probabilities: dict[str, float]  # one for each of STRATEGIES; empty for a debt outside any method
    suggested: tuple[str, ...]  # those confident enough to show, best first
    evidence: tuple[str, ...]  # the words or code that drove the first suggestion
    next_step: str | None


class Waits(NamedTuple):
    """What must happen before a debt can be paid."""

    kind: Literal["version", "java", "dependency", "ticket"]
    value: str
    met: bool | None = None  # None while unknown
    because: str | None = None  # the fact that decides it, with its source
    dependency: str | None = None  # its name, as the comment gives it
    is_exclusive: bool = False  # "after 2.7": that version itself is not enough
    is_tentative: bool = False  # loosely worded, so it counts only if it fits the build
    is_about_support: bool = False  # "once we drop 2.x" or "when 3 is the minimum", as opposed to "after 2.x"


class Introduction(NamedTuple):
    """The commit that brought a debt."""

    commit: str
    date: date
    author: str
    title: str


class Excerpt(NamedTuple):
    """A few source lines around a debt or a finding."""

    first_line: int
    lines: tuple[str, ...]


@dataclass(slots=True)
class Debt:
    """One admitted problem. A removed debt is described as it stood on the old side."""

    id: str
    path: str
    line: int
    tag: str | None
    text: str
    status: Status = "existing"
    other_tags: tuple[str, ...] = ()  # in the same note, as in TODO/XXX
    confidence: float = 1.0
    origin: Origin = "tag"
    kind: str | None = None
    ask: str | None = None  # one of ASKS; None where the model is unsure
    is_vague: bool = False  # it does not say what is wanted
    subject: Subject | None = None
    ticket: str | None = None
    doubtful_tickets: tuple[str, ...] = ()  # tickets only if the repository's commit messages use their keys
    is_ticket_borrowed: bool = False  # it stands in a neighbouring remark of the comment
    owner: str | None = None
    due: date | None = None
    waits: Waits | None = None
    previous: Previous | None = None
    previous_id: str | None = None  # its id before the change, which a new path, subject or wording alters
    advice: Advice | None = None
    applied: tuple[str, ...] | None = None
    addressed: float | None = None  # of a paid debt: the probability that the change deals with what it admitted
    is_unaddressed: bool = False  # that probability is so low that people are not told "paid"
    is_restored: bool = False  # added, by a revert of the commit that removed it
    is_noise: bool = False  # a bare tag or an IDE's stub
    introduced: Introduction | None = None
    group: Group | None = None  # in a plan
    why: tuple[str, ...] = ()  # the reasons for its place in a plan
    subject_changed: bool = False  # the change edits the subject's code
    ignored_rules: frozenset[str] = frozenset()  # from `satdgate: ignore[...]` in its comment
    excerpt: Excerpt | None = None
    offset: int = 0  # of its comment, in JavaFile.source


class ReadabilityFinding(NamedTuple):
    """One thing that a change made harder to read."""

    check: str
    line: int  # on the new side
    subject: str | None
    message: str  # with the measured values
    remedy: str
    source: str = ""  # that line
    is_ignored: bool = False  # by `satdgate: ignore[...]` beside it


class Readability(NamedTuple):
    verdict: Verdict
    improved: float
    worsened: float
    reasons: tuple[str, ...] = ()
    findings: tuple[ReadabilityFinding, ...] = ()  # worst first
    gains: tuple[str, ...] = ()  # measured, as in "cognitive complexity 32 -> 24"
    tidying: float = 0.0  # the probability that the change was made to tidy up, which is the question of Roy et al.


@dataclass(slots=True)
class CheckedFile:
    path: str
    package: str = ""
    readability: Readability | None = None
    ignored_rules: frozenset[str] = frozenset()  # named by any comment in the file; for rules that judge a whole file

    @property
    def class_name(self) -> str:
        stem = basename(self.path).removesuffix(".java")
        return f"{self.package}.{stem}" if self.package else stem


class Skipped(NamedTuple):
    """A file that was not analysed, or not wholly."""

    path: str
    reason: str
    unread: bool = False  # it could hold debt that nobody has seen


@dataclass(slots=True)
class Analysis:
    """The facts about a change, or about a tree, before any policy judges them."""

    debts: list[Debt] = field(default_factory=list)
    files: list[CheckedFile] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    unavailable: dict[ModelName, str] = field(default_factory=dict)  # model -> why it did not load, and the fix
    ticket_prefix: str | None = None  # `SHOP-` or `#`, from commit messages; read only if a new debt has no ticket
    is_scan: bool = False  # every debt is `existing`, and is judged as if just added


class Violation(NamedTuple):
    rule: str
    level: Level
    path: str | None  # None where the whole change is at fault
    line: int | None
    message: str
    help: str | None = None
    debt: Debt | None = None
    check: str | None = None  # of a readability finding; the next two place it in the code
    subject: str | None = None
    source: str | None = None


class Provenance(NamedTuple):
    """What was judged, for a report that is read away from its run."""

    repository: str
    commit: str | None = None  # None for the index or the working tree
    base: str | None = None


@dataclass(slots=True)
class Result:
    """An analysis with the policy's judgement of it."""

    analysis: Analysis
    violations: list[Violation]  # worst first, then by path and line
    suppressed: list[Violation]
    failing_levels: tuple[Level, ...]  # from fail-on
    rule_summaries: dict[str, str]  # each rule that was on -> one sentence on what it checks
    notes: list[str] = field(default_factory=list)  # one-line remarks on the run, such as "nothing staged"
    is_narrowed: bool = False  # only some rules were asked for, so people are shown only what those found
    provenance: Provenance | None = None

    @property
    def passed(self) -> bool:
        return not any(violation.level in self.failing_levels for violation in self.violations)
