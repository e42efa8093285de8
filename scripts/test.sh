#!/usr/bin/env bash
# Runs the tests under the race detector. Arguments go to go test, in place of ./...
#
# It fetches what the tests need into ~/.cache/mapweave, and lists the tests that it had to skip.
# With CI set, a skip is a failure. Set MAPWEAVE_TEST_MONGO to use a MongoDB that is running already.
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/lib.sh"

start_mongo_container() {
  say "starting MongoDB in Docker; tests that stop or pause a mongod of their own will be skipped"
  containers+=("$(docker run --detach --publish "127.0.0.1:$1:27017" mongo:8)")
  start mongo docker logs --follow "${containers[0]}"
  await mongo grep -q "Waiting for connections" "$scratch/mongo.log"
}

share_a_mongo() {
  local port
  port=$(free_port)
  if have mongod; then
    start_mongod mongo "$port"
  elif docker info >/dev/null 2>&1; then
    start_mongo_container "$port"
  else
    say "no MongoDB: put mongod on PATH, or install micromamba or Docker"
    return
  fi
  export MAPWEAVE_TEST_MONGO=mongodb://127.0.0.1:$port
}

ulimit -n 10240 2>/dev/null || true # mongod and the load tests open more files than some shells allow
need_go gotestsum gotest.tools/gotestsum@v1.13.0
need_nats
try_conda mongod mongodb=8 || true
[[ -n ${MAPWEAVE_TEST_MONGO:-} ]] || share_a_mongo

status=0
gotestsum --format-hide-empty-pkg --jsonfile "$scratch/events" -- -race "${@:-./...}" || status=$?

# A fuzz target that skips only discards one input.
skipped=$(grep -c '"Action":"skip".*"Test":"Test' "$scratch/events" || true)
# Tools and timings that wait for a flag say so, and are no checks.
skipped=$((skipped - $(grep -c '"Action":"output".*: only on request: ' "$scratch/events" || true)))
if ((skipped > 0)); then
  say "$skipped tests were NOT run; the reasons are under \"Skipped\" above"
  [[ -z ${CI:-} ]] || die "under CI, that is a failure"
fi
exit "$status"
