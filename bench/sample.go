package main

import (
	"fmt"
	"slices"
)

// overLatency is the p99, in ms, of the nearest avatars beyond which a server counts as overloaded. Far ones may be late by design.
const overLatency = 100

// sample is what one run measured, or the medians of several. Times are in ms, and shares from 0 to 1.
type sample struct {
	cpu    float64 // the server's nanoseconds per move and receiver, whether it sent the move or passed it over
	busy   float64 // the cores' worth of CPU that it used
	memory float64 // MB

	bytes, mostIn float64 // a second: of a player both ways, and to the one who got most
	joined        float64 // seconds

	p50, p99, nearP99, stalest, editP99 float64
	passedOver, nearPassedOver          float64 // shares of moves
	unmet, inexact                      float64 // shares of avatars, at the end

	behind bool // the load itself did not keep up
}

func (s *sample) figures() []*float64 {
	return []*float64{
		&s.cpu, &s.busy, &s.memory, &s.bytes, &s.mostIn, &s.joined, &s.p50, &s.p99, &s.nearP99, &s.stalest, &s.editP99,
		&s.passedOver, &s.nearPassedOver, &s.unmet, &s.inexact,
	}
}

func (s sample) over() bool { return s.inexact > 0 || s.nearP99 > overLatency }

func (s sample) String() string {
	text := fmt.Sprintf("%.0f ns, %.0f%% of a core, %.0f MB, %.0f B/s, p50 %.1f ms, p99 %.1f ms, %s passed over, %s inexact at the end",
		s.cpu, 100*s.busy, s.memory, s.bytes, s.p50, s.p99, percent(s.passedOver), percent(s.inexact))
	if s.behind {
		text += "; the load fell behind"
	}
	return text
}

func percent(share float64) string { return fmt.Sprintf("%.3g%%", 100*share) }

// medians takes each figure's median by itself; of an even number, the worse of the middle two.
func medians(samples []sample) (m sample) {
	for i, figure := range m.figures() {
		var values []float64
		for _, s := range samples {
			values = append(values, *s.figures()[i])
		}
		slices.Sort(values)
		*figure = values[len(values)/2]
	}
	keptUp := slices.DeleteFunc(slices.Clone(samples), func(s sample) bool { return s.behind })
	m.behind = 2*len(keptUp) <= len(samples)
	return m
}
