"""`satdgate check` on real repositories."""

import subprocess
import sys

import pytest

from support import java, satdgate

PLAIN = java("count++;")
WITH_DEBT = java("// TODO round the total\ncount++;")


def fates(report):
    return [(debt["status"], debt["path"], debt["line"]) for debt in report["debts"]]


def test_an_empty_index_says_so(repo):
    repo.commit({"Cart.java": PLAIN})
    done = repo.satdgate("check")
    assert done.returncode == 0
    assert "nothing staged" in done.stdout


def test_only_what_is_staged_counts(repo):
    repo.commit({"Cart.java": PLAIN, "Till.java": PLAIN})
    repo.stage({"Cart.java": WITH_DEBT})
    repo.write({"Cart.java": PLAIN, "Till.java": WITH_DEBT, "New.java": WITH_DEBT})
    repo.git("add", "--intent-to-add", "New.java")
    assert fates(repo.report()) == [("added", "Cart.java", 3)]


def test_git_mv_adds_nothing_and_is_still_judged_for_readability(repo):
    repo.commit({"Cart.java": WITH_DEBT})
    repo.stage({"Cart.java": None, "shop é/Cart.java": WITH_DEBT})
    report = repo.report()
    assert (report["passed"], fates(report)) == (True, [("moved", "shop é/Cart.java", 3)])
    assert report["files"][0]["readability"]["verdict"] == "neutral"


def test_git_settings_have_no_effect(repo):
    repo.commit({"src/Cart.java": PLAIN, ".gitattributes": "*.java -diff\n"})
    repo.stage({"src/Cart.java": WITH_DEBT})
    expected = repo.report()
    for setting in ("diff.noprefix", "core.autocrlf", "diff.relative", "core.quotePath", "diff.mnemonicPrefix"):
        repo.git("config", setting, "true")
    for setting, value in (("diff.external", "false"), ("color.ui", "always"), ("diff.renames", "copies")):
        repo.git("config", setting, value)
    assert fates(expected) == [("added", "src/Cart.java", 3)]
    assert repo.report() == repo.report("check", cwd="src") == expected


def test_a_range_starts_at_the_merge_base(repo):
    repo.commit({"a/Cart.java": WITH_DEBT, "b/Till.java": PLAIN})
    repo.git("switch", "--create", "topic")
    repo.commit({"b/Till.java": WITH_DEBT})
    repo.git("switch", "main")
    repo.commit({"a/Cart.java": PLAIN})
    report = repo.report("check", "--base", "main", "--head", "topic", cwd="a")
    assert fates(report) == [("added", "b/Till.java", 3)]


def test_a_symlink_and_a_submodule_are_listed_as_skipped(repo):
    commit = repo.commit({"Cart.java": WITH_DEBT})
    blob = repo.git("rev-parse", "HEAD:Cart.java").stdout.strip()
    repo.git("update-index", "--add", "--cacheinfo", f"120000,{blob},Link.java")
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{commit},Module.java")
    report = repo.report()
    assert report["passed"]
    assert [(each["path"], each["reason"]) for each in report["skipped"]] == [
        ("Link.java", "symlink"),
        ("Module.java", "submodule"),
    ]


@pytest.mark.parametrize(
    ("arguments", "code", "says"),
    [
        (["--base", "nowhere"], 3, "unknown revision 'nowhere'"),
        (["--base", ""], 3, "unknown revision"),
        (["--head", "HEAD"], 2, "--head goes with --base"),
        (["--report", "junit"], 2, "NAME=PATH"),
        (["--report", "junit=Cart.java/report.xml"], 3, "cannot write Cart.java/report.xml"),
        (["--today", "tomorrow"], 2, "not a date"),
        (["--config", "missing.yaml"], 2, "missing.yaml"),
    ],
)
def test_bad_input(repo, arguments, code, says):
    repo.commit({"Cart.java": PLAIN})
    done = repo.satdgate("check", *arguments)
    assert (done.returncode, says in done.stderr, "Traceback" in done.stderr) == (code, True, False)


def test_no_repository(tmp_path):
    done = satdgate("check", cwd=tmp_path, env={"GIT_CEILING_DIRECTORIES": str(tmp_path.parent)})
    assert (done.returncode, len(done.stderr.splitlines())) == (3, 1)
    assert "not inside a git repository" in done.stderr


def test_reports_are_written_on_failure_into_new_folders(repo):
    repo.stage({"Cart.java": WITH_DEBT})
    done = repo.satdgate("check", "--report", "junit=out/a/junit.xml", "--report", "json=out/b.json")
    assert done.returncode == 1
    assert sorted(path.name for path in (repo.path / "out").rglob("*.*")) == ["b.json", "junit.xml"]


def test_one_process_and_several_give_the_same_report(repo):
    repo.commit({f"C{n}.java": java(f"// TODO case {n}\n// an ugly hack\nlog({n});") for n in range(40)})
    repo.stage({f"C{n}.java": java(f"// TODO {('lock', 'case')[n % 2]}\nif (count > 0) log({n});") for n in range(40)})
    report = repo.report("check", "--jobs", "1")
    assert len({debt["status"] for debt in report["debts"]}) > 1
    assert report == repo.report("check", "--jobs", "3") == repo.report("check")


def test_a_commit_with_no_java_imports_no_runtime_and_no_parser(repo):
    repo.commit({".satdgate.yaml": "exclude: [vendor/]"})
    repo.stage({"notes.txt": "TODO"})
    program = "import sys; from satdgate.cli.main import main; assert main(['check']) == 0; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", program], cwd=repo.path, capture_output=True, text=True, check=True)
    modules = set(done.stdout.split())
    assert "satdgate.cli.check" in modules
    assert not modules & {"ai_edge_litert", "lightgbm", "ctypes", "numpy", "tree_sitter", "yaml"}


def test_the_text_is_the_same_whether_or_not_a_report_lists_every_debt(repo, tmp_path):
    old = "class Cart {\n// TODO close the stream\nvoid load() { open(); }\n// TODO(due 2020-01-01) lock\nint sum;\n"
    repo.commit({"Cart.java": old + "}\n"})
    repo.stage({"Cart.java": old + "// TODO close the stream\nvoid save() { open(); }\n}\n"})
    alone, beside_json = (repo.satdgate("check", *more).stdout for more in ((), (f"--report=json={tmp_path}/a.json",)))
    assert "TODO at line 2" in alone
    assert alone == beside_json


def test_each_of_over_a_thousand_files_keeps_its_own_content(repo):
    repo.stage({f"C{n}.java": java(f"// TODO(SHOP-1) case {n}") for n in range(1100)})
    texts = {debt["path"]: debt["text"] for debt in repo.report()["debts"]}
    assert texts == {f"C{n}.java": f"TODO(SHOP-1) case {n}" for n in range(1100)}


def test_counts_are_those_of_the_json_report(repo):
    repo.stage({"Cart.java": java("// TODO round the total")})
    lines = repo.satdgate("check", "--format", "counts").stdout.splitlines()
    assert lines == ["passed=false", *(f"{name}={count}" for name, count in repo.report()["counts"].items())]


@pytest.mark.parametrize(
    ("scissors", "code"), [("# ------------------------ >8 ------------------------\n", 0), ("", 1)]
)
def test_the_diff_below_a_verbose_commits_scissors_promises_nothing(repo, scissors, code):
    repo.commit({".satdgate.yaml": "rules: {readability-claim: error}", "Cart.java": java("count++;")})
    repo.stage({"Cart.java": java("count++;\nlog(count);")})
    repo.write({"message": f"Add coupons\n{scissors}Improve readability"})
    assert repo.satdgate("check", "--only", "readability-claim", "--message-file", "message").returncode == code
