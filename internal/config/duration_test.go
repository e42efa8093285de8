package config

import (
	"testing"
	"time"
)

func TestDurationsAsPeopleWriteThem(t *testing.T) {
	const day = 24 * time.Hour
	for text, want := range map[string]time.Duration{
		"0": 0, "90s": 90 * time.Second, "30d": 30 * day, "1.5d": 36 * time.Hour, "2w": 14 * day, " 2d 12h\n": 60 * time.Hour, "-2d": -2 * day,
	} {
		if got, err := ParseDuration(text); got != want || err != nil {
			t.Errorf("%q gave %v, %v", text, got, err)
		}
		if got, err := ParseDuration(FormatDuration(want)); got != want || err != nil {
			t.Errorf("%v came back as %v, %v", want, got, err)
		}
	}
	for _, text := range []string{"", "30", "d", "1 2h", "1,5h", "3M", "1y", "2d3", "200000d", "106751d106751d"} {
		if got, err := ParseDuration(text); err == nil {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}
