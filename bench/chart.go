package main

import (
	"fmt"
	"strings"
)

// Sizes in pixels.
const (
	chartWidth = 720
	barLeft    = 170
	barWidth   = 420
	rowHeight  = 18
)

// chart draws the fan-out table as SVG: a group of bars per workload, each group on its own scale.
func (r results) chart() string {
	var body strings.Builder
	label := func(x, y int, attributes, text string) {
		fmt.Fprintf(&body, "<text x=\"%d\" y=\"%d\" %s>%s</text>\n", x, y, attributes, text)
	}
	y := 28
	label(16, y, `font-size="15" font-weight="bold"`, "Server CPU per move and receiver; shorter is better")
	for _, w := range fanOut {
		longest := 0.0
		for _, system := range systems {
			longest = max(longest, r[trial{system, w, 1}].cpu)
		}
		if longest == 0 {
			continue
		}
		y += rowHeight + 12
		label(16, y, `font-weight="bold"`, fmt.Sprintf("%d × %d players", w.maps, w.players))
		for _, system := range systems {
			s, ran := r[trial{system, w, 1}]
			if !ran {
				continue
			}
			y += rowHeight
			width, opacity, figure := int(barWidth*s.cpu/longest), 1.0, fmt.Sprintf("%.0f ns", s.cpu)
			if s.over() {
				opacity, figure = 0.3, figure+", overloaded"
			}
			label(barLeft-8, y, `text-anchor="end"`, system.title)
			fmt.Fprintf(&body, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"13\" fill=%q opacity=\"%g\"/>\n", barLeft, y-11, width, system.colour, opacity)
			label(barLeft+width+6, y, "", figure)
		}
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="12" fill="#1f2937">
<rect width="100%%" height="100%%" fill="#fff"/>
%s</svg>
`, chartWidth, y+rowHeight, body.String())
}
