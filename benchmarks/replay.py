"""`python -m benchmarks.replay [REPOSITORY...]`: real commits through the whole gate, with one process and several."""

import hashlib
import sys
import time
from datetime import date
from functools import partial

from satdgate.changes.git import Repository
from satdgate.changes.versions import Change
from satdgate.changes.walk import Commit, commits
from satdgate.engine.change import analyse_change
from satdgate.engine.settings import Settings
from satdgate.engine.workers import jobs_for, ordered_map
from satdgate.facts.past import Past
from satdgate.policy.judge import judge
from satdgate.policy.model import Policy
from satdgate.reports.formats import FORMATS, render
from training.corpus import repository, source, sources
from training.verdicts.pools import load_present

COMMITS_EACH = 2500
SPREAD_FROM = 40  # files: a smaller change is hardly shared between processes
ONE_IN = 10  # of all commits also run as the command would by itself: a small one in two processes


def digest(repo: Repository, jobs: int | None, commit: Commit) -> tuple[str, float]:
    """Of every report on this commit; and the time that it took."""
    started = time.process_time()
    change = Change(load_present(repo, commit.entries), parents=commit.parents, head=commit.id)
    analysis = analyse_change(change, Settings(), jobs, Past(repo, change, commit.message))
    if analysis.unavailable:
        sys.exit(str(analysis.unavailable))
    result = judge(analysis, Policy(), today=date(2027, 1, 1), message=commit.message)
    reports = "".join(render(name, result) for name in FORMATS)
    return hashlib.sha256(reports.encode()).hexdigest(), time.process_time() - started


def main() -> int:
    differing = 0
    for name in sys.argv[1:] or [each.name for each in sources("unseen")]:
        repo = repository(name)
        history = list(commits(repo, "--no-merges", f"-{COMMITS_EACH}", source(name).commit, "--", "*.java"))
        one_by_one = list(ordered_map(partial(digest, repo, 1), history, jobs_for(), len(history)))
        large = [index for index, commit in enumerate(history) if len(commit.entries) >= SPREAD_FROM]
        wrong = [history[at].id for at in large if digest(repo, 3, history[at])[0] != one_by_one[at][0]]
        some = range(0, len(history), ONE_IN)
        wrong += [history[at].id for at in some if digest(repo, None, history[at])[0] != one_by_one[at][0]]
        differing += len(wrong)
        slowest = max(seconds for _, seconds in one_by_one)
        print(f"{name}: {len(history)} commits, slowest {slowest:.1f} s;", end=" ")
        print(f"{len(large)} rerun on 3 processes, {len(some)} by default", *wrong, flush=True)
    return min(differing, 1)


if __name__ == "__main__":
    sys.exit(main())
