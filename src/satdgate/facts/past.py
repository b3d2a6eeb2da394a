"""What the commits around a change can tell about its debts. Each answer costs a call to git, on first use."""

import re
from collections.abc import Collection
from functools import cached_property

from satdgate.changes import ranges
from satdgate.changes.git import Repository
from satdgate.changes.versions import Change, FileChange
from satdgate.facts import ticket_keys

_NEWEST = 100  # commits: enough for an example of a ticket, and to know the project's own key
_TOO_SHALLOW = 20  # fewer commits than this cannot show that a key is not in use
_MAX_REVERTS = 20


class Past:
    def __init__(self, repo: Repository, change: Change | None = None, message: str | None = None) -> None:
        """Without a change, it is the past of HEAD. `message` is the change's own, where the caller has it."""
        self._repo = repo
        self._change = change or Change([])
        self._head = self._change.head or "HEAD"
        self._message = message

    def is_ticket_key(self, key: str) -> bool:
        """A clone with next to no history gives the benefit of the doubt: CI must not block what the hook let pass."""
        if self._repo.is_shallow and len(self._newest_messages) < _TOO_SHALLOW:
            return True
        return key in self._newest_keys or key in self._all_keys

    def ticket_prefix(self) -> str | None:
        return ticket_keys.usual_prefix(self._newest_messages, self._newest_keys)

    @cached_property
    def _newest_messages(self) -> list[str]:
        return ticket_keys.recent_messages(self._repo, self._head, _NEWEST)

    @cached_property
    def _newest_keys(self) -> list[str]:
        return ticket_keys.keys_in(self._newest_messages)

    @cached_property
    def _all_keys(self) -> list[str]:
        return ticket_keys.keys_in_use(self._repo, self._head) if len(self._newest_messages) == _NEWEST else []

    def reverted_changes(self, paths: Collection[str]) -> list[FileChange]:
        """What the commits that the change says it reverts had done to these files."""
        message = self._message or ranges.messages(self._repo, self._change) or ""
        reverted = re.findall(r"This reverts commit ([0-9a-f]{7,64})\b", message)
        if self._change.head is None:
            reverted += ranges.pending_commits(self._repo, "REVERT_HEAD")
        if not reverted:
            return []
        from satdgate.changes.walk import commits

        known = commits(self._repo, "--no-walk=unsorted", "--ignore-missing", *reverted[:_MAX_REVERTS], "--")
        entries = [entry for commit in known for entry in commit.entries]
        return self._repo.load(entry for entry in entries if entry.before and entry.before.path in paths)

    def with_last_commit(self, paths: Collection[str]) -> list[FileChange]:
        """For a staged change: these files from before the last commit, as `git commit --amend` would join the two."""
        if self._change.head is not None or self._change.parents != ("HEAD",):
            return []
        parent = self._repo.find_commit("HEAD^")
        return ranges.files_between(self._repo, parent, None, paths) if parent else []
