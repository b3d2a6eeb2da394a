"""The commits that a CI job should judge, read from GitHub's or GitLab's environment."""

from collections.abc import Mapping

from satdgate.changes.ci import github, gitlab
from satdgate.changes.ci.checkout import Checkout
from satdgate.changes.ci.events import CiRange, proposal
from satdgate.changes.git import Repository
from satdgate.errors import GateError

__all__ = ["CiRange", "ci_range"]


def ci_range(repo: Repository, environ: Mapping[str, str], base: str | None = None) -> CiRange:
    """Fetches what the checkout lacks. A `base` takes the place of the event."""
    if environ.get("GITHUB_ACTIONS") == "true":
        service_range, full_clone = github.event_range, github.FULL_CLONE
    elif environ.get("GITLAB_CI") == "true":
        service_range, full_clone = gitlab.pipeline_range, gitlab.FULL_CLONE
    elif base:
        return _since(Checkout(repo, "clone the whole history"), base)
    else:
        raise GateError("--ci found neither GitHub Actions nor GitLab CI; elsewhere, name the target with --base REV")
    checkout = Checkout(repo, full_clone)
    return _since(checkout, base) if base else service_range(checkout, environ)


def _since(checkout: Checkout, base: str) -> CiRange:
    return proposal(checkout, checkout.revision(base), checkout.head, f"the changes since {base}")
