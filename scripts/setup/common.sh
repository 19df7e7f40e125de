# shellcheck shell=bash
# Sourced by the scripts. It moves to the top of the source tree and gives them the functions below.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

heading() {
    printf '\n== %s\n' "$*"
}

die() {
    echo "$0: $*" >&2
    exit 2
}

# need PURPOSE...: installs what is missing of each scripts/setup/packages/PURPOSE.txt.
need() {
    local purpose package missing=() as_root=()
    for purpose in "$@"; do
        while read -r package; do
            dpkg-query --show --showformat '${db:Status-Status}\n' "$package" 2>/dev/null |
                grep -x installed >/dev/null || missing+=("$package")
        done < <(grep -v '^#' "scripts/setup/packages/$purpose.txt")
    done
    ((${#missing[@]} > 0)) || return 0
    if ! command -v apt-get >/dev/null; then
        echo "No apt here, so the equivalents of these must be installed already: ${missing[*]}" >&2
        return 0
    fi
    if ((EUID != 0)); then
        command -v sudo >/dev/null || die "as root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    heading "Installing ${missing[*]}"
    # Two scripts may run at once, and an update does not wait for apt's own lock.
    local apt=(flock scripts/setup/packages "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive
        apt-get -qq -o DPkg::Lock::Timeout=300)
    "${apt[@]}" update || echo "Some package lists are out of date; trying with those at hand." >&2
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null
}

# Puts the pinned pytest, ruff and mypy on the PATH, with a Python that has what the tests import.
need_python_tools() {
    need python
    if ! cmp -s scripts/setup/requirements.txt build/venv/requirements.txt; then
        heading "Installing the Python tools in build/venv"
        python3 -m venv --clear build/venv
        build/venv/bin/pip install --quiet --disable-pip-version-check -r scripts/setup/requirements.txt
        cp scripts/setup/requirements.txt build/venv/
    fi
    PATH=$PWD/build/venv/bin:$PATH
}

# The jar and the wheel are built for this version of glibc, by cmake/zig.cmake.
# shellcheck disable=SC2034
oldest_glibc=2.17

# Puts the pinned zig on the PATH.
need_zig() {
    need python
    if ! cmp -s scripts/setup/zig.txt build/zig/zig.txt; then
        heading "Installing zig in build/zig"
        python3 -m venv --clear build/zig
        build/zig/bin/pip install --quiet --disable-pip-version-check --no-compile --target build/zig/packages \
            -r scripts/setup/zig.txt
        cp scripts/setup/zig.txt build/zig/
    fi
    PATH=$PWD/build/zig/packages/ziglang:$PATH
    export ZIG_GLOBAL_CACHE_DIR=$PWD/build/zig/cache ZIG_LOCAL_CACHE_DIR=$PWD/build/zig/cache
}

# configure FOLDER [CMAKE-OPTION...]. A folder that was configured by hand keeps its generator.
configure() {
    CMAKE_GENERATOR=Ninja cmake -S . -B "$@" --log-level=WARNING --no-warn-unused-cli >/dev/null
}

# configure_tests FOLDER [CMAKE-OPTION...]
configure_tests() {
    need build tests
    need_python_tools
    configure "$@" -DRECUT_TESTS=ON -DRECUT_WERROR=ON
}

# configure_sanitized FOLDER SANITIZERS [CMAKE-OPTION...]. Line numbers are all that their reports need.
configure_sanitized() {
    configure_tests "$1" -DRECUT_SANITIZE="$2" -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS='-O1 -g1' "${@:3}"
}

# run_sanitized COMMAND...: the sanitizers' runtimes predate the wide address randomisation of recent kernels.
run_sanitized() {
    setarch --addr-no-randomize "$@"
}

# compile FOLDER [TARGET...]
compile() {
    cmake --build "$1" --parallel "$(nproc)" --target "${2:-all}" "${@:3}"
}

# run_parts PART...: calls each function part_PART, even after one has failed, and then names those that did.
run_parts() {
    local part failed=()
    for part in "$@"; do
        declare -F "part_$part" >/dev/null || die "there is no part '$part'; the top of this script lists them"
    done
    for part in "$@"; do
        heading "$0 $part"
        # Under `if` or `||`, bash would ignore set -e all through the part.
        set +e
        (
            set -e
            "part_$part"
        )
        # shellcheck disable=SC2181
        (($? == 0)) || failed+=("$part")
        set -e
    done
    if ((${#failed[@]} > 0)); then
        heading "Failed: ${failed[*]}"
        return 1
    fi
    heading "Passed in $SECONDS s: $*"
}
