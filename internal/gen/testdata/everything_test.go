package protocol

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestValidateReachesEveryMember(t *testing.T) {
	part := TestPart{Label: "a"}
	for want, m := range map[string]Everything{
		"<nil>":                               {Note: "a;b$c\n", Deep: [][][]string{{{"\xff"}}}, Whole: TestWhole{Others: []TestPart{part, part, part}}},
		"Note is not UTF-8":                   {Note: "\xff"},
		"Note is too large":                   {Note: strings.Repeat("x", 21)},
		"Blob is too large (the limit is 9)":  {Blob: make([]byte, 10)},
		"Names item 1: starts with '@'":       {Names: []string{"ann", "@bo"}},
		"Wide is not finite":                  {Wide: math.NaN()},
		"Mood is not a value":                 {Mood: 3},
		"Deep item 0: item 0: item 0: is not": {HasDeep: true, Deep: [][][]string{{{"\xff"}}}},
		"Whole First Label is empty":          {Whole: TestWhole{First: TestPart{Mood: TestMoodSad}}},
		"Whole Others item 1: Label is empty": {Whole: TestWhole{Others: []TestPart{part, {}}}},
		"Whole Others is too large":           {Whole: TestWhole{Others: make([]TestPart, MostParts+1)}},
	} {
		err := m.Validate()
		if !strings.HasPrefix(fmt.Sprint(err), want) || errors.Is(err, ErrTooLarge) != strings.Contains(want, "too large") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestANewCommandHasNoText(t *testing.T) {
	m := new(Everything)
	if _, err := ParseText("Everything$ann;1"); m.Spec().Text || Text(m) != "" || !errors.Is(err, ErrUnknownCommand) {
		t.Errorf("%q, %v", Text(m), err)
	}
}

func TestEnumsHaveWords(t *testing.T) {
	if got := fmt.Sprint(TestMoodVeryGlad, TestMood(9)); got != "very_glad 9" {
		t.Error(got)
	}
}

func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestALyingCountAllocatesLittle(t *testing.T) {
	body := slices.Concat([]byte{2, 100}, slices.Repeat([]byte{0xFF, 0x7F}, 100))
	var err error
	if used := allocated(func() { _, err = Decode(IDLists, body) }); err == nil || used > 32<<10 {
		t.Errorf("got %v, and allocated %d bytes", err, used)
	}
}

func TestOnlyARequestMustKeepItsMax(t *testing.T) {
	m := &Everything{Header: Header{Serial: 7}, Whole: TestWhole{Others: make([]TestPart, 100_000)}}
	id, body, _, _ := NextFrame(m.AppendFrame(nil))
	var p Packet
	var err error
	used := allocated(func() { p, err = DecodeRequest(id, body) })
	if !errors.Is(err, ErrTooLarge) || p.(Command).Head().Serial != 7 || used > 32<<10 {
		t.Errorf("got %v, and allocated %d bytes", err, used)
	}
	if p, err = Decode(id, body); err != nil || len(p.(*Everything).Whole.Others) != 100_000 {
		t.Errorf("as an event: %v", err)
	}
}
