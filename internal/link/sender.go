package link

import "time"

// The window is the number of segments in flight.
const (
	initialWindow = 32
	minWindow     = 4
	maxWindow     = 48   // a burst fits a 64 KB receive buffer
	windowGrowth  = 4    // segments per round trip without loss
	windowCut     = 0.75 // per round trip with loss

	probes = 2 // segments resent on a timeout; what they bring back reveals the other losses
)

type fate uint8

const (
	inFlight fate = iota
	lost
	arrived
)

// transmission describes the last time a segment was sent.
type transmission struct {
	at     time.Time
	order  uint64 // among all of the link's transmissions
	resent bool
	fate   fate
}

// sender keeps segments until they are acknowledged. A segment is lost once one that was sent after it
// has arrived and some time has passed, which tolerates reordering and notices lost resends too.
type sender struct {
	queue []*segment // queue[i] has the number acked+1+i
	acked uint32
	sent  int // how many of the queue have gone out
	// Of those, how many have each fate. The others have arrived.
	flying, lost int

	window    float32
	order     uint64    // of the last transmission
	overtaker uint64    // the latest transmission known to have arrived
	cutAt     uint64    // losses up to this transmission have already cut the window
	lastSend  time.Time // starts the timeout
	lossAt    time.Time // when the next overtaken segment counts as lost
	rtt       roundTrip
}

func (s *sender) unsent() int { return len(s.queue) - s.sent }

func (s *sender) add(bytes []byte) {
	if s.unsent() > 0 {
		bytes = s.queue[len(s.queue)-1].fill(bytes)
	}
	for len(bytes) > 0 {
		next := newSegment()
		bytes, s.queue = next.fill(bytes), append(s.queue, next)
	}
}

func (s *sender) canSend() bool {
	return s.flying < int(s.window) && (s.lost > 0 || s.unsent() > 0 && s.sent < reach)
}

func (s *sender) timer() time.Time {
	if s.flying == 0 {
		return time.Time{}
	}
	if !s.lossAt.IsZero() {
		return s.lossAt
	}
	return s.lastSend.Add(s.rtt.timeout())
}

func (s *sender) flush(now time.Time, send func(number uint32, s *segment)) {
	forced := 0
	if s.flying > 0 && !now.Before(s.timer()) {
		if s.lossAt.IsZero() {
			forced = s.timeOut()
		} else {
			s.findLosses(now)
		}
	}
	for i := 0; forced > 0 || s.canSend(); i++ {
		next := s.queue[i]
		switch {
		case i == s.sent:
			s.sent++
		case next.fate == lost:
			s.lost--
			next.resent = true
		default:
			continue
		}
		forced--
		s.flying++
		s.order++
		next.at, next.order, next.fate, s.lastSend = now, s.order, inFlight, now
		send(s.acked+1+uint32(i), next)
	}
}

// timeOut gives up on the oldest segments, and returns how many to resend whatever the window.
func (s *sender) timeOut() (resend int) {
	for _, candidate := range s.queue[:s.sent] {
		if candidate.fate == inFlight && resend < probes {
			s.lose(candidate)
			resend++
		}
	}
	s.rtt.backoff = min(s.rtt.backoff+1, maxBackoff)
	return resend
}

func (s *sender) findLosses(now time.Time) {
	s.lossAt = time.Time{}
	patience := s.rtt.patience()
	for _, candidate := range s.queue[:s.sent] {
		if candidate.fate != inFlight || candidate.order > s.overtaker {
			continue
		}
		if due := candidate.at.Add(patience); !now.Before(due) {
			s.lose(candidate)
		} else if s.lossAt.IsZero() || due.Before(s.lossAt) {
			s.lossAt = due
		}
	}
}

func (s *sender) lose(missing *segment) {
	missing.fate = lost
	s.flying--
	s.lost++
	if missing.order > s.cutAt {
		s.window = max(s.window*windowCut, minWindow)
		s.cutAt = s.order
	}
}

func (s *sender) acknowledge(now time.Time, ack uint32, mask uint64) {
	covered := int64(ack) - int64(s.acked) // negative if this acknowledgement was overtaken
	if covered > int64(s.sent) {
		return // a lie: it names a segment that was never sent
	}
	var newest transmission
	for i, candidate := range s.queue[:s.sent] {
		bit := int64(i) - covered
		if candidate.fate == arrived || bit >= 0 && mask>>bit&1 == 0 {
			continue
		}
		s.arrive(candidate)
		if candidate.order > newest.order {
			newest = candidate.transmission
		}
	}
	if newest.order == 0 {
		return
	}
	// Nobody knows which copy of a resent segment arrived, unless it is too soon for the last.
	elapsed := now.Sub(newest.at)
	if !newest.resent {
		s.rtt.sample(elapsed)
	}
	if elapsed >= s.rtt.least {
		s.overtaker = max(s.overtaker, newest.order)
	}
	s.dropArrived()
	s.findLosses(now)
}

func (s *sender) arrive(delivered *segment) {
	if delivered.fate == lost {
		s.lost--
	} else {
		s.flying--
	}
	delivered.fate = arrived
	s.window = min(s.window+windowGrowth/s.window, maxWindow)
}

func (s *sender) dropArrived() {
	n := 0
	for ; n < s.sent && s.queue[n].fate == arrived; n++ {
		segments.Put(s.queue[n])
		s.queue[n] = nil
	}
	s.acked += uint32(n)
	s.sent -= n
	if n == len(s.queue) {
		s.queue = s.queue[:0] // a trickle of segments reuses the array
	} else {
		s.queue = s.queue[n:]
	}
}
