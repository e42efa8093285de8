package web_test

import (
	"bufio"
	"cmp"
	"fmt"
	"net"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/must"
	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/internal/webtest"
)

func create(player *testenv.TextClient, id, position string) {
	player.Do("AssetCreate", "의자", id, position, "0/90/0", "1/1/1", "Object", "True", "False")
}

func TestPlayersAndCreators(t *testing.T) {
	site := webtest.Start(t)
	const mapID = "../a b&c" // ids are opaque
	on := "?map=" + url.QueryEscape(mapID)
	ann, bo := join(t, site, "ann", mapID), join(t, site, "bo", mapID)
	create(ann, "1", "0/0/0")

	expect(t, site.Admin("PUT /api/creators"+on+"&user=bo", ""), 200, `{"admin":"ann","users":["ann","bo"]}`)
	bo.Do("AssetSelect", "1")
	players := webtest.Get[[]admin.Player](site, "GET /api/players"+on, "")
	if len(players) != 2 || !slices.ContainsFunc(players, func(p admin.Player) bool { return p.User == "bo" && p.Lock == "1" }) {
		t.Errorf("players: %+v", players)
	}
	expect(t, site.Admin("GET /api/maps", ""), 200, `"open":true,"players":2,"objects":1`)
	expect(t, site.Admin("GET /api/load", ""), 200, `"players":2,"maps":1`)

	expect(t, site.Admin("DELETE /api/creators"+on+"&user=ann", ""), 409, "admin_stays")
	expect(t, site.Admin("DELETE /api/creators"+on+"&user=bo", ""), 200, `"users":["ann"]`)
	expect(t, site.Admin("DELETE /api/players"+on+"&user=bo", ""), 200, "bo")
	bo.Await("PlayerLeave$bo;")
	expect(t, site.Admin("DELETE /api/players"+on+"&user=bo", ""), 404, "no_player")
}

func TestMistakesAreNamedAndMakeNoMap(t *testing.T) {
	site := webtest.Start(t)
	for line, want := range map[string]string{
		"GET /api/players":                    "map:",
		"PUT /api/creators?map=7&user=@admin": "user:",
		"GET /api/history?map=7&limit=1001":   "limit:",
		"GET /api/scene?map=7&seq=-1":         "seq:",
		"GET /api/scene?map=7&at=noon":        "at:",
		"POST /api/restore?map=7":             "seq or at:",
		"PUT /api/scene?map=7":                "line 1:",
	} {
		expect(t, site.Admin(line, ""), 400, want)
	}
	for _, route := range []string{"GET /api/players", "GET /api/creators", "GET /api/history", "GET /api/scene", "POST /api/restore"} {
		expect(t, site.Admin(route+"?map=7&seq=1", ""), 404, "no_map")
	}
	expect(t, site.Admin("GET /api/maps", ""), 200, "[]")
}

func TestRestoreBeforeAWipeAndReverseIt(t *testing.T) {
	site := webtest.Start(t)
	ann := join(t, site, "ann", "7")
	ann.Do("MapReady")
	create(ann, "1", "1/0/2")
	create(ann, "2", "3/0/4")
	built := site.Objects("7")
	ann.Do("MapInit")

	page := webtest.Get[admin.History](site, "GET /api/history?map=7&limit=1", "")
	wipe := page.Changes[0]
	if wipe.Action != "clear" || wipe.User != "ann" {
		t.Fatalf("history: %+v", page)
	}
	expect(t, site.Admin(fmt.Sprint("GET /api/history?map=7&limit=1&before=", page.Next), ""), 200, `"action":"create","object":"2"`)
	expect(t, site.Admin(fmt.Sprint("GET /api/scene?map=7&seq=", wipe.FirstSeq-1), ""), 200, built)

	report := webtest.Get[admin.Report](site, fmt.Sprint("POST /api/restore?map=7&seq=", wipe.FirstSeq-1), "")
	if got := site.Objects("7"); report.Created != 2 || got != built {
		t.Fatalf("%+v gave %s", report, got)
	}
	ann.Await("AssetCreate$@server;")
	expect(t, site.Admin(fmt.Sprint("POST /api/restore?map=7&seq=", report.Before), ""), 200, `"deleted":2`)
}

func TestExportAndImportFromStoreToStore(t *testing.T) {
	embedded := webtest.Start(t)
	mongoURL := testenv.MongoURL(t)
	database := testenv.MongoDatabase(t, mongoURL)
	mongo := webtest.Start(t, func(c *config.Config) { c.MongoURL, c.MongoDatabase = mongoURL, database })

	expect(t, embedded.Admin("PUT /api/scene?map=7&owner=ann", `{"version":1,"objects":[{"id":"900","external":true,"position":[0,0,0]}]}`), 200, "")
	ann := join(t, embedded, "ann", "7")
	create(ann, "1", "1E-05/-0/3.402823E+38")
	create(ann, "2", "0/0/0")
	for _, id := range []string{"2", "800"} { // only the map server knows 800 and 900
		ann.Do("AssetSelect", id)
		ann.Do("AssetDelete", id)
	}
	ann.Do("AssetSelect", "900")
	ann.Send("AssetMove", "900", "1/2/3", "0/0/0", "2/2/2")
	ann.Do("AssetDeselect", "900")
	want := embedded.Objects("7")
	if strings.Count(want, `"deleted":true`) != 2 || !strings.Contains(want, `"external":true`) {
		t.Fatalf("exported %s", want)
	}

	expect(t, mongo.Admin("PUT /api/scene?map=8", embedded.Admin("GET /api/scene?map=7", "").Body), 200, `"created":1`)
	mongo.Restart(func() {})
	expect(t, embedded.Admin("PUT /api/scene?map=9", mongo.Admin("GET /api/scene?map=8", "").Body), 200, `"created":1`)
	if there, back := mongo.Objects("8"), embedded.Objects("9"); there != want || back != want {
		t.Errorf("exported %s\nMongoDB has %s\nand back came %s", want, there, back)
	}
}

// unfinishedScene is a row of crates at a height, without the file's closing "]}".
func unfinishedScene(count, height int) string {
	lines := make([]string, count)
	for i := range lines {
		lines[i] = fmt.Sprintf(`{"id":"%d","asset":"crate","type":"Object","position":[%d,%d,0]}`, i, i, height)
	}
	return "{\"version\":1,\"objects\":[\n" + strings.Join(lines, ",\n")
}

// MAPWEAVE_TEST_OBJECTS=200000 runs this at full size.
func TestLargeImportIsAllOrNothing(t *testing.T) {
	count, err := strconv.Atoi(cmp.Or(os.Getenv("MAPWEAVE_TEST_OBJECTS"), "5000"))
	if err != nil {
		t.Fatal(err)
	}
	file := unfinishedScene(count, 0)
	site := webtest.Start(t)
	create(join(t, site, "ann", "7"), "kept", "0/0/0")
	before := site.Objects("7")

	expect(t, site.Admin("PUT /api/scene?map=7", file+",\n{\"id\":\"bad\"}]}"), 400, fmt.Sprintf("line %d: objects[%d]", count+2, count))
	if site.Objects("7") != before {
		t.Fatal("a bad import changed the scene")
	}
	expect(t, site.Admin("PUT /api/scene?map=7", file+"]}"), 200, fmt.Sprintf(`"created":%d,"moved":0,"deleted":1`, count))
	if got := strings.Count(site.Objects("7"), `"crate"`); got != count {
		t.Fatalf("exported %d objects", got)
	}
}

// announceImport sends the head of an import, and expects a status before any of its body.
func announceImport(t *testing.T, site *webtest.Site, length int, status string) {
	conn := must.Get(net.Dial("tcp", strings.TrimPrefix(site.URL, "http://")))
	t.Cleanup(func() { conn.Close() })
	fmt.Fprintf(conn, "PUT /api/scene?map=7 HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n", site.Token, length)
	if got, err := bufio.NewReader(conn).ReadString('\n'); !strings.Contains(got, status) {
		t.Fatal(got, err)
	}
}

func TestOversizedImportIsRefusedUnread(t *testing.T) {
	announceImport(t, webtest.Start(t), admin.MaxSceneBytes+1, " 413 ")
}

func TestSmallImportsGoOnSideBySide(t *testing.T) {
	site := webtest.Start(t)
	announceImport(t, site, 1000, " 100 ")
	api := must.Get(admin.NewClient(config.Config{AdminToken: site.Token}, site.URL))
	var imports errgroup.Group
	for height := range 20 {
		file := unfinishedScene(50, height) + "]}"
		// Every other one is of unknown length.
		put := admin.Request{Method: "PUT", Path: "scene", Query: url.Values{"map": {"8"}}, Body: strings.NewReader(file), Size: int64(height % 2 * len(file))}
		imports.Go(func() error { return api.Call(t.Context(), put, new(any)) })
	}
	if err := imports.Wait(); err != nil {
		t.Fatal(err)
	}
	heights := regexp.MustCompile(`,\d+,0\],"rotation"`).FindAllString(site.Objects("8"), -1)
	if len(heights) != 50 || len(slices.Compact(heights)) != 1 {
		t.Errorf("the map is not one of the files: %s", site.Objects("8"))
	}
}
