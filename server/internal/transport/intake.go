package transport

import (
	"time"

	"github.com/mapweave/mapweave/server/internal/tasks"
)

// Intake is one goroutine's handling of messages that arrived together. Their answers go out, and
// those who were handed them are woken, once for all of them.
type Intake struct {
	*Sender
	Now   time.Time
	bells map[tasks.Bell]struct{}

	gathering *gathering // nil but for the socket's reader
}

// NewIntake returns an intake for one goroutine.
func NewIntake(batches *Batches) *Intake {
	return &Intake{Sender: batches.NewSender(), bells: map[tasks.Bell]struct{}{}}
}

// Wake rings the bell at Finish.
func (in *Intake) Wake(bell tasks.Bell) { in.bells[bell] = struct{}{} }

// Gathers reports whether Gather may be called.
func (in *Intake) Gathers() bool { return in.gathering != nil }

// Gather starts a gatherer's wait, which must not be under way.
func (in *Intake) Gather(g Gatherer) { in.gathering.add(g) }

// Finish sends the answers and rings the bells.
func (in *Intake) Finish() {
	in.Flush()
	for bell := range in.bells {
		bell.Ring()
	}
	clear(in.bells)
}
