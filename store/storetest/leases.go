package storetest

import (
	"fmt"
	"slices"
	"time"

	"github.com/mapweave/mapweave/store"
)

func (s *Subject) heartbeat(node string) []string {
	s.Helper()
	alive, err := s.Store.Heartbeat(s.Context(), node)
	s.Must(err)
	return alive
}

func (s *Subject) claimed() map[string]string {
	s.Helper()
	owners, err := s.Store.Claimed(s.Context())
	s.Must(err)
	return owners
}

func leaseLapses(s *Subject) {
	start := time.Now()
	s.heartbeat("a")
	s.Equal("the first owner", s.Claim("7", "a"), "a")
	s.Claim("8", "a")
	for s.heartbeat("b"); s.Claim("7", "b") == "a"; s.heartbeat("b") {
		if time.Since(start) > 20*store.LeaseTTL {
			s.Fatal("the lease never lapsed")
		}
		time.Sleep(100 * time.Millisecond)
	}
	if held := time.Since(start); held < store.LeaseTTL-time.Millisecond { // MongoDB's clock has whole milliseconds
		s.Fatalf("the lease was taken after only %v", held)
	}
	s.Equal("live nodes", s.heartbeat("b"), []string{"b"})
	s.Equal("live nodes once a is back", s.heartbeat("a"), []string{"a", "b"})
	s.Equal("the owner then", s.Claim("7", "a"), "b")

	s.Must(s.Store.Release(s.Context(), "7", "a"))
	s.Equal("after a release by the wrong node", s.claimed(), map[string]string{"7": "b", "8": "a"})
	s.Must(s.Store.Release(s.Context(), "7", "b"))
	s.Must(s.Store.Retire(s.Context(), "a"))
	s.Equal("after a release and a retirement", s.claimed(), map[string]string{"8": "a"})
	s.Equal("the owner of a retired node's map", s.Claim("8", "b"), "b")
}

func oneNodeWins(s *Subject) {
	const nodes = 6
	for round := range 6 {
		mapID := fmt.Sprint(round)
		if round%2 == 1 {
			s.Claim(mapID, "dead")
		}
		owners := make([]string, nodes)
		s.Must(Together(nodes, func(i int) (err error) {
			if _, err = s.Store.Heartbeat(s.Context(), fmt.Sprint("node", i)); err == nil {
				owners[i], err = s.Store.Claim(s.Context(), mapID, fmt.Sprint("node", i))
			}
			return err
		}))
		if owner := s.claimed()[mapID]; owner == "dead" || !slices.Equal(owners, slices.Repeat([]string{owner}, nodes)) {
			s.Fatalf("%s has map %s, and the nodes were told %v", owner, mapID, owners)
		}
	}
}
