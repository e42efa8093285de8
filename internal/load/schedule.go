package load

import "time"

// Schedule spreads the turns of some senders evenly over time. It never slips: turns that
// were missed stay due.
type Schedule struct {
	start        time.Time
	senders      int
	gap          float64 // nanoseconds between turns
	next, rounds int
}

// NewSchedule gives each sender hz turns a second.
func NewSchedule(start time.Time, senders int, hz float64, duration time.Duration) *Schedule {
	s := &Schedule{start: start, senders: senders, rounds: int(hz * duration.Seconds())}
	if !s.Finished() {
		s.gap = float64(time.Second) / hz / float64(senders)
	}
	return s
}

// Rounds is how many turns each sender has in all.
func (s *Schedule) Rounds() int { return s.rounds }

// Finished reports whether every turn has been taken.
func (s *Schedule) Finished() bool { return s.next >= s.rounds*s.senders }

// Due is the time of the next turn.
func (s *Schedule) Due() time.Time { return s.start.Add(time.Duration(float64(s.next) * s.gap)) }

// Take moves on by one turn, and returns whose it was. Rounds count from 1.
func (s *Schedule) Take() (sender, round int) {
	sender, round = s.next%s.senders, s.next/s.senders+1
	s.next++
	return sender, round
}
