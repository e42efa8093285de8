package main

import (
	"fmt"
	"slices"
	"strings"
)

// workload is players who each move ten times a second.
type workload struct{ maps, players int }

func (w workload) String() string { return fmt.Sprintf("%dx%d", w.maps, w.players) }

var (
	fanOut   = []workload{{1, 80}, {100, 8}, {1, 200}, {10, 80}, {1, 500}}
	crowd    = workload{1, 1000}
	quiet    = workload{1, 8}
	manyMaps = workload{20, 80}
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

// specials are the trials beside the fan-out table.
var specials = map[string][]trial{
	"crowd":   {{mapweaveBinary, crowd, 1}, {relayBinary, crowd, 1}},
	"quiet":   {{mapweaveBinary, quiet, 1}, {mapweaveText, quiet, 1}, {nats, quiet, 1}},
	"editing": nil, // which compareEditing runs
	"cores":   {{mapweaveBinary, manyMaps, 1}, {mapweaveBinary, manyMaps, 2}},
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
			var w workload
			if _, err := fmt.Sscanf(name, "%dx%d", &w.maps, &w.players); err != nil || w.maps < 1 || w.players < 2 {
				return nil, fmt.Errorf("workload %q is not MAPSxPLAYERS with 2 players or more, crowd, quiet, cores or editing", name)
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
