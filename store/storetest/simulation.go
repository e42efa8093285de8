package storetest

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/mapweave/mapweave/store"
)

var (
	seed  = flag.Uint64("model.seed", 1, "seed of the comparison with the model")
	steps = flag.Int("model.steps", 400, "steps of the comparison with the model")
)

// simulation does the same random things to a store and to models of its maps.
type simulation struct {
	*Subject
	random *rand.Rand
	models map[string]*model
	ids    []string
}

func matchesModel(s *Subject) {
	sim := simulation{s, rand.New(rand.NewPCG(*seed, 0)), map[string]*model{}, []string{"7", "007", "70", "a.b"}}
	for _, id := range sim.ids {
		sim.models[id] = &model{}
	}
	for range *steps {
		id := sim.ids[sim.random.IntN(len(sim.ids))]
		m := sim.models[id]
		seq := sim.random.Uint64N(uint64(len(m.log)) + 1)
		switch sim.random.IntN(10) {
		case 0:
			snapshot := store.Snapshot{Seq: seq, At: timeOf(seq), Data: fmt.Append(nil, id, seq)}
			s.Must(s.Store.SaveSnapshot(s.Context(), id, snapshot))
			m.snapshots = append(m.snapshots, snapshot)
		case 1:
			at := timeOf(sim.random.Uint64N(2*seq + 1))
			snapshot, err := s.Store.Snapshot(s.Context(), id, seq, at)
			s.Must(err)
			s.Equal("snapshot", snapshot, m.snapshot(seq, at))
		case 2:
			pruned, err := s.Store.Prune(s.Context(), id, timeOf(seq))
			s.Must(err)
			s.Equal("pruned", pruned, m.prune(timeOf(seq)))
		case 3:
			until := sim.random.Uint64N(2*seq + 1)
			s.Equal("records", s.Scan(id, seq, until), m.scan(seq, until))
		default:
			sim.append()
			sim.compareLists()
		}
	}
	for id, m := range sim.models {
		s.Equal("all records", s.Records(id), m.scan(0, math.MaxUint64))
	}
}

func (sim simulation) append() {
	var runs []store.Run
	var fenced []string
	for _, id := range sim.ids {
		if sim.random.IntN(2) == 0 {
			continue
		}
		run := sim.randomRun(id)
		runs = append(runs, run)
		if sim.models[id].append(run) {
			fenced = append(fenced, id)
		}
	}
	sim.Equal("fenced", slices.Sorted(slices.Values(sim.Append(runs...))), slices.Sorted(slices.Values(fenced)))
}

// randomRun starts at the log's end or a little before it, as a retry or a stale writer does.
func (sim simulation) randomRun(id string) store.Run {
	m := sim.models[id]
	next := uint64(len(m.log)) + 1
	if sim.random.IntN(3) == 0 {
		next = max(next-min(next, sim.random.Uint64N(5)), m.lastPruned()+1)
	}
	run := NewRun(id, sim.random.Uint64N(2), next, next+sim.random.Uint64N(6)-1)
	for i := range run.Records {
		record := &run.Records[i]
		switch sim.random.IntN(6) {
		case 0:
			record.Pinned = true
		case 1:
			record.Meta = fmt.Append(nil, sim.random.Int())
		case 2:
			record.Grant = &store.Grant{Kind: store.GrantKind(1 + sim.random.IntN(3)), User: fmt.Sprint("user", sim.random.IntN(4))}
		}
	}
	return run
}

func (sim simulation) compareLists() {
	lists := sim.Creators(sim.ids...)
	known := map[string]bool{}
	for id, m := range sim.models {
		list, found := lists[id]
		sim.Equal("has a list", found, m.creators != nil)
		if found {
			sim.Equal("admin", list.Admin, m.creators.Admin)
			sim.Equal("creators", list.Users, m.creators.Users)
		}
		if len(m.log) > 0 || len(m.snapshots) > 0 {
			known[id] = true
		}
	}
	sim.Equal("maps", sim.Maps(), slices.Sorted(maps.Keys(known)))
}
