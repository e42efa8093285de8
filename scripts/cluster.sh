#!/usr/bin/env bash
# Runs three nodes, NATS and a three-member MongoDB replica set on loopback, until Ctrl+C. Nothing is kept.
# With arguments, it runs them as a command once the cluster is up, and then stops:
#   scripts/cluster.sh go run . load --addr 127.0.0.1:8051 --duration 10s
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/lib.sh"

need_conda mongod mongodb=8
need_nats
go build -o "$scratch/mapweave" .

say "forming the replica set"
members=()
for n in 1 2 3; do
  port=$(free_port)
  start_mongod "mongo$n" "$port" --replSet mapweave --oplogSize 256
  members+=("127.0.0.1:$port")
done
mongo_url=$(go run ./scripts/replicaset mapweave "${members[@]}")

nats_port=$(free_port)
start nats nats-server --addr 127.0.0.1 --port "$nats_port"
await nats listening "$nats_port"

export MAPWEAVE_ADMINTOKEN=${MAPWEAVE_ADMINTOKEN:-$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')}
for n in 1 2 3; do
  start_server "node$n" "$scratch/mapweave" --node-name "node$n" --game-server-port "805$n" --http-port "806$n" \
    --mongo-url "$mongo_url" --nats-url "nats://127.0.0.1:$nats_port"
  say "node$n is process $started: UDP 127.0.0.1:805$n, HTTP 127.0.0.1:806$n"
done

if (($#)); then
  "$@"
else
  [[ ! -t 2 ]] || say "console: http://127.0.0.1:8061/#admin=$MAPWEAVE_ADMINTOKEN"
  say "logs are in $scratch; kill a node to watch its maps move, and press Ctrl+C to stop"
  wait
fi
