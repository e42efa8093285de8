#!/usr/bin/env bash
# The main job, on a throwaway server: 80 players at 10 Hz, 8 of them dragging objects at 60 Hz, for 60 s.
# It fails unless every edit and 99% of moves arrive, p99 is within 25 ms, and the server stays under 60 MB.
#   scripts/load-main.sh [embedded|mongo] [FLAG of mapweave load...]
# shellcheck source=scripts/load-lib.sh
source "$(dirname "$0")/load-lib.sh"

start_load --players 80 --hz 10 --editors 8 --duration 60s --min-delivery 0.99 --max-p99 25ms "$@"
peak=0
while loading; do
  resident=$(resident_kb)
  peak=$((resident > peak ? resident : peak))
done
say "the server's resident memory, sampled each second, peaked at $((peak / 1024)) MB"
wait "$load"
((peak < 60 * 1024)) || die "that is above 60 MB"
