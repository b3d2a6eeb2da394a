import random
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from satdgate.facts.codeowners import CodeOwners, read_code_owners

GITHUB = """
# Everything else
*                 @shop/all
*.java            @shop/java kim@example.org  # not @nobody
/build/           @shop/build
docs/*            @shop/docs
apps/             @shop/apps
**/logs           @shop/logs
/my\\ code/[x]    @shop/odd
!/apps/keep       @shop/never
/apps/free
"""
GITLAB = """
* @shop/all
[Java][2] @shop/java
*.java
pay/*.java @shop/pay
!*Test.java
^[Docs review] @shop/docs
*.md
[JAVA]
/old/ @shop/old
"""


@pytest.mark.parametrize(
    ("text", "path", "owners"),
    [
        (GITHUB, "README", "@shop/all"),
        (GITHUB, "src/A.java", "@shop/java kim@example.org"),
        (GITHUB, "build/x/A.java", "@shop/build"),
        (GITHUB, "src/build/A.txt", "@shop/all"),
        (GITHUB, "docs/A.java", "@shop/docs"),
        (GITHUB, "docs/deep/A.txt", "@shop/all"),
        (GITHUB, "src/apps/A.java", "@shop/apps"),
        (GITHUB, "apps/keep/A.java", "@shop/apps"),
        (GITHUB, "a/b/logs/c/A.java", "@shop/logs"),
        (GITHUB, "my code/[x]/A.java", "@shop/odd"),
        (GITHUB, "apps/free/A.java", ""),
        (GITLAB, "src/A.java", "@shop/all @shop/java"),
        (GITLAB, "src/pay/A.java", "@shop/all @shop/pay"),
        (GITLAB, "old/A.java", "@shop/all @shop/old"),
        (GITLAB, "old/ATest.java", "@shop/all"),
    ],
)
def test_owners(text, path, owners):
    assert CodeOwners(text).of(path) == tuple(owners.split())


def test_the_first_location_is_read_however_it_was_saved(repo):
    assert read_code_owners(repo.path) is None
    repo.write({"CODEOWNERS": "* @second\n", ".github/CODEOWNERS": "\ufeff*.java\t@first\r\n# caf".encode() + b"\xe9"})
    assert read_code_owners(repo.path).of("A.java") == ("@first",)


def test_random_patterns_match_what_git_would_ignore(repo):
    """The two differ only where a pattern ends in a bare `*`."""
    draw = random.Random(13)
    paths = sorted(
        {"/".join([*draw.choices(["a", "b", "ab"], k=draw.randint(0, 3)), name]) for name in ["A.java", "b.x"] * 60}
    )
    matched = 0
    for _ in range(150):
        parts = draw.choices(["a", "b", "ab", "*", "**", "a*", "?", "*b", "*.java", "A.java"], k=draw.randint(1, 3))
        pattern = draw.choice(["", "/"]) + "/".join(parts) + ("/" if parts[-1] == "*" else draw.choice(["", "/"]))
        repo.write({".gitignore": pattern})
        ask_git = ["git", "-c", "core.ignoreCase=false", "check-ignore", "--no-index", *paths]
        ignored = subprocess.run(ask_git, cwd=repo.path, capture_output=True, text=True).stdout.split()
        owners = CodeOwners(f"{pattern} @team")
        assert [path for path in paths if owners.of(path)] == ignored, pattern
        matched += bool(ignored)
    assert 50 < matched < 150


@given(st.lists(st.sampled_from([*"*?/\\[]^!# \t\n\r\0é@,-", "**", "a", "@team", "[2]", "A.java"])).map("".join))
def test_any_text_is_read_and_gives_only_owners_that_it_names(text):
    for is_gitlab in (False, True):
        assert all("@" in owner and owner in text for owner in CodeOwners(text, is_gitlab).of("a/a/A.java"))


def test_a_pattern_that_would_make_a_regex_backtrack_gets_an_answer():
    owners = CodeOwners(f"{'**/a/' * 40}b @team\n{'*a' * 40}b @team\n")
    assert owners.of("a/" * 80 + "a" * 200 + "/ab.java") == ()
