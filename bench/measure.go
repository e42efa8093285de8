package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/mapweave/mapweave/internal/load"
)

// overLatency is the p99, in ms, beyond which a server counts as overloaded.
const overLatency = 100

// sample is what one run measured, or the medians of several.
type sample struct {
	cpu      float64 // the server's nanoseconds per delivered move
	p50, p99 float64 // ms
	lost     float64 // the share of moves that were lost or merged away
	busy     float64 // the cores' worth of CPU that the server used
	behind   bool    // the load itself did not keep up
}

func (s sample) over() bool { return s.lost > 0 || s.p99 > overLatency }

func (s sample) String() string {
	text := fmt.Sprintf("%.0f ns, p50 %.1f ms, p99 %.1f ms, %s lost, %.0f%% of a core", s.cpu, s.p50, s.p99, percent(s.lost), 100*s.busy)
	if s.behind {
		text += "; the load fell behind"
	}
	return text
}

func percent(share float64) string { return fmt.Sprintf("%.2g%%", 100*share) }

type runner struct {
	cores            []int // the servers use the first, and the load the last
	warmup, duration time.Duration
	jitWarmup        time.Duration
	gro              bool
}

// measure runs the trial once, on a new server.
func (r *runner) measure(ctx context.Context, t trial) (sample, error) {
	server, err := startServer(t.system, r.cores[:t.cores])
	if err != nil {
		return sample{}, err
	}
	defer server.stop()

	var cpu, elapsed time.Duration
	var began time.Time
	var cpuErr error
	options := load.Defaults()
	options.Addresses, options.Maps, options.Players = []string{server.address}, t.workload.maps, t.workload.players
	options.Protocol, options.NewBot = t.system.protocol, t.system.newBot
	options.Warmup, options.Duration, options.GRO = r.warmup, r.duration, r.gro
	if t.system.compiles {
		options.Warmup = r.jitWarmup
	}
	options.Measuring = func(bool) { // called twice, so the second call leaves the differences
		used, err := server.cpuTime()
		cpu, elapsed, began, cpuErr = used-cpu, time.Since(began), time.Now(), errors.Join(cpuErr, err)
	}
	report, err := load.Run(ctx, options)
	if err = errors.Join(err, cpuErr); err != nil {
		return sample{}, err
	}
	if report.Moves.Delivered == 0 {
		return sample{}, errors.New("no move was delivered")
	}
	return sample{
		cpu: float64(cpu) / float64(report.Moves.Delivered), busy: cpu.Seconds() / elapsed.Seconds(),
		p50: float64(report.Latency.P50) / 1000, p99: float64(report.Latency.P99) / 1000,
		lost: 1 - report.Moves.Share(), behind: report.Behind,
	}, nil
}

// medians takes each figure's median by itself; of an even number, the worse of the middle two.
func medians(samples []sample) sample {
	median := func(figure func(sample) float64) float64 {
		var values []float64
		for _, s := range samples {
			values = append(values, figure(s))
		}
		slices.Sort(values)
		return values[len(values)/2]
	}
	keptUp := slices.DeleteFunc(slices.Clone(samples), func(s sample) bool { return s.behind })
	return sample{
		cpu:    median(func(s sample) float64 { return s.cpu }),
		p50:    median(func(s sample) float64 { return s.p50 }),
		p99:    median(func(s sample) float64 { return s.p99 }),
		lost:   median(func(s sample) float64 { return s.lost }),
		busy:   median(func(s sample) float64 { return s.busy }),
		behind: 2*len(keptUp) <= len(samples),
	}
}
