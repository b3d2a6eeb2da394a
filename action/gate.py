"""The action's last step: runs satdgate in this process, and hands its results to the runner."""

import json
import os
import sys
from collections.abc import Mapping
from pathlib import Path

from satdgate.cli.main import execute

REPORTS = ("junit", "sarif", "json", "html")
COMMANDS = {"check": ["check", "--ci"], "scan": ["scan"]}
BAD_USAGE = 2


def gate() -> int:
    workflow_token = os.environ.pop("WORKFLOW_TOKEN", "")
    command, tracker = given("command").lower() or "check", given("tracker").lower()
    if command not in COMMANDS:
        return give_up("the input `command` must be check or scan", BAD_USAGE)
    if tracker not in ("", "github"):
        return give_up("the input `tracker` must be github; name any other in SATDGATE_TRACKER", BAD_USAGE)
    if tracker:  # Both are set together, so the workflow's token goes to no host but its own.
        os.environ["SATDGATE_TRACKER"] = f"github={os.environ['GITHUB_SERVER_URL']}/{os.environ['GITHUB_REPOSITORY']}"
        os.environ["SATDGATE_TRACKER_TOKEN"] = workflow_token

    scratch = Path(os.environ["RUNNER_TEMP"], f"satdgate-{os.urandom(8).hex()}")
    scratch.mkdir()
    trust_workspace(scratch / "gitconfig")
    own = {name: scratch / name for name in ("github", "markdown", "counts")}
    wanted = {name: os.path.abspath(path) for name in REPORTS if (path := given(name))}
    # `--name=value`, so that no input is ever read as another option.
    options = [f"--{name}={value}" for name in ("config", "base", "fail-on") if (value := given(name))]
    options += [f"--report={name}={path}" for name, path in (*own.items(), *wanted.items())]
    status = execute([*COMMANDS[command], *options])
    if status not in (0, 1):
        return give_up("satdgate could not run; the cause and the fix are in the log", status)
    if command == "check":  # a scan would annotate old debt
        sys.stdout.buffer.write(b"::group::Annotations\n" + own["github"].read_bytes() + b"::endgroup::\n")
    append("GITHUB_STEP_SUMMARY", own["markdown"].read_bytes())
    append("GITHUB_OUTPUT", own["counts"].read_bytes())
    set_outputs(wanted)
    return status


def trust_workspace(config: Path) -> None:
    """In a job container the checkout belongs to another user, and git refuses it. Later steps are not affected.

    Before 2.38, git takes `safe.directory` only from a global file, so this one stands in for the user's.
    """
    home = Path(os.environ.get("HOME") or os.path.expanduser("~"))
    usual = [Path(os.environ.get("XDG_CONFIG_HOME") or home / ".config", "git", "config"), home / ".gitconfig"]
    included = [Path(chosen)] if (chosen := os.environ.get("GIT_CONFIG_GLOBAL")) else usual
    folder = Path.cwd()
    root = next((each for each in (folder, *folder.parents) if (each / ".git").exists()), folder)
    lines = ["[include]", *(f"path = {quoted(path)}" for path in included if os.path.isfile(path))]
    config.write_bytes(os.fsencode("\n".join([*lines, "[safe]", f"directory = {quoted(root)}", ""])))
    os.environ["GIT_CONFIG_GLOBAL"] = str(config)


def quoted(path: Path) -> str:
    return json.dumps(path.absolute().as_posix(), ensure_ascii=False)


def given(name: str) -> str:
    return os.environ.get(f"INPUT_{name.upper().replace('-', '_')}", "").strip()


def give_up(message: str, status: int) -> int:
    print(f"::error title=satdgate::{message}")
    set_outputs({"passed": "false"})
    return status


def set_outputs(outputs: Mapping[str, object]) -> None:
    append("GITHUB_OUTPUT", "".join(f"{name}={value}\n" for name, value in outputs.items()).encode())


def append(variable: str, data: bytes) -> None:
    with open(os.environ[variable], "ab") as file:
        file.write(data)


if __name__ == "__main__":
    exit_code = gate()
    sys.stdout.flush()
    os._exit(exit_code)  # as the command does, to skip tearing down the runtimes
