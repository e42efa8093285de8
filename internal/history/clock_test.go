package history

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/must"
)

const day = 24 * 3600

// stamped is a log whose records were written at these seconds after noon.
func stamped(t *testing.T, seconds ...int64) *table {
	m := newTable(t, openStore(t), "7")
	for id, second := range seconds {
		m.now = noon + second*1000 - 1000
		m.do("ann", batch(made(fmt.Sprint(id), "tree", "")))
	}
	m.commit()
	return m
}

func TestPositionOfATime(t *testing.T) {
	const refused = 0
	for _, c := range []struct {
		name    string
		stamps  []int64
		now     int64
		answers map[int64]uint64
	}{
		{"a good clock", []int64{10, 20, 20, 30}, 1000, map[int64]uint64{-365 * day: refused, 9: refused, 10: 1, 20: 3, 29: 3, 1000: 4, 3600: refused}},
		{"one record a day ahead", []int64{10, day, 30, 40}, 1000, map[int64]uint64{15: refused, 35: 3, 999: 4}},
		{"the same a week later", []int64{10, day, 30, 40}, 7 * day, map[int64]uint64{15: 1, 35: 3, 999: 4, 2 * day: 4}},
		{"the first record ahead", []int64{day, 30, 40}, 1000, map[int64]uint64{20: refused, 35: 2, 999: 3}},
		{"a log that 0.1.0 froze", []int64{10, day, day, day}, 1000, map[int64]uint64{999: refused}},
		{"the same once it goes on", []int64{10, day, day, day, 500, 600}, 1000, map[int64]uint64{400: refused, 550: 5, 999: 6}},
		{"a spell in 1970", []int64{10, 20, -noon/1000 + 1, -noon/1000 + 9, 50}, 1000, map[int64]uint64{-365 * day: refused, 15: 1, 50: 5}},
		{"a spell hours behind", []int64{-day, -600, 20, -3600, -3590, 50}, 1000, map[int64]uint64{-300: 2, 60: 6}},
	} {
		for _, records := range []int{1, 3, 100} {
			shortStretches(t, records)
			m := stamped(t, c.stamps...)
			for second, want := range c.answers {
				got, err := m.Position(t.Context(), "7", noon+second*1000, time.UnixMilli(noon+c.now*1000))
				if got != want || want == refused && !errors.Is(err, ErrNoMoment) {
					t.Errorf("%s, in stretches of %d: second %d gives %d, %v; want %d", c.name, records, second, got, err, want)
				}
			}
		}
	}
}

func TestPruningIsNeitherHeldUpNorHurriedByAWrongClock(t *testing.T) {
	if got := must.Get(stamped(t, 10, 3650*day, 30, 40, 50).Before(t.Context(), "7", noon+45_000)); got != 4 {
		t.Errorf("after a record ten years ahead it prunes up to %d", got)
	}
	if got := must.Get(stamped(t, 10, 20, -noon/1000+1, 40).Before(t.Context(), "7", noon)); got != 0 {
		t.Errorf("after a record from 1970 it prunes up to %d", got)
	}
}

func TestTheStartOfAPrunedHistoryLastsUntilItsNextRecord(t *testing.T) {
	m := stamped(t, 10, 20)
	m.snapshot()
	m.now += day * 1000
	m.do("ann", batch(moved("0", 1)))
	m.commit()
	must.Get(m.store.Prune(t.Context(), "7", 2))
	now := time.UnixMilli(m.now)
	if got, err := m.Position(t.Context(), "7", noon+3600_000, now); got != 2 {
		t.Error(got, err)
	}
	if _, err := m.Position(t.Context(), "7", noon+15_000, now); !errors.Is(err, journal.ErrPruned) {
		t.Error(err)
	}
}
