#!/usr/bin/env bash
# Runs one of steps.py's steps with the action's own Python, leaving the job's alone.
set -euo pipefail

python=${PYTHON:-python3}

# setup-python was told to export nothing, but outside its usual folder its Python needs this to start.
if [[ $OSTYPE == linux* && $python == /* ]]; then
  export LD_LIBRARY_PATH="${python%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
fi

# -I: import nothing from the repository being judged, or from the job's PYTHONPATH.
exec "$python" -I "$GITHUB_ACTION_PATH/action/steps.py" "$@"
