#!/bin/sh
# The tour that `make demo` gives. Its one argument is the build folder.
set -eu
wavesim=$1/wavesim
out=$1/demo
mkdir -p "$out"

show() {
    printf '\n$ wavesim %s\n' "$*"
    "$wavesim" "$@"
}

show_error() {
    status=0
    show "$@" || status=$?
    if [ "$status" -ne 1 ]; then
        echo "wavesim $1 should have found an error, but its exit status is $status" >&2
        exit 1
    fi
}

echo "1. Run a HIP program that gives the right sum, and find the race that it has on RDNA."
hipcc --offload-arch=gfx1030 -gline-tables-only -w kernels/program/sum.hip -o "$out/sum"
show_error exec -- "$out/sum"

printf '\n2. Run an LDS-tiled matrix product, verify its result, and see where the cycles went.\n'
show run kernels/matmul/gfx1100.json --trace "$out/matmul.wtrace"

printf '\n3. Remove the first wait for a global load, and check the copy.\n'
sed '0,/s_waitcnt vmcnt/{/s_waitcnt vmcnt/d}' kernels/matmul/gfx1100.s >"$out/missing-wait.s"
show_error check "$out/missing-wait.s"

printf '\n4. Look at the timeline.\n'
if [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; then
    show view "$out/matmul.wtrace"
else
    show view "$out/matmul.wtrace" --screenshot "$out/timeline.png"
    echo "There is no display, so the timeline is in $out/timeline.png"
fi
