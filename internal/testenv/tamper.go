package testenv

import (
	"bytes"
	"math/rand/v2"
	"net/netip"
	"slices"
	"sync"
)

// Passing is a datagram on its way through a Relay.
type Passing struct {
	Client   netip.AddrPort // as the relay sees it
	ToServer bool
	Datagram []byte
}

// Tamper has the relay record all that comes from now on, and forward in place of each datagram those
// that change returns. Calls of change may overlap. With nil, the relay records and changes nothing.
func (r *Relay) Tamper(change func(Passing) [][]byte) {
	if change == nil {
		change = func(p Passing) [][]byte { return [][]byte{p.Datagram} }
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.tamper = change
}

// Recorded returns the datagrams since the first Tamper, as they came.
func (r *Relay) Recorded() []Passing {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.record)
}

// Inject sends a datagram at once, from the address that its receiver expects.
func (r *Relay) Inject(p Passing) {
	if !p.ToServer {
		_, _ = r.front.WriteToUDPAddrPort(p.Datagram, p.Client)
	} else if back, err := r.back(p.Client); err == nil {
		_, _ = back.Write(p.Datagram)
	}
}

func (r *Relay) intercept(p Passing) [][]byte {
	r.mu.Lock()
	change := r.tamper
	if change != nil {
		r.record = append(r.record, p)
	}
	r.mu.Unlock()
	if change == nil {
		return [][]byte{p.Datagram}
	}
	return change(p)
}

// Corrupt is for Tamper. Before each datagram it sends a copy with one bit flipped and one that is cut
// short, and after it the datagram again. Only a receiver that checks all it gets is unharmed.
func Corrupt(seed uint64) func(Passing) [][]byte {
	var mu sync.Mutex
	random := rand.New(rand.NewPCG(seed, 1))
	return func(p Passing) [][]byte {
		if len(p.Datagram) == 0 {
			return nil
		}
		mu.Lock()
		defer mu.Unlock()
		flipped := bytes.Clone(p.Datagram)
		flipped[random.IntN(len(flipped))] ^= 1 << random.IntN(8)
		return [][]byte{flipped, p.Datagram[:random.IntN(len(flipped))], p.Datagram, p.Datagram}
	}
}
