package load

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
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
	Protocol string  `json:"protocol"`
	Maps     int     `json:"maps"`
	Players  int     `json:"players"`
	Editors  int     `json:"editors"`
	Hz       float64 `json:"hz"`
	Seconds  float64 `json:"seconds"`
	GRO      bool    `json:"gro"`

	Moves       Delivery `json:"moves"` // the next two together
	AvatarMoves Delivery `json:"avatar_moves"`
	ObjectMoves Delivery `json:"object_moves"`
	LastMoves   Delivery `json:"last_moves"` // those that end a drag
	Edits       Delivery `json:"edits"`      // creates, selects, deselects and deletes
	Visits      Delivery `json:"visits"`

	Latency       Latency `json:"latency"` // of Moves, from sending to arrival
	ObjectLatency Latency `json:"object_latency"`

	Refusals   map[string]int `json:"refusals"` // by code
	Reconnects int            `json:"reconnects"`

	// Behind says that the load itself was too slow, so the figures are unfair to the server.
	Behind   bool    `json:"behind"`
	Lateness Latency `json:"lateness"`  // of sending, against the schedule
	OwnDrops uint64  `json:"own_drops"` // datagrams that met a bot's full buffer; Linux only

	Scenes          Delivery `json:"scenes"` // the editors' scenes that equal a late joiner's
	Objects         int      `json:"objects"`
	SceneDifference string   `json:"scene_difference,omitempty"`
}

func newReport(o Options) Report {
	return Report{
		Protocol: string(o.Protocol), Maps: o.Maps, Players: o.Players, Editors: o.Editors,
		Hz: o.Hz, Seconds: o.Duration.Seconds(), GRO: o.GRO, Refusals: map[string]int{},
	}
}

func (r *run) summarize() {
	report, all := &r.report, r.avatarMoves
	all.Merge(&r.objectMoves)
	report.AvatarMoves.Delivered, report.ObjectMoves.Delivered = r.avatarMoves.Count(), r.objectMoves.Count()
	report.Moves = Delivery{report.AvatarMoves.Expected + report.ObjectMoves.Expected, all.Count()}
	report.Latency, report.ObjectLatency = all.Latency(), r.objectMoves.Latency()
	report.Lateness, report.OwnDrops = r.lateness.Latency(), r.poller.drops
	report.Behind = report.OwnDrops > 0 || int64(report.Lateness.P99) > lateLimit.Microseconds()
}

// String lays the report out for people.
func (r *Report) String() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	row := func(name, format string, values ...any) { fmt.Fprintf(table, name+"\t"+format+"\n", values...) }
	row("Run", "%s, %d x %d players at %g Hz, %d editors a map, %g s, GRO %t", r.Protocol, r.Maps, r.Players, r.Hz, r.Editors, r.Seconds, r.GRO)
	row("Moves", "%v, %.0f a second", r.Moves, float64(r.Moves.Delivered)/r.Seconds)
	row("Latency", "%v", r.Latency)
	if r.Editors > 0 {
		row("Object moves", "%v; %v", r.ObjectMoves, r.ObjectLatency)
		row("Last moves", "%v", r.LastMoves)
		row("Edits", "%v", r.Edits)
		row("Scenes", "%d of %d editors have the late joiner's scene, of %d objects", r.Scenes.Delivered, r.Scenes.Expected, r.Objects)
	} else {
		row("Scenes", "not checked, as nobody edits")
	}
	if r.Visits.Expected > 0 {
		row("Visits", "%v", r.Visits)
	}
	if len(r.Refusals) == 0 {
		row("Refusals", "none")
	}
	for _, code := range slices.Sorted(maps.Keys(r.Refusals)) {
		row("Refusals", "%d %q", r.Refusals[code], code)
	}
	row("Reconnects", "%d", r.Reconnects)
	verdict := "kept up"
	if r.Behind {
		verdict = "FELL BEHIND, so give it a core of its own"
	}
	row("The load", "%s: p99 %s late, %d datagrams dropped", verdict, millis(r.Lateness.P99), r.OwnDrops)
	table.Flush()
	return text.String()
}

func (l Latency) String() string {
	return fmt.Sprintf("p50 %s, p99 %s, max %s", millis(l.P50), millis(l.P99), millis(l.Max))
}

func millis(micros uint32) string { return fmt.Sprintf("%.2f ms", float64(micros)/1000) }
