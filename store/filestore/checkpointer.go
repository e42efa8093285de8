package filestore

import (
	"sync"
	"time"
)

// restFactor leaves commits nine tenths of the time, however many maps are being deleted.
const restFactor = 9

// checkpointer runs one checkpoint at a time, in the background.
type checkpointer struct {
	mu                      sync.Mutex
	running, again, stopped bool
	done                    sync.WaitGroup
	hurry                   chan struct{} // closed by finish
}

// start runs a checkpoint unless one is running.
func (c *checkpointer) start(checkpoint func() time.Duration) { c.ask(checkpoint, false) }

// ask with afresh makes sure that a checkpoint begins after the call.
func (c *checkpointer) ask(checkpoint func() time.Duration, afresh bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.stopped || c.running {
		c.again = c.again || afresh
		return
	}
	c.running = true
	c.done.Go(func() {
		for again := true; again; {
			select {
			case <-time.After(restFactor * checkpoint()):
			case <-c.hurry:
			}
			c.mu.Lock()
			again = c.again
			c.running, c.again = again, false
			c.mu.Unlock()
		}
	})
}

// finish runs a last checkpoint.
func (c *checkpointer) finish(checkpoint func() time.Duration) {
	c.ask(checkpoint, true)
	c.mu.Lock()
	if !c.stopped {
		close(c.hurry)
	}
	c.stopped = true
	c.mu.Unlock()
	c.done.Wait()
}
