package sdk_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/testenv"
)

func TestSampleCompiles(t *testing.T) {
	compile(t, "-target:library", "-define:UNITY_5_3_OR_NEWER", "testdata/UnityEngine.cs", "unity/Samples~/Basic/SharedCubes.cs")
}

func TestTheReadmesCodeCompiles(t *testing.T) {
	page, err := os.ReadFile("unity/README.md")
	check(t, err)
	code := regexp.MustCompile("(?s)```csharp(.*?)(var client.*?)```").FindSubmatch(page)
	file := filepath.Join(t.TempDir(), "Readme.cs")
	check(t, os.WriteFile(file, fmt.Appendf(nil, "using UnityEngine; %s class Readme { static void Main() { %s } }", code[1], code[2]), 0o600))
	compile(t, "-define:UNITY_5_3_OR_NEWER", "testdata/UnityEngine.cs", file)
}

// Unity ignores a file without a .meta in a package from git, as it cannot write one there.
func TestEveryAssetHasAMetaFile(t *testing.T) {
	check(t, filepath.WalkDir("unity", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, "~") {
			return fs.SkipDir
		}
		if path == "unity" || err != nil {
			return err
		}
		partner, isMeta := strings.CutSuffix(path, ".meta")
		if !isMeta {
			partner += ".meta"
		}
		_, err = os.Stat(partner)
		return err
	}))
}

func TestAgainstTheServer(t *testing.T) {
	assembly := compile(t, "testdata/Game.cs", "testdata/Witness.cs", "testdata/Stage.cs")
	for name, scenario := range map[string]func(*testing.T, string){
		"three protocols": threeProtocols, "bad network": badNetwork, "restart": restart, "stall": stall, "tokens": tokens,
		"tampering": tampering, "away": away, "redirects": redirects, "drag across restarts": dragAcrossRestarts,
		"hierarchy": hierarchy, "group drags": groupDrags, "large batches": largeBatches, "state and messages": stateAndMessages,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			scenario(t, assembly)
		})
	}
}

func dialGo(t *testing.T, server *testenv.Server) *client.Client {
	t.Helper()
	return dialGoAs(t, server, "gopher", "")
}

func dialGoAs(t *testing.T, server *testenv.Server, user, token string) *client.Client {
	t.Helper()
	c, err := client.Dial(t.Context(), client.Options{Addresses: []string{server.Addr()}, User: user, Token: token, Map: mapID})
	check(t, err)
	t.Cleanup(func() { _ = c.Close() })
	return c
}

func positions(c *client.Client) map[string]string {
	all := map[string]string{}
	for id, o := range c.Scene().Objects {
		all[id] = fmt.Sprintf("%v/%v/%v", o.Position.X, o.Position.Y, o.Position.Z)
	}
	return all
}

func threeProtocols(t *testing.T, assembly string) {
	server := testenv.StartServer(t, nil)
	g := play(t, assembly, "ann", "", strings.Replace(server.Addr(), "127.0.0.1", "localhost", 1))
	g.await("the game has the scene", view.settled)
	gopher, text := dialGo(t, server), testenv.DialText(t, server.Addr(), "민수")
	text.Join(mapID)
	text.Do("MapReady")

	g.do("trust 민수", "trust gopher", "create 1 2", "select 1", "drag 1 20", "walk 3")
	testenv.Eventually(t, "the others see the drag and the walk", func() bool {
		heard := strings.Join(text.Received(), "\n")
		return strings.Contains(heard, ";1;20/0.5/0;") && strings.Contains(heard, ";3/0.5/0;0/0.5/0;s") &&
			positions(gopher)["1"] == "20/0.5/0" && gopher.Scene().Avatars["ann"].Nickname == "별명"
	})

	text.Do("AssetSelect", "2")
	text.Send("AssetMove", "2", "1,5/0/2", "0/0/0", "1/1/1")
	text.Send("PlayerMove", "4,25/0/0", "0/0/0")
	check(t, gopher.Create(t.Context(), "3", client.Object{Asset: "lamp", Type: "Object"}))
	g.do("select 2")
	g.await("the game sees the others, and its refusal", func(v view) bool {
		return maps.Equal(v.Objects, map[string]string{"1": "20/0.5/0", "2": "1.5/0/2", "3": "0/0/0"}) &&
			maps.Equal(v.Locks, map[string]string{"1": "ann", "2": "민수"}) && v.Players["민수"] == "4.25/0/0" &&
			slices.Equal(v.Refusals, []string{"AssetSelect locked 2 민수"}) && v.settled()
	})

	check(t, gopher.Close())
	g.do("clear")
	g.await("the map is empty", func(v view) bool { return len(v.Objects)+len(v.Locks) == 0 && len(v.Players) == 1 })
	g.do("create 9 9", "leave")
	text.Await("AssetCreate$ann;")
	text.Await("PlayerLeave$ann;")
	g.await("the game has left", func(v view) bool { return slices.Equal(v.States, []string{"Connected", "Closed"}) })
}

func badNetwork(t *testing.T, assembly string) {
	server := testenv.StartServer(t, testenv.Config{"Admins": []string{"ann"}})
	faults := testenv.Faults{Loss: 0.2, Duplication: 0.1, Jitter: 30 * time.Millisecond}
	dead := testenv.StartRelay(t, server.Addr(), 1, testenv.Faults{Loss: 1})
	lossy := testenv.StartRelay(t, server.Addr(), 2, faults)
	gopher := dialGo(t, server)
	g := play(t, assembly, "ann", "", dead.Addr(), lossy.Addr())
	g.await("the game has moved on to the second address", view.settled)

	g.do("create 1 1000", "select 1", "drag 1 30")
	lossy.ChangePorts()
	g.do("drag 1 60", "select 2", "drag 2 10", "delete 2", "create 2 2", "select 3", "delete 3")
	v := g.await("both clients have one scene", func(v view) bool { return v.settled() && maps.Equal(v.Objects, positions(gopher)) })
	if len(v.Objects) != 999 || v.Objects["1"] != "60/0.5/0" || v.Objects["2"] != "0/0.5/0" || len(v.Refusals) > 0 {
		t.Errorf("%d objects, 1 at %s, 2 at %s, refusals %v", len(v.Objects), v.Objects["1"], v.Objects["2"], v.Refusals)
	}
	if dead.Dropped() == 0 || lossy.Dropped() == 0 {
		t.Error("a relay dropped nothing")
	}
}

func restart(t *testing.T, assembly string) {
	server := testenv.StartServer(t, nil)
	relay := testenv.StartRelay(t, server.Addr(), 1, testenv.Faults{})
	g := play(t, assembly, "ann", "", relay.Addr())
	g.await("the game has the scene", view.settled)
	text := testenv.DialText(t, server.Addr(), "bo")
	text.Join(mapID)
	text.Do("MapReady")
	g.do("trust bo")
	g.await("bo is a creator", view.settled)

	// The server applies these edits, but its answer is lost. A second create would be accepted.
	server.Pause()
	g.do("create 1 1", "select 1", "delete 1")
	g.await("the game notices the silence", func(v view) bool { return v.is("Reconnecting") })
	relay.SetFaults(testenv.Faults{Loss: 1})
	server.Resume()
	text.Await("AssetDelete$ann;")
	server.Kill()
	server.Start()
	text.Do("AssetCreate", "lamp", "2", "5/0/0", "0/0/0", "1/1/1", "Object", "True", "True")
	if v := g.do("create 3 3", "select 3", "drag 3 5"); v.Unconfirmed != 6 {
		t.Errorf("%d commands wait, want 6: a drag keeps only its newest move", v.Unconfirmed)
	}
	relay.SetFaults(testenv.Faults{})

	g.await("the game has caught up", func(v view) bool {
		return v.settled() && maps.Equal(v.Objects, map[string]string{"2": "5/0/0", "3": "5/0.5/0"}) && len(v.Refusals) == 0
	})
	if next := text.Await("AssetCreate$ann;"); !strings.Contains(next, ";chair;3;") {
		t.Errorf("an edit was applied again: %s", next)
	}
}

func stall(t *testing.T, assembly string) {
	const (
		objects = 21000           // more than the client's inbox takes
		silence = 9 * time.Second // longer than the server waits for a heartbeat
	)
	server := testenv.StartServer(t, testenv.Config{"Admins": []string{"ann"}})
	gopher := dialGo(t, server)
	g := play(t, assembly, "ann", "", server.Addr())
	g.do("select 0")
	g.await("the game has its lock", func(v view) bool { return v.settled() && v.Locks["0"] == "ann" })

	g.do("stall")
	resume := time.After(silence)
	for id := range objects {
		check(t, gopher.Create(t.Context(), strconv.Itoa(id+1), client.Object{Asset: "lamp", Type: "Object"}))
	}
	check(t, gopher.Wait(t.Context()))
	check(t, gopher.Move(client.Vector{X: 8}, client.Vector{}))
	<-resume
	if v := g.do("look"); len(v.Objects) > 0 || gopher.Scene().Locks["0"] != "ann" {
		t.Errorf("without Poll, the game saw %d objects, and the locks are %v", len(v.Objects), gopher.Scene().Locks)
	}
	g.do("resume")
	v := g.await("the game has caught up", func(v view) bool { return len(v.Objects) == objects && v.Players["gopher"] == "8/0/0" })
	if !slices.Equal(v.States, []string{"Connected"}) {
		t.Errorf("the connection went through %v", v.States)
	}
}
