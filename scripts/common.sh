# shellcheck shell=bash
# Sourced by the other scripts. Nothing here writes to standard output, which belongs to the program that they run.

root=$(cd "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/.." && pwd)
build=$root/build

say() {
    echo "$*" >&2
}

is_debian_12() {
    grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release
}

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) || {
        say "$output"
        return 1
    }
}

# require_packages GROUP...: on Debian 12, installs what is missing of these groups of packages.txt. Elsewhere, names it.
require_packages() {
    local wanted missing as_root=()
    mapfile -t wanted < <(for group; do sed -n "s/^$group  *//p" "$root/scripts/packages.txt"; done | tr -s ' ' '\n')
    if ! is_debian_12; then
        say "This is not Debian 12, so nothing is installed for you. Its names for what is needed are: ${wanted[*]}"
        return
    fi

    mapfile -t missing < <(comm -23 <(printf '%s\n' "${wanted[@]}" | sort -u) \
        <(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p' | sort -u))
    ((${#missing[@]} > 0)) || return 0

    say "Installing ${missing[*]}"
    if ((EUID != 0)); then
        as_root=(sudo)
        if ! sudo true; then
            say "That needs sudo. Or, as root: apt-get update && apt-get install ${missing[*]}"
            exit 1
        fi
    fi
    # One unreachable source fails the update, though the others may have all that is needed.
    quietly "${as_root[@]}" apt-get update || true
    quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}"
}

# configure FOLDER OPTION...
# Each target compiles as one unit, since most of the time would otherwise go on reading the same headers; so names that
# are private to a file must differ within a target. Warnings are errors only with the compiler that CI uses.
configure() {
    local strict=OFF launcher
    if is_debian_12; then strict=ON; fi
    launcher=$(command -v ccache || true)
    mkdir -p "$1"
    CMAKE_GENERATOR=Ninja quietly flock "$1" cmake -S "$root" -B "$1" -DCMAKE_UNITY_BUILD=ON \
        -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DTERRACULL_WARNINGS_AS_ERRORS=$strict \
        -DCMAKE_C_COMPILER_LAUNCHER="$launcher" -DCMAKE_CXX_COMPILER_LAUNCHER="$launcher" "${@:2}"
}

# compile FOLDER TARGET...: the lock lets several scripts start at once.
compile() {
    quietly flock "$1" cmake --build "$1" --parallel "$(nproc)" --target "${@:2}"
}

# Every target, in the folder that scripts/run uses too, so that nothing is compiled twice.
configure_everything() {
    configure "$build" -DTERRACULL_BUILD_VIEWER=ON -DTERRACULL_BUILD_TESTS=ON -DTERRACULL_BUILD_BENCHMARKS=ON
}
