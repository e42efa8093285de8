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
}

// NewIntake returns an intake for one goroutine.
func NewIntake(batches *Batches) *Intake {
	return &Intake{Sender: batches.NewSender(), bells: map[tasks.Bell]struct{}{}}
}

// Wake rings the bell at Finish.
func (in *Intake) Wake(bell tasks.Bell) { in.bells[bell] = struct{}{} }

// Finish sends the answers and rings the bells.
func (in *Intake) Finish() {
	in.Flush()
	for bell := range in.bells {
		bell.Ring()
	}
	clear(in.bells)
}
