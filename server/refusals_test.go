package server_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

// exchange sends the packets as one datagram, and decodes the first frame of the first answer.
func (c *textClient) exchange(answer protocol.Packet, packets ...protocol.Packet) {
	datagram := []byte{protocol.Magic}
	for _, packet := range packets {
		datagram = packet.AppendFrame(datagram)
	}
	c.sendRaw(string(datagram))
	c.world.pass(moment)
	_, body, _, err := protocol.NextFrame([]byte(c.take()[0].text[1:]))
	c.world.must(err, answer.Decode(body))
}

func TestDatagramsFullOfBadFramesCostBoundedWork(t *testing.T) {
	t.Parallel()
	for name, pause := range map[string]time.Duration{"at once": 0, "spread out": time.Millisecond} {
		t.Run(name, func(t *testing.T) {
			simulate(t, nil, func(w *world) {
				c := w.dial("ann")
				join := &protocol.PlayerJoin{Header: protocol.Header{User: "ann", Time: 1 << 40}, Map: mapID}
				connect := &protocol.Connect{Version: protocol.Version, Client: 1, Attempt: 1}
				var challenge protocol.Challenge
				var accept protocol.Accept
				c.exchange(&challenge, connect, join)
				connect.Cookie = challenge.Cookie
				c.exchange(&accept, connect, join)

				emptyMoves := bytes.Repeat(new(protocol.AssetMove).AppendFrame(nil), 290)
				head := protocol.Data{Connection: accept.Connection}
				for range 900 {
					c.sendRaw(string(append(head.AppendFrame([]byte{protocol.Magic}), emptyMoves...)))
					if pause > 0 {
						w.pass(pause)
						head.Ack += uint32(len(c.take()))
					}
				}
				w.pass(moment)
				if refused := w.count("refusals", "malformed"); refused == 0 || refused > 50_000 {
					w.Fatalf("%v frames were refused", refused)
				}
			})
		})
	}
}
