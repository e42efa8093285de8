package fanout

// In milliseconds.
const (
	// A sender whose quickest move took no longer than this has a clock that agrees with ours.
	agreeingClock = 60
	// A move that seems to have taken this much longer than the quickest comes from a clock that was set back.
	clockJump = 2000
	// The quickest is forgotten at this pace, so that a slow clock does not fall ever further behind.
	movesPerMillisecond = 32
)

// senderClock puts one sender's times on the server's clock. Their spacing stays as the sender had it, whatever the network did.
type senderClock struct {
	quickest int64 // the least difference between a move's arrival and its stamp
	moves    int
}

func (c *senderClock) translate(stamp, now int64) int64 {
	took := now - stamp
	if c.moves++; c.moves%movesPerMillisecond == 0 {
		c.quickest++
	}
	if c.moves == 1 || took < c.quickest || took-c.quickest > clockJump {
		c.quickest = took
	}
	if c.quickest >= 0 && c.quickest <= agreeingClock {
		return stamp
	}
	return stamp + c.quickest
}
