"""Names what was judged, for a report that is read away from its run."""

import os
import re

from satdgate.changes.git import Repository
from satdgate.results import Provenance


def provenance(repo: Repository, commit: str | None, base: str | None = None) -> Provenance:
    """`commit` is None for the index or the working tree; `base` is then the commit that they stand on."""
    return Provenance(_name(repo), commit, base)


def _name(repo: Repository) -> str:
    """The path in the remote's address, as in `shop/till`; what precedes it can hold a token. Else the folder."""
    address = repo.attempt("config", "--get", "remote.origin.url").stdout.decode(errors="replace").strip()
    on_host = re.fullmatch(r"(?:\w+://[^/]+/|[^/:]{2,}:(?!//))/?([^?#@]+)", address)
    return (on_host[1].rstrip("/") if on_host else os.path.basename(repo.root)).removesuffix(".git")
