package server_test

import (
	"time"

	"github.com/mapweave/mapweave/internal/link"
	"github.com/mapweave/mapweave/internal/seal"
	"github.com/mapweave/mapweave/protocol"
)

// rawClient speaks the binary protocol over UDP frame by frame, and takes nothing for granted.
type rawClient struct {
	*textClient
	prefix []byte
	sealer *seal.Sealer
	opener *seal.Opener
	link   *link.Link
	stream protocol.Reassembler

	reliable, loose []protocol.Packet
}

func frames(packets ...protocol.Packet) (bytes []byte) {
	for _, packet := range packets {
		bytes = packet.AppendFrame(bytes)
	}
	return bytes
}

func greeting(user string, client uint64) []byte {
	return frames(&protocol.Connect{Version: protocol.Version, Client: client, Attempt: 1}, &protocol.PlayerJoin{Header: protocol.Header{User: user}, Map: mapID})
}

// knock goes through the handshake, and returns the answer to the Open with a cookie.
func (c *textClient) knock(open protocol.Open, secret seal.Secret, greeting []byte) (answer link.Datagram) {
	c.world.Helper()
	for range 2 {
		prefix := link.HandshakePrefix(&open)
		c.sendRaw(string(secret.Sealer(seal.Opening, prefix, 0).Append(nil, prefix, greeting)))
		c.world.pass(moment)
		c.world.mu.Lock()
		if len(c.inbox) > 0 {
			answer, _ = link.Parse([]byte(c.inbox[0].text))
			c.inbox = c.inbox[1:]
		}
		c.world.mu.Unlock()
		if challenge, ok := answer.Packet.(*protocol.Challenge); ok {
			open.Cookie, answer = challenge.Cookie, link.Datagram{}
		}
	}
	return answer
}

func (w *world) connect(greeting []byte) *rawClient {
	w.Helper()
	c := &rawClient{textClient: w.dial(""), link: link.New(), stream: protocol.Reassembler{Limit: protocol.MaxFrame}}
	var clear seal.Secret
	answer := c.knock(protocol.Open{Nonce: 1}, clear, greeting)
	accept, ok := answer.Packet.(*protocol.Accept)
	if !ok {
		w.Fatalf("the answer is %+v", answer.Packet)
	}
	c.prefix, c.sealer, c.opener = link.Prefix(link.Traffic, accept.Connection), clear.Sealer(seal.FromClient, nil, 1), clear.Opener(seal.FromServer, nil)
	c.run(moment)
	return c
}

func (c *rawClient) sendFrames(frames []byte) {
	c.sendRaw(string(c.sealer.Append(nil, c.prefix, frames)))
}

// run sends and receives for a while.
func (c *rawClient) run(d time.Duration) {
	decode := func(into *[]protocol.Packet, id protocol.ID, body []byte) {
		packet, err := protocol.Decode(id, body)
		c.world.must(err)
		*into = append(*into, packet)
	}
	for end := time.Now().Add(d); time.Now().Before(end); c.world.pass(time.Millisecond) {
		for _, m := range c.take() {
			d, _ := link.Parse([]byte(m.text))
			opened, _, _ := c.opener.Open(nil, d.Prefix, d.Body)
			c.world.must(c.link.Receive(time.Now(), opened, func(id protocol.ID, body []byte) { decode(&c.loose, id, body) }, func(bytes []byte) {
				c.world.must(c.stream.Feed(bytes, func(frame []byte) error {
					id, body, _, err := protocol.NextFrame(frame)
					decode(&c.reliable, id, body)
					return err
				}))
			}))
		}
		c.link.Flush(time.Now(), c.sendFrames)
	}
}

// ask sends bytes on the stream, and returns what comes on it in the next moment.
func (c *rawClient) ask(bytes []byte) []protocol.Packet {
	c.reliable = nil
	c.link.Queue(bytes)
	c.run(moment)
	return c.reliable
}

func all[P protocol.Packet](packets []protocol.Packet) (found []P) {
	for _, packet := range packets {
		if p, ok := packet.(P); ok {
			found = append(found, p)
		}
	}
	return found
}

func numbered(n uint64) protocol.Header { return protocol.Header{Serial: n << 32} }
