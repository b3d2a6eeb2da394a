#!/usr/bin/env bash
# The steps of action.yml. They need only bash and git: uv finds or fetches a Python that runs on this system.
set -euo pipefail

give_up() {
  echo "::error title=satdgate::$1"
  exit 3
}

python_of() {
  if [[ -d $1/venv/Scripts ]]; then python=$1/venv/Scripts/python.exe; else python=$1/venv/bin/python; fi
}

# Names the environment after all that goes into it, so that a cached one is never out of date.
locate() {
  command -v git >/dev/null || give_up "satdgate needs git; install it before actions/checkout"
  cd "$GITHUB_ACTION_PATH"
  local digest key
  digest=$(
    {
      echo "$RUNNER_TEMP $OSTYPE ${ImageVersion:-} $(command -v python3)"
      cat /etc/os-release || true
      python3 -VV || true
      find pyproject.toml action src models -type f ! -name '*.pyc' | LC_ALL=C sort |
        git hash-object --no-filters --stdin-paths
    } 2>/dev/null | git hash-object --stdin
  )
  key=satdgate-${RUNNER_OS:-}-${RUNNER_ARCH:-}-${digest:0:16}
  printf 'key=%s\nfolder=%s\n' "$key" "$RUNNER_TEMP/$key" >>"$GITHUB_OUTPUT"
}

install() {
  python_of "$SATDGATE_ENVIRONMENT"
  [[ -x $python && -f $SATDGATE_ENVIRONMENT/complete ]] && return
  cd "$GITHUB_ACTION_PATH" # away from any uv.toml or .python-version of the judged repository
  export UV_PYTHON_INSTALL_DIR=$SATDGATE_ENVIRONMENT/python
  local uv=${SATDGATE_UV:-uv}
  "$uv" venv --quiet --clear --no-project --python '>=3.10,<3.15' "$SATDGATE_ENVIRONMENT/venv" ||
    give_up "no Python for satdgate could be found or fetched; uv's message is in the log"
  python_of "$SATDGATE_ENVIRONMENT"
  "$uv" pip install --quiet --python "$python" --compile-bytecode --link-mode copy --excludes action/unused.txt . ||
    give_up "satdgate could not be installed; uv's message is in the log"
  touch "$SATDGATE_ENVIRONMENT/complete"
  echo installed=true >>"$GITHUB_OUTPUT"
}

gate() {
  python_of "$SATDGATE_ENVIRONMENT"
  # -I: import nothing from the repository being judged, or from the job's PYTHONPATH.
  exec "$python" -I "$GITHUB_ACTION_PATH/action/gate.py"
}

"$1"
