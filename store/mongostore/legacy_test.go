package mongostore

import (
	"testing"

	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/mapweave/mapweave/store"
	"github.com/mapweave/mapweave/store/storetest"
)

func row(mapID any, at int64, text any) bson.M {
	return bson.M{"timestamp": bson.DateTime(at), "mapid": mapID, "originalmessage": text}
}

func (s shared) legacy(mapID string) (rows []store.LegacyRow, others int) {
	s.Helper()
	others, err := s.Store.ScanLegacy(s.Context(), mapID, func(row store.LegacyRow) error {
		row.ID = ""
		rows = append(rows, row)
		return nil
	})
	s.Must(err)
	return rows, others
}

func (s shared) legacyMaps() []string {
	s.Helper()
	ids, err := s.Store.LegacyMaps(s.Context())
	s.Must(err)
	return ids
}

func readsLegacyLog(t *testing.T, url string) {
	s := newShared(t, url, map[string][]any{"log": {
		row("7", 30, "MapInit$ann;1"),
		row("7", 20, "AssetMove$b"), row("7", 20, "AssetMove$a"), row("7", 20, "AssetDelete$c"),
		row("7", 10, "AssetCreate$ann;1"),
		row("7", 1, "PlayerMove$ann;1"), row("7", 1, "AssetSelect$ann;1"), row("7", 1, "AssetMoved$ann"),
		row("7", 1, nil), row("7", 1, 5), row("7", 1, bson.A{"AssetMove$a"}), row("7", 1, bson.M{"a": 1}),
		bson.M{"mapid": "7", "timestamp": "noon", "originalmessage": "AssetMove$a", "message": 3},
		bson.M{"mapid": "7", "timestamp": bson.A{1, 2}, "originalmessage": bson.A{"AssetMove$a", "b"}},
		bson.M{"mapid": bson.A{true, 0.5}, "timestamp": bson.A{1, 2}, "originalmessage": bson.A{"AssetMove$a", "b"}},
		row(nil, 1, "MapInit$a;1"), row("", 1, "MapInit$a;1"), row(bson.M{"a": 1}, 1, "MapInit$a;1"), bson.M{},
		row("8", 1, "PlayerMove$ann;1"), row("9", 1, "MapInit$ann;1"),
	}})
	before := s.dump("log", isLegacy, bson.M{"none": 0})
	s.Equal("legacy maps", s.legacyMaps(), []string{"7", "8", "9"})
	s.Equal("records", s.Records("7"), nil)

	s.Append(storetest.NewRun("7", 1, 1, 5))
	s.Equal("pruned", s.PruneTo("7", 4), 4)
	s.PruneTo("9", 0)
	s.Equal("legacy maps not yet started", s.legacyMaps(), []string{"8"})
	rows, others := s.legacy("7")
	s.Equal("rows", rows, []store.LegacyRow{
		{At: 10, Text: "AssetCreate$ann;1"}, {At: 20, Text: "AssetMove$b"}, {At: 20, Text: "AssetMove$a"},
		{At: 20, Text: "AssetDelete$c"}, {At: 30, Text: "MapInit$ann;1"},
	})
	s.Equal("others", others, 9)
	s.Equal("the rows afterwards", s.dump("log", isLegacy, bson.M{"none": 0}), before)
}

func readsFewRows(t *testing.T, url string) {
	const many = 2000
	rows := []any{row("old", 1, "MapInit$ann;1")}
	for range many {
		rows = append(rows, row("old", 1, "PlayerMove$ann;1;0/0/0;0/0/0"))
	}
	s := newShared(t, url, map[string][]any{"log": rows})
	s.Append(storetest.NewRun("new", 1, 1, many))
	for _, call := range []struct {
		name   string
		action func()
		limit  int
	}{
		{"LegacyMaps", func() { s.legacyMaps() }, 20},
		{"Maps", func() { s.Maps() }, 20},
		{"Claim", func() { s.Claim("new", "node") }, 20},
		{"Scan", func() { s.Scan("new", 1000, 1002) }, 20},
		{"LastLegacy", func() { _, _ = s.Store.LastLegacy(s.Context(), "old") }, 20},
		{"ScanLegacy of a new map", func() { s.legacy("new") }, 20},
		{"ScanLegacy, which counts index keys", func() { s.legacy("old") }, many + 20},
	} {
		if commands, examined := s.profile(call.action); commands == 0 || examined > call.limit {
			t.Errorf("%s read %d keys and documents in %d commands", call.name, examined, commands)
		}
	}
}
