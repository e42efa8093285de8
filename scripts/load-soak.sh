#!/usr/bin/env bash
# Twenty minutes of play, edits, joins and leaves on a throwaway server, sampling its /metrics every 5 s.
# It fails if the last quarter's mean heap or goroutines exceed the second quarter's by a fifth and a little.
#   scripts/load-soak.sh [embedded|mongo] [FLAG of mapweave load...]
# shellcheck source=scripts/load-lib.sh
source "$(dirname "$0")/load-lib.sh"

sample() {
  curl --silent --show-error --fail "http://127.0.0.1:$http_port/metrics" | awk -v second=$SECONDS '
    { value[$1] = $2 }
    END { printf "%d %.1f %d\n", second, value["go_memstats_heap_inuse_bytes"] / 1048576, value["go_goroutines"] }'
}

start_load --maps 4 --players 20 --editors 2 --churn 5 --duration 20m --min-delivery 0.99 "$@" 2> >(grep --line-buffered -v ' moves delivered' >&2)
for ((second = 1; ; second++)); do
  loading || break
  ((second % 5 == 0)) || continue
  sampled=$(sample)
  echo "$sampled" >>"$scratch/samples"
  read -r at heap goroutines <<<"$sampled"
  ((second % 30)) || say "$at s: heap $heap MB, $goroutines goroutines, resident $(($(resident_kb) / 1024)) MB"
done
wait "$load"

awk '
  { heap[NR] = $2; goroutines[NR] = $3 }
  function mean(values, quarter,    i, n, sum) {
    for (i = int(NR * (quarter - 1) / 4) + 1; i <= int(NR * quarter / 4); i++) { sum += values[i]; n++ }
    return sum / n
  }
  function grew(name, values, slack) {
    printf "%s: %.1f in the second quarter, %.1f in the last\n", name, mean(values, 2), mean(values, 4)
    return mean(values, 4) > mean(values, 2) * 1.2 + slack
  }
  END {
    if (NR < 4) { print "too few samples to tell"; exit 1 }
    exit grew("Heap in MB", heap, 2) + grew("Goroutines", goroutines, 5)
  }' "$scratch/samples" || die "the run does not show flat memory and goroutines"
