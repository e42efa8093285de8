package main

import (
	"fmt"
	"math"
)

const (
	latencyTarget = 25     // the p99, in ms, within which a ratio of bytes counts
	budget        = 32_000 // the default PlayerBandwidth
)

// bytesTargets is the most of Colyseus's bytes that Mapweave may take.
var bytesTargets = map[workload]float64{shape(1, 80): 0.5, shape(1, 200): 0.5, shape(10, 80): 0.5, shape(100, 8): 1}

func (r results) bytesRows() (rows []string) {
	for _, w := range fanOut {
		ours, ranOurs := r[trial{mapweaveBinary, w, 1}]
		peer, ranPeer := r[trial{colyseus, w, 1}]
		if !ranOurs || !ranPeer {
			continue
		}
		ratio, target := ours.bytes/peer.bytes, "none"
		if most, has := bytesTargets[w]; has {
			target = fmt.Sprintf("%g, and %d ms: %s", most, latencyTarget, verdict(ratio <= most && ours.p99 <= latencyTarget && !ours.over()))
		}
		rows = append(rows, row(w.String(), fmt.Sprintf("%.0f", ours.bytes), fmt.Sprintf("%.0f", peer.bytes), fmt.Sprintf("%.2f", ratio), fmt.Sprintf("%.1f", ours.p99), target))
	}
	return rows
}

func (r results) crowdTables() (text string) {
	none := math.Inf(1)
	for _, w := range []workload{packed, city, settled, metropolis} {
		s, ran := r[trial{mapweaveBinary, w, 1}]
		if !ran {
			continue
		}
		var rows []string
		// Each figure has a bound in the packed crowd, and one in the city.
		add := func(name string, value, inPacked, inCity float64) {
			target := ""
			if most, has := map[workload]float64{packed: inPacked, city: inCity, settled: inCity}[w]; has && most != none {
				target = fmt.Sprintf("%g: %s", most, verdict(value <= most))
			}
			rows = append(rows, row(name, fmt.Sprintf("%.1f", value), target))
		}
		add("All joined, s", s.joined, none, 15)
		add("Bytes a second to the player who got most", s.mostIn, budget, budget)
		add("Moves passed over, %", 100*s.passedOver, none, none)
		add("Of the 30 nearest, %", 100*s.nearPassedOver, none, 1)
		add("Their p99, ms", s.nearP99, none, 60)
		add("The stalest avatar, ms", s.stalest, 1000, none)
		add("Avatars not yet met at the end, %", 100*s.unmet, 0, none)
		add("Of the rest, not at their exact last pose, %", 100*s.inexact, 0, 0)
		add("An edit's round trip, p99, ms", s.editP99, 60, 60)
		add("Server memory, MB", s.memory, none, 300)
		add("Server CPU, % of a core", 100*s.busy, none, none)
		caption := w.String() + "."
		if s.behind {
			caption += " The load itself fell behind, which makes the times too long."
		}
		text += table(caption, rows, "Figure", "Measured", "At most")
	}
	return text
}
