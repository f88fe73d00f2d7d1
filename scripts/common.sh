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

has_apt() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# apt_offers PACKAGE...: prints those that apt's lists have for download.
apt_offers() {
    apt-cache madison "$@" 2>/dev/null | awk '/Packages$/ { print $1 }' | grep -Fx "${@/#/-e}" | sort -u || true
}

# One unreachable source fails the update, though the others may have all that is needed.
update_apt_lists() {
    quietly as_root apt-get update || true
}

# choose_packages NEED...: for each need that no installed package meets, prints the first of its names that apt offers,
# or else the need after a `!`.
choose_packages() {
    local need names installed
    installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p')
    for need; do
        IFS='|' read -ra names <<<"$need"
        if grep -qFx "${names[@]/#/-e}" <<<"$installed"; then continue; fi
        printf '%s\n' "${names[@]}" | grep -Fx -m 1 -f <(apt_offers "${names[@]}") || echo "!$need"
    done
}

# install_packages NEED...: a need is a package, or `this|that` where releases differ. One that this release lacks is
# named and passed over, since it may be there by other means; if not, CMake says what is lost.
install_packages() {
    local chosen missing
    chosen=$(choose_packages "$@")
    [[ -n $chosen ]] || return 0
    # A new system has no lists, and then offers not even dpkg.
    if grep -qv '^!' <<<"$chosen" || [[ -z $(apt_offers dpkg) ]]; then
        if ! as_root true; then
            say "Installing needs sudo. Or, as root, update apt's lists and install: $(tr -d '!' <<<"$chosen" | xargs)"
            exit 1
        fi
        update_apt_lists
        chosen=$(choose_packages "$@")
    fi

    sed -n 's/^!/This release has no package /p' <<<"$chosen" >&2
    mapfile -t missing < <(grep -v '^!' <<<"$chosen")
    ((${#missing[@]} > 0)) || return 0
    say "Installing ${missing[*]}"
    quietly as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes --no-install-recommends --no-remove -o DPkg::Lock::Timeout=300 "${missing[@]}"
}

# require_packages GROUP...: where there is apt, installs what is missing of these groups of packages.txt. Elsewhere,
# names it.
require_packages() {
    local wanted
    mapfile -t wanted < <(for group; do sed -n "s/^$group  *//p" "$root/scripts/packages.txt"; done | tr -s ' ' '\n')
    if has_apt; then
        install_packages "${wanted[@]}"
    else
        say "There is no apt, so nothing is installed for you. Debian's names for what is needed are: ${wanted[*]}"
    fi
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
