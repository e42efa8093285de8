package journal

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mapweave/mapweave/internal/must"
	"github.com/mapweave/mapweave/store"
	"github.com/mapweave/mapweave/store/filestore"
	"github.com/mapweave/mapweave/store/storetest"
)

var errRefused = errors.New("refused")

// picky never takes map 3, and nothing while it is away.
type picky struct {
	store.Store
	away atomic.Bool
}

func (p *picky) Ping(context.Context) error {
	if p.away.Load() {
		return errRefused
	}
	return nil
}

func (p *picky) Append(ctx context.Context, runs []store.Run) ([]string, error) {
	if p.away.Load() || slices.ContainsFunc(runs, func(run store.Run) bool { return run.Map == "3" }) {
		return nil, errRefused
	}
	return p.Store.Append(ctx, runs)
}

func TestAMapThatTheStoreRefusesFailsAloneAndAnOutageFailsNone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		opened := &picky{Store: must.Get(filestore.OpenVolatile(t.TempDir()))}
		defer opened.Close()
		var health Health
		writer := NewWriter(opened, &health, func(time.Duration) {})
		var outcomes [6]chan error
		for i := range outcomes {
			outcomes[i] = make(chan error, 1)
			first := uint64(1 + i/5) // the last map's run would leave a hole
			writer.Submit(storetest.NewRun(fmt.Sprint(i), 1, first, 2), func(err error) { outcomes[i] <- err })
		}
		opened.away.Store(true)
		go writer.Run(t.Context())
		time.Sleep(time.Minute)
		if len(outcomes[0])+len(outcomes[3]) > 0 || health.Trouble(time.Now()) == nil {
			t.Fatal("the outage went unnoticed, or ended a run")
		}
		opened.away.Store(false)
		for i, want := range []error{nil, nil, nil, errRefused, nil, ErrFenced} {
			if got := <-outcomes[i]; !errors.Is(got, want) {
				t.Errorf("map %d got %v, not %v", i, got, want)
			}
		}
		if err := health.Trouble(time.Now().Add(time.Hour)); err != nil {
			t.Errorf("the store counts as away: %v", err)
		}
	})
}
