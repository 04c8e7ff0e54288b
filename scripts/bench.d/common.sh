# shellcheck shell=bash
# What the benchmarks share.

# seconds COMMAND... prints its wall time, and ends the benchmark if it fails.
seconds() {
	local start=$EPOCHREALTIME
	"$@" >/dev/null 2>&1 || exit
	awk -v a="$start" -v b="$EPOCHREALTIME" 'BEGIN { print b - a }'
}

# summary TITLE prints the median of the numbers on stdin, and the least and the most.
summary() { sort -g | awk -v title="$1" '{ v[NR] = $1 } END { printf "%-48s %.2f (%.2f to %.2f)\n", title, v[int((NR + 1) / 2)], v[1], v[NR] }'; }
