"""How often each file has changed lately."""

from collections import Counter
from datetime import date, timedelta

from satdgate.changes.blame import ignored_commits
from satdgate.changes.git import Repository
from satdgate.changes.walk import commits

MAX_FILES_IN_A_COMMIT = 50  # a larger one is a sweep, such as a new licence header, and no sign of work on a file


def changes_in_a_year(repo: Repository, head: str, today: date) -> Counter[str]:
    """By the file's present path. The year ends with the newest commit, so a dormant project keeps its hot spots."""
    [newest] = commits(repo, "--max-count=1", head, "--")
    last_day = min(today, newest.time.date())
    first_day = max(last_day, date(1972, 1, 1)) - timedelta(365)  # git reads no date before 1970
    ignored = ignored_commits(repo, head)
    counts = Counter[str]()
    present_path: dict[str, str] = {}
    for commit in commits(repo, "--no-merges", "--date-order", f"--since={first_day} 00:00:00 +0000", head, "--"):
        is_work = len(commit.entries) <= MAX_FILES_IN_A_COMMIT and commit.id not in ignored
        for before, after in commit.entries:
            if not before or not after:
                continue
            path = present_path.get(after.path, after.path)
            present_path[before.path] = path
            if is_work and before.id != after.id and commit.time.date() <= today:
                counts[path] += 1
    return counts
