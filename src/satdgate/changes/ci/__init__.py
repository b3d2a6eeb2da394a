"""The commits that a CI job should judge, read from the environment of GitHub, GitLab or Jenkins."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from satdgate.changes.ci import github, gitlab, jenkins
from satdgate.changes.ci.checkout import Checkout
from satdgate.changes.ci.events import CiRange, NoChangeNamed, last_commit, proposal
from satdgate.changes.git import Repository
from satdgate.errors import GateError

__all__ = ["CiRange", "ci_range", "is_ci_job"]


class _Service(NamedTuple):
    find_range: Callable[[Checkout, Mapping[str, str]], CiRange]
    full_clone: str


def ci_range(repo: Repository, environ: Mapping[str, str], base: str | None = None, build: bool = False) -> CiRange:
    """Fetches what the checkout lacks. A `base` takes the place of the event.

    A `build` also runs in jobs that have no change, such as deployments. They must not fail for that.
    """
    service = _service(environ)
    if base:
        checkout = Checkout(repo, service.full_clone if service else "clone the whole history")
        return proposal(checkout, checkout.revision(base), checkout.head, f"the changes since {base}")
    if service is None:
        raise GateError("--ci found none of GitHub Actions, GitLab CI and Jenkins; name the target with --base REV")
    checkout = Checkout(repo, service.full_clone)
    try:
        return service.find_range(checkout, environ)
    except NoChangeNamed:
        if not build:
            raise
        return last_commit(checkout, checkout.head)


def is_ci_job(environ: Mapping[str, str]) -> bool:
    return _service(environ) is not None


def _service(environ: Mapping[str, str]) -> _Service | None:
    if environ.get("GITHUB_ACTIONS") == "true":
        return _Service(github.event_range, github.FULL_CLONE)
    if environ.get("GITLAB_CI") == "true":
        return _Service(gitlab.pipeline_range, gitlab.FULL_CLONE)
    # Developers set JENKINS_URL on their own machines too, for its command line.
    in_a_build = any(name in environ for name in ("BUILD_NUMBER", "BRANCH_NAME", "CHANGE_TARGET", "GIT_BRANCH"))
    if in_a_build and (environ.get("JENKINS_URL") or environ.get("JENKINS_HOME")):
        return _Service(jenkins.build_range, jenkins.FULL_CLONE)
    return None
