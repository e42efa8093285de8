package storetest

import (
	"fmt"
	"math"
	"testing"

	"github.com/mapweave/mapweave/store"
)

// Benchmark times the calls that a server's speed depends on. It needs an empty store.
func Benchmark(b *testing.B, s store.Store) {
	must := func(b *testing.B, err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	for _, shape := range []struct{ maps, records uint64 }{{1, 1}, {64, 2}, {64, 32}} {
		b.Run(fmt.Sprintf("Append/%dx%d", shape.maps, shape.records), func(b *testing.B) {
			var runs []store.Run
			for id := range shape.maps {
				runs = append(runs, NewRun(fmt.Sprint(b.Name(), id), 1, 1, shape.records))
			}
			for b.Loop() {
				_, err := s.Append(b.Context(), runs)
				must(b, err)
				for _, run := range runs {
					for i := range run.Records {
						run.Records[i].Seq += shape.records
					}
				}
			}
			b.ReportMetric(float64(b.N)*float64(shape.maps*shape.records)/b.Elapsed().Seconds(), "records/s")
		})
	}
	b.Run("Scan/20000", func(b *testing.B) {
		_, err := s.Append(b.Context(), []store.Run{NewRun("scan", 1, 1, 20_000)})
		must(b, err)
		for b.Loop() {
			must(b, s.Scan(b.Context(), "scan", 0, math.MaxUint64, func(store.Record) error { return nil }))
		}
	})
	b.Run("Claim/1000", func(b *testing.B) {
		for round := 0; b.Loop(); round++ {
			must(b, Together(1000, func(i int) error {
				_, err := s.Claim(b.Context(), fmt.Sprint(round, "/", i), "node")
				return err
			}))
		}
	})
}
