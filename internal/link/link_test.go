package link

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
	"unsafe"

	"github.com/mapweave/mapweave/protocol"
)

var epoch = time.Unix(1e9, 0)

type path struct {
	delay, jitter   time.Duration // one way
	loss, duplicate float64
}

type flight struct {
	at       time.Time
	to       int
	datagram []byte
}

// simulation joins two links by a path, and keeps what each was given and has delivered.
type simulation struct {
	path
	t                 testing.TB
	random            *rand.Rand
	now               time.Time
	ends              [2]*Link
	queued, delivered [2][]byte
	air               []flight
	sent              [2]int
}

func simulate(t testing.TB, seed uint64, p path) *simulation {
	return &simulation{path: p, t: t, random: rand.New(rand.NewPCG(seed, 0)), now: epoch, ends: [2]*Link{New(), New()}}
}

func (s *simulation) queue(from, frames, size int) {
	for range frames {
		frame := bytes.Repeat([]byte{byte(s.random.Uint32())}, size)
		s.ends[from].Queue(frame)
		s.queued[from] = append(s.queued[from], frame...)
	}
}

func (s *simulation) flush(from int) {
	burst := 0
	s.ends[from].Flush(s.now, func(datagram []byte) {
		s.sent[from]++
		if burst++; burst > maxWindow || len(datagram) > MaxFrames {
			s.t.Fatalf("datagram %d of a burst has %d bytes", burst, len(datagram))
		}
		for again := s.random.Float64() >= s.loss; again; again = s.random.Float64() < s.duplicate {
			at := s.now.Add(s.delay + time.Duration(s.random.Float64()*float64(s.jitter)))
			i, _ := slices.BinarySearchFunc(s.air, at.Add(1), func(f flight, at time.Time) int { return f.at.Compare(at) })
			s.air = slices.Insert(s.air, i, flight{at, 1 - from, bytes.Clone(datagram)})
		}
	})
	if due := s.ends[from].Deadline(); !due.IsZero() && !due.After(s.now) {
		s.t.Fatal("Flush left work that is due")
	}
}

// run goes on until the limit or until both ends are idle, and returns the simulated time taken.
func (s *simulation) run(limit time.Duration) time.Duration {
	start := s.now
	for s.now.Sub(start) < limit && (!s.ends[0].Idle() || !s.ends[1].Idle()) {
		s.flush(0)
		s.flush(1)
		s.now = start.Add(limit)
		for _, end := range s.ends {
			if due := end.Deadline(); !due.IsZero() && due.Before(s.now) {
				s.now = due
			}
		}
		if len(s.air) > 0 && s.air[0].at.Before(s.now) {
			s.now = s.air[0].at
		}
		for ; len(s.air) > 0 && !s.air[0].at.After(s.now); s.air = s.air[1:] {
			s.land(s.air[0])
		}
	}
	return s.now.Sub(start)
}

func (s *simulation) land(f flight) {
	err := s.ends[f.to].Receive(s.now, f.datagram, nil, func(bytes []byte) {
		s.delivered[f.to] = append(s.delivered[f.to], bytes...)
	})
	if err != nil {
		s.t.Fatalf("bad datagram % x: %v", f.datagram, err)
	}
}

func forged(ack protocol.Ack, number uint32, bytes []byte) []byte {
	return append((&protocol.Segment{Number: number}).AppendFrame(ack.AppendFrame(nil)), bytes...)
}

func (s *simulation) check() {
	s.t.Helper()
	for from := range 2 {
		if !bytes.Equal(s.queued[from], s.delivered[1-from]) {
			s.t.Fatalf("end %d queued %d bytes, and %d others arrived", from, len(s.queued[from]), len(s.delivered[1-from]))
		}
	}
}

func TestBytesArriveOnceAndInOrder(t *testing.T) {
	for seed := range uint64(40) {
		s := simulate(t, seed, path{delay: 5 * time.Millisecond, jitter: 100 * time.Millisecond, loss: 0.2, duplicate: 0.2})
		for range 20 {
			s.queue(s.random.IntN(2), s.random.IntN(10), 1+s.random.IntN(3*MaxSegment))
			s.run(time.Duration(s.random.IntN(300)) * time.Millisecond)
		}
		s.run(time.Minute)
		s.check()
	}
}

func TestBulkTransferInSimulatedTime(t *testing.T) {
	const ms = time.Millisecond
	for name, c := range map[string]struct {
		path
		segments, mostSent int
		limit              time.Duration
	}{
		"clean":      {path{delay: 25 * ms}, 850, 850, time.Second},
		"1% loss":    {path{delay: 25 * ms, loss: 0.01}, 850, 880, 2200 * ms},
		"20% loss":   {path{delay: 25 * ms, loss: 0.2}, 100, 170, 4 * time.Second},
		"reordering": {path{delay: 25 * ms, jitter: 20 * ms}, 850, 900, 2200 * ms},
		"satellite":  {path{delay: 400 * ms}, 850, 870, 25 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			var times []time.Duration
			for seed := range uint64(5) {
				s := simulate(t, seed, c.path)
				s.queue(0, c.segments, MaxSegment)
				took := s.run(time.Minute)
				s.check()
				if took > c.limit || s.sent[0] > c.mostSent {
					t.Errorf("seed %d took %v and %d datagrams", seed, took, s.sent[0])
				}
				times = append(times, took)
			}
			slices.Sort(times)
			t.Logf("median %v, worst %v", times[len(times)/2], slices.Max(times))
		})
	}
}

func TestBacksOffInAnOutageAndRecovers(t *testing.T) {
	s := simulate(t, 1, path{delay: time.Millisecond, loss: 1})
	s.queue(0, 200, MaxSegment)
	s.run(10 * time.Second)
	if most := initialWindow + 12*probes; s.sent[0] > most || s.ends[0].Room() > 0 {
		t.Errorf("sent %d datagrams into an outage, want at most %d and no room", s.sent[0], most)
	}
	s.loss = 0
	s.run(2 * time.Second)
	s.check()
}

func TestLearnsALongerRoundTrip(t *testing.T) {
	s := simulate(t, 1, path{delay: time.Millisecond})
	for i := range 40 {
		if i == 10 {
			s.delay = 200 * time.Millisecond
		}
		s.sent[0] = 0
		s.queue(0, 1, 10)
		s.run(time.Minute)
	}
	if s.sent[0] != 1 {
		t.Errorf("a segment still goes out %d times", s.sent[0])
	}
}

func TestIgnoresWhatCannotBeTrue(t *testing.T) {
	s := simulate(t, 1, path{delay: time.Millisecond, loss: 1})
	s.queue(0, 100, MaxSegment)
	s.flush(0)
	for _, lie := range [][]byte{
		forged(protocol.Ack{Through: initialWindow + 1}, 0, nil),
		forged(protocol.Ack{Through: 1 << 31}, reach+1, []byte("too far ahead")),
		forged(protocol.Ack{Mask: 0xFFFF << initialWindow}, 1, make([]byte, MaxSegment+1)),
	} {
		_ = s.ends[0].Receive(s.now, lie, nil, func([]byte) { t.Errorf("delivered % x", lie) })
	}
	s.loss = 0
	s.queue(1, 100, MaxSegment)
	s.run(time.Minute)
	s.check()
}

func TestTheLongestHeadFitsBeforeASegment(t *testing.T) {
	if head := forged(protocol.Ack{Through: 1<<32 - 1, Mask: 1<<64 - 1}, 1<<32-1, nil); len(head) > headRoom {
		t.Errorf("it has %d bytes", len(head))
	}
}

func TestASegmentThatIsNotTakenIsNotAcknowledged(t *testing.T) {
	l, pose := New(), (&protocol.Pose{Slot: 1}).AppendFrame(nil)
	var outside []protocol.ID
	err := l.Receive(epoch, append(pose, forged(protocol.Ack{}, 1, []byte("edit"))...), func(id protocol.ID, _ []byte) { outside = append(outside, id) }, nil)
	if err != nil || !l.Deadline().IsZero() || !slices.Equal(outside, []protocol.ID{protocol.IDPose}) {
		t.Errorf("it gave %v, passed on %v, and has work at %v", err, outside, l.Deadline())
	}
}

func TestSegmentZeroIsAcknowledgedAndNotDelivered(t *testing.T) {
	l := New()
	if err := l.Receive(epoch, forged(protocol.Ack{}, 0, nil), nil, func([]byte) { t.Error("it was delivered") }); err != nil || len(l.AppendOwedAck(nil)) == 0 {
		t.Errorf("it gave %v, or no acknowledgement is owed", err)
	}
}

func TestIdleLinkIsSmall(t *testing.T) {
	s := simulate(t, 1, path{delay: time.Millisecond, loss: 0.1})
	s.queue(0, 500, MaxSegment)
	s.run(time.Minute)
	for _, end := range s.ends {
		if size := unsafe.Sizeof(*end); size > 256 || end.in.held != nil || len(end.out.queue) > 0 {
			t.Errorf("an idle link has %d bytes, or holds segments", size)
		}
	}
}

// FuzzReceive plays a peer that sends any headers, five bytes of input to each.
func FuzzReceive(f *testing.F) {
	f.Add([]byte{0, 2, 2, 1, 9, 1, 0, 1, 0, 200, 40, 255, 70, 3, 0})
	f.Fuzz(func(t *testing.T, script []byte) {
		l, now, next := New(), epoch, byte(1)
		for ; len(script) >= 5; script = script[5:] {
			for range script[3] % 8 {
				l.Queue(make([]byte, 700))
			}
			now = now.Add(time.Duration(script[4]) * time.Millisecond)
			ack := protocol.Ack{Through: uint32(script[0]), Mask: uint64(script[1]) * 0x0101010101010101}
			_ = l.Receive(now, forged(ack, uint32(script[2]), script[2:3]), nil, func(frames []byte) {
				if frames[0] != next {
					t.Fatalf("delivered segment %d, want %d", frames[0], next)
				}
				next++
			})
			l.Flush(now, func([]byte) {})
			due := l.Deadline()
			if l.out.flying > maxWindow || l.out.sent > reach || l.Idle() != due.IsZero() {
				t.Fatalf("overran or stalled: %+v", l.out)
			}
		}
	})
}

func BenchmarkIdle(b *testing.B) {
	l := New()
	for b.Loop() {
		l.Flush(epoch, nil)
		l.Deadline()
	}
}
