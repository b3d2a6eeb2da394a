"""The command lines that are timed: satdgate through each interface, and its peers."""

import json
import os
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from benchmarks.processes import SATDGATE
from benchmarks.workloads import Workload
from satdgate.engine.settings import DEFAULT_TAGS
from satdgate.policy.starter import starter_policy
from training.corpus import cache_folder

PROJECT = Path(__file__).parents[1]
TAGS = "|".join(DEFAULT_TAGS)
CHECKSTYLE_CONFIG = f"""<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
  "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="Checker">
  <property name="haltOnException" value="false"/>
  <module name="TreeWalker"><module name="TodoComment"><property name="format" value="{TAGS}"/></module></module>
</module>
"""
PMD_RULES = f"""<?xml version="1.0"?>
<ruleset name="tags" xmlns="http://pmd.sourceforge.net/ruleset/2.0.0">
  <description>Task tags</description>
  <rule ref="category/java/documentation.xml/CommentContent">
    <properties><property name="forbiddenRegex" value="{TAGS}"/></properties>
  </rule>
</ruleset>
"""


class Command(NamedTuple):
    arguments: list[str]
    exit_codes: tuple[int, ...] | range = (0, 1)  # of a run that did its work
    env: dict[str, str] | None = None


def _file(name: str, text: str) -> str:
    path = cache_folder("benchmarks") / name
    path.write_text(text)
    return str(path)


def _program(name: str) -> str:
    return shutil.which(name) or sys.exit(f"{name} is not on PATH; see docs/performance.md")


def checkstyle(work: Workload) -> Command:
    config = _file("checkstyle.xml", CHECKSTYLE_CONFIG)
    return Command([_program("checkstyle"), "-c", config, *work.files], range(254))  # it exits with its count


def pmd(work: Workload) -> Command:
    rules, files = _file("pmd.xml", PMD_RULES), _file("pmd-files.txt", "\n".join(work.files))
    return Command(
        [_program("pmd"), "check", "--no-cache", "--no-progress", "-R", rules, "--file-list", files], (0, 4, 5)
    )


def leasot(work: Workload) -> Command:
    return Command([_program("leasot"), "--tags", "xxx,hack", *work.files])


def cli(*arguments: str) -> Command:
    return Command([SATDGATE, *arguments])


def check_with_starter_policy() -> Command:
    return cli("check", "--config", _file("policy.yaml", starter_policy()))


def under_pre_commit(name: str, command: Command) -> Command:
    """`pre-commit run` with this command as its only hook."""
    hook = {"id": name, "name": name, "language": "system", "pass_filenames": False, "always_run": True}
    hook |= {"entry": command.arguments[0], "args": command.arguments[1:]}
    config = _file(f"pre-commit-{name}.yaml", json.dumps({"repos": [{"repo": "local", "hooks": [hook]}]}))
    return Command([_program("pre-commit"), "run", "--config", config])


def action(work: Workload) -> Command:
    """The action's three shell steps with its environment cached, on a merge queue entry."""
    event = _file("event.json", json.dumps({"merge_group": {"base_sha": work.base, "head_sha": work.head}}))
    temporary = cache_folder("benchmarks")
    installed = cache_folder("benchmarks", "action")
    (installed / "complete").touch()
    (installed / "venv").unlink(missing_ok=True)
    (installed / "venv").symlink_to(sys.prefix)
    env = {
        "GITHUB_ACTIONS": "true",
        "GITHUB_ACTION_PATH": str(PROJECT),
        "GITHUB_EVENT_NAME": "merge_group",
        "GITHUB_EVENT_PATH": event,
        "GITHUB_OUTPUT": os.devnull,
        "GITHUB_STEP_SUMMARY": os.devnull,
        "RUNNER_TEMP": str(temporary),
        "INPUT_JUNIT": str(temporary / "junit.xml"),
        "SATDGATE_ENVIRONMENT": str(installed),
    }
    steps = 'for step in locate install gate; do bash "$GITHUB_ACTION_PATH/action/run.sh" $step || exit; done'
    return Command(["bash", "-c", steps], env=env)
