package load

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/protocol"
)

// atOnce is how many bots join or leave together, or in a crowd a sixteenth of them.
const atOnce = 16

// join lets the first player of each map in before the others, as that makes it the admin of a new map.
func (r *run) join(ctx context.Context) error {
	begun, start := 0, time.Now()
	r.status = func() string { return fmt.Sprintf("joining: %d of %d players", begun, len(r.seats)) }
	for _, seats := range [][]*Seat{r.seats[:r.Maps], r.seats[r.Maps:]} {
		err := r.inTurn(ctx, seats, patience, func(seat *Seat) error {
			begun++
			bot, err := r.NewBot(seat)
			if err == nil {
				seat.bot = bot
			}
			return err
		}, func(seat *Seat) bool { return seat.ready })
		if err != nil {
			return fmt.Errorf("joining at %s: %w", strings.Join(r.Addresses, ", "), err)
		}
	}
	r.report.JoinSeconds = time.Since(start).Seconds()
	return nil
}

func (r *run) editors() []*bot { return r.bots[:r.Maps*r.Editors] }

func (r *run) editorsIdle() bool {
	return !slices.ContainsFunc(r.editors(), func(b *bot) bool { return !b.session.Idle() })
}

func (r *run) appointEditors(ctx context.Context) error {
	r.status = func() string { return "making the editors creators" }
	for _, editor := range r.editors() {
		admin := r.bots[editor.mapNumber]
		admin.send(time.Now(), &protocol.ManagerEdit{Target: editor.User, Action: "Add"})
		if err := r.pumpUntil(ctx, patience, func() bool { return admin.session.Pending() < atOnce }); err != nil {
			return err
		}
	}
	if err := r.pumpUntil(ctx, patience, r.editorsIdle); err != nil {
		return err
	}
	if r.lastRefusal != nil {
		return fmt.Errorf("the bots cannot edit, as %s and the like must be the admins of their maps: %w", r.seats[0].User, r.lastRefusal)
	}
	return nil
}

// leave says goodbye, since the server would keep a silent text player for an hour.
func (r *run) leave(ctx context.Context) {
	r.status = func() string { return "leaving" }
	if r.Protocol != client.Text { // whose silence the server soon notices
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, 3*time.Second)
		defer cancel()
	}
	joined := slices.DeleteFunc(slices.Clone(r.seats), func(seat *Seat) bool { return seat.bot == nil })
	// The results stand even if the server has stopped answering.
	_ = r.inTurn(ctx, joined, 3*time.Second, func(seat *Seat) error {
		seat.leaving = true
		seat.bot.Leave(time.Now())
		return nil
	}, func(seat *Seat) bool { return seat.gone })
	for _, seat := range r.seats {
		seat.detach()
	}
}

// inTurn takes the seats through a step, a few at a time. It fails if none finishes within the limit.
func (r *run) inTurn(ctx context.Context, seats []*Seat, limit time.Duration, begin func(*Seat) error, finished func(*Seat) bool) error {
	var active []*Seat
	var lookAt time.Time
	for len(seats)+len(active) > 0 {
		for ; len(seats) > 0 && len(active) < max(atOnce, len(r.seats)/atOnce); seats = seats[1:] {
			if err := begin(seats[0]); err != nil {
				return err
			}
			active = append(active, seats[0])
		}
		var failure error
		if err := r.pumpUntil(ctx, limit, func() bool {
			now := time.Now()
			if now.Before(lookAt) {
				return false
			}
			failure, lookAt = r.tick(now, active), now.Add(time.Duration(len(active))*10*time.Microsecond)
			return failure != nil || slices.ContainsFunc(active, finished)
		}); err != nil {
			return err
		}
		if failure != nil {
			return failure
		}
		active = slices.DeleteFunc(active, finished)
	}
	return nil
}
