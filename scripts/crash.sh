#!/usr/bin/env bash
# Kills the server at random moments under edit load, on each store, and checks that nothing is lost.
#
# Usage: scripts/crash.sh [ROUNDS [SEED]]. The default is 200 rounds, and a new seed.
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/lib.sh"

rounds=${1:-200} seed=${2:-$RANDOM}
[[ -n ${MAPWEAVE_TEST_MONGO:-} ]] || need_conda mongod mongodb=8
say "$rounds rounds on each store, seed $seed"
go test ./e2e -v -count=1 -timeout=0 -run TestSIGKILLLosesNothing -crash.rounds="$rounds" -crash.seed="$seed"
