# Every script here sources this file. Each script works in its own copy of the checkout, under $work.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 143' INT TERM

# The cache holds tools and rendered clips. .ci/run gives all its scripts the same folder.
export SHADOWBOX_CI_CACHE=${SHADOWBOX_CI_CACHE:-$work/cache}
cache=$SHADOWBOX_CI_CACHE
uv=$cache/tools/bin/uv
export SHADOWBOX_CLIPS=$cache/clips SHADOWBOX_NO_SKIPS=1
export SHADOWBOX_MODEL=${SHADOWBOX_MODEL:-$root/../shared/models/face_landmarker.task}
export SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy UV_PYTHON_DOWNLOADS=never
# Some machines set this, and then every process that a test starts would compile the game again.
unset PYTHONDONTWRITEBYTECODE

# This pytest -k expression picks the slow tests that need only one Linux Python. .ci/linux-slow
# runs them, and .ci/linux runs every other slow test on each Python.
on_one_python="namespaces or v4l2_device or page_ciphers"

step() { printf '\n== [%d:%02d] %s\n' $((SECONDS / 60)) $((SECONDS % 60)) "$*"; }

# Only downloads are retried. A check gets one try.
retry() { "$@" || { sleep 5 && "$@"; } || { sleep 30 && "$@"; }; }

# conda_python FOLDER VERSION [micromamba's arguments]
conda_python() {
    retry flock "$cache/conda.lock" \
        micromamba create -q -y -p "$1" --override-channels -c conda-forge "python=$2" "${@:3}" >&2
}

# Sets $python to a Linux Python of this version, with nothing installed in it.
bare_python() {
    local found
    for found in "${PYENV_ROOT:-$HOME/.pyenv}"/versions/"$1".*/bin/python "$(command -v "python$1")" ""; do
        "$found" -c 'import ensurepip' 2>/dev/null && break
    done
    if [[ -z $found ]]; then
        conda_python "$work/conda$1" "$1"
        found=$work/conda$1/bin/python
    fi
    "$uv" venv -q --no-project --python "$found" "$work/bare$1"
    python=$work/bare$1/bin/python
}

# Sets $python to a Python 3.11 with every library and tool, which all scripts share.
tools_python() {
    python=$cache/bare3.11/bin/python
    (
        flock 9
        [[ ! -e $cache/bare3.11/ready ]] || exit 0
        rm -rf "$cache/bare3.11"
        work=$cache bare_python 3.11
        cd "$root"
        retry "$uv" pip install -q --python "$python" -r pyproject.toml --group dev --group browser
        touch "$cache/bare3.11/ready"
    ) 9>"$cache/tools.lock"
}

need_node() {
    command -v npm >/dev/null && return
    retry flock "$cache/conda.lock" \
        micromamba create -q -y -p "$work/node" --override-channels -c conda-forge 'nodejs=22'
    PATH=$work/node/bin:$PATH
}

# enter_copy NAME: go to a fresh copy of the checkout, with ../shared beside it.
enter_copy() {
    mkdir -p "$work/$1/main"
    ln -s "$root/../shared" "$work/$1/shared"
    git -C "$root" ls-files -z -co --exclude-standard |
        tar -C "$root" --null --ignore-failed-read -T - -c | tar -C "$work/$1/main" -x
    cd "$work/$1/main"
}

# Reads JSON events, and fails unless the last one ends a match.
ends_match() { tail -1 | grep match_over; }

if [[ ! -e $cache/ready ]]; then
    step "System packages and uv"
    packages=(binutils-mingw-w64-x86-64 git iproute2 libgl1 python3-venv wine wine64)
    # Without its preloader, Wine now and then fails to start, as the heap takes an address it needs.
    packages+=(wine64-preloader)
    packages+=(chromium chromium-driver webkit2gtk-driver) # for the phones' page
    packages+=(xvfb libx11-6 libxext6) # for the real window, and the phones' page
    packages+=(gcc libc6-dev linux-libc-dev mount) # for the virtual cameras
    if [[ $(dpkg-query -Wf '${db:Status-Status}\n' "${packages[@]}" 2>&1 | sort -u) != installed ]] ||
        ! ldconfig -p | grep libgthread >/dev/null; then
        retry apt-get update -qq
        DEBIAN_FRONTEND=noninteractive retry apt-get install -y -qq --no-install-recommends \
            "${packages[@]}" libglib2.0-0 >/dev/null
    fi
    if ! command -v micromamba >/dev/null; then
        echo "micromamba is missing. Install it: it fetches the Windows Pythons." >&2
        exit 1
    fi
    python3 -m venv "$cache/tools"
    retry "$cache/tools/bin/pip" install -q 'uv>=0.9.8,<1'
    touch "$cache/ready"
fi
