package load

import (
	"io"
	"net"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

// relayBot speaks to a relay that echoes a greeting, and sends all else to everyone it knows.
type relayBot struct {
	*Seat
	greeted, left bool
}

func (b *relayBot) Receive(_ time.Time, data []byte) {
	if b.greeted = true; len(data) > 1 {
		b.HeardText(data)
	}
}

func (b *relayBot) Move(_ time.Time, position, rotation protocol.Vector) {
	b.Write((&protocol.PlayerMove{Header: protocol.Header{User: b.User}, Position: position, Rotation: rotation}).AppendText(nil))
}

func (b *relayBot) Tick(time.Time) (bool, error) {
	if b.left {
		return false, io.EOF
	}
	return b.greeted, nil
}

func (b *relayBot) Leave(time.Time) { b.left = true }

func TestReportsWhatAnotherServerLoses(t *testing.T) {
	relay, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer relay.Close()
	const delay = 2 * time.Millisecond
	go func() {
		var players []netip.AddrPort
		buffer, moves := make([]byte, 200), map[netip.AddrPort]int{}
		for {
			n, from, err := relay.ReadFromUDPAddrPort(buffer)
			switch {
			case err != nil:
				return
			case n == 1:
				players = append(players, from)
				_, _ = relay.WriteToUDPAddrPort(buffer[:n], from)
			default:
				// A bot's first move is made as it joins, and its last is the eleventh.
				if moves[from]++; moves[from]%2 == 0 {
					continue
				}
				time.Sleep(delay)
				for _, to := range append(players, players...) {
					_, _ = relay.WriteToUDPAddrPort(buffer[:n], to)
				}
			}
		}
	}()

	options := Defaults()
	options.Addresses, options.Players, options.Hz, options.Duration = []string{relay.LocalAddr().String()}, 4, 40, time.Second/4
	options.NewBot = func(seat *Seat) (Bot, error) {
		conn, err := net.Dial("udp", seat.Address)
		if err == nil {
			err = seat.Attach(conn)
		}
		seat.Write([]byte{0})
		return &relayBot{Seat: seat}, err
	}
	report, err := Run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	if want := (Delivery{Expected: 4 * 10 * 3, Delivered: 4 * 5 * 3}); report.Moves != want || report.LastPoses != (Delivery{12, 12}) || report.Bytes.In < report.Bytes.Out || int64(report.Latency.P50) < delay.Microseconds() {
		t.Errorf("want %v, each delayed by %v:\n%v", want, delay, report)
	}
	err = report.Check(Goals{Delivery: 0.99, P99: delay / 2})
	if err == nil || !strings.Contains(err.Error(), "too few moves") || !strings.Contains(err.Error(), "p99") {
		t.Errorf("missed goals gave %v", err)
	}
}
