#!/usr/bin/env bash
# Has release 0.1.0 write the stores that e2e/upgrade migrates, and say what they hold.
# It then checks that this build and that release refuse each other's data and company.
#
# Usage: scripts/format1-fixtures.sh. It needs the repository's history.
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/lib.sh"

need_conda mongod mongodb=8
mkdir "$scratch/old"
git archive 50d660d | tar -x -C "$scratch/old"
(
  cd "$scratch/old"
  go build -o mapweave .
  # A second build prunes without an hour's wait, and saves a snapshot without 20,000 edits.
  sed -i '/minRetention/s/time.Hour/time.Second/' internal/config/validate.go
  sed -i '/snapshotEvery *=/s/20_000/2_000/' server/ownership.go
  go build -o hurried .
)
go test ./e2e/upgrade -v -count=1 -timeout=5m -old="$scratch/old/mapweave" -hurried="$scratch/old/hurried" -stride=1
