#!/usr/bin/env bash
# Times joins, replays, drags, durable edits, history and start-up, at a usual size and ten times that.
# usage: scripts/bench-wide.sh [PATTERN], such as 'Joins/embedded/binary'
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/lib.sh"

ulimit -n 20000
need_conda mongod mongodb=8
need_nats
go test ./e2e/wide -run '^$' -bench "${1:-.}" -benchtime 1x -timeout 30m
