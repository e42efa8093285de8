#!/usr/bin/env bash
# Builds the image, and serves load from both compose files, before and after a restart that a text player must survive.
# Needs a Docker engine on this machine, and their ports free. It uses a project of its own, and removes it.
# usage: scripts/compose-check.sh [DURATION of each load, default 5s]
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/lib.sh"

duration=${1:-5s}
project=mapweave-check-$$
images=("$project"-{mapweave,node1,node2,node3})
unset "${!MAPWEAVE_@}"
export MAPWEAVE_ADMINTOKEN=only-for-this-check-$RANDOM
file=docker-compose.yml

compose() { docker compose --project-name "$project" --env-file /dev/null --file "$file" "$@"; }
remove() { compose --progress quiet down --volumes; }
give_up() { compose logs --tail 20 >&2 && die "$file: $1"; }
trap 'remove; docker rmi "${images[@]}" >/dev/null; clean_up' EXIT

await_ready() {
  local service deadline=$((SECONDS + 120))
  for service; do
    until compose exec -T "$service" mapweave health >/dev/null 2>&1; do
      ((SECONDS < deadline)) || give_up "$service is not ready"
      sleep 0.5
    done
  done
}

# accepted MESSAGE sends from the text player's socket until the server has accepted it.
accepted() {
  local try
  for try in {1..10}; do
    printf %s "$1" >&3 || continue
    if grep -qF "$1;s" <<<"$(timeout 1 cat <&3)"; then return; fi
  done
  give_up "after $try tries, nothing accepted $1"
}

create() { accepted "AssetCreate\$ann;$1;chair;$1;0/0/0;0/0/0;1/1/1;Object;True;True"; }

# check FILE "UDP PORTS" SERVICES...: the text player uses the first port, whose service is restarted.
check() {
  local ports load=("$scratch/mapweave" load --players 20 --editors 4 --min-delivery 0.95 --duration "$duration")
  file=$1
  read -ra ports <<<"$2"
  load+=("${ports[@]/#/--addr=127.0.0.1:}")
  say "$file: starting"
  compose --progress quiet up --detach --no-build || give_up "it did not start"
  await_ready "${@:3}"
  "${load[@]}" --first-map 100 || give_up "the load failed"

  exec 3<>"/dev/udp/127.0.0.1/${ports[0]}"
  accepted "PlayerJoin\$ann;1;Ann;7"
  create 41
  say "$file: restarting $3"
  compose --progress quiet restart --no-deps "$3"
  await_ready "$3"
  create 42
  [[ $(compose exec -T "${!#}" mapweave export 7 | grep -c '"chair"') == 2 ]] || give_up "an object is missing"
  "${load[@]}" --first-map 200 --protocol binary || give_up "the load failed after the restart"
  remove
}

say "building the image"
go build -o "$scratch/mapweave" .
docker build --quiet "${images[@]/#/--tag=}" .
check docker-compose.yml 8050 mapweave
check deploy/cluster/docker-compose.yml "8051 8052 8053" node1 node2 node3
say "passed"
