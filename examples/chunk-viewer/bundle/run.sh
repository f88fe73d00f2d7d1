#!/bin/sh
# Usage: run                        chunk-viewer doctor --full, and then every test program
#        run PROGRAM [ARGUMENT...]  one program of bin/
set -eu
here=$(dirname "$(readlink -f "$0")")

# The libraries that the loader misses, or finds too old.
lacking() {
    LC_ALL=C ldd "$here"/bin/* 2>&1 |
        sed -n -e 's/^[[:space:]]*\([^ ]*\) => not found.*/\1/p' -e 's/.*\/\([^/:]*\): version .* not found.*/\1/p'
}

# The driver loads into the same process, and may need a newer libstdc++, zlib or X library than the bundle's. So a
# bundled one is only ever a fallback. It may in turn lack others.
add_next_fallback() {
    for name in $(lacking); do
        for copy in "$here"/lib/*/"$name"; do
            case :${LD_LIBRARY_PATH:-}: in *:"${copy%/*}":*) continue ;; esac
            [ -f "$copy" ] || continue
            echo "run: using the bundle's $name" >&2
            export LD_LIBRARY_PATH="${copy%/*}${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
            return 0
        done
    done
    return 1
}
while add_next_fallback; do :; done

# In a container, NVIDIA's driver may be mounted where glvnd does not look.
mounted=/usr/local/nvidia/share/glvnd/egl_vendor.d
if [ -d $mounted ] && [ -z "${__EGL_VENDOR_LIBRARY_DIRS:-}" ]; then
    export __EGL_VENDOR_LIBRARY_DIRS=$mounted:/etc/glvnd/egl_vendor.d:/usr/share/glvnd/egl_vendor.d
fi

if [ $# -gt 0 ]; then
    program=$here/bin/$1
    if [ ! -f "$program" ]; then
        echo "run: there is no program $1; there are: $(cd "$here/bin" && echo *)" >&2
        exit 2
    fi
    shift
    exec "$program" "$@"
fi

failed=
"$here/bin/chunk-viewer" doctor --full || failed=" doctor"
for tests in "$here"/bin/*_tests; do
    echo "== ${tests##*/}"
    "$tests" --gtest_brief=1 || failed="$failed ${tests##*/}"
    echo "== ${tests##*/}, in a compatibility context"
    TERRACULL_TEST_COMPATIBILITY=1 "$tests" --gtest_brief=1 || failed="$failed ${tests##*/}(compatibility)"
done
echo "== Failed:${failed:- nothing}"
[ -z "$failed" ]
