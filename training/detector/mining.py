"""Passages of real, unfiltered comments, from projects that the published labels do not cover."""

import csv
import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from satdgate.debt.detector.features import tokens
from satdgate.debt.detector.passages import passages
from satdgate.debt.tagged_notes import tagged_notes
from satdgate.debt.tags import tag_finder
from satdgate.engine.settings import Settings
from satdgate.java.comments import Comment
from satdgate.java.source import JavaFile
from training.corpus import Source, repository, sources

TRAINING = """
    accumulo android_frameworks_opt_telephony android_packages_apps_contacts android_packages_apps_mms-caf
    apps-android-commons archiva biojava brooklyn-server calcite camel cayenne checkstyle closure-compiler commons-lang
    commons-math controlsfx cxf dronekit-android druid error-prone findbugs geode gerrit gson hadoop hono
    httpcomponents-core jackrabbit jena jsoup jspwiki logging-log4j1 logging-log4j2 minimaxsimulator navajo phoenix
    pinot pxncommon realm-java rxjava shiro
    aurora bitcoinj cdk checker-framework directory-server exoplayer fdroidclient gatk graphhopper h2database imagej2
    jackrabbit-oak jython k-9 modeshape opentripplanner qpid-broker-j smack terasology tez tomee usergrid vaadin
""".split()  # noqa: SIM905
VALIDATION = ["activemq", "grpc-java", "helix", "pdfbox", "rhino", "wicket"]
TEST = ["jabref", "jackson-databind", "jenkins", "jgit", "netty", "nifi", "struts", "tika"]

LABELS = Path(__file__).with_name("labels.csv")
SLANG = LABELS.with_name("slang.csv")  # uses of words like "kludge", which the teacher reads as meaningless pieces
TAGS = tag_finder(Settings().tags)
_FILES_PER_PROJECT = 2500


class Passage(NamedTuple):
    text: str  # on one line
    is_javadoc: bool
    had_tag: bool = False  # its comment had a tag, which was taken out

    @property
    def tokens(self) -> list[str]:
        return tokens(self.text, self.is_javadoc)


def digest(text: str) -> str:
    """How a label names its text, which is not ours to publish."""
    return hashlib.sha256("".join(text.split()).encode()).hexdigest()[:12]


def read_labels(path: Path) -> dict[str, float]:
    """A language model's reading of some texts: 1 is debt, 0 is not, and 0.5 could be argued either way."""
    with path.open(newline="", encoding="utf-8") as rows:
        return {row["digest"]: float(row["debt"]) for row in csv.DictReader(rows)}


def labelled(mined: list[Passage], path: Path = LABELS) -> dict[Passage, float]:
    labels = read_labels(path)
    return {passage: labels[key] for passage in mined if (key := digest(passage.text)) in labels}


def source_of(project: str) -> Source:
    return next(source for source in sources() if source.project == project)


def java_files(project: str) -> Iterator[JavaFile]:
    """The project's Java files at its pinned commit, or a fixed sample of them."""
    source = source_of(project)
    repo = repository(source.name)
    blobs = sorted(blob.id for blob in repo.java_blobs(source.commit))[:_FILES_PER_PROJECT]
    return (JavaFile("", data) for data in repo.read_blobs(blobs))


def distinct_comments(project: str) -> list[Comment]:
    return list({comment.raw: comment for file in java_files(project) for comment in file.comments}.values())


def is_tagged(comment: Comment) -> bool:
    return any(tagged_notes(comment, TAGS))


def passages_of(comment: Comment) -> list[Passage]:
    text = "\n".join(comment.lines)
    tags = list(TAGS.find(text))
    for tag in reversed(tags):
        text = text[: tag.start] + text[tag.end :].lstrip(" :-")
    return [Passage(" ".join(part.split()), comment.style == "javadoc", bool(tags)) for _, part in passages(text)]


def mine(projects: list[str], known: set[str]) -> list[Passage]:
    """Each passage that differs in its words from those `known`, which then holds these too."""
    mined = []
    for project in projects:
        for comment in distinct_comments(project):
            for passage in passages_of(comment):
                if (key := words_of(passage)) not in known:
                    known.add(key)
                    mined.append(passage)
    return mined


def words_of(passage: Passage) -> str:
    return " ".join(passage.tokens[1:])
