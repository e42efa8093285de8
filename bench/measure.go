package main

import (
	"cmp"
	"context"
	"errors"
	"log"
	"time"

	"github.com/mapweave/mapweave/internal/load"
)

type runner struct {
	cores            []int // the servers use the first, and the load the last
	warmup, duration time.Duration
	jitWarmup        time.Duration
	gro, verbose     bool
}

func (r *runner) options(t trial, address string) load.Options {
	o, w := load.Defaults(), t.workload
	o.Addresses, o.Maps, o.Players, o.Area, o.Editors = []string{address}, w.maps, w.players, w.area, w.editors
	o.Protocol, o.WebSocket, o.NewBot = t.system.protocol, t.system.webSocket, t.system.newBot
	o.Warmup, o.Duration, o.GRO = cmp.Or(w.warmup, r.warmup), cmp.Or(w.length, r.duration), r.gro
	if t.system.compiles {
		o.Warmup = r.jitWarmup
	}
	if t.system.sealed {
		o.TokenSecret = tokenSecret
	}
	return o
}

// measure runs the trial once, on a new server.
func (r *runner) measure(ctx context.Context, t trial) (sample, error) {
	server, err := startServer(t.system, r.cores[:t.cores])
	if err != nil {
		return sample{}, err
	}
	defer server.stop()

	var memory float64
	var memoryErr error
	options, watch := r.options(t, server.address), &stopwatch{server: server}
	options.Measuring = func(measuring bool) {
		if measuring {
			watch.start()
		} else {
			watch.end(0)
			memory, memoryErr = server.peakMemory()
		}
	}
	report, err := load.Run(ctx, options)
	if err = errors.Join(err, watch.err, memoryErr); err != nil {
		return sample{}, err
	}
	if r.verbose {
		log.Print(report)
	}
	if report.AvatarMoves.Delivered == 0 {
		return sample{}, errors.New("no move was delivered")
	}
	ms := func(micros uint32) float64 { return float64(micros) / 1000 }
	pairs := float64(report.AvatarMoves.Expected) * float64(report.Players) / float64(report.Observers)
	return sample{
		cpu: float64(watch.cpu) / pairs, busy: watch.cpu.Seconds() / watch.elapsed.Seconds(), memory: memory,
		bytes: report.Bytes.In + report.Bytes.Out, mostIn: report.Bytes.MostIn, joined: report.JoinSeconds,
		p50: ms(report.Latency.P50), p99: ms(report.Latency.P99), nearP99: ms(report.NearLatency.P99), stalest: ms(report.Stalest()), editP99: ms(report.RoundTrip.P99),
		passedOver: 1 - report.AvatarMoves.Share(), nearPassedOver: 1 - report.NearMoves.Share(),
		unmet: 1 - report.Met.Share(), inexact: 1 - report.LastPoses.Share(), behind: report.Behind,
	}, report.Check(load.Goals{})
}
