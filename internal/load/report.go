package load

import (
	"fmt"
	"time"
)

// lateLimit is the 99th percentile of its own lateness at which the load no longer counts as evenly spread.
const lateLimit = 10 * time.Millisecond

// Delivery compares what arrived with what would have, had nothing been lost or merged.
type Delivery struct {
	Expected  uint64 `json:"expected"`
	Delivered uint64 `json:"delivered"`
}

// Share is the delivered part, from 0 to 1. It is 1 if nothing was expected.
func (d Delivery) Share() float64 {
	if d.Expected == 0 {
		return 1
	}
	return float64(d.Delivered) / float64(d.Expected)
}

func (d Delivery) String() string {
	return fmt.Sprintf("%d of %d (%.3f%%)", d.Delivered, d.Expected, 100*d.Share())
}

// Report is the result of a run. One message to one receiver is one delivery.
type Report struct {
	Protocol  string  `json:"protocol"`
	Maps      int     `json:"maps"`
	Players   int     `json:"players"`
	Editors   int     `json:"editors"`
	Hz        float64 `json:"hz"`
	Seconds   float64 `json:"seconds"`
	GRO       bool    `json:"gro"`
	Area      float64 `json:"area"`
	Observers int     `json:"observers"` // on each map

	JoinSeconds float64 `json:"join_seconds"` // until all had joined
	Bytes       Bytes   `json:"bytes"`

	Moves       Delivery `json:"moves"`        // the next two together
	AvatarMoves Delivery `json:"avatar_moves"` // at the observers; the rest gave way to a newer move
	NearMoves   Delivery `json:"near_moves"`   // of those, the ones of each observer's Nearest
	Met         Delivery `json:"met"`          // the avatars that observers have heard of
	LastPoses   Delivery `json:"last_poses"`   // of those, the ones that ended exactly in their place
	WrongPoses  uint64   `json:"wrong_poses"`  // over 1 cm or half a degree from every move that was sent
	ObjectMoves Delivery `json:"object_moves"`
	LastMoves   Delivery `json:"last_moves"` // those that end a drag
	Edits       Delivery `json:"edits"`      // creates, selects, deselects and deletes
	Visits      Delivery `json:"visits"`

	Latency       Latency `json:"latency"` // of Moves, from sending to arrival
	ObjectLatency Latency `json:"object_latency"`
	NearLatency   Latency `json:"near_latency"`
	RoundTrip     Latency `json:"edit_round_trip"`

	// Staleness is for how long a newer move had been sent than the one that an observer had, at any moment.
	Staleness     []Band  `json:"staleness"`
	NearStaleness Latency `json:"near_staleness"`

	Refusals   map[string]int `json:"refusals"` // by code
	Reconnects int            `json:"reconnects"`
	Redirects  int            `json:"redirects"`

	// Behind says that the load itself was too slow, so the figures are unfair to the server.
	Behind   bool    `json:"behind"`
	Lateness Latency `json:"lateness"`  // of sending, against the schedule
	OwnDrops uint64  `json:"own_drops"` // datagrams that met a bot's full buffer; Linux only

	Scenes          Delivery `json:"scenes"` // the editors' scenes that equal a late joiner's
	Objects         int      `json:"objects"`
	SceneDifference string   `json:"scene_difference,omitempty"`
}

// Band is the avatars at some distance from their observers.
type Band struct {
	From float64 `json:"from_m"`
	Latency
}

// Stalest returns the greatest staleness at any distance, in microseconds.
func (r *Report) Stalest() (most uint32) {
	for _, band := range r.Staleness {
		most = max(most, band.Max)
	}
	return most
}

func newReport(o Options) Report {
	return Report{
		Protocol: string(o.Protocol), Maps: o.Maps, Players: o.Players, Editors: o.Editors,
		Hz: o.Hz, Seconds: o.Duration.Seconds(), GRO: o.GRO, Area: o.Area, Observers: o.observersPerMap(), Refusals: map[string]int{},
	}
}

func (r *run) summarize() {
	report, all := &r.report, r.seen.latency
	all.Merge(&r.objectMoves)
	report.AvatarMoves.Delivered, report.ObjectMoves.Delivered = r.seen.latency.Count(), r.objectMoves.Count()
	report.Moves = Delivery{report.AvatarMoves.Expected + report.ObjectMoves.Expected, all.Count()}
	report.Latency, report.ObjectLatency = all.Latency(), r.objectMoves.Latency()
	report.NearMoves, report.NearLatency, report.NearStaleness = r.seen.near, r.seen.nearLatency.Latency(), r.seen.nearStale.Latency()
	report.Met, report.LastPoses, report.WrongPoses, report.Staleness = Delivery{}, Delivery{}, r.seen.wrong, nil
	for _, o := range r.observers {
		o.tally(&report.Met, &report.LastPoses)
	}
	from := 0.0
	for i := range bands {
		if stale := &r.seen.stale[i]; stale.Count() > 0 {
			report.Staleness = append(report.Staleness, Band{from, stale.Latency()})
		}
		from = bands[i]
	}
	report.RoundTrip, report.Lateness = r.roundTrips.Latency(), r.lateness.Latency()
	report.Behind = report.OwnDrops > 0 || int64(report.Lateness.P99) > lateLimit.Microseconds()
}
