"""Findings as people meet them: through the command line and the policy."""

import pytest

from orders import CLEAR, COMMENTED_OUT, NESTED, edited
from support import Repo

BOTH = edited(
    ("        return total;", "        // total = round(total);\n        // audit(total);\n        return total;"),
    source=NESTED,
)


@pytest.fixture
def repo(tmp_path):
    repo = Repo(tmp_path)
    repo.commit({"Orders.java": CLEAR})
    return repo


def checks_of(violations):
    return {violation["check"] for violation in violations if violation["rule"] == "readability-regression"}


def test_a_finding_is_printed_with_its_line_and_remedy(repo):
    repo.stage({"Orders.java": COMMENTED_OUT})
    done = repo.satdgate("check")
    assert done.returncode == 0
    assert "warning[readability-regression] harder to read: 3 lines of commented-out code" in done.stdout
    assert "Orders.java:25  in Orders.amountDue()" in done.stdout
    assert "// if (isOpen(order, customer)) {" in done.stdout
    assert "delete it: git keeps the old code (commented-out-code)" in done.stdout


def test_a_finding_that_blocks_tells_the_way_round(repo):
    repo.commit({".satdgate.yaml": "rules: {readability-regression: error}"})
    repo.stage({"Orders.java": COMMENTED_OUT})
    done = repo.satdgate("check")
    assert done.returncode == 1
    assert "to keep it, add '// satdgate: ignore[commented-out-code]'" in done.stdout


def test_the_policy_can_skip_one_check(repo):
    repo.stage({"Orders.java": BOTH})
    assert checks_of(repo.report()["violations"]) == {"deep-nesting", "commented-out-code"}
    repo.commit(
        {"Orders.java": CLEAR, ".satdgate.yaml": "rules: {readability-regression: {skip-checks: [deep-nesting]}}"}
    )
    repo.stage({"Orders.java": BOTH})
    assert checks_of(repo.report()["violations"]) == {"commented-out-code"}


@pytest.mark.parametrize(
    ("beside", "name", "left"),
    [
        ("        // total = round", "commented-out-code", {"deep-nesting"}),
        ("    public int amountDue", "deep-nesting", {"commented-out-code"}),
        ("    public boolean hasOrders", "deep-nesting", {"deep-nesting", "commented-out-code"}),
        ("    public boolean hasOrders", "readability-regression", set()),
    ],
)
def test_ignore_names_one_finding_or_the_whole_file(repo, beside, name, left):
    repo.stage({"Orders.java": edited((beside, f"    // satdgate: ignore[{name}]\n{beside}"), source=BOTH)})
    report = repo.report()
    assert checks_of(report["violations"]) == left
    assert checks_of(report["suppressed"]) == {"deep-nesting", "commented-out-code"} - left


@pytest.mark.parametrize(
    "after",
    [
        edited(("import java.util.ArrayList;\nimport java.util.List;", "import java.util.*;")),
        edited(("class Orders", "class CustomerOrders")),
        edited(("int total = 0;", "int total = 0; // cents")),
    ],
    ids=["imports", "class renamed", "comment appended"],
)
def test_a_trifle_gets_no_line_either_way(repo, after):
    for content in (after, CLEAR):
        repo.stage({"Orders.java": content})
        assert "Orders" not in repo.satdgate("check").stdout
        repo.commit()


def test_praise_gives_the_measured_gain(repo):
    repo.commit({"Orders.java": NESTED})
    repo.stage({"Orders.java": CLEAR})
    assert "nesting 5 -> 2, cognitive complexity 15 -> 4 in Orders.amountDue()" in repo.satdgate("check").stdout
