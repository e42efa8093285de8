package commands

import (
	"crypto/sha256"
	"encoding/binary"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
)

// ErrKeyReused refuses a batch whose key the map remembers from a different one.
var ErrKeyReused = refusal("key_reused", "a different batch has been applied under this key")

// KeyedBatch returns an operator's request that a map applies only once. The key stands for a client and the
// contents for its serial, so the log and the snapshots remember it as they do any player's last request.
func KeyedBatch(key string, batch *protocol.Batch) Request {
	name := sha256.Sum256([]byte(key))
	contents := sha256.Sum256((&protocol.Batch{Label: batch.Label, Changes: batch.Changes}).AppendFrame(nil))
	return Request{
		Command: batch, Operator: true,
		Client: binary.BigEndian.Uint64(name[:]) | 1, Serial: uint64(binary.BigEndian.Uint32(contents[:]) | 1),
	}
}

func (r *Request) keyed() bool {
	_, batch := r.Command.(*protocol.Batch)
	return batch && r.Operator && r.Serial != 0
}

// repeated answers a request that the log shows to have been decided.
func repeated(s *state.State, request *Request) (answer Decision, is bool) {
	last := s.LastRequest(request.Client)
	switch {
	case request.keyed() && request.Serial == last.Serial:
		return Decision{Report: &Report{Seq: last.Seq}}, true
	case request.keyed() && last.Serial != 0:
		return Decision{Refusal: ErrKeyReused}, true
	case request.Serial == 0 || request.Serial > last.Serial:
		return Decision{}, false
	case s.PassedOver(request.Client, request.Serial):
		return Decision{Refusal: ErrRefusedEarlier}, true
	}
	return Decision{}, true
}
