package link

import "time"

const (
	firstTimeout = 250 * time.Millisecond
	// ackDelay allows for a peer that reads its socket once per frame or tick.
	ackDelay = 40 * time.Millisecond
	// maxTimeout leaves several tries within the silence that ends a connection.
	maxTimeout = time.Second
	maxBackoff = 5
)

// roundTrip estimates the path's delay, with the smoothing of RFC 6298.
type roundTrip struct {
	smoothed, variation, least time.Duration
	measured                   bool
	backoff                    uint8 // timeouts since the last sample
}

func (r *roundTrip) sample(rtt time.Duration) {
	r.backoff = 0
	if !r.measured {
		r.smoothed, r.variation, r.least, r.measured = rtt, rtt/2, rtt, true
		return
	}
	r.least = min(r.least, rtt)
	r.variation += ((r.smoothed - rtt).Abs() - r.variation) / 4
	r.smoothed += (rtt - r.smoothed) / 8
}

// timeout is how long to wait for any acknowledgement after sending.
func (r *roundTrip) timeout() time.Duration {
	base := firstTimeout
	if r.measured {
		base = r.smoothed + 4*r.variation + ackDelay
	}
	return max(base, min(base<<r.backoff, maxTimeout))
}

// patience is how long after sending an overtaken segment counts as lost rather than late.
func (r *roundTrip) patience() time.Duration {
	return r.smoothed + max(r.smoothed/4, 2*r.variation, time.Millisecond)
}
