"""The locale and the console's code page change no result."""

import pytest

from support import java

CONSOLES = {
    "C locale": {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"},
    "cp1252": {"PYTHONIOENCODING": "cp1252"},
}
POLICY = (
    "\ufeff# 方針\r\nticket-pattern: '課題-\\d+'\r\noverrides: [{paths: [日本], rules: {untracked-debt: notice}}]\r\n"
)
SOURCE = "\ufeff" + java("// TODO 課題-1 tracked\ncount++;\n// FIXME größe → 修正").replace("\n", "\r\n")

pytestmark = pytest.mark.parametrize("console", CONSOLES.values(), ids=list(CONSOLES))


@pytest.fixture
def staged(repo):
    repo.write({".satdgate.yaml": POLICY.encode(), "Cart.java": SOURCE.encode(), "日本/Cart.java": SOURCE.encode()})
    repo.git("add", ".")
    return repo


@pytest.mark.parametrize("command", ["check", "scan"])
def test_a_report_for_machines_is_the_same(staged, console, command):
    report = staged.report(command, env=console)
    assert report == staged.report(command)
    assert [(found["level"], found["path"], found["line"]) for found in report["violations"]] == [
        ("error", "Cart.java", 5),
        ("notice", "日本/Cart.java", 5),
    ]


@pytest.mark.parametrize(
    ("command", "code", "says"), [("check", 1, "Cart.java:5"), ("rules", 0, "notice in"), ("init", 0, "added the hook")]
)
def test_text_for_people_is_printed(staged, console, command, code, says):
    done = staged.satdgate(command, env=console)
    assert (done.returncode, done.stderr) == (code, "")
    assert says in done.stdout


def test_an_error_message_is_printed(staged, console):
    staged.write({".satdgate.yaml": "方針: off"})
    done = staged.satdgate("check", env=console)
    assert (done.returncode, ".satdgate.yaml:1: unknown key" in done.stderr) == (2, True)
