package protocol

import (
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
)

const everything = `Everything$ann;1;True;-128;2;3;4;255;6;7;18446744073709551615;0.5;1E+300;1/2/3;a.b,c|d;2|a.b|bo;3|2|1|-2|0|1|3;1|0.5/0/0;1|1|2||x`

func TestEveryTypeInText(t *testing.T) {
	c := mustParse(t, everything)
	m := c.(*Everything)
	if !reflect.DeepEqual(m.Grid, [][]int16{{1, -2}, nil, {3}}) || !reflect.DeepEqual(m.Deep, [][][]string{{{"", "x"}}}) || m.A != -128 {
		t.Errorf("parsed %+v", m)
	}
	if got := Text(c.Clone()); got != everything {
		t.Errorf("encoded %s", got)
	}
	if got, want := string(AppendCommas(nil, c)), strings.ReplaceAll(everything, "0.5", "0,5"); got != want {
		t.Errorf("with commas: %s", got)
	}
}

func TestEveryTypeRefusesBadText(t *testing.T) {
	for _, c := range [][3]string{
		{";-128;", ";-129;", "A "}, {";-128;", ";+1;", "A "}, {";255;", ";256;", "E "}, {";255;", ";-1;", "E "},
		{"1E+300", "1E+309", "Wide "}, {"2|a.b|bo", "3|a.b|bo", "Names "}, {"2|a.b|bo", "1|a.b|bo", "Names "},
		{"2|a.b|bo", "", "Names "}, {"|bo", "|@bo", "Names "}, {"3|2|1", "65535|65535|1", "Grid "},
		{"c|d", strings.Repeat("x", 900), ErrTooLong.Error()},
	} {
		if _, err := ParseText(strings.Replace(everything, c[0], c[1], 1)); err == nil || !strings.HasPrefix(err.Error(), c[2]) {
			t.Errorf("%.20q: got %v, want %q", c[1], err, c[2])
		}
	}
	if (&Everything{Names: []string{"a|b"}}).Validate() == nil {
		t.Error("a separator in an item is valid")
	}
}

func TestALyingCountAllocatesLittle(t *testing.T) {
	body := slices.Concat([]byte{0, 0, 100, 0}, slices.Repeat([]byte{0xFF}, 200))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := Decode(IDLists, body)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; err == nil || used > 32<<10 {
		t.Errorf("got %v, and allocated %d bytes", err, used)
	}
}
