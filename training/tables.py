"""The label tables, derived on first use from their authors' replication packages and kept in the cache.

`python -m training.tables` derives them all. They hold labels, comment text and git coordinates, and no Java source.
"""

import csv
import difflib
import io
import re
import zipfile
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import PurePosixPath

from training.corpus import cache_folder, repository, source, sources, whole_or_absent

Row = tuple[str | int, ...]

_COMMENT_PROJECTS = (
    *("Ant", "ArgoUML", "Columba", "EMF", "Hibernate", "JEdit", "JFreeChart", "JMeter", "JRuby", "SQuirrel"),
    *("Gradle", "Hive", "Poi", "SpringFramework", "Tomcat"),
)
_REMOVAL_PACKAGE = "CeesGniewyk/SATD-Removal"
_REMOVAL_CLONES = {
    "Camel": ["sigreen/camel"],
    "Tomcat": ["apache/tomcat"],
    "Gerrit": ["gerrit-review/gerrit"],
    "Hadoop": ["steveloughran/hadoop-trunk", "apache/hadoop-common"],
    "Log4j": ["apache/logging-log4j1"],
}
# The published labels are free text, typos included.
_STRATEGY_SPELLINGS = {
    "method-call": "vocat",
    "conditional": "condit|contional",
    "try-catch": "try|catch|finally",
    "signature": "signatu|thrown|interface",
    "return": "return",
}
_RENAMED = {
    "eclipse/hono": "eclipse-hono/hono",
    "eclipse/jgit": "eclipse-jgit/jgit",
    "apache/hadoop": "apache/hadoop-common",
}

csv.field_size_limit(1 << 24)


def table(name: str) -> list[dict[str, str]]:
    """The rows of one of TABLES."""
    path = cache_folder("tables") / f"{name}.csv"
    if not path.exists():
        header, derive = TABLES[name]
        with whole_or_absent(path) as partial, partial.open("w", newline="", encoding="utf-8") as output:
            csv.writer(output, lineterminator="\n").writerows([header.split(), *derive()])
    with path.open(newline="", encoding="utf-8") as rows:
        return list(csv.DictReader(rows))


def _file(name: str, path: str, commit: str | None = None) -> bytes:
    return repository(name).run("cat-file", "blob", f"{commit or source(name).commit}:{path}")


def _text(name: str, path: str, commit: str | None = None, encoding: str = "utf-8") -> str:
    return _file(name, path, commit).decode(encoding, "replace")


@cache
def _changed(name: str, commit: str) -> list[tuple[str, str, str]]:
    """Status, old path and new path of each Java file against the first parent; none if the clone lacks the commit."""
    diff = repository(name).attempt(
        "diff-tree", "-r", "--name-status", "-M", "-l2000", f"{commit}^", commit, "--", "*.java"
    )
    rows = [line.split("\t") for line in diff.stdout.decode(errors="replace").splitlines()]
    return [(row[0][0], row[1], row[-1]) for row in rows]


def _without_addresses(comment: str) -> str:
    return re.sub(r"[\w.+-]+@[\w-]+(\.[\w-]+)+", "someone@example.org", comment).strip()


def _unquoted(comment: str) -> str:
    """Some rows still carry their CSV quoting, which correlates with the label."""
    comment = comment.strip()
    return comment[1:].removesuffix('"').replace('""', '"') if comment.startswith('"') else comment


def _comments() -> Iterator[Row]:
    for project in _COMMENT_PROJECTS:
        comments = _text("Naplues/MAT", f"dataset/data--{project}.txt").rstrip("\n").split("\n")
        labels = _text("Naplues/MAT", f"dataset/label--{project}.txt").split()
        for comment, label in zip(comments, labels, strict=True):
            yield project, int(label == "positive"), _without_addresses(_unquoted(comment))


def _debt_kinds() -> Iterator[Row]:
    archive = zipfile.ZipFile(io.BytesIO(_file("maldonado/tse.satd.data", "dataset/technical_debt_dataset.zip")))
    _, *rows = csv.reader(io.StringIO(archive.read("technical_debt_dataset.csv").decode(errors="replace")))
    for project, kind, comment in rows:
        if kind != "WITHOUT_CLASSIFICATION":
            yield project, kind.lower(), _without_addresses(comment)


def _locate(project: str, path: str, commit: str, comment: str) -> tuple[str, str, str, str, int]:
    """Repository, commit, both paths, and the comment's line in the first parent (0 where it is not there)."""
    wanted = PurePosixPath(path).name
    for name in _REMOVAL_CLONES[project]:
        namesakes = [
            file
            for file in _changed(name, commit)
            if file[0] != "A" and wanted in (PurePosixPath(file[1]).name, PurePosixPath(file[2]).name)
        ]
        for status, before, after in sorted(namesakes, key=lambda file: path not in file):
            old = _text(name, before, f"{commit}^").split("\n")
            new = [] if status == "D" else _text(name, after, commit).split("\n")
            if line := _line_of(comment, old, new):
                return name, commit, before, "" if status == "D" else after, line
    return _REMOVAL_CLONES[project][0], commit, path, path, 0


def _line_of(comment: str, old: list[str], new: list[str]) -> int:
    """The old line that starts with most of the comment's words, preferring lines that the change touched."""
    words = re.findall(r"\w+", comment)

    def overlap(index: int) -> int:
        ahead = re.findall(r"\w+", " ".join(old[index : index + 12]).split("/", 1)[-1]) if "/" in old[index] else []
        differing = (count for count, (one, other) in enumerate(zip(words, ahead, strict=False)) if one != other)
        return next(differing, min(len(words), len(ahead)))

    edits = difflib.SequenceMatcher(None, old, new).get_opcodes()
    touched = [index for action, start, end, _, _ in edits if action != "equal" for index in range(start, end)]
    for indexes in (touched, range(len(old))):
        best = max(indexes, key=overlap, default=None)
        if best is not None and overlap(best) >= max(1, min(len(words), 4)):
            return best + 1
    return 0


def _strategy(label: str) -> str | None:
    return next((name for name, pattern in _STRATEGY_SPELLINGS.items() if re.search(pattern, label.lower())), None)


def _removal_strategies() -> Iterator[Row]:
    published = _text(_REMOVAL_PACKAGE, "Data/RQ3Quantitative same as CSV in paper 2.txt", encoding="latin-1")
    for line in published.splitlines()[1:]:
        project, path, comment, commit, *labels = line.split(";")
        strategies = " ".join(sorted(set(filter(None, map(_strategy, labels))))) or "other"
        yield project, *_locate(project, path, commit, comment), strategies, _without_addresses(comment)


def _removal_outcomes() -> Iterator[Row]:
    folder = "Previous Studies/2- Was Self-Admitted Technical Debt Removal a real Removal-An In-Depth Perspective"
    for line in _text(_REMOVAL_PACKAGE, f"{folder}/RQ1.csv", encoding="latin-1").splitlines()[1:]:
        # The published copy cuts 400 rows short at a comma in the comment.
        if whole := re.match(r"(\w+),([^,]+),(.*),([0-9a-f]{40}),([^,]+)", line):
            project, path, comment, commit, outcome = whole.groups()
            place = _locate(project, path, commit, comment.strip('"'))
            yield project, *place, outcome.strip().lower().replace(" ", "-"), _without_addresses(comment)


def _change_intents() -> Iterator[Row]:
    listed = {listed.name for listed in sources("change-intents")}
    labelled = []  # repository, commit, the one file meant (or every file), intent, source
    oracle = _text("Smfakhoury/Improving-Source-Code-Readability-Theory-and-Practice", "oracle.csv")
    for row in csv.DictReader(io.StringIO(oracle)):
        name = row["url"].removeprefix("https://api.github.com/repos/")
        labelled.append((_RENAMED.get(name, name), row["sha"], row["filepath"], "readability", "fakhoury2019"))
    for row in csv.DictReader(io.StringIO(_text("atrautsch/emse2021_replication", "data/manual_labels.csv"))):
        intent = "bug-fix" if row["external_quality"] == "True" else "other"
        intent = "internal-quality" if row["internal_quality"] == "True" else intent
        labelled.append((f"apache/{row['project']}", row["revision_hash"], None, intent, "trautsch2023"))
    yield from dict.fromkeys(
        (name, commit, before, after, intent, origin)
        for name, commit, path, intent, origin in labelled
        if name in listed
        for status, before, after in _changed(name, commit)
        if status in "MR" and path in (None, after)
    )


_PLACE = "project repository commit path_before path_after line"
TABLES: dict[str, tuple[str, Callable[[], Iterator[Row]]]] = {
    "comments": ("project satd comment", _comments),
    "debt-kinds": ("project kind comment", _debt_kinds),
    "removal-strategies": (f"{_PLACE} strategies comment", _removal_strategies),
    "removal-outcomes": (f"{_PLACE} outcome comment", _removal_outcomes),
    "change-intents": ("repository commit path_before path_after intent source", _change_intents),
}

if __name__ == "__main__":
    for table_name in TABLES:
        print(f"{table_name}: {len(table(table_name)):,} rows")
