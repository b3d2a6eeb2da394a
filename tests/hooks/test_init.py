import os
import shutil

import pytest
import yaml
from pre_commit.clientlib import load_config, load_manifest

from satdgate.cli.hook_source import hook_entry
from satdgate.cli.pre_commit_config import has_hook, skipped_on_pre_commit_ci, with_entry
from satdgate.policy.load import parse_policy
from satdgate.policy.model import Policy
from satdgate.policy.rules import RULES
from support import PROJECT, Repo, java, satdgate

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
    assert yaml.safe_load(skipped_on_pre_commit_ci(edited, "satdgate"))["ci"]["skip"][-1] == "satdgate"


@pytest.mark.parametrize(
    ("ci", "skipped"),
    [
        ("ci:\n", []),
        ("ci:\n    autofix_prs: false # ours\n\n", []),
        ("ci: {autofix_prs: false}\n", []),
        ("ci:\n  skip:\n  autofix_prs: false\n", []),
        ("ci:\n  skip: [] # none\n", []),
        ("ci: {skip: []}\n", []),
        ("ci:\n  skip: [pylint, satdgate]\n", ["pylint"]),
        ("ci:\n  skip:\n  - pylint\n  autofix_prs: false\n", ["pylint"]),
        ("ci:\n  skip:\n    - pylint # slow\n  # why\n  autofix_prs: false\n", ["pylint"]),
    ],
    ids=ascii,
)
def test_each_of_our_hooks_is_kept_out_of_pre_commit_ci(ci, skipped):
    text = f"{ci}repos:\n- repo: x\n  hooks: [{{id: satdgate}}, {{id: pylint}}, {{id: satdgate-message}}]\n"
    edited = skipped_on_pre_commit_ci(text, "satdgate")
    assert yaml.safe_load(edited)["ci"]["skip"] == [*skipped, "satdgate", "satdgate-message"]
    characters = iter(edited)
    assert all(character in characters for character in text.replace(" []", ""))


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


def assert_a_fixme_is_refused(repo):
    repo.commit()
    repo.stage({"Cart.java": java("// FIXME rounding is wrong")})
    done = repo.git("commit", "--message", "A change", check=False)
    assert (done.returncode, "error[untracked-debt]" in done.stderr) == (1, True), done.stderr


@pytest.mark.parametrize("manager", ["prek"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("prek.toml", ""),
        ("prek.toml", "# ours\r\nfail_fast = true"),
        ("prek.toml", '[[repos]]\nrepo = "builtin" # fast\nhooks = [{ id = "check-json" }]\n'),
        ("prek.toml", 'repos = [\n  { repo = "builtin", hooks = [{ id = "check-json" }] }, # fast\n]\n'),
        ("prek.toml", "repos = []\n"),
        (".pre-commit-config.yml", "repos: []\n"),
        ("pyproject.toml", '[[tool.prek.repos]]\nrepo = "builtin"\nhooks = []\n\n[tool.ruff]\nfix = true\n'),
    ],
    ids=ascii,
)
def test_the_hook_goes_where_prek_reads_it(repo, manage, name, text):
    repo.write({name: text.encode()})
    done = repo.satdgate("init", "--repo", "local")
    assert "`prek install`" in done.stdout, done.stderr
    assert not (repo.path / CONFIG).exists()
    characters = iter((repo.path / name).read_bytes().decode())
    assert all(character in characters for character in text.replace(" []", ""))
    assert repo.satdgate("init").stdout.count("kept") == 2
    repo.git("add", ".")
    manage("install")
    assert_a_fixme_is_refused(repo)


def test_a_team_that_keeps_a_file_for_each_manager_gets_the_hook_in_both(repo):
    repo.write({"prek.toml": "", CONFIG: "", "pyproject.toml": "[tool.prek]\n"})
    repo.satdgate("init", "--repo", "local")
    names = ("prek.toml", CONFIG, "pyproject.toml")
    assert ["satdgate" in (repo.path / name).read_text() for name in names] == [True, True, False]


def test_a_broken_prek_toml_is_left_alone(repo):
    repo.write({"prek.toml": "repos = ["})
    done = repo.satdgate("init", "--repo", "local")
    assert (done.returncode, "[[repos.hooks]]" in done.stderr) == (2, True)
    assert {path.name for path in repo.path.iterdir()} == {".git", "prek.toml"}


@pytest.mark.parametrize("hooks_path", [None, ".githooks"])
def test_a_plain_git_hook_needs_no_manager(repo, hooks_path):
    if hooks_path:
        repo.git("config", "core.hooksPath", hooks_path)
    assert repo.satdgate("init", "--git-hook").returncode == 0
    assert repo.satdgate("init").stdout.count("kept") == 2
    assert not (repo.path / CONFIG).exists()
    assert_a_fixme_is_refused(repo)


def test_someone_elses_git_hook_is_left_alone(repo):
    repo.write({".git/hooks/pre-commit": "#!/bin/sh\n# satdgate check\nmvn spotless:check\n"})
    done = repo.satdgate("init", "--git-hook")
    assert (done.returncode, "check || exit" in done.stderr) == (2, True)
    assert "spotless" in (repo.path / ".git/hooks/pre-commit").read_text()


def test_a_hooks_folder_that_other_repositories_share_is_left_alone(repo, tmp_path):
    repo.git("config", "core.hooksPath", tmp_path / "all hooks")
    assert repo.satdgate("init", "--git-hook").returncode == 2
    assert not (tmp_path / "all hooks").exists()


def test_init_names_the_ticket_keys_in_use(repo):
    repo.commit(message="SHOP-12 Add the cart")
    assert "TODO(SHOP-<number>)" in repo.satdgate("init").stdout


def test_init_says_what_to_install_when_lightgbm_cannot_load(repo, tmp_path):
    assert "warning" not in repo.satdgate("init", "--repo", "local").stdout.replace("warning: no advice", "")
    libraries = {f"lightgbm/lib/lib_lightgbm.{suffix}": "unloadable" for suffix in ("so", "dylib", "dll")}
    repo.write({"lightgbm/__init__.py": "", **libraries})  # found first, as `python -m` looks in the working folder
    done = repo.satdgate("init")
    assert (done.returncode, "it needs OpenMP" in done.stdout) == (0, True)


@pytest.mark.skipif(os.name == "nt", reason="the old git is a shell script")
def test_an_old_git_is_named_by_init_and_by_the_command_that_it_fails(repo, tmp_path):
    repo.commit({"Cart.java": java("")})
    old_git = f"""#!/bin/sh
        case "$*" in
          version) echo git version 2.30.2; exit ;;
          *--diff-merges*) echo "fatal: unknown value for --diff-merges" >&2; exit 128 ;;
        esac
        exec '{shutil.which("git")}' "$@"
        """
    repo.write({"old/git": old_git})
    (repo.path / "old/git").chmod(0o755)
    env = {"PATH": f"{repo.path / 'old'}{os.pathsep}{os.environ['PATH']}"}
    assert "needs git 2.31 or newer, and this is 2.30.2" in repo.satdgate("init", env=env).stdout
    assert "needs git 2.31 or newer, and this is 2.30.2" in repo.satdgate("history", env=env).stderr
