"""`python -m benchmarks.speed [SECTION...]`: satdgate beside Checkstyle, PMD and leasot, as ratios from one run."""

import sys
from collections.abc import Callable
from statistics import median

from benchmarks import tools, workloads
from benchmarks.jira import slow_jira
from benchmarks.processes import Run, measure
from benchmarks.tools import Command
from benchmarks.workloads import Workload
from satdgate.reports.formats import FORMATS

Commands = dict[str, Command]


def race(work: Workload, commands: Commands, rounds: int) -> dict[str, Run]:
    """Takes turns, so that a busy moment hits all alike. Gives each command's median run, after a warm-up."""
    runs: dict[str, list[Run]] = {name: [] for name in commands}
    for _ in range(rounds + 1):
        for name, command in commands.items():
            run = measure(command.arguments, work.folder, command.env)
            if run.exit_code not in command.exit_codes:
                sys.exit(f"{name} failed with exit code {run.exit_code} in {work.folder}")
            runs[name].append(run)
    return {name: sorted(each[-rounds:])[rounds // 2] for name, each in runs.items()}


def report(title: str, races: list[dict[str, Run]]) -> None:
    """Every time is given as a multiple of the first command's."""
    ours, *others = races[0]
    ratios = ", ".join(f"{name} {median(r[name].seconds / r[ours].seconds for r in races):.2f}x" for name in others)
    seconds, cpu = (median(race[ours][field] for race in races) for field in (0, 1))
    megabytes = max(race[ours].megabytes for race in races)
    print(f"{title}: {ours} {seconds:.3f} s ({cpu:.3f} s CPU), {megabytes:.0f} MB; {ratios}", flush=True)


def with_checkstyle(work: Workload, *arguments: str) -> Commands:
    return {"satdgate": tools.cli(*arguments), "Checkstyle": tools.checkstyle(work)}


def hook_and_action(title: str, works: list[Workload], rounds: int, staged: bool) -> None:
    def hooks(work: Workload) -> Commands:
        commands = {"satdgate": tools.cli("check"), "Checkstyle": tools.checkstyle(work)}
        return {name: tools.under_pre_commit(name, command) for name, command in commands.items()}

    if staged:
        report(f"{title}, both under pre-commit", [race(work, hooks(work), rounds) for work in works])
    races = [race(work, {"action": tools.action(work), "Checkstyle": tools.checkstyle(work)}, rounds) for work in works]
    report(f"{title}, the action's steps", races)


def commit(files: int = 5, count: int = 4) -> None:
    works = workloads.staged_commits(files, count)
    with_policy = {"with a policy file": tools.check_with_starter_policy()}
    others = [{"PMD": tools.pmd(work), "leasot": tools.leasot(work), **with_policy} for work in works]
    races = [race(work, with_checkstyle(work, "check") | more, 5) for work, more in zip(works, others, strict=True)]
    report(f"commit of {files} files", races)
    hook_and_action(f"commit of {files} files", works, 3, staged=True)


def start_up() -> None:
    commands = {
        "python -c pass": Command([sys.executable, "-c", "pass"]),
        "--help": tools.cli("--help"),
        "no Java": tools.cli("check"),
    }
    report("start-up", [race(workloads.one_staged_file("notes.txt", 0), commands, 31)])


def pull_request(name: str = workloads.COMMITS_FROM, files: int = 800, rounds: int = 3) -> None:
    work = workloads.pull_request(name, files)
    title = f"pull request of {len(work.files)} files"
    report(title, [race(work, with_checkstyle(work, "check", "--base", work.base), rounds)])
    hook_and_action(title, [work], rounds, staged=False)


def scan(copies: int = 1, rounds: int = 3) -> None:
    work = workloads.tree(copies)
    report(f"scan of {copies} x {workloads.TREE_FROM}", [race(work, with_checkstyle(work, "scan", "java"), rounds)])


def version_bump() -> None:
    [typical], bump = workloads.staged_commits(5, 1), workloads.version_bump()
    works = {"a typical commit": typical, "the version alone": bump}
    report("version bump", [{name: race(work, {"": tools.cli("check")}, 11)[""] for name, work in works.items()}])


def formats() -> None:
    for title, work, command in (
        ("a commit", workloads.staged_commits(5, 1)[0], "check"),
        ("a scan", workloads.tree(1), "scan"),
    ):
        commands = {name: tools.cli(command, "--format", name) for name in FORMATS}
        report(f"formats of {title}", [race(work, commands, 5 if command == "check" else 1)])


def plan_and_history() -> None:
    work = workloads.checkout()
    with_tags = workloads.git(work.folder, "grep", "-lE", tools.TAGS, "--", "*.java")
    blame = Command(["bash", "-c", 'for file; do git blame -- "$file"; done', "-", *with_tags])
    commands = {"plan": tools.cli("plan"), "git blame on each file": blame, "scan": tools.cli("scan")}
    commands |= {f"history of {last}": tools.cli("history", "--last", str(last)) for last in (100, 1000)}
    report("plan", [race(work, commands, 1)])


def tracker() -> None:
    with slow_jira() as address:
        for tickets in (1, 1000):
            work = workloads.ticketed_debts(tickets)
            commands = {"scan": tools.cli("scan"), "with Jira": tools.cli("scan", "--tracker", f"jira={address}")}
            report(f"{tickets} tickets", [race(work, commands, 5)])


def repository_size() -> None:
    small, large = (workloads.one_staged_file("Host.java", others) for others in (0, 50_000))
    runs = {
        name: race(work, {"check": tools.cli("check")}, 11)["check"]
        for name, work in (("alone", small), ("among 50,000", large))
    }
    report("one staged file", [runs])


SECTIONS: dict[str, Callable[[], None]] = {
    "commit": commit,
    "start-up": start_up,
    "pull-request": pull_request,
    "scan": scan,
    "repository-size": repository_size,
    "version-bump": version_bump,
    "formats": formats,
    "plan": plan_and_history,
    "tracker": tracker,
    "large-pull-request": lambda: pull_request(workloads.LARGE_FROM, 5000, 1),
    "scan-x10": lambda: scan(10, 1),
}

if __name__ == "__main__":
    for section in sys.argv[1:] or SECTIONS:
        SECTIONS[section]()
