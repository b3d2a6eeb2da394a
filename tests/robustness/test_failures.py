"""When the world fails, the user gets one message, the right exit code, no half-written report and no stray process."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path

import pytest

from support import PROJECT, java

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and resource limits")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc and /dev/full")

RULE_OF = {"detector": "unmarked-debt", "advice": "costly-debt", "readability": "readability-regression"}


@pytest.fixture
def staged(repo):
    """A change that passes, and gives all three models work."""
    repo.commit({"Cart.java": java("")})
    repo.stage({"Cart.java": java("// TODO(SHOP-1) check for null\ncount++;\n// one more for the box\ncount++;")})
    return repo


def assert_one_message(done, code, says):
    assert (done.returncode, len(done.stderr.splitlines())) == (code, 1), done.stderr
    assert says in done.stderr
    assert "internal error" not in done.stderr


def with_output_to(stream):
    return {"capture_output": False, "stdout": stream, "stderr": subprocess.PIPE}


@pytest.mark.parametrize("command", [["check"], ["scan", "--format", "json"], ["rules"], ["--help"]], ids=" ".join)
def test_a_closed_pipe(staged, command):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        assert_one_message(staged.satdgate(*command, **with_output_to(pipe)), 3, "satdgate: cannot")


@linux_only
def test_a_full_disk_under_standard_output_does_not_lose_the_report(staged):
    with open("/dev/full", "wb") as full:
        done = staged.satdgate("check", "--report", "json=report.json", **with_output_to(full))
    assert_one_message(done, 3, "No space left on device")
    assert json.loads((staged.path / "report.json").read_bytes())["passed"]


@posix_only
@pytest.mark.parametrize(
    ("command", "name"),
    [(["check", "--report", "json=out.json"], "out.json"), (["init", "--repo", "local"], ".pre-commit-config.yaml")],
)
def test_a_disk_that_fills_up_in_mid_write_leaves_the_old_file_whole(staged, command, name):
    import resource

    staged.write({name: "{}"} if name == "out.json" else {name: "repos: []"})
    before = {path.name: path.read_bytes() for path in staged.path.iterdir() if path.is_file()}
    done = staged.satdgate(
        *command,
        env={"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64)),
    )
    assert_one_message(done, 3, "cannot write")
    assert {path.name: path.read_bytes() for path in staged.path.iterdir() if path.is_file()} == before


def living_processes(session):
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _parent, _group, its_session = stat.read_text().rpartition(")")[2].split()[:4]
        except OSError:
            continue
        if int(its_session) == session and state != "Z":
            yield int(stat.parent.name)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def busy_scan(tmp_path):
    """A scan whose two workers have started, and have far more to do."""
    (tmp_path / "A.java").write_text(java("// TODO check for null\ncount++;\n" * 200))
    for number in range(500):
        os.link(tmp_path / "A.java", tmp_path / f"A{number}.java")
    with subprocess.Popen(
        [sys.executable, "-m", "satdgate", "scan", "--jobs", "2", "--report", "json=out/report.json"],
        cwd=tmp_path,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits it ignored
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            wait_until(lambda: len(list(living_processes(process.pid))) >= 3)
            yield process
        finally:
            for pid in living_processes(process.pid):
                os.kill(pid, signal.SIGKILL)


def finished(process):
    stdout, stderr = process.communicate(timeout=20)
    wait_until(lambda: not list(living_processes(process.pid)))
    return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)


@linux_only
def test_ctrl_c(busy_scan, tmp_path):
    os.killpg(busy_scan.pid, signal.SIGINT)
    assert_one_message(finished(busy_scan), 130, "interrupted")
    assert not (tmp_path / "out").exists()


@linux_only
def test_a_dead_worker(busy_scan, tmp_path):
    os.kill(max(set(living_processes(busy_scan.pid)) - {busy_scan.pid}), signal.SIGKILL)
    assert_one_message(finished(busy_scan), 3, "a worker process died")
    assert not (tmp_path / "out").exists()


@linux_only
def test_workers_do_not_outlive_a_killed_parent(busy_scan):
    busy_scan.kill()
    assert finished(busy_scan).stderr == ""


@pytest.mark.parametrize("damage", ["missing", "cut short"])
@pytest.mark.parametrize("name", [":Cart.java", "HEAD:Cart.java", "HEAD^{tree}", "HEAD"])
def test_a_missing_or_damaged_git_object(staged, name, damage):
    object_id = staged.git("rev-parse", name).stdout.strip()
    path = staged.path / ".git" / "objects" / object_id[:2] / object_id[2:]
    content = path.read_bytes()
    path.chmod(0o644)
    path.unlink()
    if damage == "cut short":
        path.write_bytes(content[: len(content) // 2])
    assert_one_message(staged.satdgate("check"), 3, "git")


def test_git_is_not_installed(staged):
    assert_one_message(staged.satdgate("check", env={"PATH": str(staged.path)}), 3, "install git")


def assert_fatal_only_where_it_could_fail_the_gate(repo, model, folder, says):
    environment = {"PYTHONPATH": str(folder)}
    tolerated = repo.satdgate("check", env=environment)
    assert (tolerated.returncode, tolerated.stderr, tolerated.stdout.count(says)) == (0, "", 1), tolerated
    repo.write({".satdgate.yaml": f"rules: {{{RULE_OF[model]}: error}}"})
    assert_one_message(repo.satdgate("check", env=environment), 3, says)


@pytest.fixture(scope="module")
def copy_of_package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("copy")
    shutil.copytree(PROJECT / "src" / "satdgate", folder / "satdgate")
    return folder


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[: len(data) // 2], lambda data: b"", lambda data: data[:-2000].ljust(len(data), b"\0")],
    ids=["cut short", "empty", "end zeroed"],
)
@pytest.mark.parametrize("model", RULE_OF)
def test_a_corrupt_model(staged, copy_of_package, model, damage):
    models = shutil.copytree(PROJECT / "models", copy_of_package / "satdgate" / "models", dirs_exist_ok=True)
    for weights in [*(models / model).glob("*.tflite"), *(models / model).glob("*.gz")]:
        weights.write_bytes(damage(weights.read_bytes()))
    assert_fatal_only_where_it_could_fail_the_gate(staged, model, copy_of_package, "reinstall satdgate")


@pytest.mark.parametrize("model", ["detector", "advice"])
def test_a_missing_tflite_runtime(staged, tmp_path, model):
    (tmp_path / "ai_edge_litert.py").write_text("raise ModuleNotFoundError('no wheel for this platform')")
    assert_fatal_only_where_it_could_fail_the_gate(staged, model, tmp_path, "reinstall satdgate")


@linux_only
def test_a_missing_openmp_library(staged, tmp_path):
    """A copy of LightGBM's library that asks for OpenMP by a name that no system has."""
    original = Path(find_spec("lightgbm").origin).parent / "lib" / "lib_lightgbm.so"
    library = tmp_path / "lightgbm" / "lib" / original.name
    library.parent.mkdir(parents=True)
    library.write_bytes(original.read_bytes().replace(b"libgomp.so.1", b"libgone.so.1"))
    (tmp_path / "lightgbm" / "__init__.py").touch()
    assert_fatal_only_where_it_could_fail_the_gate(staged, "readability", tmp_path, "install libgomp1")
