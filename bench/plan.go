package main

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// workload is players who walk on a square, and each move ten times a second.
type workload struct {
	maps, players int
	area          float64 // its side, in metres
	// A crowd has editors too, and takes longer to meet itself.
	editors        int
	warmup, length time.Duration
}

func shape(maps, players int) workload { return workload{maps: maps, players: players, area: 40} }

func (w workload) String() string {
	if w.warmup >= time.Minute {
		return fmt.Sprintf("%d on %g m after %v", w.players, w.area, w.warmup)
	} else if w.editors > 0 {
		return fmt.Sprintf("%d on %g m", w.players, w.area)
	}
	return fmt.Sprintf("%dx%d", w.maps, w.players)
}

var (
	fanOut     = []workload{shape(1, 80), shape(100, 8), shape(1, 200), shape(10, 80), shape(1, 500)}
	quiet      = shape(1, 8)
	manyMaps   = shape(20, 80)
	packed     = workload{maps: 1, players: 1000, area: 30, editors: 4, warmup: 15 * time.Second, length: 10 * time.Second}
	city       = workload{maps: 1, players: 5000, area: 1000, editors: 4, warmup: 5 * time.Second, length: 10 * time.Second}
	settled    = workload{maps: 1, players: 5000, area: 1000, editors: 4, warmup: 5 * time.Minute, length: 10 * time.Second}
	metropolis = workload{maps: 1, players: 9999, area: 1000, editors: 4, warmup: 5 * time.Second, length: 10 * time.Second} // and a late joiner
)

// trial is one cell of the results.
type trial struct {
	system   *system
	workload workload
	cores    int
}

func (t trial) String() string {
	return fmt.Sprintf("%s at %v on %d core(s)", t.system.title, t.workload, t.cores)
}

const specialNames = "city, settled, packed, metropolis, quiet, cores and editing"

// specials are the trials beside the fan-out table.
var specials = map[string][]trial{
	"city":       {{mapweaveBinary, city, 1}},
	"settled":    {{mapweaveBinary, settled, 1}},
	"packed":     {{mapweaveBinary, packed, 1}},
	"metropolis": {{mapweaveBinary, metropolis, 1}},
	"quiet":      {{mapweaveBinary, quiet, 1}, {mapweaveText, quiet, 1}, {nats, quiet, 1}},
	"editing":    nil, // which compareEditing runs
	"cores":      {{mapweaveBinary, manyMaps, 1}, {mapweaveBinary, manyMaps, 2}},
}

// plan turns two lists of names into trials. Those that are compared run one after another.
func plan(systemNames, workloadNames string) (trials []trial, err error) {
	var chosen []*system
	for name := range strings.SplitSeq(systemNames, ",") {
		i := slices.IndexFunc(systems, func(s *system) bool { return s.name == name })
		if i < 0 {
			return nil, fmt.Errorf("unknown system %q", name)
		}
		chosen = append(chosen, systems[i])
	}
	for name := range strings.SplitSeq(workloadNames, ",") {
		candidates, special := specials[name]
		if !special {
			w := shape(0, 0)
			if _, err := fmt.Sscanf(name, "%dx%d", &w.maps, &w.players); err != nil || w.maps < 1 || w.players < 2 {
				return nil, fmt.Errorf("workload %q is not MAPSxPLAYERS with 2 players or more, or one of "+specialNames, name)
			}
			for _, s := range systems {
				candidates = append(candidates, trial{s, w, 1})
			}
		}
		for _, t := range candidates {
			if slices.Contains(chosen, t.system) && !slices.Contains(trials, t) {
				trials = append(trials, t)
			}
		}
	}
	return trials, nil
}
