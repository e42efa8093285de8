package client

import (
	"slices"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

// ownDrags is the user's drags. A frame names no objects, and moves whatever the server takes to be the selection. So frames
// are sent only while that is certain to be right; otherwise a drag ends as a batch, which names its objects.
type ownDrags struct {
	session *Session
	open    *ownDrag
	ended   []*ownDrag // whose frames have gone out, and whose end awaits the server
}

type ownDrag struct {
	number    uint32
	pivot     Vector
	selection []string
	starts    starts

	frame  *protocol.Drag // the newest motion
	unsent bool
	broken bool // the server may have ended it

	last, end uint64          // the serials of the last frame that was sent, and of the last command
	instead   *protocol.Batch // what its Drop amounts to
}

func (d *ownDrags) sendFrame(now time.Time) {
	s, open := d.session, d.open
	if open == nil || !open.unsent || open.broken || s.state != Online || s.syncing {
		return
	}
	if open.last == 0 && (slices.ContainsFunc(s.kept(), selects) || !slices.Equal(open.selection, s.Scene().Selection(s.options.User))) {
		return
	}
	open.last, open.unsent = d.submit(now, open.frame.Clone()), false
}

func selects(command protocol.Command) bool {
	switch command.ID() {
	case protocol.IDSelect, protocol.IDDeselect, protocol.IDAssetSelect, protocol.IDAssetDeselect, protocol.IDDuplicate:
		return true
	}
	return false
}

// end drops or cancels the open drag, if there is one.
func (d *ownDrags) end(now time.Time, cancel bool) {
	open := d.open
	if d.open = nil; open == nil || open.frame == nil || cancel && open.last == 0 {
		return
	}
	if cancel {
		open.frame, open.unsent = &protocol.Drag{}, false
	}
	moves, trusted := open.starts.moves(open.frame), !open.unsent && !open.broken
	if trusted || cancel {
		open.end = d.submit(now, &protocol.Drop{Cancel: cancel})
	}
	if trusted {
		open.instead = moves
	} else {
		open.end = d.submit(now, moves)
	}
	if open.last != 0 {
		d.ended = append(d.ended, open)
	}
}

// submit passes MaxPending by, as a drag keeps at most two frames and its end.
func (d *ownDrags) submit(now time.Time, command protocol.Command) (serial uint64) {
	_ = d.session.wire.submit(now, d.session.stamp(now, command)) // a selection's moves are far below MaxRequest
	return command.Head().Serial
}

// meaning returns the batch that the Drop of a drag amounts to, and any other command as it is.
func (d *ownDrags) meaning(command protocol.Command) protocol.Command {
	for _, ended := range d.ended {
		if ended.instead != nil && ended.end == command.Head().Serial {
			ended.instead.Header = *command.Head()
			return ended.instead
		}
	}
	return command
}

// reconnect replaces each Drop that is kept, since the server may have ended its drag at an earlier frame.
func (d *ownDrags) reconnect(kept []protocol.Command) {
	for i, command := range kept {
		kept[i] = d.meaning(command)
	}
	for _, ended := range d.ended {
		ended.instead = nil
	}
	if d.open != nil && d.open.last != 0 {
		d.open.broken = true
	}
}

// mends reports whether the refusal is of a frame that a later frame or a batch makes up for.
func (d *ownDrags) mends(serial uint64) bool {
	if open := d.open; open != nil && open.last != 0 && open.last/serialStep == serial/serialStep {
		open.broken = true
		return true
	}
	return slices.ContainsFunc(d.ended, func(ended *ownDrag) bool {
		return ended.last/serialStep == serial/serialStep && (ended.instead == nil || serial < ended.last)
	})
}

func (d *ownDrags) done(serial uint64) {
	d.ended = slices.DeleteFunc(d.ended, func(ended *ownDrag) bool { return ended.end <= serial })
}
