"""`satdgate compare` and `satdgate scan`, which read folders."""

import json

import pytest

from support import java, satdgate

PLAIN = java("count++;")
WITH_DEBT = java("// TODO round the total\ncount++;")


@pytest.fixture
def run(tmp_path):
    """Writes files outside any repository, and runs a command beside them."""

    def run(files, *arguments):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        env = {"GIT_CEILING_DIRECTORIES": str(tmp_path.parent)}
        return satdgate(*arguments, "--format", "json", cwd=tmp_path, env=env)

    return run


def fates(done):
    return [(debt["status"], debt["path"]) for debt in json.loads(done.stdout)["debts"]]


def test_compare_two_files(run):
    done = run({"old.java": PLAIN, "Cart.java": WITH_DEBT}, "compare", "old.java", "Cart.java")
    assert (done.returncode, fates(done)) == (1, [("added", "Cart.java")])


def test_compare_two_folders(run):
    files = {"a/x/Cart.java": WITH_DEBT, "b/y/Cart.java": "\n" + WITH_DEBT, "a/Gone.java": java("// FIXME leaks")}
    done = run(files, "compare", "a", "b")
    assert (done.returncode, fates(done)) == (0, [("deleted", "Gone.java"), ("moved", "y/Cart.java")])


def test_compare_refuses_a_file_against_a_folder(run):
    done = run({"a/Cart.java": PLAIN}, "compare", "a", "a/Cart.java")
    assert (done.returncode, "two files or two folders" in done.stderr) == (2, True)


def test_scan_passes_unless_asked_to_fail(run):
    done = run({"src/Cart.java": WITH_DEBT}, "scan")
    assert (done.returncode, fates(done)) == (0, [("existing", "src/Cart.java")])
    assert run({}, "scan", "src/Cart.java", "--fail-on", "error").returncode == 1


def test_scan_refuses_a_file_that_is_not_java(run):
    assert run({"notes.txt": "TODO"}, "scan", "notes.txt").returncode == 2


def test_scan_in_a_repository_skips_what_git_ignores_and_names_paths_from_the_root(repo):
    repo.commit({"app/Cart.java": WITH_DEBT, "app/Gone.java": WITH_DEBT, "Top.java": WITH_DEBT, ".gitignore": "out/"})
    repo.write({"app/out/Built.java": WITH_DEBT, "app/New.java": WITH_DEBT, "app/Gone.java": None})
    assert [debt["path"] for debt in repo.report("scan", cwd="app")["debts"]] == ["app/Cart.java", "app/New.java"]
