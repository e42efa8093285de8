package web_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/webtest"
)

func postBatch(site *webtest.Site, key, body string) webtest.Answer {
	return site.Do("POST /api/batch?map=7", body, "Authorization: Bearer "+site.Token, "Idempotency-Key: "+key)
}

func TestTheDocumentedBatchIsAppliedOnce(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/http.md")
	if err != nil {
		t.Fatal(err)
	}
	_, batch, _ := strings.Cut(string(manual), `order-1042" -d '`)
	batch, _, _ = strings.Cut(batch, "'")

	site := webtest.Start(t)
	expect(t, postBatch(site, "order", batch), 404, "no_map")
	ann := join(t, site, "ann", "7")
	ann.Do("MapReady")
	first := postBatch(site, "order", batch)
	line := webtest.Get[admin.History](site, "GET /api/history?map=7", "").Changes[0]
	expect(t, first, 200, fmt.Sprintf(`{"seq":%d}`, line.Seq))
	if line.User != "@server" || line.Label != "Deliver the table" {
		t.Errorf("the history has %+v", line)
	}
	ann.Await("AssetCreate$@server;")
	scene := site.Admin("GET /api/scene?map=7", "")
	expect(t, scene, 200, `"properties":{"sky":"dusk"}`)
	expect(t, scene, 200, `{"id":"41","asset":"table","type":"Object","position":[1,0,2],"rotation":[0,90,0],"scale":[1,1,1],"meshCollider":true,"rigidbody":true}`)

	const remove = `{"changes":[{"op":"delete","id":"41"}]}`
	ann.Do("AssetSelect", "41")
	expect(t, postBatch(site, "removal", remove), 409, "ann holds it")
	ann.Do("AssetDeselect", "41")
	expect(t, postBatch(site, "removal", remove), 200, "seq")

	site.Restart(func() {})
	expect(t, postBatch(site, "order", "\ufeff"+strings.ReplaceAll(batch, "\n", "\r\n")), 200, first.Body)
	expect(t, postBatch(site, "order", remove), 409, "key_reused")
	expect(t, site.Admin("GET /api/scene?map=7", ""), 200, `{"id":"41","deleted":true}`)
}

func TestABadBatchIsNamedAndChangesNothing(t *testing.T) {
	site := webtest.Start(t)
	expect(t, site.Admin("POST /api/maps?map=7", ""), 200, "")
	before := site.Objects("7")
	const good = `{"op":"create","id":"1","asset":"crate","type":"prop"}`
	after := func(change string) string { return `{"changes":[` + good + "," + change + `]}` }
	for _, c := range []struct {
		body   string
		status int
		want   string
	}{
		{"", 400, "a batch looks like"},
		{"[" + good + "]", 400, "a batch looks like"},
		{`{"label":"x"}`, 400, "must be a list"},
		{after(good) + after(good), 400, "more text"},
		{after("{\"op\":\"delete\",\"id\":\"\xe9\"}"), 400, "not UTF-8"},
		{after(`{"op":"move","id":"1"}`), 400, `change 2: \"op\" must be`},
		{after(`{"op":"update","id":1}`), 400, "takes text in quotes"},
		{after(`{"op":"update","id":"1","pos":[1,2,3]}`), 400, "unknown field"},
		{after(`{"op":"update","id":"1","position":[1,2]}`), 400, "three numbers"},
		{after(`{"op":"update","id":"1","asset":"lamp"}`), 400, "only a"},
		{after(`{"op":"update","id":"1","unset":"a"}`), 400, "a list of keys"},
		{after(`{"op":"update","id":"1","properties":{"a":1},"unset":["a"]}`), 400, "in both"},
		{after(`{"op":"delete","id":"1","unset":["a"]}`), 400, "has only an"},
		{after(`{"op":"create","id":"2"}`), 409, "change 2: the asset"},
		{after(`{"op":"update","id":"2","position":[1,2,3]}`), 409, "unknown_object"},
		{after(strings.Repeat(`{"op":"update"},`, 20_000) + good), 413, "20000 changes"},
		{strings.Repeat(" ", 16<<20) + after(good), 413, "16 MiB"},
	} {
		expect(t, postBatch(site, "key", c.body), c.status, c.want)
	}
	expect(t, postBatch(site, "", `{"changes":[`+good+`]}`), 400, "Idempotency-Key")
	if now := site.Objects("7"); now != before {
		t.Errorf("the map now has %s", now)
	}
}
