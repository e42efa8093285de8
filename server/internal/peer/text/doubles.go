package text

import (
	"time"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
	"github.com/mapweave/mapweave/server/internal/peer"
)

// doubledWithin is how long after a datagram the network may deliver it again.
const doubledWithin = 2 * time.Second

// doubles makes a datagram that arrives twice count once. The protocol has no serials, so it goes by the bytes.
type doubles struct {
	peer   *Peer
	byLine map[string]*original
	order  []*original
}

type original struct {
	line     string
	at       time.Time
	accepted bool
	waiting  int // copies that came before the answer
}

// isDouble takes each of the client's commands, and answers a double in its own time.
func (d *doubles) isDouble(command protocol.Command) bool {
	switch command.(type) {
	case *protocol.AssetCreate, *protocol.AssetDelete, *protocol.MapInit, *protocol.Undo, *protocol.Redo:
	default:
		return false
	}
	d.sweep()
	line := command.Head().Text
	switch first := d.byLine[line]; {
	case first == nil:
		if d.byLine == nil {
			d.byLine = map[string]*original{}
		}
		d.byLine[line] = &original{line: line, at: d.peer.clock.Now}
		d.order = append(d.order, d.byLine[line])
		return false
	case first.accepted:
		d.answer(command)
	default:
		first.waiting++
	}
	return true
}

func (d *doubles) accepted(command protocol.Command) {
	if first := d.byLine[command.Head().Text]; first != nil {
		for first.accepted = true; first.waiting > 0; first.waiting-- {
			d.answer(command)
		}
	}
}

// refused returns how many copies were waiting, which are refused too.
func (d *doubles) refused(command protocol.Command) (copies int) {
	first := d.byLine[command.Head().Text]
	if first == nil {
		return 0
	}
	delete(d.byLine, first.line)
	return first.waiting
}

// answer also sets right what the client will take the answer to mean, if the scene has moved on.
func (d *doubles) answer(command protocol.Command) {
	p, objects := d.peer, d.peer.view().Scene
	p.enqueue(&peer.Notice{Packet: command})
	id, names := scene.Target(command)
	switch object := objects.Get(id); {
	case command.ID() == protocol.IDMapInit:
		p.loading.catchUpIfChanged(objects.Cleared().Seq)
	case !names || object.Live() == (command.ID() == protocol.IDAssetCreate):
	case object.Live():
		p.loading.catchUp(max(1, object.Created.Get().Seq) - 1)
	default:
		p.enqueue(&peer.Notice{Packet: &protocol.AssetDelete{Header: p.clock.Header(protocol.ServerUser), Object: id}})
	}
}

func (d *doubles) sweep() {
	for len(d.order) > 0 && d.peer.clock.Now.Sub(d.order[0].at) > doubledWithin {
		if old := d.order[0]; d.byLine[old.line] == old {
			delete(d.byLine, old.line)
		}
		d.order[0], d.order = nil, d.order[1:]
	}
	if len(d.order) == 0 {
		d.byLine, d.order = nil, nil
	}
}
