package link

// receiver puts the peer's segments back in order.
type receiver struct {
	ack     uint32
	mask    uint64           // bit i: segment ack+1+i is held
	held    *[reach]*segment // by number modulo reach; nil while there is no gap
	ackOwed bool
}

func (r *receiver) accept(number uint32, bytes []byte, deliver func([]byte)) {
	r.ackOwed = true
	ahead := number - r.ack - 1 // an old segment wraps around to a large number
	switch {
	case ahead >= reach || r.mask&(1<<ahead) != 0:
	case ahead > 0:
		r.hold(number, bytes)
		r.mask |= 1 << ahead
	default:
		r.advance()
		deliver(bytes)
		r.release(deliver)
	}
}

func (r *receiver) hold(number uint32, bytes []byte) {
	if r.held == nil {
		r.held = new([reach]*segment)
	}
	r.held[number%reach] = newSegment()
	r.held[number%reach].fill(bytes)
}

// release delivers the held segments that no gap precedes any more.
func (r *receiver) release(deliver func([]byte)) {
	for r.mask&1 != 0 {
		r.advance()
		s := r.held[r.ack%reach]
		r.held[r.ack%reach] = nil
		deliver(s.bytes())
		segments.Put(s)
	}
	if r.mask == 0 {
		r.held = nil
	}
}

func (r *receiver) advance() {
	r.ack++
	r.mask >>= 1
}
