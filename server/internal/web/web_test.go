package web_test

import (
	"strings"
	"testing"
	"time"

	"github.com/mapweave/mapweave/internal/auth"
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/internal/webtest"
	"github.com/mapweave/mapweave/server/internal/web"
)

func expect(t *testing.T, got webtest.Answer, status int, part string) {
	t.Helper()
	if got.Status != status || !strings.Contains(got.Body, part) {
		t.Errorf("got %d %.300s, want %d with %s", got.Status, got.Body, status, part)
	}
}

func join(t *testing.T, site *webtest.Site, user, mapID string) *testenv.TextClient {
	player := testenv.DialText(t, site.UDP, user)
	player.Join(mapID)
	return player
}

func TestPublicRoutes(t *testing.T) {
	site := webtest.Start(t)
	join(t, site, "ann", "7").Do("ManagerEdit", "bo", "Add")
	join(t, site, "cy", "007")
	expect(t, site.Admin("GET /creator_list_all", ""), 200,
		`{"code":1,"message":[{"map_id":"007","admin_id":"cy","creator_list":["cy"]},{"map_id":7,"admin_id":"ann","creator_list":["ann","bo"]}]}`)
	for _, c := range []struct {
		path   string
		status int
		body   string
	}{
		{"/creator_list?map_id=7", 200, `{"code":1,"message":{"map_id":7,"admin_id":"ann","creator_list":["ann","bo"]}}`},
		{"/creator_list?map_id=007", 200, `"map_id":"007"`},
		{"/creator_list?map_id=8", 404, `"code":1`},
		{"/creator_list", 400, "map_id"},
		{"/exist_creator_list?map_id=7", 200, `{"code":1,"message":"true"}`},
		{"/exist_creator_list?map_id=8", 404, `{"code":1,"message":"false"}`},
		{"/creator_list_all", 401, "credential"},
		{"/healthz", 200, "ok"},
		{"/readyz", 200, "ok"},
		{"/metrics", 200, "mapweave_players"},
		{"/openapi.json", 200, `"openapi"`},
		{"/", 200, "<title>Mapweave</title>"},
		{"/nothing", 404, ""},
	} {
		got := site.Do("GET "+c.path, "")
		expect(t, got, c.status, c.body)
		if policy := got.Header.Get("Content-Security-Policy"); !strings.Contains(policy, "default-src 'none'") {
			t.Errorf("%s has the policy %q", c.path, policy)
		}
	}
}

func TestCreatorListsNeedATokenForTheirMap(t *testing.T) {
	secret := strings.Repeat("s", 32)
	site := webtest.Start(t, func(c *config.Config) { c.TokenSecret = secret })
	bearer := func(mapID string) string {
		token, err := auth.Mint(secret, "ann", mapID, time.Hour)
		if err != nil {
			t.Fatal(err)
		}
		return "Authorization: Bearer " + token
	}
	for _, route := range []string{"GET /creator_list?map_id=7", "GET /exist_creator_list?map_id=7"} {
		expect(t, site.Do(route, ""), 401, `"code":0`)
		expect(t, site.Do(route, "", bearer("8")), 401, "map")
		expect(t, site.Do(route, "", bearer("7"), "Host: game.example.com"), 404, `"code":1`)
	}
	expect(t, site.Do("GET /api/maps", "", bearer("")), 401, "credential")
	for query, status := range map[string]int{"open&owner=bo": 200, "own&owner=ann&private=true": 200, "closed&owner=bo&private=true": 403} {
		mapID, _, _ := strings.Cut(query, "&")
		expect(t, site.Admin("POST /api/maps?map="+query, ""), 200, mapID)
		expect(t, site.Do("GET /creator_list?map_id="+mapID, "", bearer("")), status, `"code"`)
	}
}

func TestEveryAdminRouteNeedsTheCredential(t *testing.T) {
	site := webtest.Start(t)
	for route := range web.AdminRoutes {
		for _, header := range []string{"Cookie: " + site.Token, "Authorization: Bearer", "Authorization: Bearer x" + site.Token} {
			expect(t, site.Do(route+"?map=7&user=ann", "", header), 401, "credential")
		}
	}
}

func TestHostNames(t *testing.T) {
	site := webtest.Start(t, func(c *config.Config) { c.AllowedHosts = []string{"Maps.example.com"} })
	// Each name reaches this many of the routes, from the first on.
	routes := []string{"/healthz", "/readyz", "/metrics", "/creator_list?map_id=7", "/", "/ws", "/api/maps"}
	for host, reach := range map[string]int{
		"localhost:8060": 7, "[::1]:8060": 7, "192.0.2.1": 7, "maps.example.com.:443": 7,
		"mapweave:8060": 4, "mapweave.games.svc.cluster.local": 4,
		"other.example.com": 2, "localhost.example.com": 2, "127.0.0.1.example.com": 2, "example.notlocal": 2,
	} {
		for i, route := range routes {
			got := site.Do("GET "+route, "", "Host: "+host, "Authorization: Bearer "+site.Token)
			if refused := got.Status == 403 && strings.Contains(got.Body, "AllowedHosts"); refused != (i >= reach) {
				t.Errorf("%s%s: %d %.80s", host, route, got.Status, got.Body)
			}
		}
	}
}

func TestOrigins(t *testing.T) {
	site := webtest.Start(t, func(c *config.Config) { c.AllowedOrigins = []string{"https://play.example.com"} })
	for origin, admitted := range map[string]bool{
		site.URL: true, "https://play.example.com": true,
		"http://play.example.com": false, "https://play.example.com.example.org": false, "http://127.0.0.1:1": false, "null": false,
	} {
		for _, route := range []string{"GET /ws", "PUT /api/creators?map=7&user=eve", "GET /creator_list?map_id=7"} {
			got := site.Do(route, "", "Origin: "+origin, "Authorization: Bearer "+site.Token)
			if (got.Status != 403) != admitted {
				t.Errorf("%s from %s: %d %s", route, origin, got.Status, got.Body)
			}
		}
	}
}
