package load

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
)

// String lays the report out for people.
func (r *Report) String() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	row := func(name, format string, values ...any) { fmt.Fprintf(table, name+"\t"+format+"\n", values...) }
	row("Run", "%s, %d x %d players at %g Hz on %g m, %d editors and %d observers a map, %g s, GRO %t",
		r.Protocol, r.Maps, r.Players, r.Hz, r.Area, r.Editors, r.Observers, r.Seconds, r.GRO)
	row("Joined", "all in %.2f s, with %d redirects", r.JoinSeconds, r.Redirects)
	row("Bytes a second", "%.0f to a player and %.0f from it; %.0f to the one who got most", r.Bytes.In, r.Bytes.Out, r.Bytes.MostIn)
	row("Moves", "%v", r.Moves)
	row("Passed over", "%d avatar moves, for newer ones", r.AvatarMoves.Expected-r.AvatarMoves.Delivered)
	row("Latency", "%v", r.Latency)
	row(fmt.Sprint("Nearest ", Nearest), "%v; %v", r.NearMoves, r.NearLatency)
	row("Their staleness", "%v", r.NearStaleness)
	for _, band := range r.Staleness {
		row(fmt.Sprintf("From %g m", band.From), "%v", band.Latency)
	}
	row("Avatars met", "%v", r.Met)
	row("Exact at the end", "%v; %d poses were wrong on the way", r.LastPoses, r.WrongPoses)
	if r.Editors > 0 {
		row("Object moves", "%v; %v", r.ObjectMoves, r.ObjectLatency)
		row("Last moves", "%v", r.LastMoves)
		row("Edits", "%v; round trip %v", r.Edits, r.RoundTrip)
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
