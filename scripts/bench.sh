#!/usr/bin/env bash
# Measures Mapweave, NATS, Colyseus, Hocuspocus and a bare relay side by side. See bench/README.md, or pass -help.
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/lib.sh"

[[ $(uname) == Linux ]] || die "the benchmark needs Linux"
need_peers
go build -C bench -o "$scratch/bin/" .. . ./relay
say "$(nats-server --version), Node.js $(node --version), $(go env GOVERSION)"
cd bench
PATH=$scratch/bin:$PATH bench "$@"
