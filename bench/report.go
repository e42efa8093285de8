package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// latencyTarget is the p99, in ms, within which Mapweave must stay for a ratio to count.
const latencyTarget = 25

type results map[trial]sample

// comparison is a target for a peer's CPU per delivery over Mapweave's.
type comparison struct {
	ours, peer *system
	workloads  []workload
	mean, each float64
}

var comparisons = []comparison{
	{mapweaveBinary, colyseus, fanOut, 2, 1.3},
	{mapweaveText, nats, fanOut[:3], 2, 1.5},
	{mapweaveBinary, relayBinary, fanOut, 0, 0},
	{mapweaveText, relayText, fanOut[:3], 0, 0},
}

// bounds are the targets that need no peer.
var bounds = []struct {
	trial    trial
	p50, p99 float64
}{
	{trial{mapweaveText, workload{10, 80}, 1}, latencyTarget, latencyTarget},
	{trial{mapweaveBinary, crowd, 1}, 40, 40},
	{trial{mapweaveBinary, quiet, 1}, 1, latencyTarget},
	{trial{mapweaveText, quiet, 1}, 1, latencyTarget},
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
	var workloads, ratios, limits, details []string
	for _, w := range fanOut {
		workloads = append(workloads, w.String())
	}
	for _, c := range comparisons {
		ratios = append(ratios, r.ratioRow(c)...)
	}
	for _, b := range bounds {
		if s, ran := r[b.trial]; ran {
			limits = append(limits, row(b.trial.String(), fmt.Sprintf("%.2f, %.1f, %s", s.p50, s.p99, percent(s.lost)),
				fmt.Sprintf("%g, %g, 0%%", b.p50, b.p99), verdict(s.lost == 0 && s.p50 <= b.p50 && s.p99 <= b.p99)))
		}
	}
	for _, t := range trials {
		if s, ran := r[t]; ran {
			details = append(details, row(t.String(), s.String()))
		}
	}
	return table(`The server's CPU nanoseconds per move delivered, with p99 latency in ms. "Over" lost moves or passed 100 ms;`+
		` "?" means that the load itself fell behind.`, r.costRows(), slices.Concat([]string{"Maps x players"}, workloads)...) +
		table("The other's CPU per delivery over Mapweave's. A target also needs nothing lost and a p99 of at most 25 ms.",
			ratios, slices.Concat([]string{"Ratio"}, workloads, []string{"Geometric mean", "Target"})...) +
		table("Latency and loss.", limits, "Trial", "p50, p99, lost", "At most", "Target") +
		table("Every trial.", details, "Trial", "Medians")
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
			met = met && ratio >= c.each && ours.lost == 0 && ours.p99 <= latencyTarget
		}
	}
	if count == 0 {
		return nil
	}
	mean := math.Pow(product, 1/float64(count))
	target := fmt.Sprintf("%g, and %g on each: ", c.mean, c.each)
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
