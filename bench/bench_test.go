package main

import (
	"encoding/xml"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/mapweave/mapweave/internal/testenv"
)

func TestEverySystemDeliversToItsBots(t *testing.T) {
	bin := t.TempDir()
	if output, err := exec.Command("go", "build", "-o", bin, "..", "./relay").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	cores, err := allowedCores()
	if err != nil {
		t.Fatal(err)
	}
	r := runner{cores: cores, duration: 500 * time.Millisecond}
	for _, system := range systems {
		t.Run(system.name, func(t *testing.T) {
			testenv.Need(t, strings.Fields(system.command)[0])
			s, err := r.measure(t.Context(), trial{system, workload{2, 5}, 1})
			// A stall can merge a player's moves, but the last of the five always arrives.
			if err != nil || s.cpu <= 0 || s.lost < 0 || s.lost > 0.801 {
				t.Fatalf("got %v, %v", s, err)
			}
		})
	}
	for _, system := range []*system{mapweaveBinary, hocuspocus} {
		t.Run("editing with "+system.name, func(t *testing.T) {
			testenv.Need(t, strings.Fields(system.command)[0])
			for _, work := range []editingWork{{objects: 20}, {objects: 20, players: 3, drags: 1, frames: 3, hz: 60}} {
				if s, err := r.measureEditing(t.Context(), system, work); err != nil || s.bytes < 20*10 || s.cpu <= 0 {
					t.Errorf("%v gives %v, %v", work, s, err)
				}
			}
		})
	}
}

func TestVerdicts(t *testing.T) {
	for want, c := range map[string]struct {
		nats []float64
		ours sample
	}{
		"| 1.50 | 2.00 | 9.00 |  |  | 3.00 | 2, and 1.5 on each: met": {[]float64{150, 200, 900}, sample{cpu: 100, p99: 25}},
		"| 1.40 | 9.00 | 9.00 |  |  | 4.84 | 2, and 1.5 on each: **":  {[]float64{140, 900, 900}, sample{cpu: 100}},
		"| 1.90 | 2, and 1.5 on each: **":                             {[]float64{190, 190, 190}, sample{cpu: 100}},
		"| 3.00 | 2, and 1.5 on each: **":                             {[]float64{300, 300, 300}, sample{cpu: 100, p99: 26}},
		"| 4.00 | 2, and 1.5 on each: **":                             {[]float64{400, 400, 400}, sample{cpu: 100, lost: 1e-6}},
		"| 5.00 | 2, and 1.5 on each: not all run":                    {[]float64{500}, sample{cpu: 100}},
	} {
		found := results{}
		for i, cpu := range c.nats {
			found[trial{nats, fanOut[i], 1}], found[trial{mapweaveText, fanOut[i], 1}] = sample{cpu: cpu}, c.ours
		}
		if got := found.markdown(nil); !strings.Contains(got, want) {
			t.Errorf("want %q in %s", want, got)
		}
		var chart struct {
			Rects []struct{} `xml:"rect"`
		}
		if err := xml.Unmarshal([]byte(found.chart()), &chart); err != nil || len(chart.Rects) != 1+len(found) {
			t.Errorf("the chart has %d rectangles for %d results: %v", len(chart.Rects), len(found), err)
		}
	}
}

func TestMediansAreTakenPerFigure(t *testing.T) {
	got := medians([]sample{{cpu: 9, p99: 2, behind: true}, {cpu: 1, p99: 3}, {cpu: 5, p99: 1, lost: 1}})
	if want := (sample{cpu: 5, p99: 2}); got != want {
		t.Fatalf("got %v, want %v", got, want)
	}
}
