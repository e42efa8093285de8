# shellcheck shell=bash
# Shared by the scripts: tools fetched into a cache folder, and processes that end with the script.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
tools=${XDG_CACHE_HOME:-$HOME/.cache}/mapweave
scratch=$(mktemp -d)
children=()
containers=()
mkdir -p "$tools/bin"
export PATH=$PATH:$tools/bin
cd "$root"

clean_up() {
  local i
  for ((i = ${#children[@]} - 1; i >= 0; i--)); do stop "${children[i]}"; done
  if ((${#containers[@]})); then docker rm --force --volumes "${containers[@]}" >/dev/null; fi
  rm -rf "$scratch"
}
trap clean_up EXIT
trap 'exit 130' INT TERM

say() { printf '== %s\n' "$*" >&2; }
die() { say "$@" && exit 1; }
have() { command -v "$1" >/dev/null; }

# from_conda PROGRAM PACKAGE installs the package, and prints the program's path.
from_conda() {
  local prefix=$tools/conda/${2/=/-}
  if [[ ! -x $prefix/bin/$1 ]]; then
    have micromamba || return 1
    say "installing $2 from conda-forge into $tools"
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$2" >&2 || return 1
  fi
  echo "$prefix/bin/$1"
}

# try_conda PROGRAM PACKAGE puts the program on PATH, unless it is there.
try_conda() {
  local path
  have "$1" || { path=$(from_conda "$@") && ln -sf "$path" "$tools/bin/"; }
}

need_conda() { try_conda "$@" || die "$1 is not on PATH; install it, or install micromamba so that this script can"; }

# need_go PROGRAM MODULE@VERSION
need_go() { have "$1" || { say "installing $2 into $tools" && GOBIN=$tools/bin go install "$2"; }; }

need_nats() { need_go nats-server github.com/nats-io/nats-server/v2@v2.15.3; }

# need_npm FOLDER installs what its lock file names, unless that has been done since the file changed.
need_npm() {
  [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] ||
    (cd "$1" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error)
}

# need_peers gets the servers that the benchmark compares with.
need_peers() {
  local node
  need_nats
  if ! node -e 'process.exit(parseInt(process.versions.node) < 22 ? 1 : 0)' 2>/dev/null; then
    node=$(from_conda node nodejs=22) || die "Colyseus needs Node.js 22; install it, or install micromamba so that this script can"
    PATH=$(dirname "$node"):$PATH
  fi
  need_npm bench/colyseus
  need_npm bench/hocuspocus
}

listening() { (exec 3<>"/dev/tcp/127.0.0.1/$1") 2>/dev/null; }

# free_port prints a loopback port below those that the system hands out.
free_port() {
  local port
  while port=$((10000 + RANDOM % 10000)) && listening $port; do :; done
  echo $port
}

# start NAME COMMAND... runs the command in the background, with its output in $scratch/NAME.log and its id in $started.
start() {
  "${@:2}" >"$scratch/$1.log" 2>&1 &
  started=$!
  children+=("$started")
}

# stop ID ends a process from start, if it still runs.
stop() {
  if jobs -p | grep -qx "$1" && kill "$1" 2>/dev/null; then wait "$1" || true; fi
}

# await NAME COMMAND... repeats the command until it succeeds. It gives up when the last process started has ended, or after a minute.
await() {
  local deadline=$((SECONDS + 60))
  until "${@:2}" >/dev/null 2>&1; do
    if ((SECONDS > deadline)) || ! kill -0 "$started" 2>/dev/null; then
      tail -n 20 "$scratch/$1.log" >&2
      die "$1 did not start"
    fi
    sleep 0.1
  done
}

# start_mongod NAME PORT [ARGUMENT...]
start_mongod() {
  mkdir "$scratch/$1"
  start "$1" mongod --bind_ip 127.0.0.1 --port "$2" --dbpath "$scratch/$1" --nounixsocket --quiet \
    --wiredTigerCacheSizeGB 0.5 --setParameter shutdownTimeoutMillisForSignaledShutdown=100 "${@:3}"
  await "$1" grep -q "Waiting for connections" "$scratch/$1.log"
}

# start_server NAME BINARY [FLAG...] starts Mapweave with its data in $scratch/NAME, and waits until it is ready.
start_server() {
  echo '{}' >"$scratch/defaults.json"
  start "$1" "$2" --config "$scratch/defaults.json" --data-dir "$scratch/$1" "${@:3}"
  await "$1" grep -q serving "$scratch/$1.log" # a health check could reach another server that has the port
}
