// Package sdk_test runs the Unity package under Mono.
package sdk_test

import (
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/internal/testenv"
)

const mapID = "7"

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// compile builds the package together with more sources, and returns the assembly.
func compile(t *testing.T, args ...string) string {
	t.Helper()
	assembly := filepath.Join(t.TempDir(), "Game.exe")
	args = append(args, "-warnaserror", "-checked", "-out:"+assembly, "-recurse:unity/Runtime/*.cs")
	if out, err := exec.Command(testenv.Need(t, "mcs"), args...).CombinedOutput(); err != nil {
		t.Fatalf("mcs: %v\n%s", err, out)
	}
	return assembly
}

// game is testdata/Game.cs, running.
type game struct {
	t       *testing.T
	orders  io.WriteCloser
	reports *json.Decoder
}

// view is what the game's events have shown it. Objects and Players map to positions.
type view struct {
	States, Refusals, Messages []string
	Sizes                      []string // how many objects the map had, whenever an event came
	Reason, Code, Properties   string
	Readies, Unconfirmed       int
	Objects, Players, Locks    table
	Details, PlayerStates      table
	Flat, Staged               table // positions by the Asset commands of Received, and by the nodes of a MapView
}

func (v view) is(state string) bool { return len(v.States) > 0 && v.States[len(v.States)-1] == state }
func (v view) settled() bool        { return v.is("Connected") && v.Readies > 0 && v.Unconfirmed == 0 }

func webSocket(server *testenv.Server) string {
	return strings.Replace(server.URL(), "http", "ws", 1)
}

func play(t *testing.T, assembly, user, token string, servers ...string) *game {
	t.Helper()
	return start(t, assembly, user, token, "thread", servers...)
}

func start(t *testing.T, assembly, user, token, mode string, servers ...string) *game {
	t.Helper()
	cmd := exec.Command(testenv.Need(t, "mono"), slices.Concat([]string{assembly, user, mapID, token, mode}, servers)...)
	cmd.Stderr = t.Output()
	orders, err := cmd.StdinPipe()
	check(t, err)
	reports, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	t.Cleanup(func() {
		_ = orders.Close()
		if err := cmd.Wait(); err != nil {
			t.Errorf("the game of %s ended with %v", user, err)
		}
	})
	return &game{t, orders, json.NewDecoder(reports)}
}

// do gives orders, and returns the view after the last.
func (g *game) do(orders ...string) (v view) {
	g.t.Helper()
	for _, order := range orders {
		_, err := fmt.Fprintln(g.orders, order)
		check(g.t, err)
		v = view{}
		check(g.t, g.reports.Decode(&v))
	}
	return v
}

func (g *game) await(what string, condition func(view) bool) (v view) {
	g.t.Helper()
	met := false
	defer func() {
		if !met {
			g.t.Logf("the game last saw %.1000s", fmt.Sprintf("%+v", v))
		}
	}()
	testenv.Eventually(g.t, what, func() bool {
		v = g.do("look")
		met = condition(v)
		return met
	})
	return v
}
