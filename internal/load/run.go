// Package load runs bots against a server on a fixed schedule, and counts what they receive.
// One goroutine drives them all, so that a single core can take in what a server's core sends.
package load

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/auth"
)

const (
	tickEvery = 20 * time.Millisecond
	// patience is how long a step may go on without getting anywhere.
	patience = 15 * time.Second
)

var errStalled = errors.New("the server did not answer in time")

type run struct {
	Options
	poller      *poller
	seats       []*Seat // see seatNumber
	bots        []*bot  // likewise; nil with Options.NewBot
	observers   []*observer
	editorIndex map[string]int
	dragRounds  int

	tickAt, progressAt time.Time
	status             func() string

	report                            Report
	seen                              sightings
	objectMoves, roundTrips, lateness Histogram
	arrival                           int64 // of the datagram in hand, in Unix microseconds
	lastRefusal                       error
}

// Run joins the bots, measures, checks the scenes, and leaves. A scene that differs is in the report,
// and is not an error.
func Run(ctx context.Context, options Options) (*Report, error) {
	if err := options.validate(); err != nil {
		return nil, err
	}
	r := &run{Options: options, editorIndex: map[string]int{}, report: newReport(options)}
	var err error
	if r.poller, err = newPoller(options.GRO); err != nil {
		return nil, err
	}
	defer r.poller.close()
	defer r.leave(context.WithoutCancel(ctx))
	for _, step := range []func(context.Context) error{r.prepare, r.join, r.appointEditors, r.warmUp, r.measure, r.checkScenes} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	report := r.report
	return &report, nil
}

// seatNumber interleaves the maps, so that the schedule spreads each map's moves over the whole period.
// It also puts the admins first, and then the other editors.
func (r *run) seatNumber(mapNumber, index int) int { return index*r.Maps + mapNumber }

func (r *run) prepare(context.Context) error {
	for number := range r.Maps * r.Players {
		seat := &Seat{run: r, number: number, walker: newWalker(number, &r.Options), mapNumber: number % r.Maps, Index: number / r.Maps, Address: r.Addresses[number%len(r.Addresses)]}
		seat.Map = strconv.Itoa(r.FirstMap + seat.mapNumber)
		seat.User = fmt.Sprintf("bot%s-%d", seat.Map, seat.Index)
		r.seats = append(r.seats, seat)
		// They are spread over the order of joining, and end with the last to join.
		if n := r.observersPerMap(); (seat.Index+1)*n/r.Players > seat.Index*n/r.Players {
			seat.observer = &observer{seat: seat, others: make([]known, r.Players)}
			r.observers = append(r.observers, seat.observer)
		}
		if seat.Index < r.Editors {
			r.editorIndex[seat.User] = seat.Index
		}
	}
	if r.WebSocket {
		r.NewBot = r.newBrowser
	}
	if r.NewBot != nil {
		return nil
	}
	r.NewBot = func(seat *Seat) (Bot, error) {
		// Each map's players start at different addresses.
		b, err := r.newBot(seat, seat.mapNumber+seat.Index)
		r.bots = append(r.bots, b)
		return b, err
	}
	return nil
}

func (r *run) clientOptions(mapID, user string) (options client.Options, err error) {
	options = client.Options{Addresses: r.Addresses, Protocol: r.Protocol, Map: mapID, User: user, Nickname: user}
	if r.TokenSecret != "" {
		options.Token, err = auth.Mint(r.TokenSecret, user, mapID, r.Warmup+r.Duration+time.Hour)
	}
	return options, err
}

// pump waits for input until the given time at the latest, handles what there is, and does the timed chores.
func (r *run) pump(ctx context.Context, until time.Time) error {
	if r.tickAt.Before(until) {
		until = r.tickAt
	}
	if err := r.poller.poll(until); err != nil {
		return err
	}
	now := time.Now()
	if now.Before(r.tickAt) {
		return nil
	}
	if r.Progress != nil && !now.Before(r.progressAt) {
		r.progressAt = now.Add(time.Second)
		r.Progress(r.status())
	}
	err := r.tick(now, r.seats)
	// A load that is short of time must spend it reading, or its bots take the server for silent.
	r.tickAt = time.Now().Add(min(max(tickEvery, 3*time.Since(now)), time.Second/4))
	return errors.Join(err, context.Cause(ctx))
}

func (r *run) tick(now time.Time, seats []*Seat) error {
	for _, seat := range seats {
		if err := seat.tick(now); err != nil {
			return fmt.Errorf("%s: %w", seat.User, err)
		}
	}
	return nil
}

// pumpUntil keeps the bots running until done says so, or fails with errStalled.
func (r *run) pumpUntil(ctx context.Context, limit time.Duration, done func() bool) error {
	for end := time.Now().Add(limit); !done(); {
		if time.Now().After(end) {
			return errStalled
		}
		if err := r.pump(ctx, end); err != nil {
			return err
		}
	}
	return nil
}
