"""Real commits and trees to time, each set up once in the training cache."""

import os
import re
import shutil
import subprocess
import time
from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice, product
from pathlib import Path
from typing import NamedTuple

from satdgate.changes.walk import commits
from satdgate.engine.change import analyse
from satdgate.engine.settings import Settings
from training.corpus import cache_folder, repository, source, whole_or_absent

# Figures are reported on repositories that nobody profiled. To profile, name others of training/repositories.csv.
COMMITS_FROM = os.environ.get("SATDGATE_COMMITS_FROM", "apache/ozone")
LARGE_FROM = os.environ.get("SATDGATE_LARGE_FROM", "hibernate/hibernate-orm")  # it must have 5,000 Java files
TREE_FROM = os.environ.get("SATDGATE_TREE_FROM", "eclipse-ee4j/jersey")
VERSION_FROM = "apache/james-project"


class Workload(NamedTuple):
    folder: Path
    files: list[str]  # what the peers are given: the new side, as it is in the work tree
    base: str = ""
    head: str = ""


def git(folder: Path, *arguments: str) -> list[str]:
    identity = ("-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.org", "-c", "gc.auto=0")
    done = subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True, text=True)
    return done.stdout.splitlines()


def _checkout(name: str, commit: str) -> Path:
    folder = cache_folder("benchmarks") / f"{name.replace('/', '+')}-{commit[:10]}"
    if not folder.exists():
        with whole_or_absent(folder) as partial:
            git(folder.parent, "clone", "--shared", "--no-checkout", repository(name).git_dir, str(partial))
            git(partial, "checkout", "--detach", commit)
            # Git reads again, at every call, each file that is as new as the index. A working clone has none such.
            time.sleep(1)
            git(partial, "status")
    return folder


def _changed_files(folder: Path, base: str, head: str) -> list[str]:
    return git(folder, "diff", "--name-only", "--no-renames", "--diff-filter=d", base, head, "--", "*.java")


def staged_commits(files: int, count: int) -> list[Workload]:
    """The newest commits of about this many files and 500 lines a file that add tagged debt, staged again."""
    workloads = []
    listing = cache_folder("benchmarks") / f"commits-{source(COMMITS_FROM).project}-{files}-{count}.txt"
    if not listing.exists():
        listing.write_text(" ".join(islice(_commits_adding_debt(files), count)))
    for commit in listing.read_text().split():
        folder = _checkout(COMMITS_FROM, commit)
        git(folder, "reset", "--soft", f"{commit}^")
        [base] = git(folder, "rev-parse", "HEAD")
        workloads.append(Workload(folder, _changed_files(folder, base, commit), base, commit))
    return workloads


def _commits_adding_debt(files: int) -> Iterator[str]:
    repo = repository(COMMITS_FROM)
    for commit in commits(repo, "--no-merges", source(COMMITS_FROM).commit):
        edited = sum(all(entry) for entry in commit.entries)
        if 0.8 * files <= edited <= len(commit.entries) <= 1.2 * files:
            changes = repo.load(commit.entries)
            lines = sum(change.after.data.count(b"\n") for change in changes if change.after)
            if 400 * files <= lines <= 600 * files:
                debts = analyse(changes, Settings(detector=False, advice=False, readability=False)).debts
                added = [debt for debt in debts if debt.status == "added" and debt.tag and not debt.is_noise]
                if any(debt.subject and debt.subject.kind == "method" for debt in added):
                    yield commit.id


def pull_request(name: str, files: int) -> Workload:
    """The shortest run of commits up to the pinned one that changes this many Java files."""
    head = source(name).commit
    folder = _checkout(name, head)
    line = git(folder, "rev-list", "--first-parent", head)
    base = line[bisect_left(line, files, key=lambda commit: len(_changed_files(folder, commit, head)))]
    return Workload(folder, _changed_files(folder, base, head), base, head)


def checkout() -> Workload:
    """A whole repository, with its history."""
    return Workload(_checkout(TREE_FROM, source(TREE_FROM).commit), ["."])


def tree(copies: int) -> Workload:
    """Copies of a repository's Java files, outside git."""
    original = checkout().folder
    folder = cache_folder("benchmarks") / f"tree-{original.name}-{copies}"
    if not folder.exists():
        with whole_or_absent(folder) as partial:
            for copy, name in product(range(copies), git(original, "ls-files", "*.java")):
                target = partial / "java" / str(copy) / name
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(original / name, target)
    return Workload(folder, ["java"])


def version_bump() -> Workload:
    """A staged change that only raises the version, in a tree of at least 5,000 Java files."""
    folder = _checkout(VERSION_FROM, source(VERSION_FROM).commit)
    git(folder, "checkout", "HEAD", "--", "pom.xml")
    pom = (folder / "pom.xml").read_text()
    own = re.compile(r"<version>(\d+)[^<]*").search(pom, pom.find("</parent>") + 1)
    (folder / "pom.xml").write_text(f"{pom[: own.start()]}<version>{int(own[1]) + 1}.0.0{pom[own.end() :]}")
    git(folder, "add", "pom.xml")
    return Workload(folder, [])


def one_staged_file(name: str, other_files: int) -> Workload:
    """A repository of this many other Java files, in which a TODO is staged in one file of this name."""
    folder = cache_folder("benchmarks") / f"one-{name}-{other_files}"
    if not folder.exists():
        text = (Path(__file__).parents[1] / "demo" / "Cart.java").read_text()
        with whole_or_absent(folder) as partial:
            git(folder.parent, "init", str(partial))
            for number in range(other_files):
                path = partial / f"p{number // 100}" / f"C{number}.java"
                path.parent.mkdir(exist_ok=True)
                path.write_text(f"class C{number} {{}}\n")
            (partial / name).write_text(text)
            git(partial, "add", ".")
            git(partial, "commit", "--quiet", "--message", "Start")
            (partial / name).write_text(
                text.replace("        return ", "        // TODO check\n        return (X) ", 1)
            )
            git(partial, "add", name)
    return Workload(folder, [name])


def ticketed_debts(count: int) -> Workload:
    folder = cache_folder("benchmarks", f"tickets-{count}")
    for number in range(1, count + 1):
        (folder / f"C{number}.java").write_text(f"class C{number} {{\n// TODO(SHOP-{number}) round\nint sum;\n}}\n")
    return Workload(folder, ["."])
