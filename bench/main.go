// Bench measures Mapweave, its peers and a bare relay side by side. Run it through scripts/bench.sh,
// which builds the servers. It needs Linux and two cores.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"time"
)

// hopelessLatency is a p99, in ms, after which repeating a trial would only take time.
const hopelessLatency = 1000

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run() error {
	var r runner
	systemNames := flag.String("systems", "binary,colyseus,text,nats", "the servers to run; also clear, websocket, relay-binary and relay-text")
	workloadNames := flag.String("workloads", "1x80,100x8,1x200,10x80,1x500,city,packed,editing", "any MAPSxPLAYERS, and "+specialNames)
	repeats := flag.Int("repeats", 1, "runs of each trial")
	out := flag.String("out", "results", "the folder for results.md and chart.svg, absolute or within bench/")
	flag.DurationVar(&r.duration, "duration", 4*time.Second, "the measured part of a run, but for the crowds")
	flag.DurationVar(&r.warmup, "warmup", time.Second, "the part before that")
	flag.DurationVar(&r.jitWarmup, "jit-warmup", 5*time.Second, "the same for Colyseus, which gets cheaper as Node.js compiles it")
	flag.BoolVar(&r.gro, "gro", false, "let UDP bots take segmented writes whole, as if the server's network card did the segmenting")
	flag.BoolVar(&r.verbose, "v", false, "print the load's whole report of each run")
	flag.Parse()
	if flag.NArg() > 0 || *repeats < 1 {
		return errors.New("only flags are taken, and -repeats must be at least 1")
	}
	trials, err := plan(*systemNames, *workloadNames)
	if err != nil {
		return err
	}
	if r.cores, err = allowedCores(); err != nil || len(r.cores) < 2 {
		return errors.Join(errors.New("the server and the load need a core each"), err)
	}
	debug.SetGCPercent(400) // the load has memory to spare, and no time
	if err := errors.Join(pinSelf(r.cores[len(r.cores)-1]), os.MkdirAll(*out, 0o755)); err != nil {
		return err
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	found, failures := r.measureAll(ctx, trials, *repeats)
	report := fmt.Sprintf("%s. Medians of %d runs of %v, GRO %t.\n", machine(), *repeats, r.duration, r.gro) + found.markdown(trials)
	if _, ran := found[trial{mapweaveBinary, manyMaps, 2}]; ran && len(r.cores) == 2 {
		report += "\nThis machine has two cores, so a server that gets both shares one with the load.\n"
	}
	if slices.Contains(strings.Split(*workloadNames, ","), "editing") {
		table, err := r.compareEditing(ctx, *repeats)
		report, failures = report+table, errors.Join(failures, err)
	}
	fmt.Print(report)
	return errors.Join(failures,
		os.WriteFile(filepath.Join(*out, "results.md"), []byte(report), 0o644),
		os.WriteFile(filepath.Join(*out, "chart.svg"), []byte(found.chart()), 0o644))
}

// measureAll goes through all trials before it repeats any, so that a drift in the machine's speed meets all alike.
func (r *runner) measureAll(ctx context.Context, trials []trial, repeats int) (found results, failures error) {
	samples := map[trial][]sample{}
	for round := 1; round <= repeats; round++ {
		for _, t := range trials {
			if done := samples[t]; ctx.Err() != nil || len(done) > 0 && done[0].nearP99 > hopelessLatency {
				continue
			}
			s, err := r.measure(ctx, t)
			if err != nil {
				log.Printf("%d/%d %v FAILED: %v", round, repeats, t, err)
				failures = errors.Join(failures, fmt.Errorf("%v: %w", t, err))
				continue
			}
			log.Printf("%d/%d %v: %v", round, repeats, t, s)
			samples[t] = append(samples[t], s)
		}
	}
	found = results{}
	for t, runs := range samples {
		found[t] = medians(runs)
	}
	return found, failures
}
