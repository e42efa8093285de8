package boltstore

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/store"
	"github.com/mapweave/mapweave/store/storetest"
)

func TestMemoryDoesNotFollowTheLog(t *testing.T) {
	dir := t.TempDir()
	s := storetest.NewSubject(t, func() (store.Store, error) { return OpenVolatile(dir) })
	meta := make([]byte, 800)
	for seq := uint64(1); seq < 48_000; seq += 1000 {
		run := storetest.NewRun("7", 1, seq, seq+999)
		for i := range run.Records {
			run.Records[i].Meta = meta
		}
		s.Append(run)
	}
	s.Equal("records", len(s.Records("7")), 48_000)

	mappings, err := os.ReadFile("/proc/self/smaps")
	s.Must(err)
	_, mapping, _ := strings.Cut(string(mappings), dir)
	_, resident, _ := strings.Cut(mapping, "Rss:")
	var kilobytes int
	_, err = fmt.Sscan(resident, &kilobytes)
	s.Must(err)
	if kilobytes > 20<<10 {
		t.Errorf("%d kB of a 48 MB file are resident", kilobytes)
	}
}
