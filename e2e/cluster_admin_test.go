package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/testenv"
)

func TestClusterAdminWorksThroughAnyNode(t *testing.T) {
	t.Parallel()
	r := startRig(t)
	r.nodes[0].joined("first", "7")
	owner := r.owners()["7"]
	near, far := (owner+1)%3, (owner+2)%3
	ann, query := r.nodes[near].joined("ann", "7"), url.Values{"map": {"7"}, "user": {"ann"}}

	// More than NATS takes in one message.
	const count = 12_000
	objects := make([]string, count)
	for i := range objects {
		objects[i] = fmt.Sprintf(`{"id":"%d","asset":"chair","type":"prop","position":[1,0,2]}`, i)
	}
	var imported, restored admin.Report
	file := strings.NewReader(`{"version":1,"objects":[` + strings.Join(objects, ",") + "]}")
	r.admin(far, admin.Request{Method: http.MethodPut, Path: "scene", Query: query, Body: file}, &imported)
	ann.Await("AssetCreate$@server;")
	r.admin(near, admin.Request{Method: http.MethodPost, Path: "restore", Query: url.Values{"map": {"7"}, "seq": {fmt.Sprint(imported.Before)}}}, &restored)
	if imported.Created != count || restored.Deleted != count {
		t.Errorf("imported %+v and restored %+v", imported, restored)
	}

	var maps []admin.Map
	var players []admin.Player
	r.admin(far, admin.Request{Path: "maps"}, &maps)
	r.admin(far, admin.Request{Path: "players", Query: query}, &players)
	if len(maps) != 1 || maps[0].Node != fmt.Sprint(owner) || maps[0].Players != 2 || len(players) != 2 || players[1].Node != fmt.Sprint(near) {
		t.Errorf("the maps are %+v and the players %+v", maps, players)
	}
	r.admin(far, admin.Request{Method: http.MethodDelete, Path: "players", Query: query}, new(any))
	ann.Await("PlayerLeave$ann;")
}

func TestClusterOverNatsWithTLSAndAPassword(t *testing.T) {
	t.Parallel()
	both, _ := testenv.Certificate(t)
	nats := testenv.StartNats(t, "--tlsverify", "--tlscert", both, "--tlskey", both, "--tlscacert", both, "--user", "node", "--pass", "right-password")
	storage := inMongo(t, testenv.MongoURL(t))
	secure := testenv.Config{"NatsURL": "tls://node:right-password@" + nats.Addr, "NatsCA": both, "NatsCert": both, "NatsKey": both}

	// In a subject, this map's id would be a wildcard.
	ann := deploy(t, storage, secure).joined("ann", ">")
	deploy(t, storage, secure).joined("bo", ">").Send("PlayerJump")
	ann.Await("PlayerJump$bo;")

	secure["NatsURL"], secure["MongoURL"], secure["MongoDatabase"] = "tls://node:wrong-password@"+nats.Addr, storage["MongoURL"], storage["MongoDatabase"]
	refused := testenv.NewServer(t, secure)
	refused.Launch()
	if code, log := refused.Wait(), refused.Log(); code == 0 || !strings.Contains(log, "Authorization") || strings.Contains(log, "wrong-password") {
		t.Errorf("a wrong password gave exit code %d and %q", code, log)
	}
}

func TestClusterBansRevertsAndDeletesThroughAnyNode(t *testing.T) {
	t.Parallel()
	r := startRig(t)
	r.admin(0, admin.Request{Method: http.MethodPost, Path: "maps", Query: url.Values{"map": {"7"}, "owner": {"eve"}}}, new(any))
	r.nodes[0].joined("first", "7")
	owner := r.owners()["7"]
	near, far := (owner+1)%3, (owner+2)%3
	eve := r.nodes[near].joined("eve", "7")
	eve.Do("AssetCreate", "wall", "1", "0/0/0", "0/0/0", "1/1/1", "Object", "True", "True")
	for _, ban := range []url.Values{{"map": {"7"}, "user": {"eve"}}, {"everywhere": {"true"}, "user": {"eve"}}} {
		r.admin(far, admin.Request{Method: http.MethodPut, Path: "bans", Query: ban}, new(any))
		eve.Await("PlayerLeave$eve;")
		for _, node := range []int{near, far} {
			if r.nodes[node].dial("eve").Try("PlayerJoin", "eve", "7") {
				t.Errorf("after the ban %v, node %d lets the user in", ban, node)
			}
		}
		if ban.Has("map") {
			eve = r.nodes[near].joined("eve", "8")
		}
	}

	var report admin.Report
	ann := r.nodes[near].joined("ann", "7")
	r.admin(far, admin.Request{Method: http.MethodPost, Path: "revert", Query: url.Values{"map": {"7"}, "user": {"eve"}}}, &report)
	if report.Deleted != 1 {
		t.Errorf("the revert did %+v", report)
	}

	r.admin(far, admin.Request{Method: http.MethodDelete, Path: "map", Query: url.Values{"map": {"7"}, "confirm": {"7"}}}, new(any))
	ann.Await("PlayerLeave$ann;")
	maps, err := r.store.Maps(t.Context())
	if _, claimed := r.owners()["7"]; err != nil || claimed || !slices.Equal(maps, []string{"8"}) {
		t.Errorf("the store has the maps %q and the leases %v: %v", maps, r.owners(), err)
	}
	r.nodes[far].joined("bo", "7").Do("MapInit")
}
