#!/usr/bin/env bash
# Runs every fuzz test at once, with one worker each.
# usage: scripts/fuzz.sh [DURATION], ten minutes by default
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/lib.sh"

fuzzers=()
while IFS=: read -r file name; do
  package=./$(dirname "$file")
  go test "$package" -run '^$' -fuzz "^$name\$" -fuzztime "${1:-10m}" -fuzzminimizetime 1x -parallel 1 >"$scratch/${#fuzzers[@]}.log" 2>&1 &
  fuzzers+=("$! $package $name")
done < <(git grep -oP '^func \KFuzz\w+' -- '*_test.go')

status=0
for i in "${!fuzzers[@]}"; do
  read -r pid package name <<<"${fuzzers[i]}"
  if wait "$pid"; then
    say "$package $name: $(grep -o 'execs: [0-9]*' "$scratch/$i.log" | tail -n 1)"
  else
    cat "$scratch/$i.log"
    status=1
  fi
done
exit "$status"
