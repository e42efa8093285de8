package server_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/mapweave/mapweave/internal/config"
)

// count reads a line of /metrics.
func (w *world) count(metric, reason string) (n int) {
	w.Helper()
	page := httptest.NewRecorder()
	w.metrics.Handler().ServeHTTP(page, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	prefix := fmt.Sprintf("\nmapweave_%s_total{reason=%q} ", metric, reason)
	_, rest, _ := strings.Cut(page.Body.String(), prefix)
	_, err := fmt.Sscanln(rest, &n)
	w.must(err)
	return n
}

func (w *world) counted(metric, reason string, want int) {
	w.Helper()
	if got := w.count(metric, reason); got != want {
		w.Errorf("%s for %s is %d, not %d", metric, reason, got, want)
	}
}

func TestMaxPlayers(t *testing.T) {
	for reason, limit := range map[string]func(*config.Config){
		"server_full": func(c *config.Config) { c.MaxPlayers = 2 },
		"map_full":    func(c *config.Config) { c.MaxMapPlayers = 2 },
	} {
		t.Run(reason, func(t *testing.T) {
			simulate(t, limit, func(w *world) {
				ann, cy := w.gather("ann", "bo")[0], w.dial("cy")
				cy.isRefused("PlayerJoin", "cy", mapID)
				w.counted("refusals", reason, 1)
				ann.expect()

				// Those who are in may repeat their join, change their address or change their user.
				ann.do("PlayerJoin", "ann", mapID)
				bo := w.join("bo")
				bo.user = "dee"
				bo.do("PlayerJoin", "dee", mapID)
				bo.do("PlayerLeave")
				cy.do("PlayerJoin", "cy", mapID)
			})
		})
	}
}

func TestRefusedJoinLeavesThePlayerWhereItWas(t *testing.T) {
	simulate(t, func(c *config.Config) { c.MaxMapPlayers = 1 }, func(w *world) {
		w.dial("bo").do("PlayerJoin", "bo", "8")
		ann := w.join("ann")
		ann.do("AssetSelect", "1")
		ann.isRefused("PlayerJoin", "ann", "8")
		ann.do("AssetDeselect", "1")
		ann.do("PlayerLeave")
	})
}

func TestMaxMaps(t *testing.T) {
	simulate(t, func(c *config.Config) { c.MaxMaps = 1 }, func(w *world) {
		ann, bo := w.join("ann"), w.dial("bo")
		bo.isRefused("PlayerJoin", "bo", "8")
		w.counted("refusals", "too_many_maps", 1)
		ann.do("PlayerLeave")
		w.pass(10 * time.Second)
		bo.do("PlayerJoin", "bo", "8")
	})
}

func TestMaxObjects(t *testing.T) {
	simulate(t, func(c *config.Config) { c.MaxObjects = 2 }, func(w *world) {
		w.furnish(2, 1)
		ann := w.join("ann")
		ann.isRefused("AssetCreate", placing(2, 1)...)
		ann.isRefused("AssetSelect", "only in the saved map")
		w.counted("refusals", "too_many_objects", 2)
		if _, err := w.server.Import(w.Context(), mapID, crates(3, 1)); err == nil {
			w.Error("an import went past the limit")
		}
		ann.do("AssetSelect", "0")
		ann.do("AssetDelete", "0")
		ann.do("AssetCreate", placing(2, 1)...)
	})
}

func TestMaxCreators(t *testing.T) {
	simulate(t, func(c *config.Config) { c.MaxCreators = 2 }, func(w *world) {
		ann := w.join("ann")
		ann.do("ManagerEdit", "bo", "Add")
		ann.isRefused("ManagerEdit", "cy", "Add")
		w.counted("refusals", "too_many_creators", 1)
		ann.do("ManagerEdit", "bo", "Add")
		ann.do("ManagerEdit", "bo", "Delete")
		ann.do("ManagerEdit", "cy", "Add")
	})
}

func TestLengths(t *testing.T) {
	simulate(t, nil, func(w *world) {
		longest := strings.Repeat("별", 42) + "ab"
		w.dial(longest+"c").isRefused("PlayerJoin", "", mapID)
		c := w.dial(longest)
		c.isRefused("PlayerJoin", longest+"c", mapID)
		c.isRefused("PlayerJoin", "", longest+"c")
		c.isRefused("PlayerJoin", "two\nlines", mapID)
		c.do("PlayerJoin", longest, longest)
		c.isRefused("AssetSelect", longest+"c")
		c.do("AssetSelect", longest)

		ofLength := func(n int) string {
			head := "MapReady$" + longest + ";"
			return head + strings.Repeat("0", n-len(head))
		}
		stranger := w.dial("stranger")
		for _, sender := range []*textClient{c, stranger} {
			for _, unanswered := range []string{ofLength(1025), "AssetSelect$" + longest + ";1;\xff", "hello", ""} {
				sender.sendRaw(unanswered)
			}
			w.pass(moment)
			sender.expect()
		}
		w.counted("drops", "malformed", 8)
		c.sendRaw(ofLength(1024))
		w.pass(moment)
		c.expect("AssetSelect", ofLength(1024))
	})
}

func TestAnswersToStrangersAreLimited(t *testing.T) {
	simulate(t, nil, func(w *world) {
		const sent = 3000
		stranger := w.dial("ann")
		for range sent {
			stranger.send("MapReady")
		}
		answers := len(refusals(stranger.take()))
		if answers == 0 || answers > 250 {
			w.Fatalf("%d messages were answered", answers)
		}
		w.counted("drops", "unanswered_stranger", sent-answers)
		if lines := strings.Count(w.logged(), "\n"); lines == 0 || lines > 100 {
			w.Errorf("the log has %d lines", lines)
		}
		stranger.do("PlayerJoin", "ann", mapID)
	})
}

func TestMessagesOfOnePlayerAreLimited(t *testing.T) {
	simulate(t, nil, func(w *world) {
		players := w.gather("ann", "bo")
		ann, bo := players[0], players[1]
		burst := func(moves int) (refused int) {
			for range moves {
				ann.send("PlayerMove", vector(1), vector(0))
			}
			return len(refusals(ann.take()))
		}
		if early, late := burst(20_000), burst(3000); early != 0 || late == 0 {
			w.Fatalf("%d moves were refused within the limit, and %d past it", early, late)
		}
		bo.do("MapReady")
		ann.do("MapReady")
	})
}

func TestCostlyCommandsAreLimited(t *testing.T) {
	simulate(t, nil, func(w *world) {
		const sent = 900
		players := w.gather("ann", "bo")
		ann, bo := players[0], players[1]
		for range sent {
			ann.send("PlayerJump")
		}
		w.pass(time.Second)
		relayed, refused := len(bo.take()), len(refusals(ann.take()))
		if refused == 0 || relayed+refused != sent {
			w.Fatalf("%d jumps were relayed and %d refused", relayed, refused)
		}
		w.counted("refusals", "rate_limited", refused)
		ann.do("MapReady")
	})
}
