package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

type results map[trial]sample

// comparison is a target for a peer's CPU over Mapweave's, for the same players.
type comparison struct {
	ours, peer *system
	workloads  []workload
	mean       float64
}

var comparisons = []comparison{
	{mapweaveBinary, colyseus, fanOut, 3},
	{mapweaveText, nats, fanOut[:3], 3},
	{mapweaveWebSocket, colyseus, fanOut, 0},
	{mapweaveClear, mapweaveBinary, fanOut, 0},
	{mapweaveBinary, relayBinary, fanOut, 0},
	{mapweaveText, relayText, fanOut[:3], 0},
}

func row(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

// table is empty if it has no rows.
func table(caption string, rows []string, heads ...string) string {
	if len(rows) == 0 {
		return ""
	}
	return "\n" + caption + "\n\n" + row(heads...) + strings.Repeat("|---", len(heads)) + "|\n" + strings.Join(rows, "")
}

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "**missed**"
}

func (r results) markdown(trials []trial) string {
	var workloads, ratios, details []string
	for _, w := range fanOut {
		workloads = append(workloads, w.String())
	}
	for _, c := range comparisons {
		ratios = append(ratios, r.ratioRow(c)...)
	}
	for _, t := range trials {
		if s, ran := r[t]; ran {
			details = append(details, row(t.String(), s.String()))
		}
	}
	return table("Bytes on the wire for a player and second, both ways.", r.bytesRows(), "Maps x players", "Mapweave", "Colyseus", "Ratio", "p99, ms", "At most") +
		table(`The server's CPU nanoseconds per move and receiver, sent or passed over, with p99 latency in ms. "Over" passed 100 ms for near avatars, or left one`+
			` in the wrong place; "?" means that the load itself fell behind.`, r.costRows(), slices.Concat([]string{"Maps x players"}, workloads)...) +
		table("The other's CPU over Mapweave's, for the same players.", ratios, slices.Concat([]string{"Ratio"}, workloads, []string{"Geometric mean", "Target"})...) +
		r.crowdTables() + table("Every trial.", details, "Trial", "Medians")
}

func (r results) costRows() (rows []string) {
	for _, system := range systems {
		cells := make([]string, len(fanOut))
		for i, w := range fanOut {
			s, ran := r[trial{system, w, 1}]
			if !ran {
				continue
			}
			if cells[i] = fmt.Sprintf("%.0f (%.0f)", s.cpu, s.p99); s.over() {
				cells[i] += " over"
			}
			if s.passedOver >= 0.005 {
				cells[i] += ", " + percent(s.passedOver) + " passed over"
			}
			if s.behind {
				cells[i] += " ?"
			}
		}
		if slices.Max(cells) != "" {
			rows = append(rows, row(slices.Concat([]string{system.title}, cells)...))
		}
	}
	return rows
}

// ratioRow returns one row, or none if no workload was run on both systems.
func (r results) ratioRow(c comparison) []string {
	cells := make([]string, len(fanOut))
	product, count, met := 1.0, 0, true
	for _, w := range c.workloads {
		ours, ranOurs := r[trial{c.ours, w, 1}]
		peer, ranPeer := r[trial{c.peer, w, 1}]
		if ranOurs && ranPeer {
			ratio := peer.cpu / ours.cpu
			cells[slices.Index(fanOut, w)] = fmt.Sprintf("%.2f", ratio)
			product, count = product*ratio, count+1
			met = met && !ours.over()
		}
	}
	if count == 0 {
		return nil
	}
	mean := math.Pow(product, 1/float64(count))
	target := fmt.Sprintf("%g: ", c.mean)
	switch {
	case c.mean == 0:
		target = "none"
	case count < len(c.workloads):
		target += "not all run"
	default:
		target += verdict(met && mean >= c.mean)
	}
	return []string{row(slices.Concat([]string{c.peer.title + " / " + c.ours.title}, cells, []string{fmt.Sprintf("%.2f", mean), target})...)}
}
