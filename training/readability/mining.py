"""Changes that nobody has scored: published improvements, clean-ups and ordinary work by message, and random ones."""

import pickle
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import islice

from satdgate.errors import GateError
from training.corpus import Source, cache_folder, repository, whole_or_absent
from training.readability.changes import Change, Pointer, files_of_random_commits, find, random_changes
from training.readability.intents import ORDINARY, TIDYING, intent_of
from training.readability.projects import all_sources, training_sources
from training.tables import table

_CLEAN_UPS = {"readability": 30, "extraction": 15, "simplification": 15, "clean-up": 15, "renaming": 8}
_OTHER_CLEAN_UPS = 4  # of each other intent, from each repository
_RANDOM_CHANGES = 330
_MIN_ORDINARY = 40
_REPAIRS = (
    "^.{0,40}(duplicated? (code|block|line|check|call|logic|if)|code dup|(remov|reduc|delet|elimin)[a-z]* .{0,12}dupl"
    "|copy.{0,5}past|nesting|nested if|early (return|exit)|return early|guard clause|collaps[a-z]* if|merge (if|error)"
    "|renam[a-z]* .{0,10}(variable|param)|variable nam|duplicate|twice|flatten|invert|indentation|complexity)"
)
_LAYOUT_REPAIRS = "^.{0,30}(formatting|reformat|indent|white ?space|code ?style|checkstyle)"
_REPAIR_COMMITS, _REPAIR_FILES, _REPAIR_LINES = 300, 6, 60


@cache
def _validated_pointers() -> list[Pointer]:
    names = {source.name for source in all_sources()}
    rows = (row for row in table("change-intents") if row["intent"] == "readability" and row["repository"] in names)
    return [Pointer(row["repository"], row["commit"], row["path_after"]) for row in rows]


def validated() -> list[Change]:
    """The improvements that Fakhoury et al. checked by hand. A merge or a fork repeats some, which count once."""
    distinct = {(change.before, change.after): change for change in find(_validated_pointers()) if change.before}
    return list(distinct.values())


def ordinary() -> Iterator[Change]:
    """Edits for fixes and features, from the repositories of the validated improvements, and at least as many."""
    counts = Counter(pointer.repository for pointer in _validated_pointers())

    def draw(source: Source) -> Iterable[Change]:
        validated_commits = {pointer.commit for pointer in _validated_pointers()}
        ids = [id for id in _commits_by_intent(source).get(ORDINARY, []) if id not in validated_commits]
        return islice(_edits(source, ids), max(_MIN_ORDINARY, counts[source.name]))

    return _kept("ordinary", [source for source in all_sources() if source.name in counts], draw)


def clean_ups() -> Iterator[Change]:
    def draw(source: Source) -> Iterator[Change]:
        by_intent = _commits_by_intent(source)
        for intent in TIDYING:
            count = _CLEAN_UPS.get(intent, _OTHER_CLEAN_UPS)
            yield from islice(_edits(source, by_intent.get(intent, [])[: 2 * count]), count)

    return _kept("clean-ups", training_sources(), draw)


def repairs() -> Iterator[Change]:
    """Edits from commits that speak of a copy, of nesting or of a name."""
    return _speaking_of("repairs", _REPAIRS)


def layout_repairs() -> Iterator[Change]:
    return _speaking_of("layout-repairs", _LAYOUT_REPAIRS)


def _speaking_of(name: str, pattern: str) -> Iterator[Change]:
    def draw(source: Source) -> Iterator[Change]:
        words = ("-i", "-E", f"--grep={pattern}", f"-{_REPAIR_COMMITS}")
        ids = repository(source.name).ids("rev-list", "--no-merges", *words, source.commit)
        with suppress(GateError):  # a partial clone may lack its largest files
            for files in files_of_random_commits(source.name, ids, _REPAIR_FILES):
                yield from (change for change in files if change.before and change.size <= _REPAIR_LINES)

    return _kept(name, training_sources(), draw)


def random_pool() -> Iterator[Change]:
    return _kept("random", training_sources(), lambda source: islice(random_changes(source.name), _RANDOM_CHANGES))


def _edits(source: Source, ids: list[str]) -> Iterator[Change]:
    return (change for change in random_changes(source.name, ids) if change.before)


def _commits_by_intent(source: Source) -> dict[str | None, list[str]]:
    """Each list is in the order of the ids, and so of chance."""
    log = repository(source.name).run("log", "--no-merges", "-z", "--format=%H %B", "-15000", source.commit)
    found: dict[str | None, list[str]] = {}
    for record in sorted(filter(None, log.decode(errors="replace").split("\0"))):
        id, _, message = record.partition(" ")
        found.setdefault(intent_of(message[:300]), []).append(id)
    return found


def _kept(name: str, origins: Iterable[Source], draw: Callable[[Source], Iterable[Change]]) -> Iterator[Change]:
    for source in origins:
        path = cache_folder("readability", name) / f"{source.name.replace('/', '+')}.pickle"
        if not path.exists():
            with whole_or_absent(path) as partial:
                partial.write_bytes(pickle.dumps(list(draw(source))))
        yield from pickle.loads(path.read_bytes())
