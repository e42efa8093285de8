package protocol

import "cmp"

// Reassembler cuts a stream into frames. It holds only bytes that have arrived, whatever a size claims.
// The zero value is ready.
type Reassembler struct {
	// Limit is the most bytes in a frame. Zero means MaxDatagram.
	Limit int

	held []byte // the start of a frame
}

// Feed calls frame for each frame that chunk completes. The slice is good only during the call.
// After an error, the stream is lost.
func (r *Reassembler) Feed(chunk []byte, frame func(whole []byte) error) error {
	for len(chunk) > 0 {
		whole, rest, err := r.next(chunk)
		if err == nil && whole != nil {
			err = frame(whole)
		}
		if err != nil {
			return err
		}
		chunk = rest
	}
	return nil
}

// Held is how many bytes of an unfinished frame have arrived.
func (r *Reassembler) Held() int { return len(r.held) }

// next returns no frame if chunk ends before one does.
func (r *Reassembler) next(chunk []byte) (whole, rest []byte, err error) {
	limit := min(cmp.Or(r.Limit, MaxDatagram), MaxFrame)
	if len(r.held) == 0 {
		if _, end, err := frameBounds(chunk, limit); err == nil && end <= len(chunk) {
			return chunk[:end:end], chunk[end:], nil
		}
	}
	for {
		_, end, err := frameBounds(r.held, limit)
		switch {
		case err != nil:
			return nil, nil, err
		case end == len(r.held):
			whole, r.held = r.held[:end:end], r.held[:0]
			if end > MaxDatagram {
				r.held = nil // one large frame must not cost memory for good
			}
			return whole, chunk, nil
		case len(chunk) == 0:
			return nil, nil, nil
		}
		n := min(end-len(r.held), len(chunk))
		r.held, chunk = append(r.held, chunk[:n]...), chunk[n:]
	}
}
