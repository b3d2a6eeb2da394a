"""`ready-debt` in real repositories."""

import subprocess
import sys

import pytest

from support import java

PROMISE = "class Old {\n  /** @deprecated will be removed in 3.1 */\n  void total() {}\n}\n"


def pom(version="3.0", java_level="1.8", guava="20.0"):
    return f"""\
        <project>
          <artifactId>shop</artifactId>
          <version>{version}</version>
          <properties><maven.compiler.source>{java_level}</maven.compiler.source></properties>
          <dependencies><dependency><groupId>com.google.guava</groupId><artifactId>guava</artifactId>
            <version>{guava}</version></dependency></dependencies>
        </project>
    """


@pytest.fixture
def shop(repo):
    repo.commit(
        {
            "pom.xml": pom(),
            ".satdgate.yaml": "exclude: [vendor/]",
            "src/Old.java": PROMISE,
            "vendor/Old.java": PROMISE,
            "src/Overdue.java": java("// TODO(SHOP-1) remove in 2.0"),
            "src/Later.java": java("// TODO(SHOP-2) remove in v4"),
            "src/Java.java": java("// TODO(SHOP-3) use isBlank once we drop Java 8"),
            "src/Guava.java": java("// TODO(#4) remove when we upgrade to Guava 21"),
            "src/Plain.java": java("// TODO(SHOP-5) cache this"),
            "src/Hash.java": java("// TODO(#12) cache this\n// TODO(other/repo#12) and this"),
        }
    )
    return repo


def ready(report):
    return [each["path"].removeprefix("src/") for each in report["violations"] if each["rule"] == "ready-debt"]


@pytest.mark.parametrize(
    ("raised", "paths"),
    [
        ({"version": "3.1"}, ["Old.java"]),
        ({"version": "4.0.0"}, ["Later.java", "Old.java"]),
        ({"java_level": "11"}, ["Java.java"]),
        ({"guava": "33.0-jre"}, ["Guava.java"]),
        ({"version": "3.0.1"}, []),
        ({"version": "1.0"}, []),
    ],
)
def test_raising_a_number_lists_the_debts_that_it_makes_ready(shop, raised, paths):
    shop.stage({"pom.xml": pom(**raised)})
    assert ready(shop.report()) == paths


def test_the_finding_names_the_fact_and_its_source(shop):
    shop.stage({"pom.xml": pom("3.3.2")})
    done = shop.satdgate("check", cwd="src")
    assert done.returncode == 0
    assert "warning[ready-debt] removal promise was due in 3.1, and the project is at 3.3.2 (pom.xml:3)" in done.stdout
    (debt,) = shop.report()["debts"]
    expected = {"for": "version", "value": "3.1", "met": True, "because": "the project is at 3.3.2 (pom.xml:3)"}
    assert expected.items() <= debt["waits"].items()


def test_facts_and_debts_come_from_the_judged_commit_and_not_from_the_disk(shop):
    shop.stage({"pom.xml": pom("3.1")})
    shop.write({"pom.xml": pom("9.0"), "src/Old.java": None, "src/Plain.java": PROMISE})
    assert ready(shop.report()) == ["Old.java"]
    head = shop.commit()
    shop.git("checkout", "--force", "HEAD^")
    assert ready(shop.report("check", "--base", "HEAD", "--head", head)) == ["Old.java"]
    shop.git("branch", "--force", "raised", head)
    shop.git("clone", "--bare", ".", "../bare")
    in_bare = ("--base", "raised^", "--head", "raised", "--config", shop.path / ".satdgate.yaml")
    assert ready(shop.report("check", *in_bare, cwd="../bare")) == ["Old.java"]


def test_a_partial_clone_without_the_files_says_that_it_did_not_search_them(shop):
    shop.commit({"pom.xml": pom("3.1")})
    shop.git("config", "uploadpack.allowFilter", "true")
    shop.git("clone", "--filter=blob:none", "--sparse", shop.path.as_uri(), "../partial")
    report = shop.report("check", "--base", "HEAD^", cwd="../partial")
    assert ready(report) == []
    assert any("were not searched" in note for note in report["notes"])


def with_libraries(text, minor):
    properties = "".join(f"\n<lib{letter}>{ord(letter)}.{minor}</lib{letter}>" for letter in "abcdefghijk")
    return text.replace("</properties>", f"{properties}</properties>")


def test_many_raised_numbers_at_once_lose_no_debt(shop):
    shop.commit({"pom.xml": with_libraries(pom(), 1)})
    shop.stage({"pom.xml": with_libraries(pom("4.0", "11", "21.0"), 2)})
    assert ready(shop.report()) == ["Guava.java", "Java.java", "Later.java", "Old.java"]


@pytest.mark.parametrize(
    "member",
    [
        "/**\n * @deprecated This will be removed in\n * 4.\n */",
        "/**\n The old total.\n @deprecated use {@link #total()}; will be removed in 4.0\n */",
        "// TODO(SHOP-1) make this\n// final in v4",
        "// TODO(SHOP-1) remove in 4.0\n// file.delete();",
        "int total; // to do: remove in 4.0\r",
        '@org.junit.Ignore("SHOP-1: enable"\n + " in 4.0")',
    ],
)
@pytest.mark.parametrize("minor", [1, 2], ids=["one number", "many numbers"])
def test_the_search_of_the_tree_finds_what_a_scan_finds(repo, member, minor):
    old = f"class Old {{\n{member}\nvoid total() {{}}\n}}"
    repo.commit({"pom.xml": with_libraries(pom("3.2"), 1), "src/Old.java": old})
    repo.stage({"pom.xml": with_libraries(pom("4.0"), minor)})
    assert ready(repo.report()) == ready(repo.report("scan")) == ["Old.java"]


def test_a_local_build_sees_a_raise_that_is_not_staged(shop):
    shop.write({"pom.xml": pom("3.1")})
    assert ready(shop.report("check", "--build")) == ["Old.java"]
    shop.stage({"pom.xml": pom("4.0")})
    shop.write({"pom.xml": pom("3.0.1")})
    assert ready(shop.report("check", "--build")) == []


@pytest.mark.parametrize(
    ("comment", "met"),
    [("Guava 19: use Streams", True), ("remove once we are on Pool 3", None), ("4.0 trailing slash", False)],
)
def test_a_loose_condition_counts_if_it_fits_the_build_and_a_plain_one_always(repo, comment, met):
    repo.commit({"pom.xml": pom(), "src/A.java": java(f"// TODO {comment}")})
    assert repo.report("scan")["debts"][0]["waits"]["met"] is met


@pytest.mark.parametrize(
    "comment",
    ["Pool 3: move this out of the lock", "2.18 re-test", "remove once we drop 2.x", "remove once we drop Shop 2"],
)
def test_a_number_that_the_build_cannot_speak_of_is_no_condition(repo, comment):
    repo.commit({"pom.xml": pom(), "src/A.java": java(f"// TODO {comment}")})
    report = repo.report("scan")
    assert (report["debts"][0]["waits"], report["notes"]) == (None, [])


def test_a_gradle_property_raises_the_version_too(repo):
    repo.commit({"build.gradle": "", "gradle.properties": "version=3.0", "src/Old.java": PROMISE})
    repo.stage({"gradle.properties": "version=3.2"})
    assert ready(repo.report()) == ["Old.java"]


def test_a_snapshot_of_the_awaited_version_gives_a_note(shop):
    shop.stage({"pom.xml": pom("3.1-SNAPSHOT")})
    report = shop.report()
    assert ready(report) == []
    assert report["notes"] == ["due with the release that the project is now working towards: Old.java:2"]
    shop.commit()
    shop.stage({"pom.xml": pom("3.1")})
    assert ready(shop.report()) == ["Old.java"]


def test_a_merge_is_not_told_again_what_its_other_parent_made_ready(shop):
    shop.git("checkout", "-b", "raised")
    shop.commit({"pom.xml": pom("3.1")})
    shop.git("checkout", "main")
    shop.git("merge", "--no-ff", "--no-commit", "raised")
    assert ready(shop.report()) == []


def test_the_policy_can_state_the_version(repo):
    repo.commit({"src/Old.java": PROMISE})
    report = repo.report("scan")
    assert report["debts"][0]["waits"]["met"] is None
    assert "set project-version in the policy" in report["notes"][0]
    repo.commit({".satdgate.yaml": "project-version: 3.0"})
    repo.stage({".satdgate.yaml": "project-version: 3.10"})
    assert ready(repo.report()) == ready(repo.report("scan")) == ["Old.java"]


def test_a_refused_pom_is_a_note_and_blocks_nothing(shop):
    shop.stage({"pom.xml": '<!DOCTYPE p [<!ENTITY a "b">]>\n' + pom("3.1")})
    done = shop.satdgate("check")
    assert done.returncode == 0
    assert "Old.java:2 came due: pom.xml:1 declares an XML entity" in done.stdout


@pytest.mark.parametrize(
    ("message", "paths"),
    [
        ("Speed up\n\nFixes SHOP-5", ["Plain.java"]),
        ("Closes #99, #12", ["Hash.java"]),
        ("Fixes SHOP-55; see SHOP-5", []),
        ("This does not fix SHOP-5", []),
        ('Revert "Fix SHOP-5"', []),
    ],
)
def test_a_message_that_closes_a_named_ticket_gives_a_notice(shop, message, paths):
    shop.commit({"README.md": "Words"}, message)
    report = shop.report("check", "--base", "HEAD^")
    assert ready(report) == paths
    assert all(each["level"] == "notice" for each in report["violations"])


@pytest.mark.parametrize("ticket", ["#4521", "gh-4521", "issue 4521", "4521", "https://example.org/a/repo/issues/4521"])
def test_a_closed_number_is_found_in_each_spelling(repo, ticket):
    repo.git("remote", "add", "origin", "https://example.org/a/repo.git")
    repo.commit({"src/Old.java": java(f"// TODO({ticket}) cache this")})
    repo.commit({"notes.txt": "done"}, "Closes #4521")
    assert ready(repo.report("check", "--base", "HEAD^")) == ["Old.java"]


def test_the_message_hook_says_only_what_the_message_shows(shop):
    shop.stage({"pom.xml": pom("3.1")})
    shop.write({"message": "Fix SHOP-5\n# ------------------------ >8 ------------------------\n+// fixes #12"})
    assert ready(shop.report("check", "--only", "ready-debt", "--message-file", "message")) == ["Plain.java"]


def test_a_plan_mentions_the_closing_commit(shop):
    commit = shop.commit(message="Resolves SHOP-5")
    (debt,) = (each for each in shop.report("plan")["debts"] if each["ticket"] == "SHOP-5")
    assert commit[:10] in debt["waits"]["because"]


def imported_by_check(repo):
    command = [sys.executable, "-X", "importtime", "-m", "satdgate", "check"]
    log = subprocess.run(command, cwd=repo.path, capture_output=True, text=True).stderr
    return {line.rpartition("|")[2].strip() for line in log.splitlines()}


def test_a_commit_whose_debts_wait_for_nothing_imports_no_facts(shop):
    shop.stage({"src/New.java": java("// TODO(SHOP-9) cache this")})
    modules = imported_by_check(shop)
    assert "satdgate.engine.file" in modules
    unwanted = ("facts.builds", "facts.snapshots", "facts.trackers", "facts.closing", "ions.vers", "urllib3", "expat")
    assert [name for name in modules if any(part in name for part in unwanted)] == []


def test_a_raise_that_no_comment_waits_for_parses_nothing(repo):
    repo.commit({"pom.xml": pom("3.2"), "src/A.java": java("// 4. delete the order, with up to 4 retries")})
    repo.stage({"pom.xml": pom("4.0")})
    modules = imported_by_check(repo)
    assert "satdgate.facts.waiting_files" in modules
    assert "tree_sitter" not in modules


def test_raising_the_version_loads_no_model(shop):
    shop.stage({"pom.xml": pom("3.1")})
    modules = imported_by_check(shop)
    assert "satdgate.facts.builds.maven" in modules
    assert "numpy" not in modules
