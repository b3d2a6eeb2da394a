"""The steps of action.yml. They run before satdgate is installed, so they use the standard library alone."""

import hashlib
import json
import os
import platform
import subprocess
import sys
import tempfile
import venv
from collections.abc import Mapping
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1]
OPTIONS = ("config", "base", "fail-on")
REPORTS = ("junit", "sarif", "json", "html")
COULD_NOT_RUN = 3


def locate() -> int:
    """Names the environment after all that goes into it, so that a cached one is never out of date."""
    temporary = os.environ["RUNNER_TEMP"]
    digest = hashlib.sha256(f"{sys.executable} {sys.version} {platform.libc_ver()} {temporary}".encode())
    for path in sorted([SOURCE / "pyproject.toml", *SOURCE.glob("src/**/*"), *SOURCE.glob("models/**/*")]):
        if path.is_file() and path.suffix != ".pyc":
            digest.update(path.relative_to(SOURCE).as_posix().encode() + path.read_bytes())
    key = f"satdgate-{sys.platform}-{platform.machine()}-{digest.hexdigest()[:16]}"
    set_outputs({"key": key, "folder": os.path.join(temporary, key)})
    return 0


def install() -> int:
    if program("satdgate").exists():
        return 0
    venv.create(os.environ["SATDGATE_ENVIRONMENT"], clear=True, symlinks=os.name != "nt", with_pip=True)
    if run("python", "-I", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", str(SOURCE)):
        print("::error title=satdgate::satdgate could not be installed; pip's message is in the log")
        return COULD_NOT_RUN
    set_outputs({"installed": "true"})
    return 0


def gate() -> int:
    # `--name=value`, so that no input is ever read as another option.
    options = [f"--{name}={value}" for name in OPTIONS if (value := given(name))]
    wanted = {name: os.path.abspath(path) for name in REPORTS if (path := given(name))}
    with tempfile.TemporaryDirectory(dir=os.environ["RUNNER_TEMP"]) as folder:
        own = {name: Path(folder, name) for name in ("github", "markdown", "json")}
        reports = [f"--report={name}={path}" for name, path in (*own.items(), *wanted.items())]
        status = run("satdgate", "check", "--ci", *options, *reports)
        if status not in (0, 1) or not own["json"].exists():
            print("::error title=satdgate::satdgate could not run; the cause and the fix are in the log")
            set_outputs({"passed": "false"})
            return status or COULD_NOT_RUN
        sys.stdout.buffer.write(b"::group::Annotations\n" + own["github"].read_bytes() + b"::endgroup::\n")
        append("GITHUB_STEP_SUMMARY", own["markdown"].read_bytes())
        counts = json.loads(own["json"].read_bytes())["counts"]
    set_outputs({"passed": "false" if status else "true", **counts, **wanted})
    return status


def given(name: str) -> str:
    return os.environ.get(f"INPUT_{name.upper().replace('-', '_')}", "").strip()


def program(name: str) -> Path:
    return Path(os.environ["SATDGATE_ENVIRONMENT"], f"Scripts/{name}.exe" if os.name == "nt" else f"bin/{name}")


def run(name: str, *arguments: str) -> int:
    environment = {key: value for key, value in os.environ.items() if key not in ("PYTHONPATH", "PYTHONHOME")}
    return subprocess.call([str(program(name)), *arguments], env=environment)


def set_outputs(outputs: Mapping[str, object]) -> None:
    append("GITHUB_OUTPUT", "".join(f"{name}={value}\n" for name, value in outputs.items()).encode())


def append(variable: str, data: bytes) -> None:
    with open(os.environ[variable], "ab") as file:
        file.write(data)


if __name__ == "__main__":
    sys.exit({"locate": locate, "install": install, "gate": gate}[sys.argv[1]]())
