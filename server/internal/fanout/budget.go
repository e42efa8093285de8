package fanout

import "time"

const (
	// avatarShare leaves a margin for bursts of edits.
	avatarShare = 0.9
	// savings is how much of an unused budget can be spent later.
	savings = 100 * time.Millisecond

	shrinkBy, growBy = 0.7, 1.1
	leastShare       = 1.0 / 8
)

// Budget is the bytes a second that one player may be sent about avatars. It shrinks while the link is congested.
type Budget struct {
	full, rate float64
	left       float64 // may be negative
	filledAt   time.Time
}

func newBudget(bytesPerSecond int, now time.Time) Budget {
	full := avatarShare * float64(bytesPerSecond)
	return Budget{full: full, rate: full, filledAt: now}
}

// Rate is the bytes a second at present.
func (b *Budget) Rate() int { return int(b.rate) }

// Spend counts bytes on the wire.
func (b *Budget) Spend(bytes int) { b.left -= float64(bytes) }

// Adapt is called about once a second, by whoever can tell how the link is doing.
func (b *Budget) Adapt(congested bool) {
	if congested {
		b.rate = max(b.rate*shrinkBy, b.full*leastShare)
	} else {
		b.rate = min(b.rate*growBy, b.full)
	}
}

// fill returns the bytes that may be spent now. A debt is short, or one large edit would stop all avatars.
func (b *Budget) fill(now time.Time) int {
	b.left = min(max(b.left, -b.rate/4)+b.rate*now.Sub(b.filledAt).Seconds(), b.rate*savings.Seconds())
	b.filledAt = now
	return int(b.left)
}
