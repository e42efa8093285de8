package storetest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/mapweave/mapweave/store"
)

func survivesReopening(s *Subject) {
	run := NewRun("7", math.MaxUint64, 2, 5)
	run.Records[0].Pinned, run.Records[1].Data = true, []byte{0, 255}
	snapshot := store.Snapshot{Seq: 3, At: timeOf(3), Data: []byte("scene")}
	s.Append(GrantRun("7", math.MaxUint64, 1, store.GrantClaim, "ann"))
	s.Append(run)
	s.Must(s.Store.SaveSnapshot(s.Context(), "7", snapshot))
	s.Claim("7", "a")

	s.Reopen()
	s.Must(s.Store.Ping(s.Context()))
	s.Equal("fenced by a retry", s.Append(run), nil)
	s.Equal("records", s.Scan("7", 1, math.MaxUint64), run.Records)
	s.Equal("snapshot", s.Newest("7"), &snapshot)
	s.Equal("creators", s.Creators("7", "8"), map[string]store.Creators{"7": {Admin: "ann", Users: []string{"ann"}}})
	s.Equal("leases", s.claimed(), map[string]string{"7": "a"})
	legacy, err := s.Store.LegacyMaps(s.Context())
	s.Must(err)
	s.Equal("legacy maps", legacy, nil)
	others, err := s.Store.ScanLegacy(s.Context(), "7", func(row store.LegacyRow) error { return fmt.Errorf("visited %v", row) })
	s.Must(err)
	s.Equal("other legacy rows", others, 0)
}

func keepsOddText(s *Subject) {
	names := []string{"7", "007", "+7", "7.0", "0", "-0", "-7", "9223372036854775807", "9223372036854775808",
		"$x", "$$NOW", "$creator_list", "a.b", "a", "admin", `{"$ne":1}`, "지도", strings.Repeat("x", 128)}
	for _, name := range names {
		run := GrantRun(name, 1, 1, store.GrantAdd, name)
		s.Append(run)
		s.Append(GrantRun(name, 1, 2, store.GrantAdd, "$other"))
		s.Append(GrantRun(name, 1, 3, store.GrantAdd, "$gone"))
		s.Append(GrantRun(name, 1, 4, store.GrantRemove, "$gone"))
		s.Equal("owner", s.Claim(name, name), name)
	}
	lists, owners := s.Creators(names...), s.claimed()
	for _, name := range names {
		s.Equal("creators of "+name, lists[name], store.Creators{Users: []string{name, "$other"}})
		s.Equal("records", len(s.Records(name)), 4)
		s.Equal("lease", owners[name], name)
	}
	s.Equal("maps", s.Maps(), slices.Sorted(slices.Values(names)))
}

func handlesLongLog(s *Subject) {
	long, neighbour := NewRun("1", 1, 1, 12_000), NewRun("10", 1, 1, 300)
	long.Records[4000].Pinned = true
	s.Append(long, neighbour)
	s.Equal("records", s.Records("1"), long.Records)
	s.Equal("pruned", s.PruneTo("1", 9000), 9000)
	s.Equal("records left", s.Records("1"), long.Records[9000:])
	s.Equal("the other map", s.Records("10"), neighbour.Records)
}

func endsScan(s *Subject) {
	s.Append(NewRun("7", 1, 1, 10))
	broken := errors.New("broken")
	for returned, want := range map[error]error{store.ErrStop: nil, broken: broken} {
		visits := 0
		err := s.Store.Scan(s.Context(), "7", 0, 10, func(store.Record) error {
			visits++
			return returned
		})
		if visits != 1 || !errors.Is(err, want) {
			s.Errorf("after %q: %d visits and error %v", returned, visits, err)
		}
	}
}

// Together runs the calls at once.
func Together(count int, call func(i int) error) error {
	var calls errgroup.Group
	for i := range count {
		calls.Go(func() error { return call(i) })
	}
	return calls.Wait()
}

func oneWriterWins(s *Subject) {
	const writers, maps, length = 4, 6, 100
	var fenced [writers][]string
	s.Must(Together(writers, func(writer int) (err error) {
		var runs []store.Run
		for _, id := range rand.New(rand.NewPCG(1, uint64(writer))).Perm(maps) {
			run := NewRun(fmt.Sprint(id), uint64(writer), 1, length)
			run.Records[length-1].Grant = &store.Grant{Kind: store.GrantAdd, User: fmt.Sprint(writer)}
			runs = append(runs, run)
		}
		fenced[writer], err = s.Store.Append(s.Context(), runs)
		return err
	}))
	for id := range maps {
		mapID := fmt.Sprint(id)
		var winners []string
		for writer := range writers {
			if !slices.Contains(fenced[writer], mapID) {
				winners = append(winners, fmt.Sprint(writer))
				s.Equal("records", s.Records(mapID), NewRun(mapID, uint64(writer), 1, length).Records)
			}
		}
		s.Equal("winners", len(winners), 1)
		s.Equal("creators", s.Creators(mapID)[mapID].Users, winners)
	}
}

// A call that timed out may still be at work when its retry starts.
func takesOverlappingRetries(s *Subject) {
	runs := []store.Run{NewRun("1", 1, 1, 500), GrantRun("2", 1, 1, store.GrantClaim, "ann"), NewRun("3", 1, 1, 500)}
	s.Must(Together(4, func(int) error {
		fenced, err := s.Store.Append(s.Context(), runs)
		if len(fenced) > 0 {
			return fmt.Errorf("a writer fenced itself out of %v", fenced)
		}
		return err
	}))
	s.Equal("map 1", s.Records("1"), runs[0].Records)
	s.Equal("map 3", s.Records("3"), runs[2].Records)
	s.Equal("creators", s.Creators("2")["2"], store.Creators{Admin: "ann", Users: []string{"ann"}})
}

func fencesAfterPrune(s *Subject) {
	stale := NewRun("7", 1, 1, 8)
	stale.Records[1].Grant = &store.Grant{Kind: store.GrantAdd, User: "bo"}
	s.Append(store.Run{Map: "7", Writer: 1, Records: stale.Records[:3]})
	successor := NewRun("7", 2, 4, 6)
	successor.Records[0].Pinned = true
	successor.Records[1].Grant = &store.Grant{Kind: store.GrantRemove, User: "bo"}
	s.Append(successor)
	s.Equal("pruned", s.PruneTo("7", 6), 6)

	s.Equal("fenced in a retry", s.Append(stale), []string{"7"})
	s.Equal("fenced going on", s.Append(NewRun("7", 1, 4, 8)), []string{"7"})
	s.Equal("records", s.Records("7"), nil)
	s.Equal("creators", s.Creators("7")["7"].Users, nil)
}

func keepsLargeSnapshot(s *Subject) {
	data := make([]byte, 17<<20+1)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	s.Append(NewRun("7", 1, 1, 1))
	saved := make(chan error, 1)
	go func() { saved <- s.Store.SaveSnapshot(s.Context(), "7", store.Snapshot{Seq: 1, At: 1, Data: data}) }()
	for seq, last := uint64(2), false; !last; seq++ {
		last = len(saved) > 0
		s.Append(NewRun("7", 1, seq, seq))
		if got := s.Newest("7"); got == nil && last || got != nil && !bytes.Equal(got.Data, data) {
			s.Fatal("a reader got something other than the whole snapshot")
		}
	}
	s.Must(<-saved)
}

func keepsLargeRecord(s *Subject) {
	run := NewRun("7", 1, 1, 3)
	run.Records[1].Data = make([]byte, 17<<20+1)
	_, _ = rand.NewChaCha8([32]byte{}).Read(run.Records[1].Data)
	s.Equal("fenced", s.Append(run), nil)
	s.Equal("fenced by a retry", s.Append(run), nil)
	s.Reopen()
	s.Equal("records", s.Records("7"), run.Records)
}

func refusesCancelledCall(s *Subject) {
	ctx, cancel := context.WithCancel(s.Context())
	cancel()
	if _, err := s.Store.Append(ctx, []store.Run{NewRun("7", 1, 1, 1)}); !errors.Is(err, context.Canceled) {
		s.Errorf("Append returned %v", err)
	}
	if err := s.Store.Scan(ctx, "7", 0, 1, nil); !errors.Is(err, context.Canceled) {
		s.Errorf("Scan returned %v", err)
	}
}
