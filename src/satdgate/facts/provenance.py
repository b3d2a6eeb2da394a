"""Names what was judged, for a report that is read away from its run."""

import os
import re

from satdgate.changes.git import Repository
from satdgate.results import Provenance


def provenance(repo: Repository | None, root: str, commit: str | None = None, base: str | None = None) -> Provenance:
    """`commit` and `base` are revisions; one that names no commit, such as HEAD before the first, is left out."""
    if repo is None:
        return Provenance(os.path.basename(os.path.realpath(root)))
    commit_id, base_id = (revision and repo.find_commit(revision) for revision in (commit, base))
    return Provenance(remote_name(repo) or os.path.basename(repo.root).removesuffix(".git"), commit_id, base_id)


def remote_name(repo: Repository) -> str | None:
    """`owner/name` of `origin`. Only the path of its address is kept, so never a user name or a token."""
    address = repo.attempt("config", "--get", "remote.origin.url").stdout.decode(errors="replace").strip()
    without_user = re.sub(r"(://|\A(?!.*://)).*@", r"\1", address)
    match = re.fullmatch(r"(?:(?!file:)[\w+]+://[^/]+/|[^/\\]{2,}:(?!//))(.+)", without_user)
    return re.split("[?#]", match[1])[0].strip("/").removesuffix(".git") if match else None
