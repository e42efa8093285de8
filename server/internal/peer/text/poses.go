package text

import "github.com/mapweave/mapweave/server/internal/fanout"

// poses encodes each avatar's move once for each decimal mark.
type poses struct {
	lines  [marks][][]byte // by slot; empty unless it is up to date
	padded [marks][]byte
}

// paddedLines is moves side by side, all of one width.
type paddedLines struct {
	bytes []byte
	width int
}

func (l paddedLines) line(i int) []byte { return l.bytes[i*l.width : (i+1)*l.width] }

func (p *poses) outdate(moved []*fanout.Avatar) {
	for m := range p.lines {
		for _, a := range moved {
			if int(a.Slot) < len(p.lines[m]) {
				p.lines[m][a.Slot] = p.lines[m][a.Slot][:0]
			}
		}
	}
}

// pad returns the avatars' lines, which are valid until the next call for the same mark.
func (p *poses) pad(avatars []*fanout.Avatar, m mark) paddedLines {
	width := 0
	for _, a := range avatars {
		for int(a.Slot) >= len(p.lines[m]) {
			p.lines[m] = append(p.lines[m], nil)
		}
		line := &p.lines[m][a.Slot]
		if len(*line) == 0 {
			*line = appendAccepted(*line, &a.Move, m)
		}
		width = max(width, len(*line))
	}
	p.padded[m] = p.padded[m][:0]
	for _, a := range avatars {
		p.padded[m] = appendPadded(p.padded[m], p.lines[m][a.Slot], width)
	}
	return paddedLines{p.padded[m], width}
}
