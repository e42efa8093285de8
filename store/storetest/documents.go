package storetest

import (
	"bytes"
	"strings"

	"github.com/mapweave/mapweave/store"
)

func keepsDocuments(s *Subject) {
	ctx := s.Context()
	bans := []store.Document{{Key: "ban/", Value: []byte{}}, {Key: "ban/$a.*\x00", Value: []byte{0}}, {Key: "ban/지도\U0010FFFF", Value: make([]byte, store.MaxDocumentValue)}}
	for _, d := range append([]store.Document{{Key: "ban"}, {Key: "ban0"}, {Key: bans[1].Key, Value: []byte("earlier")}}, bans...) {
		s.Must(s.Store.PutDocument(ctx, "", d.Key, d.Value))
	}
	s.Must(s.Store.PutDocument(ctx, "7", "ban/x", []byte("map")))
	large := []store.Document{{Key: "cache/a", Value: bytes.Repeat([]byte{1}, 5000)}, {Key: "cache0", Value: bytes.Repeat([]byte{2}, 5000)}}
	for _, d := range append(large, large...) {
		s.Must(s.Store.PutDocument(ctx, "7", d.Key, d.Value))
	}
	s.Reopen()
	s.Equal("caches", s.Documents("7", store.CachePrefix), large[:1])
	s.Equal("all but caches", s.Documents("7", "c"), large[1:])
	s.Equal("the server's bans", s.Documents("", "ban/"), bans)
	s.Equal("maps", s.Maps(), []string{"7"})
	for key, there := range map[string]bool{"ban": true, "ban/x": false} {
		value, err := s.Store.Document(ctx, "", key)
		s.Must(err)
		s.Equal("whether there is "+key, value != nil, there)
	}
	for _, d := range []store.Document{{Key: strings.Repeat("k", store.MaxDocumentKey+1)}, {Key: "\xff"}, {Value: make([]byte, store.MaxDocumentValue+1)}} {
		if s.Store.PutDocument(ctx, "7", d.Key, d.Value) == nil {
			s.Errorf("took the key %.20q with %d bytes", d.Key, len(d.Value))
		}
	}
}

func keepsConstants(s *Subject) {
	var ids [4]string
	s.Must(Together(len(ids), func(i int) (err error) {
		ids[i], err = s.Store.ID(s.Context())
		return err
	}))
	s.Reopen()
	id, err := s.Store.ID(s.Context())
	s.Must(err)
	s.Equal("ids", ids, [4]string{id, id, id, id})
	s.Equal("its length", len(id), 32)
	other, err := s.Store.Constant(s.Context(), "other", []byte("fresh"))
	s.Must(err)
	s.Equal("another constant", string(other), "fresh")
}

func deletesMap(s *Subject) {
	for _, id := range []string{"7", "70"} {
		s.Append(GrantRun(id, 1, 1, store.GrantClaim, "ann"))
		s.Append(NewRun(id, 1, 2, 5))
		s.PruneTo(id, 2)
		s.Claim(id, "a")
		s.Must(s.Store.PutDocument(s.Context(), id, "name", []byte("village")))
	}
	s.Must(s.Store.DeleteMap(s.Context(), "7"))
	s.Must(s.Store.SaveSnapshot(s.Context(), "7", store.Snapshot{Seq: 5, Data: []byte("late")}))
	s.Reopen()
	s.Equal("maps", s.Maps(), []string{"70"})
	s.Equal("records", s.Records("7"), nil)
	s.Equal("snapshot", s.Newest("7"), (*store.Snapshot)(nil))
	s.Equal("creators", s.Creators("7"), nil)
	s.Equal("documents", s.Documents("7", ""), nil)
	s.Equal("leases", s.claimed(), map[string]string{"70": "a"})
	s.Equal("the other map's records", len(s.Records("70")), 3)
	s.Equal("the last writer", s.Append(NewRun("7", 1, 6, 7)), []string{"7"})
	s.Equal("a writer that loaded nothing", s.Append(NewRun("7", 3, 1, 1)), []string{"7"})

	anew := NewRun("7", 2, 7, 8)
	s.Equal("a new writer", s.Append(anew), nil)
	s.Equal("its records", s.Records("7"), anew.Records)
	s.Equal("maps then", s.Maps(), []string{"7", "70"})
}
