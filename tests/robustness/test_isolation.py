"""The judged repository is data: nothing in it runs, no link leads out of it, and no name in it is an option."""

import os
import shutil
import subprocess
import sysconfig

import pytest

from support import java

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs symbolic links, a shell and any file name")

COMMANDS = [["check"], ["check", "--base", "HEAD~1"], ["scan"], ["history"], ["init"], ["rules"]]
OUTSIDE = java("// TODO kept outside", "Outside")


@pytest.fixture
def busy(repo):
    """Two commits and a staged change, each with a renamed and edited file, and an unstaged edit on top."""
    body = "count++;\n" * 20
    repo.commit({"A.java": java(body)})
    repo.commit({"A.java": None, "B.java": java(body + "// TODO one")})
    repo.stage({"B.java": None, "C.java": java(body + "// TODO one\ncount--;\n// FIXME two")})
    repo.write({"C.java": java(body + "// TODO three")})
    return repo


@posix_only
@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
def test_no_program_that_git_is_configured_with_runs(busy, tmp_path, command):
    marker, program = tmp_path / "ran", tmp_path / "program"
    program.write_text(f"#!/bin/sh\ntouch '{marker}'\nexit 1\n")
    program.chmod(0o755)
    busy.write({".gitattributes": "*.java filter=x diff=x"})
    for key in ("filter.x.clean", "filter.x.smudge", "diff.x.textconv", "diff.x.command", "diff.external"):
        busy.git("config", key, program)
    for key in ("core.fsmonitor", "core.pager", "gpg.program"):
        busy.git("config", key, program)
    busy.git("config", "log.showSignature", "true")
    for hook in ("post-index-change", "reference-transaction"):
        shutil.copy(program, busy.path / ".git" / "hooks" / hook)

    done = busy.satdgate(*command)
    assert done.returncode in (0, 1), done.stderr
    assert not marker.exists()
    busy.git("diff", check=False)
    assert marker.exists(), "everyday git does run these"


@pytest.mark.parametrize("command", [["check"], ["scan", "--jobs", "2"]], ids=" ".join)
def test_no_python_module_in_the_working_folder_is_imported(busy, tmp_path, command):
    marker = tmp_path / "ran"
    names = ("satdgate", "click", "yaml", "numpy", "lightgbm", "json", "signal", "multiprocessing", "sitecustomize")
    busy.write({f"{name}.py": f"open({str(marker)!r}, 'w')" for name in names} | {".satdgate.yaml": "exclude: [gen]"})
    installed = shutil.which("satdgate", path=sysconfig.get_path("scripts"))
    done = subprocess.run([installed, *command], cwd=busy.path, capture_output=True, timeout=300)
    assert b"untracked-debt" in done.stdout, done.stderr
    assert not marker.exists()


def test_check_changes_nothing_on_disk(busy):
    def snapshot():
        return {path: path.read_bytes() for path in busy.path.rglob("*") if path.is_file()}

    before = snapshot()
    assert busy.satdgate("check").returncode == 1
    assert snapshot() == before


@pytest.fixture
def linked(repo, tmp_path):
    """Links to a file and to a folder outside, one of them in the place of a folder that git tracks."""
    outside = tmp_path / "outside"
    outside.mkdir()
    (outside / "Outside.java").write_text(OUTSIDE)
    repo.commit({"tracked/Outside.java": java("")})
    (repo.path / "Link.java").symlink_to(outside / "Outside.java")
    (repo.path / "folder").symlink_to(outside)
    repo.git("add", ".")
    shutil.rmtree(repo.path / "tracked")
    (repo.path / "tracked").symlink_to(outside)
    (tmp_path / "empty").mkdir()
    return repo


@posix_only
@pytest.mark.parametrize(
    "command", [["check"], ["scan"], ["scan", "Link.java"], ["compare", "../empty", "."]], ids=" ".join
)
def test_a_link_is_listed_and_not_followed(linked, command):
    report = linked.report(*command)
    assert report["debts"] == []
    assert report["skipped"] == [{"path": "Link.java", "reason": "symlink"}]


@posix_only
@pytest.mark.parametrize(("name", "command"), [(".satdgate.yaml", "check"), (".pre-commit-config.yaml", "init")])
def test_a_configuration_that_links_outside_is_neither_read_nor_written(repo, tmp_path, name, command):
    (tmp_path / "outside").write_text("private: text\n")
    (repo.path / name).symlink_to(tmp_path / "outside")
    done = repo.satdgate(command)
    assert (done.returncode, "is a link" in done.stderr, "private" in done.stderr) == (2, True, False)
    assert (tmp_path / "outside").read_text() == "private: text\n"


@pytest.mark.parametrize(
    ("arguments", "environment"),
    [
        (["check", "--base=--output=written"], {}),
        (["check", "--base=HEAD", "--head=--output=written"], {}),
        (["check"], {"PRE_COMMIT_FROM_REF": "--output=written", "PRE_COMMIT_TO_REF": "HEAD"}),
        (["check"], {"PRE_COMMIT_TO_REF": "--output=written"}),
        (["check"], {"GITHEAD_--all": "side"}),
    ],
)
def test_a_revision_is_never_an_option(busy, arguments, environment):
    done = busy.satdgate(*arguments, env=environment)
    assert (done.returncode, "begins with a dash" in done.stderr) == (2, True)
    assert not (busy.path / "written").exists()


@posix_only
@pytest.mark.parametrize("folder", ["--output=written", ":(exclude)x", "*", "a\nb", 'caf\u4e2d "q"', "HEAD"])
def test_a_path_is_never_an_option_a_pattern_or_a_revision(repo, folder):
    repo.commit({"other/B.java": java("// TODO elsewhere")})
    repo.write({f"{folder}/-p.java": java("// TODO here")})
    repo.git("add", ".")
    for command in (["check"], ["scan", f"./{folder}"]):
        assert [debt["path"] for debt in repo.report(*command)["debts"]] == [f"{folder}/-p.java"]
    assert not (repo.path / "written").exists()
