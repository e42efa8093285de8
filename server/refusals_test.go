package server_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

func TestDatagramsFullOfBadFramesCostBoundedWork(t *testing.T) {
	t.Parallel()
	for name, pause := range map[string]time.Duration{"at once": 0, "spread out": time.Millisecond} {
		t.Run(name, func(t *testing.T) {
			simulate(t, nil, func(w *world) {
				c := w.connect(greeting("ann", 1))
				emptyMoves := bytes.Repeat(new(protocol.AssetMove).AppendFrame(nil), 290)
				for range 900 {
					c.sendFrames(emptyMoves)
					c.run(pause)
				}
				w.pass(moment)
				if refused := w.count("refusals", "malformed"); refused == 0 || refused > 50_000 {
					w.Fatalf("%v frames were refused", refused)
				}
			})
		})
	}
}
