#!/usr/bin/env bash
# Checks the last commit as users get it: builds every release file, then runs the main job
# outside the checkout, from the .deb and from go install. Needs Linux with dpkg-deb.
# usage: scripts/package-check.sh [DURATION of each job, default 60s]
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/lib.sh"

duration=${1:-60s}
module=github.com/mapweave/mapweave

main_job() {
  local port
  port=$(free_port)
  say "$1: $("$2" version)"
  start_server "$1" "$2" --game-server-port "$port" --http-port "$port"
  "$2" load --addr "127.0.0.1:$port" --maps 1 --players 80 --hz 10 --editors 8 --min-delivery 0.99 --duration "$duration"
  kill "$started"
  wait "$started" || die "$1: the server did not exit with 0"
}

need_conda goreleaser goreleaser=2
git clone --quiet "$root" "$scratch/source"
commit=$(git rev-parse HEAD)
cd "$scratch"

say "building the release"
(cd source && goreleaser release --snapshot --clean) >release.log 2>&1 || { tail -n 20 release.log >&2 && die "goreleaser failed"; }
ls source/dist/*.{tar.gz,zip,deb}
dpkg-deb --extract source/dist/*_"$(go env GOARCH)".deb package
for file in lib/systemd/system/mapweave.service etc/mapweave/config.json; do
  [[ -s package/$file ]] || die "the package lacks /$file"
done
main_job deb "$scratch/package/usr/bin/mapweave"

say "go install $module@$commit, from a local git URL"
GOBIN=$scratch/installed GOPRIVATE=$module GIT_CONFIG_COUNT=1 \
  GIT_CONFIG_KEY_0="url.file://$scratch/source.insteadOf" GIT_CONFIG_VALUE_0="https://$module" \
  go install "$module@$commit"
main_job go-install "$scratch/installed/mapweave"
