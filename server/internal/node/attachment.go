package node

import (
	"sync/atomic"
	"time"

	"github.com/mapweave/mapweave/server/internal/peer/binary"
	"github.com/mapweave/mapweave/server/internal/transport"
)

// vacancyCheck is how often a stream is checked for a player.
const vacancyCheck = 15 * time.Second

// Attachment takes what one stream receives, from one goroutine.
type Attachment struct {
	inlet   *inlet
	intake  *transport.Intake
	path    transport.Path
	end     func()
	frames  *binary.Socket
	vacancy atomic.Pointer[time.Timer]
}

// Attach lets a stream's client join.
func (n *Node) Attach(stream transport.Stream) *Attachment {
	a := &Attachment{inlet: n.inlet, intake: transport.NewIntake(n.inlet.batches)}
	a.path, a.end = transport.PathOf(stream)
	a.frames = n.inlet.binary.Attach(a.path)
	a.watchVacancy(false)
	return a
}

// watchVacancy closes a stream that has no player at two checks in a row.
func (a *Attachment) watchVacancy(wasVacant bool) {
	a.vacancy.Store(time.AfterFunc(vacancyCheck, func() {
		switch vacant := !a.frames.HasPlayer() && !a.inlet.text.HasPlayer(a.path); {
		case a.path.Ended():
		case vacant && wasVacant:
			a.path.Stream.Close()
		default:
			a.watchVacancy(vacant)
		}
	}))
}

// Text takes one message of the text protocol.
func (a *Attachment) Text(message []byte) {
	a.inlet.text.Receive(a.receive(), a.path, message)
	a.intake.Finish()
}

// Binary takes the next bytes of the binary protocol's stream.
func (a *Attachment) Binary(bytes []byte) {
	a.frames.Read(a.receive(), bytes)
	a.intake.Finish()
}

func (a *Attachment) receive() *transport.Intake {
	a.intake.Now = time.Now()
	a.inlet.Tally.Received.Add(1)
	return a.intake
}

// Close says that the stream has ended.
func (a *Attachment) Close() {
	a.end()
	a.vacancy.Load().Stop()
	a.frames.Close()
	a.inlet.text.Closed(a.path)
}
