package server_test

import (
	"context"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/mapweave/mapweave/internal/auth"
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/store"
)

// unityPeer is a file server that nobody ever writes to.
const unityPeer = "198.51.100.1:9001"

// near allows for the beat on which rooms look at their timers.
func near(got, want, beat time.Duration) bool { return got >= want && got <= want+beat }

func TestUnityJoinIsAnsweredFourTimesMore(t *testing.T) {
	simulate(t, nil, func(w *world) {
		plain, silent, talking := w.join("ann"), w.join("bo", unityPeer), w.join("cy", unityPeer)
		w.pass(3 * time.Second)
		talking.send("PlayerJump")
		w.pass(15 * time.Second)

		answers := only("PlayerJoin$bo", silent.heard())
		if len(answers) != 5 {
			w.Fatalf("bo got %q", answers)
		}
		for i, again := range answers {
			if after := again.at.Sub(answers[0].at); again.text != answers[0].text || !near(after, time.Duration(i)*2*time.Second, 100*time.Millisecond) {
				w.Errorf("%s came after %v", again, after)
			}
		}
		if got := only("PlayerJoin$cy", talking.heard()); len(got) != 2 {
			w.Errorf("cy, who spoke after 3 s, got %q", got)
		}
		if got := only("PlayerJoin", plain.heard()); len(got) != 3 {
			w.Errorf("ann, who named no peer, got %q", got)
		}
	})
}

func TestPingAfterTwentyQuietSeconds(t *testing.T) {
	simulate(t, nil, func(w *world) {
		players := w.gather("ann", "bo")
		ann, bo := players[0], players[1]
		for range 5 {
			w.pass(10 * time.Second)
			ann.send("PlayerMove", vector(1), vector(0))
		}
		ann.expect("Ping$@server;", "Ping$@server;")
		all := ann.heard()
		for i := len(all) - 2; i < len(all); i++ {
			if quiet := all[i].at.Sub(all[i-1].at); !near(quiet, 20*time.Second, time.Second) {
				w.Errorf("a Ping came after %v", quiet)
			}
		}
		if got := only("Ping", bo.heard()); len(got) > 0 {
			w.Errorf("bo, who heard moves, got %q", got)
		}
	})
}

func TestSilentPlayerLeavesAndReleasesItsLock(t *testing.T) {
	simulate(t, func(c *config.Config) { c.PlayerIdle = 10 * time.Second }, func(w *world) {
		players := w.gather("ann", "bo")
		ann, bo := players[0], players[1]
		ann.do("AssetSelect", "1")
		w.pass(9 * time.Second)
		bo.do("MapReady")
		w.pass(2 * time.Second)
		ann.expect("PlayerLeave$ann")
		bo.expect("AssetDeselect$ann", "PlayerLeave$ann")
	})
}

func TestNoMoveFollowsALeave(t *testing.T) {
	simulate(t, nil, func(w *world) {
		players := w.gather("ann", "bo")
		ann, bo := players[0], players[1]
		// So many moves that they are being gathered.
		for i := range 4000 {
			if ann.send("PlayerMove", vector(i), vector(0)); i == 3900 {
				ann.send("PlayerLeave")
			}
			w.pass(250 * time.Microsecond)
		}
		w.pass(moment)
		if got := bo.take(); !strings.HasPrefix(got[len(got)-1].text, "PlayerLeave$ann") {
			w.Fatalf("the last that bo heard is %s", got[len(got)-1])
		}
	})
}

func TestPeerHintsGoInTurn(t *testing.T) {
	simulate(t, func(c *config.Config) { c.PeerHints = true }, func(w *world) {
		w.join("ann", "ann:1").do("MapReady")
		w.join("bo", "bo:1").do("MapReady")
		w.join("loading", "loading:1")
		w.restart()
		var hints []string
		for _, user := range []string{"c", "d", "e", "f"} {
			hints = append(hints, w.join(user, unityPeer).heard()[0].fields()[5])
		}
		if got := strings.Join(hints, " "); got != "ann:1 bo:1 ann:1 bo:1" {
			w.Fatalf("the hints were %s", got)
		}
	})
}

func TestTokenGoesNowhere(t *testing.T) {
	const secret = "only-for-this-test-0123456789abcdef"
	simulate(t, func(c *config.Config) {
		c.TokenSecret, c.AllowTextTokens, c.MaxMapPlayers, c.PeerHints = secret, true, 2, true
	}, func(w *world) {
		var signatures []string
		for _, c := range []struct {
			user, line string
			accepted   bool
		}{
			{"ann", "PlayerJoin$ann;1;Ann;7;ann:1;TOKEN", true},
			{"bo", "PlayerJoin$bo;1;Bo;7;;TOKEN;\r\n", true},
			{"cy", "PlayerJoin$cy;1;the map is full;7;;TOKEN", false},
			{"cy", "PlayerJoin$dee;1;another user;7;;TOKEN", false},
			{"cy", "PlayerJoin$cy;1;another map;8;;TOKEN", false},
			{"cy", "PlayerJoin$cy;soon;Cy;7;;TOKEN", false},
			{"cy", "PlayerJoin$cy;1;Cy;7;;TOKEN;more", false},
			{"cy", "PlayerJoin$cy;1;Cy;7;;Bearer TOKEN", false},
			{"cy", "PlayerJoin$cy;1;Cy;7;TOKEN", false},
			{"cy", "PlayerJoin$cy;1;Cy;TOKEN", false},
			{"cy", "PlayerJoin$cy;1;Cy;7;;TOKEN$", false},
			{"cy", "playerjoin$cy;1;Cy;7;;TOKEN", false},
			{"cy", "\ufeffPlayerJoin$cy;1;Cy;7;;TOKEN", false},
			{"cy", "\ufeffPlayerJoin$cy;1;Cy;7;;Bearer TOKEN", false},
			{"cy", " PlayerJoin$cy;1;Cy;7;;\"TOKEN\"", false},
		} {
			token, err := auth.Mint(secret, c.user, mapID, time.Hour)
			w.must(err)
			signatures = append(signatures, token[strings.LastIndex(token, "."):])
			client := w.dial(c.user)
			client.sendRaw(strings.Replace(c.line, "TOKEN", token, 1))
			w.pass(time.Second)
			if got := client.take(); len(got) == 0 || got[0].accepted() != c.accepted {
				w.Errorf("%s got %q", c.line, got)
			}
		}

		written := strings.Split(w.logged(), "\n")
		for _, c := range w.clients {
			for _, m := range c.heard() {
				written = append(written, m.text)
			}
		}
		w.must(w.store.Scan(context.Background(), mapID, 0, math.MaxInt64, func(record store.Record) error {
			written = append(written, string(record.Data))
			return nil
		}))
		for _, text := range written {
			for _, signature := range signatures {
				if strings.Contains(text, signature) {
					w.Fatalf("a token is in %q", text)
				}
			}
		}
		for _, reason := range []string{"is for another user", "is for another map"} {
			if !strings.Contains(w.logged(), reason) {
				w.Errorf("the log does not say that a token %s:\n%s", reason, w.logged())
			}
		}
	})
}
