#!/bin/sh
# An empty launch through `wavesim exec`, beside one through PoCL. Its argument is the build folder.
set -eu
pocl=$(OCL_ICD_VENDORS=pocl.icd "$1/bench-empty-opencl")
checked=$("$1/wavesim" exec -o /dev/null -- "$1/bench-empty-hip")
timed=$("$1/wavesim" exec --timing -o /dev/null -- "$1/bench-empty-hip")

echo "| empty launch | PoCL, us | \`exec\`, us | ratio | \`exec --timing\`, us | ratio |"
echo "|---|---|---|---|---|---|"
echo "$pocl $checked $timed" | awk '{
    split("each waited for,all queued at once", names, ",")
    for (i = 1; i <= 2; i++)
        printf "| %s | %.1f | %.1f | %.1f | %.1f | %.1f |\n", names[i], $i, $(i + 2), $(i + 2) / $i,
            $(i + 4), $(i + 4) / $i
}'
