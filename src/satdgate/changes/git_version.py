"""Whether git is new enough. Asked by `init` and after git has failed, so that an ordinary run pays nothing for it."""

import re
import subprocess

MINIMUM = (2, 31)  # for `git log --diff-merges`


def outdated_git() -> str | None:
    """What to tell the user, if their git is too old."""
    printed = subprocess.run(["git", "version"], capture_output=True).stdout.decode(errors="replace")
    version = re.search(r"(\d+)\.(\d+)[.\d]*", printed)
    if not version or (int(version[1]), int(version[2])) >= MINIMUM:
        return None
    return f"satdgate needs git {MINIMUM[0]}.{MINIMUM[1]} or newer, and this is {version[0].rstrip('.')}; upgrade git"
