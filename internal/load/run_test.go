package load

import (
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/testenv"
)

func TestRunsAgainAndAgainOnOneServer(t *testing.T) {
	t.Parallel()
	options := Defaults()
	options.TokenSecret = strings.Repeat("s", 32)
	server := testenv.StartServer(t, testenv.Config{"TokenSecret": options.TokenSecret})
	options.Addresses, options.Duration = []string{server.Addr()}, time.Second/2
	options.Maps, options.Players, options.Editors, options.DragHz, options.Churn = 2, 5, 2, 260, 2
	for run, wire := range []client.Protocol{client.Text, client.Binary} {
		options.Protocol = wire
		report, err := Run(t.Context(), options)
		if err != nil {
			t.Fatal(err)
		}
		// Each of four editors makes two drags, each with a create, a select and a deselect.
		all := func(n uint64) Delivery { return Delivery{n, n} }
		if report.Edits != all(4*2*3*5) || report.LastMoves != all(4*2*4) || report.Scenes != all(4) || report.Visits != all(1) ||
			report.Objects != 8*(run+1) || report.LastPoses != all(2*5*4) || report.RoundTrip.P50 == 0 || len(report.Refusals) > 0 || report.Check(Goals{}) != nil {
			t.Errorf("%v", report)
		}
		for _, moves := range []Delivery{report.AvatarMoves, report.ObjectMoves} {
			if moves.Delivered == 0 || moves.Delivered > moves.Expected {
				t.Errorf("%v", report)
			}
		}
	}

	overWebSocket := options
	overWebSocket.Addresses, overWebSocket.WebSocket, overWebSocket.Editors, overWebSocket.Churn = []string{strings.TrimPrefix(server.URL(), "http://")}, true, 0, 0
	if report, err := Run(t.Context(), overWebSocket); err != nil || report.LastPoses != (Delivery{2 * 5 * 4, 2 * 5 * 4}) || report.Check(Goals{}) != nil {
		t.Errorf("WebSocket gives %v and %v", err, report)
	}

	options.Group, options.Observers, options.restAbove = 50, 1, 0 // so that two bots of each map rest
	// Each editor creates its group, and drops it twice.
	report, err := Run(t.Context(), options)
	if err != nil || report.Edits != (Delivery{4 * 3 * 5, 4 * 3 * 5}) || report.LastMoves.Share() != 1 || report.Objects != 16+4*50 || report.Check(Goals{}) != nil {
		t.Errorf("group drags give %v and %v", err, report)
	}

	options.TokenSecret = ""
	if _, err := Run(t.Context(), options); err == nil || !strings.Contains(err.Error(), "token") {
		t.Errorf("a run without tokens gave %v", err)
	}
}

func TestADifferentSceneFailsTheRun(t *testing.T) {
	t.Parallel()
	server := testenv.StartServer(t, testenv.Config{"Admins": []string{"root"}})
	options := Defaults()
	relay := testenv.StartRelay(t, server.Addr(), 1, testenv.Faults{})
	options.Addresses, options.Players, options.Editors, options.Duration = []string{relay.Addr()}, 1, 1, time.Second/10
	// The text protocol does not repair the loss of this create on its way to the editor.
	var lost atomic.Bool
	relay.Tamper(func(p testenv.Passing) [][]byte {
		if strings.HasPrefix(string(p.Datagram), "AssetCreate$root") && lost.CompareAndSwap(false, true) {
			return nil
		}
		return [][]byte{p.Datagram}
	})
	options.Measuring = func(measuring bool) {
		if !measuring {
			return
		}
		root := testenv.DialText(t, server.Addr(), "root")
		root.Join("900000")
		root.Do("AssetCreate", "crate", "1", "0/0/0", "0/0/0", "1/1/1", "prop", "True", "True")
		testenv.Eventually(t, "the relay has lost it", lost.Load)
	}
	report, err := Run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	if err := report.Check(Goals{}); err == nil || !strings.Contains(err.Error(), "object 1 differs") {
		t.Errorf("got %v after\n%v", err, report)
	}
}
