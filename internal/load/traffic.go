package load

import "time"

// udpHeaders is what IPv4 and UDP add to a datagram.
const udpHeaders = 28

// traffic is bytes on the wire, as a bot sees them.
type traffic struct{ in, out int }

// count adds one read or write. A stream's headers are the kernel's to tell.
func count(total *int, size int, stream bool) {
	if *total += size; !stream {
		*total += udpHeaders
	}
}

// Bytes is the traffic of a player in a second, headers included.
type Bytes struct {
	In     float64 `json:"in"`
	Out    float64 `json:"out"`
	MostIn float64 `json:"most_in"` // of the player who was sent most
}

// meter returns a function that gives the traffic from now until it is called.
func meter(seats []*Seat) func() Bytes {
	start, before := time.Now(), make([]traffic, len(seats))
	for i, seat := range seats {
		before[i] = seat.traffic()
	}
	return func() (b Bytes) {
		seconds, players := time.Since(start).Seconds(), float64(len(seats))
		for i, seat := range seats {
			now := seat.traffic()
			in, out := float64(now.in-before[i].in)/seconds, float64(now.out-before[i].out)/seconds
			b = Bytes{In: b.In + in/players, Out: b.Out + out/players, MostIn: max(b.MostIn, in)}
		}
		return b
	}
}
