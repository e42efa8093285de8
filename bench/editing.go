package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

var hocuspocus = &system{name: "hocuspocus", title: "Hocuspocus", command: "node hocuspocus/server.js PORT", ready: "listening"}

// editingWork is one editor's drags of all objects or, without drags, one player's join.
type editingWork struct{ objects, players, drags, frames, hz int }

var (
	groupDrag = editingWork{objects: 500, players: 12, drags: 2, frames: 120, hz: 60}
	largeJoin = editingWork{objects: 100_000}
)

// editingSample is what the measured part of a run took.
type editingSample struct {
	bytes        int
	cpu, elapsed time.Duration
}

// stopwatch is told by the players when the measured part starts and ends.
type stopwatch struct {
	editingSample
	server *process
	began  time.Time
	err    error
}

func (w *stopwatch) start() {
	w.cpu, w.err = w.server.cpuTime()
	w.began = time.Now()
}

func (w *stopwatch) end(bytes int) {
	used, err := w.server.cpuTime()
	w.editingSample, w.err = editingSample{bytes: bytes, cpu: used - w.cpu, elapsed: time.Since(w.began)}, errors.Join(w.err, err)
}

func (r *runner) measureEditing(ctx context.Context, s *system, work editingWork) (editingSample, error) {
	server, err := startServer(s, r.cores[:1])
	if err != nil {
		return editingSample{}, err
	}
	defer server.stop()
	ctx, cancel := context.WithTimeout(ctx, 3*time.Minute)
	defer cancel()
	watch, play := &stopwatch{server: server}, playMapweave
	if s == hocuspocus {
		play = playHocuspocus
	}
	if err := errors.Join(play(ctx, server.address, work, watch), watch.err); err != nil {
		return editingSample{}, fmt.Errorf("%s: %w", s.title, err)
	}
	return watch.editingSample, nil
}

func playHocuspocus(ctx context.Context, address string, work editingWork, watch *stopwatch) error {
	numbers := strings.Fields(fmt.Sprint(work.objects, work.players, work.drags, work.frames, work.hz))
	cmd := exec.CommandContext(ctx, "node", append([]string{"hocuspocus/players.js", address}, numbers...)...)
	cmd.Stderr = os.Stderr
	output, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return err
	}
	for lines, bytes := bufio.NewScanner(output), 0; lines.Scan(); {
		if lines.Text() == "start" {
			watch.start()
		} else if _, err := fmt.Sscanf(lines.Text(), "end %d", &bytes); err == nil {
			watch.end(bytes)
		}
	}
	return cmd.Wait()
}

// compareEditing returns a table of medians, beside Hocuspocus.
func (r *runner) compareEditing(ctx context.Context, repeats int) (string, error) {
	type cell struct {
		system *system
		work   editingWork
	}
	samples := map[cell][]editingSample{}
	for round := 1; round <= repeats; round++ {
		for _, c := range []cell{{mapweaveBinary, groupDrag}, {hocuspocus, groupDrag}, {mapweaveBinary, largeJoin}, {hocuspocus, largeJoin}} {
			s, err := r.measureEditing(ctx, c.system, c.work)
			if err != nil {
				return "", err
			}
			log.Printf("%d/%d %s with %d objects: %d bytes, %v of CPU in %v", round, repeats, c.system.title, c.work.objects, s.bytes, s.cpu, s.elapsed)
			samples[c] = append(samples[c], s)
		}
	}
	table := "\n## Editing\n\n| Work | Mapweave | Hocuspocus | Ratio | Target |\n|---|---|---|---|---|\n"
	row := func(name string, work editingWork, target float64, figure func(editingSample) float64) {
		median := func(s *system) float64 {
			var values []float64
			for _, sample := range samples[cell{s, work}] {
				values = append(values, figure(sample))
			}
			slices.Sort(values)
			return values[len(values)/2]
		}
		ours, theirs, verdict := median(mapweaveBinary), median(hocuspocus), "met"
		if theirs < target*ours {
			verdict = "**missed**"
		}
		table += fmt.Sprintf("| %s | %.0f | %.0f | %.1f | %g: %s |\n", name, ours, theirs, theirs/ours, target, verdict)
	}
	frames := float64(groupDrag.drags * groupDrag.frames)
	row("A frame of a 500-object drag among 12 players: bytes a player", groupDrag, 10, func(s editingSample) float64 {
		return float64(s.bytes) / frames / float64(groupDrag.players)
	})
	row("The same: server CPU, µs", groupDrag, 4, func(s editingSample) float64 { return float64(s.cpu.Microseconds()) / frames })
	row("Joining 100,000 objects: ms", largeJoin, 4, func(s editingSample) float64 { return s.elapsed.Seconds() * 1000 })
	row("The same: bytes an object", largeJoin, 3, func(s editingSample) float64 { return float64(s.bytes) / float64(largeJoin.objects) })
	return table, nil
}
