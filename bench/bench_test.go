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
			s, err := r.measure(t.Context(), trial{system, shape(2, 5), 1})
			if err != nil || s.cpu <= 0 || s.inexact != 0 || s.bytes <= 0 || s.memory <= 0 {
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
	peer := sample{cpu: 300, bytes: 2000}
	for want, ours := range map[string]sample{
		"| 1x80 | 1000 | 2000 | 0.50 | 25.0 | 0.5, and 25 ms: met": {cpu: 100, bytes: 1000, p99: 25},
		"| 0.51 | 1.0 | 0.5, and 25 ms: **":                        {cpu: 100, bytes: 1020, p99: 1},
		"| 26.0 | 0.5, and 25 ms: **":                              {cpu: 100, bytes: 1000, p99: 26},
		"| 3.33 | 3: met":                                          {cpu: 90},
		"| 2.73 | 3: **":                                           {cpu: 110},
		"| 5.00 | 3: **":                                           {cpu: 60, inexact: 0.01},
		"| All joined, s | 15.5 | 15: **":                          {cpu: 1, joined: 15.5},
	} {
		found := results{trial{mapweaveBinary, city, 1}: ours}
		for _, w := range fanOut {
			found[trial{colyseus, w, 1}], found[trial{mapweaveBinary, w, 1}] = peer, ours
		}
		if got := found.markdown(nil); !strings.Contains(got, want) {
			t.Errorf("want %q in %s", want, got)
		}
		var chart struct {
			Rects []struct{} `xml:"rect"`
		}
		if err := xml.Unmarshal([]byte(found.chart()), &chart); err != nil || len(chart.Rects) != 1+2*len(fanOut) {
			t.Errorf("the chart has %d rectangles: %v", len(chart.Rects), err)
		}
	}
}

func TestMediansAreTakenPerFigure(t *testing.T) {
	got := medians([]sample{{cpu: 9, p99: 2, behind: true}, {cpu: 1, p99: 3}, {cpu: 5, p99: 1, inexact: 1}})
	if want := (sample{cpu: 5, p99: 2}); got != want {
		t.Fatalf("got %v, want %v", got, want)
	}
}
