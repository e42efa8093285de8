# shellcheck shell=bash
# Shared by the load scripts: starts a throwaway server on the store that the first argument names, if it names one.
# shellcheck source=scripts/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

udp_port=$(free_port)
http_port=$(free_port)
server_flags=(--game-server-port "$udp_port" --http-port "$http_port")
case ${1:-} in
  embedded) shift ;;
  mongo)
    shift
    need_conda mongod mongodb=8
    mongo_port=$(free_port)
    start_mongod mongo "$mongo_port"
    server_flags+=(--mongo-url "mongodb://127.0.0.1:$mongo_port")
    ;;
esac
CGO_ENABLED=0 go build -o "$scratch/mapweave" .
start_server server "$scratch/mapweave" "${server_flags[@]}"
server=$started

# start_load FLAG... runs mapweave load against the server in the background, with its id in $load.
start_load() {
  "$scratch/mapweave" load --addr "127.0.0.1:$udp_port" "$@" &
  load=$!
  children+=("$load")
}

# loading waits a second, and succeeds if the load still runs.
loading() { sleep 1 && kill -0 "$load" 2>/dev/null; }

resident_kb() { ps -o rss= -p "$server" || die "the server has ended"; }
