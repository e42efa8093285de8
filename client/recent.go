package client

import "github.com/mapweave/mapweave/protocol"

// recentEdits keeps a text client's edits apart. The server takes one that is just like another for a doubled datagram.
type recentEdits struct {
	texts map[string]bool
	until int64 // the latest time among them
}

// setApart makes the command later by as few milliseconds as it takes.
func (r *recentEdits) setApart(command protocol.Command) {
	head := command.Head()
	if r.texts == nil || head.Time > r.until {
		r.texts = map[string]bool{}
	}
	for r.texts[protocol.Text(command)] {
		head.Time++
	}
	r.texts[protocol.Text(command)], r.until = true, max(r.until, head.Time)
}
