#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail
umask 022
source_folder="$(cd "$(dirname "$0")" && pwd)"
root="$(dirname "$source_folder")"

export DEBIAN_FRONTEND=noninteractive
apt-get update -qq
apt-get install -y -qq --no-install-recommends python3 python3-venv libseccomp2

# The image's own Python may be too old. uv then fetches one, to a place that any user can read.
/usr/bin/python3 -m venv "$root/installer"
"$root/installer/bin/pip" install --quiet uv
export UV_PYTHON_INSTALL_DIR="$root/python" UV_LINK_MODE=copy UV_COMPILE_BYTECODE=1
PATH=/usr/bin:/bin "$root/installer/bin/uv" venv --quiet --python '>=3.11,<3.14' "$root/venv"
"$root/installer/bin/uv" pip install --quiet --python "$root/venv" --no-deps \
  --requirement "$source_folder/lookalike/requirements/course.txt" "$source_folder/lookalike"

# If the kernel has no Landlock, submissions run as a user who owns nothing, and these keep that user out.
"$root/venv/bin/python" -P -c 'from autograder.sandbox.confinement import lock_answers_away as lock; lock()'
chmod 700 "$source_folder" "$HOME"
