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
	steps = flag.Int("model.steps", 300, "steps of the comparison with the model")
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
		sim.models[id] = newModel(0)
	}
	for range *steps {
		sim.step(sim.ids[sim.random.IntN(len(sim.ids))])
		sim.compareLists()
	}
	s.Reopen()
	for id, m := range sim.models {
		s.Equal("all records", s.Records(id), m.scan(0, math.MaxUint64))
	}
	sim.compareLists()
}

func (sim simulation) step(id string) {
	ctx, m := sim.Context(), sim.models[id]
	seq := sim.random.Uint64N(m.end() + 1)
	switch choice := sim.random.IntN(100); {
	case choice < 12:
		if choice == 0 {
			seq = m.end() + 3
		}
		snapshot := store.Snapshot{Seq: seq, At: timeOf(seq), Data: fmt.Append(nil, id, seq)}
		sim.Must(sim.Store.SaveSnapshot(ctx, id, snapshot))
		m.save(snapshot)
	case choice < 20:
		at := timeOf(sim.random.Uint64N(2*seq + 1))
		snapshot, err := sim.Store.Snapshot(ctx, id, seq, at)
		sim.Must(err)
		sim.Equal("snapshot", snapshot, m.snapshot(seq, at))
	case choice < 28:
		var keep uint64
		if named := m.snapshot(sim.random.Uint64N(seq+1), math.MaxInt64); named != nil {
			keep = named.Seq
		}
		pruned, err := sim.Store.Prune(ctx, id, seq, keep)
		sim.Must(err)
		sim.Equal("pruned", pruned, m.prune(seq, keep))
	case choice < 36:
		until := sim.random.Uint64N(2*seq + 1)
		sim.Equal("records", sim.Scan(id, seq, until), m.scan(seq, until))
	case choice < 38:
		sim.Must(sim.Store.DeleteMap(ctx, id))
		sim.models[id] = newModel(m.end() + 1)
	case choice < 40:
		start, end := m.start+sim.random.Uint64N(m.end()-m.start+1), m.end()
		end -= sim.random.Uint64N(end - start + 1)
		_, err := sim.Store.SetAside(ctx, id, start, end, []uint64{seq})
		sim.Must(err)
		m.setAside(start, end, seq)
	case choice < 42:
		m.creators = &store.Creators{Admin: "user1", Users: []string{"user3", "user2"}}
		sim.Must(sim.Store.SetCreators(ctx, id, *m.creators))
	case choice < 45:
		key := fmt.Sprint("key", seq%3)
		m.documents[key] = fmt.Append(nil, seq)
		sim.Must(sim.Store.PutDocument(ctx, id, key, m.documents[key]))
	case choice < 48:
		delete(m.documents, fmt.Sprint("key", seq%3))
		sim.Must(sim.Store.DeleteDocument(ctx, id, fmt.Sprint("key", seq%3)))
	default:
		sim.append()
	}
	sim.compareMap(id)
}

func (sim simulation) compareMap(id string) {
	m := sim.models[id]
	sim.Equal("extent", sim.Extent(id), store.Extent{Deleted: m.deleted, Start: m.start, End: m.end()})
	positions, err := sim.Store.SnapshotPositions(sim.Context(), id)
	sim.Must(err)
	sim.Equal("snapshots", positions, slices.Sorted(maps.Keys(m.snapshots)))
	documents := map[string][]byte{}
	for _, d := range sim.Documents(id, "") {
		documents[d.Key] = d.Value
	}
	sim.Equal("documents", documents, m.documents)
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

// randomRun starts at the log's end or near it, as a retry or a stale writer does.
func (sim simulation) randomRun(id string) store.Run {
	m := sim.models[id]
	next := m.end() + 1
	if sim.random.IntN(3) == 0 {
		next = max(next+1-min(next, sim.random.Uint64N(6)), m.start+1)
	}
	run := NewRun(id, sim.random.Uint64N(2), next, next+sim.random.Uint64N(6)-1)
	for i := range run.Records {
		record := &run.Records[i]
		record.At += sim.random.Int64N(2) * 86_400_000 // a clock that is wrong at times
		switch sim.random.IntN(6) {
		case 0, 3:
			record.Pinned = true
		case 1:
			record.Data = fmt.Append(nil, sim.random.Int())
		case 2:
			record.Grant = &store.Grant{Kind: store.GrantKind(1 + sim.random.IntN(4)), User: fmt.Sprint("user", sim.random.IntN(4))}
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
		if m.exists() {
			known[id] = true
		}
	}
	sim.Equal("maps", sim.Maps(), slices.Sorted(maps.Keys(known)))
}
