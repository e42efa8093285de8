package web_test

import (
	"strings"
	"testing"
	"time"

	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/auth"
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/internal/webtest"
)

func TestAnOperatorsTicketOpensAnyMapAndOwnsNone(t *testing.T) {
	for _, secret := range []string{"", strings.Repeat("s", 32)} {
		site := webtest.Start(t, func(c *config.Config) { c.TokenSecret = secret })
		edits := func(user, mapID, ticket string) bool {
			c := testenv.DialText(t, site.UDP, user)
			defer c.Close()
			c.Send("PlayerJoin", user, mapID, "", ticket)
			return strings.HasSuffix(c.Await("PlayerJoin$"), ";s") && c.Try("AssetCreate", "crate", "1", "0/0/0", "0/0/0", "1/1/1", "Object", "True", "True")
		}
		ticket := func(mapID string) string {
			return webtest.Get[struct{ Ticket string }](site, "POST /api/ticket?user=op&map="+mapID, "").Ticket
		}
		expect(t, site.Do("POST /api/ticket?user=op&map=7", ""), 401, "credential")
		expect(t, site.Admin("POST /api/maps?map=closed&owner=ann&private=true", ""), 200, "ann")
		expect(t, site.Admin("PUT /api/roles?map=closed&user=op&role=viewer", ""), 200, "viewer")

		stale, _ := auth.NewOperators(site.Token).Mint("op", "closed", time.Now().Add(-time.Hour))
		foreign, _ := auth.NewOperators("another-credential").Mint("op", "closed", time.Now())
		for name, bad := range map[string]string{"stale": stale, "foreign": foreign, "other map's": ticket("new")} {
			if edits("op", "closed", bad) {
				t.Errorf("a %s ticket let its holder edit", name)
			}
		}
		if edits("eve", "closed", ticket("closed")) {
			t.Error("another user's ticket let eve edit")
		}
		for mapID, owner := range map[string]string{"closed": "ann", "new": ""} {
			if !edits("op", mapID, ticket(mapID)) {
				t.Fatalf("the operator cannot edit map %s", mapID)
			}
			if got := webtest.Get[admin.MapInfo](site, "GET /api/map?map="+mapID, "").Owner; got != owner {
				t.Errorf("map %s belongs to %q, want %q", mapID, got, owner)
			}
		}
	}
}
