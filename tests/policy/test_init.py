import pytest
import yaml
from pre_commit.clientlib import load_config, load_manifest

from satdgate.cli.hook_source import hook_entry
from satdgate.cli.pre_commit_config import has_hook, with_entry
from satdgate.policy.load import parse_policy
from satdgate.policy.model import Policy
from satdgate.policy.rules import RULES
from support import PROJECT, Repo, satdgate

CONFIG, POLICY = ".pre-commit-config.yaml", ".satdgate.yaml"
ENTRY = {"repo": "https://example.org/satdgate", "rev": "1.10", "hooks": [{"id": "satdgate"}]}
OTHER = "- repo: meta  # why\n  hooks:\n  - id: identity\n"
INDENTED = "  - repo: meta\n    hooks:\n      - id: identity\n"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# satdgate goes here",
        "---\n",
        "fail_fast: true\n",
        "repos:\n",
        "repos:  # none yet\nfail_fast: true\n",
        "repos: []  # none yet\n",
        f"# ours\nrepos:\n{OTHER}",
        f"repos:\n{OTHER.rstrip()}",
        f"repos:\n{INDENTED}      # - id: satdgate\n",
        f"repos:\n{INDENTED}\n# for the service\nci:\n  skip: [identity]\n",
        f"repos:\n{OTHER}\n# for the service\nci: {{}}\n...\n",
        f"repos:\n{OTHER}    exclude: |\n      (?x)^(\n      # gen\n      a)$\nfail_fast: true\n",
        f"\ufeff# \u00e9quipe \U0001f600\nrepos:\n{INDENTED}ci: {{}}\n".replace("\n", "\r\n"),
        "repos: []\r\nci: {}\r\n",
        "repos:\n-   repo: meta\n    hooks:\n    -   &one {id: identity}\n    -   *one\n",
        "repos: [{repo: meta, hooks: [{id: identity}]},]\n",
        '{"repos": []}',
    ],
    ids=ascii,
)
def test_the_entry_is_added_and_every_character_is_kept(text):
    edited = with_entry(text, ENTRY)
    before = yaml.safe_load(text) or {}
    assert yaml.safe_load(edited) == {**before, "repos": [*(before.get("repos") or []), ENTRY]}
    characters = iter(edited)
    assert all(character in characters for character in text.replace(" []", ""))
    assert edited.count("\r\n") in (0, edited.count("\n"))
    assert has_hook(edited, "satdgate")
    assert not has_hook(text, "satdgate")


def test_a_comment_stays_with_the_key_below_it():
    assert "# for the service\nci:" in with_entry(f"repos:\n{INDENTED}\n# for the service\nci: {{}}\n", ENTRY)


def test_init_writes_both_files_at_the_root_and_a_second_run_changes_nothing(repo):
    repo.write({"sub/file": ""})
    assert repo.satdgate("init", "--repo", ENTRY["repo"], "--rev", ENTRY["rev"], cwd="sub").returncode == 0
    assert [(entry["repo"], entry["rev"]) for entry in load_config(str(repo.path / CONFIG))["repos"]] == [
        (ENTRY["repo"], "1.10")
    ]
    written = parse_policy((repo.path / POLICY).read_bytes(), POLICY)
    assert written._replace(rules={}) == Policy()
    assert [written.setting(rule) for rule in RULES] == [Policy().setting(rule) for rule in RULES]

    repo.write({POLICY: "fail-on: never\n"})
    before = (repo.path / CONFIG).read_bytes()
    assert repo.satdgate("init").stdout.count("kept") == 2
    assert (repo.path / CONFIG).read_bytes() == before
    assert (repo.path / POLICY).read_text() == "fail-on: never\n"


def test_a_local_clone_is_pinned_to_its_commit(repo, tmp_path):
    commit = Repo(tmp_path / "a clone").commit({".pre-commit-hooks.yaml": "[]"})
    assert repo.satdgate("init", "--repo", "../a clone").returncode == 0
    [entry] = load_config(str(repo.path / CONFIG))["repos"]
    assert (entry["repo"], entry["rev"]) == ((tmp_path / "a clone").resolve().as_posix(), commit)


def test_the_local_hook_behaves_as_the_published_one():
    [local] = hook_entry("local", None)["hooks"]
    published = load_manifest(str(PROJECT / ".pre-commit-hooks.yaml"))[0]
    assert {key for key in local if local[key] != published[key]} <= {"entry", "language"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [("repos: [\n", "not valid YAML"), (OTHER, "no 'repos' list"), ("repos: []".encode("utf-16"), "UTF-8")],
)
def test_a_configuration_that_cannot_be_edited_is_left_alone(repo, content, cause):
    repo.write({CONFIG: content})
    before = (repo.path / CONFIG).read_bytes()
    done = repo.satdgate("init", "--repo", "local")
    assert done.returncode == 2
    assert cause in done.stderr
    assert "- id: satdgate" in done.stderr
    assert (repo.path / CONFIG).read_bytes() == before
    assert not (repo.path / POLICY).exists()


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["--repo", ENTRY["repo"]], "--rev"),
        (["--repo", "."], "not a git clone"),
        (["--repo=local", "--rev=1"], "--rev"),
    ],
)
def test_an_unusable_source_is_refused(repo, arguments, says):
    done = repo.satdgate("init", *arguments)
    assert (done.returncode, says in done.stderr) == (2, True)


def test_init_needs_a_repository(tmp_path):
    done = satdgate("init", cwd=tmp_path)
    assert (done.returncode, list(tmp_path.iterdir())) == (3, [])
