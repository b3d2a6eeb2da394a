import json
import os
import signal
import subprocess
import sys

import pytest

from dated_commits import commit_on
from satdgate.changes.git import Repository
from satdgate.engine.change import analyse
from satdgate.history import replay
from satdgate.history.formats import render
from satdgate.policy.model import Policy
from support import TAGS_ONLY, Repo, java, satdgate


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("shop"))
    cart, till = java("// TODO(SHOP-1) reject a negative count"), java("// TODO(SHOP-2) round the sum", "Till")
    commit_on(repo, "2024-01-01", {"Cart.java": cart, "Till.java": till}, "Open the shop")
    stock = java("// FIXME counts twice", "Stock")
    commit_on(repo, "2024-01-03", {"Stock.java": stock, "Old.java": java("// XXX remove", "Old")}, "Add stock")
    commit_on(repo, "2024-01-04", {"Till.java": None, "pay/Till.java": till.replace("sum", "sums")}, "Move the till")
    commit_on(repo, "2024-01-11", {"Cart.java": java("if (count < 0) { throw new Error(); }")}, "Check the count")
    commit_on(repo, "2024-01-12", {"Stock.java": java("", "Stock"), "Old.java": None}, "Tidy ##[x]")
    commit_on(repo, "2024-01-13", {"Tax.java": java("// TODO(SHOP-3, due 2024-06-01) ask", "Tax")}, "Add tax")
    return repo


@pytest.fixture(scope="module")
def report(shop):
    return shop.report("history", "--jobs", "1")


def test_the_trend(report):
    assert [commit["open"] for commit in report["commits"]] == [2, 4, 4, 3, 1, 2]
    flow = {"added": 5, "paid": 1, "unaddressed": 0, "silenced": 1, "deleted": 1}
    assert report["counts"] == {"commits": 6, "blocked": 1, "open_at_start": 0, "open": 2, **flow}


def test_a_debt_keeps_its_age_through_a_move_and_an_edit(report):
    ages = [(debt["path"], debt["added_on"]) for debt in report["debts"]]
    assert ages == [("pay/Till.java", "2024-01-01"), ("Tax.java", "2024-01-13")]


def test_only_paid_debt_counts_as_repaid(report):
    assert report["repayment"] == {"debts": 1, "median_days": 10}


def test_a_removal_that_does_not_address_its_debt_is_not_called_paid(shop, monkeypatch):
    def doubting(*arguments, **options):
        analysis = analyse(*arguments, **options)
        for debt in analysis.debts:
            debt.is_unaddressed = debt.status == "paid"
        return analysis

    monkeypatch.setattr(replay, "analyse", doubting)
    repo = Repository(shop.path)
    history = replay.replay(repo, replay.find_span(repo, None, None), replay.Gate(Policy(), TAGS_ONLY), 1, lambda: None)
    assert "open debt    0 -> 2: 5 added, 0 paid, 1 unaddressed, 1 silenced, 1 deleted" in render("text", history)
    assert history.days_to_repay == []


def test_each_added_or_edited_file_has_a_readability_verdict(report):
    assert [sum(commit["readability"].values()) for commit in report["commits"]] == [2, 2, 1, 1, 1, 1]


def test_a_commit_is_blocked_for_the_reasons_that_check_gives(shop, report):
    (blocked,) = (commit for commit in report["commits"] if not commit["passed"])
    checked = shop.report("check", "--base", f"{blocked['id']}^", "--head", blocked["id"])
    assert blocked["violations"] == [each for each in checked["violations"] if each["level"] == "error"]
    assert blocked["blocking"] == 2


def test_the_example_ticket_follows_the_newest_commits_habit(repo):
    repo.commit({"Cart.java": java("// TODO round the sum")}, "Open the shop")
    repo.commit({"notes": ""}, "SHOP-7: add notes")
    [blocker] = repo.report("history")["commits"][0]["violations"]
    assert "TODO(SHOP-<number>)" in blocker["help"]


def test_another_policy_can_be_tried(shop, tmp_path):
    (tmp_path / "policy.yaml").write_text("rules: {untracked-debt: off, silenced-debt: error}\n")
    commits = shop.report("history", "--config", tmp_path / "policy.yaml")["commits"]
    assert [commit["title"] for commit in commits if not commit["passed"]] == ["Tidy ##[x]"]


def test_due_dates_are_judged_on_the_commits_own_day_unless_one_is_given(shop, report):
    assert report["commits"][-1]["passed"]
    assert not shop.report("history", "--last", "1", "--today", "2025-01-01")["commits"][0]["passed"]


@pytest.mark.parametrize("limit", [("--last", "3"), ("--since", "2024-01-11")])
def test_a_part_of_the_history_starts_from_the_debt_open_then(shop, report, limit):
    part = shop.report("history", *limit)
    assert part["commits"] == report["commits"][-3:]
    assert part["counts"]["open_at_start"] == 4
    assert [debt["added_on"] for debt in part["debts"]] == [None, "2024-01-13"]
    assert [debt["introduced"]["date"] for debt in part["debts"]] == ["2024-01-01", "2024-01-13"]


def test_several_processes_and_a_subfolder_give_the_same_report(shop, report):
    assert shop.report("history", "--jobs", "2", cwd="pay") == report


def test_the_text_report(shop):
    done = shop.satdgate("history", "--fail-on", "warning")
    assert (done.returncode, done.stderr) == (0, "")
    for line in (
        "6 commits, 2024-01-01 to 2024-01-13",
        "2024-01-02         2         0         0         0         0",
        "open debt    0 -> 2: 5 added, 1 paid, 1 silenced, 1 deleted",
        "  2024-01-01  Till.java:3  TODO(SHOP-2) round the sums  (Kim)",
        "  untracked-debt at Old.java:3: new XXX has no ticket, and 1 more",
    ):
        assert line in done.stdout.splitlines()
    assert "2024-01-12  Tidy ## [x]" in done.stdout


def test_a_merged_branch_counts_once(repo):
    repo.commit({"README": "words"})
    repo.git("switch", "--quiet", "--create", "feature")
    repo.commit({"Cart.java": java("// TODO first try")})
    repo.commit({"Cart.java": java("// FIXME rounding")})
    repo.git("switch", "--quiet", "main")
    repo.git("merge", "--quiet", "--no-ff", "--no-edit", "feature")
    assert [(commit["added"], commit["open"]) for commit in repo.report("history")["commits"]] == [(0, 0), (1, 1)]


def test_debt_that_moves_into_excluded_code_was_open_until_then(repo):
    repo.commit({"Cart.java": java("// TODO cache"), ".satdgate.yaml": "exclude: [vendor/]\n"})
    repo.commit({"README": "words"})
    repo.commit({"Cart.java": None, "vendor/Cart.java": java("// TODO cache")})
    report = repo.report("history")
    assert [commit["open"] for commit in report["commits"]] == [1, 1, 0]
    assert report["notes"] == ["skipped 1 file change: excluded"]


def test_a_shallow_clones_oldest_commit_is_not_blamed_for_everything(shop, report, tmp_path):
    shop.git("clone", "--quiet", "--depth=3", shop.path.as_uri(), tmp_path / "clone")
    shallow = Repo(tmp_path / "clone").report("history")
    assert shallow["commits"] == report["commits"][-2:]
    assert "git fetch --unshallow" in shallow["notes"][0]
    assert shallow["notes"][1].startswith("ages are missing for 1 of 2 debts")


def test_a_wrong_clock_does_not_break_the_trend(repo):
    commit_on(repo, "2090-01-01", {"Cart.java": java("// TODO cache")})
    commit_on(repo, "2024-01-01", {"README": "words"})
    assert "2024-01-01         1         1" in repo.satdgate("history").stdout


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["--since", "2099-01-01"], 3, "no commit since 2099-01-01"),
        (["--since", "yesterday"], 2, "--since"),
        (["--last", "0"], 2, "--last"),
        (["--last", "1", "--since", "2024-01-01"], 2, "not both"),
        (["--report", "junit=out.xml"], 2, "one of text, json, html"),
    ],
)
def test_bad_usage(shop, arguments, code, message):
    done = shop.satdgate("history", *arguments)
    assert done.returncode == code
    assert message in done.stderr


def test_a_repository_with_no_commit(repo):
    done = repo.satdgate("history")
    assert (done.returncode, "no commit yet" in done.stderr) == (3, True)


def test_a_bare_repository(shop, report, tmp_path):
    shop.git("clone", "--quiet", "--bare", ".", tmp_path / "bare")
    assert json.loads(satdgate("history", "--format", "json", cwd=tmp_path / "bare").stdout) == report


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal and process groups")
def test_a_terminal_shows_progress_and_ctrl_c_leaves_nothing_behind(repo, tmp_path):
    files = (java(f"// TODO step {number}") for number in range(3000))
    header = "commit refs/heads/main\ncommitter T <t@example.org> 0 +0000\ndata 0\nM 100644 inline Cart.java\n"
    stream = "".join(f"{header}data {len(file)}\n{file}\n" for file in files)
    subprocess.run(["git", "fast-import", "--quiet"], cwd=repo.path, input=stream, text=True, check=True)
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "satdgate", "history", "--jobs=2", f"--report=html={tmp_path / 'out.html'}"]
    with subprocess.Popen(
        command,
        cwd=repo.path,
        stdout=subprocess.PIPE,
        stderr=terminal,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits it ignored
    ) as process:
        os.close(terminal)
        shown = read_until(screen, b" 2/3000")
        os.killpg(process.pid, signal.SIGINT)
        shown += read_until(screen, b"satdgate: interrupted")
        assert process.stdout.read() == b""  # ends only when no worker holds the pipe
    os.close(screen)
    assert (process.returncode, b"Traceback" in shown) == (130, False)
    assert not list(tmp_path.glob("out.html*"))


def read_until(descriptor, text):
    shown = b""
    while text not in shown:
        chunk = os.read(descriptor, 4096)
        assert chunk, shown
        shown += chunk
    return shown
