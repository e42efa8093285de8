package cli

import (
	"fmt"
	"io"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/width"

	"github.com/mapweave/mapweave/internal/logging"
)

// printTable lines up a row per item. Cells hold other people's text, so none can drive the terminal.
func printTable[T any](out io.Writer, heading string, items []T, cells func(T) []any) {
	rows := [][]string{strings.Fields(heading)}
	for _, item := range items {
		var row []string
		for _, cell := range cells(item) {
			row = append(row, logging.Printable(fmt.Sprint(cell)))
		}
		rows = append(rows, row)
	}
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], columns(cell))
		}
	}
	for _, row := range rows {
		var line string
		for i, cell := range row {
			line += cell + strings.Repeat(" ", widths[i]-columns(cell)+2)
		}
		fmt.Fprintln(out, strings.TrimRight(line, " "))
	}
}

// columns is the text's width on a terminal. text/tabwriter would count a Korean syllable as one.
func columns(text string) (n int) {
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		case !unicode.Is(unicode.Mn, r):
			n++
		}
	}
	return n
}

func localTime(at int64) string { return time.UnixMilli(at).Format(time.DateTime) }
