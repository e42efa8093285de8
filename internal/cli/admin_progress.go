package cli

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mapweave/mapweave/internal/logging"
)

// transfer reports on a call that takes a while: in place on a terminal, and else in a line now and then.
// It counts the bytes that are written to it.
type transfer struct {
	bytes atomic.Int64
	stop  func()
}

func startTransfer(out io.Writer) *transfer {
	every, ending, erase := 2*time.Second, "\n", ""
	if logging.IsTerminal(out) {
		every, ending, erase = 500*time.Millisecond, "", "\r\x1b[K"
	}
	t := &transfer{}
	done := make(chan struct{})
	var reporter sync.WaitGroup
	reporter.Go(func() {
		for start := time.Now(); ; {
			select {
			case <-done:
				fmt.Fprint(out, erase)
				return
			case <-time.After(every):
				fmt.Fprint(out, erase, t.describe(time.Since(start)), ending)
			}
		}
	})
	t.stop = sync.OnceFunc(func() {
		close(done)
		reporter.Wait()
	})
	return t
}

func (t *transfer) describe(elapsed time.Duration) string {
	text := fmt.Sprintf("working, %.0f s", elapsed.Seconds())
	if n := t.bytes.Load(); n > 0 {
		text += fmt.Sprintf(", %.1f MB transferred", float64(n)/1e6)
	}
	return text
}

func (t *transfer) Write(p []byte) (int, error) {
	t.bytes.Add(int64(len(p)))
	return len(p), nil
}
