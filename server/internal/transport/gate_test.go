package transport

import (
	"bytes"
	"crypto/sha256"
	"log/slog"
	"net/netip"
	"testing"
	"time"

	"github.com/mapweave/mapweave/internal/link"
	"github.com/mapweave/mapweave/internal/metrics"
	"github.com/mapweave/mapweave/internal/seal"
	"github.com/mapweave/mapweave/internal/udp"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/tally"
)

// porch is a gate that accepts every call, and notes what it sends and delivers.
type porch struct {
	*Gate
	Stream // only to catch what is sent
	intake *Intake

	sent, delivered [][]byte
	calls           []Call
}

func (p *porch) Send(message []byte, _ bool) { p.sent = append(p.sent, bytes.Clone(message)) }

func sign(claims string) []byte { return new(sha256.Sum256([]byte("secret" + claims)))[:] }

var quiet = tally.New(metrics.New(), slog.New(slog.DiscardHandler))

func newPorch(tokens bool) *porch {
	p := &porch{intake: NewIntake(nil)}
	p.intake.Now = time.Unix(1e9, 0)
	options := GateOptions{Admission: NewAdmission(), Tally: quiet, Call: func(in *Intake, call Call) {
		p.calls = append(p.calls, call)
		call.Channel.Deliver = func(_ *Intake, _ udp.Peer, frames []byte) { p.delivered = append(p.delivered, bytes.Clone(frames)) }
		call.Channel.Accept(in.Sender)
	}}
	if tokens {
		options.Signatures = func(claims string) [][]byte { return [][]byte{make([]byte, 31), sign(claims)} }
	}
	p.Gate = NewGate(options)
	return p
}

func address(port uint16) netip.AddrPort {
	return netip.AddrPortFrom(netip.MustParseAddr("192.0.2.1"), port)
}

// exchange returns the answers to a datagram from a port.
func (p *porch) exchange(port uint16, datagram []byte) [][]byte {
	p.sent = nil
	p.Receive(p.intake, Path{Peer: udp.Peer{Remote: address(port)}, Stream: p}, datagram)
	return p.sent
}

var hello = (&protocol.PlayerJoin{Header: protocol.Header{User: "ann"}, Map: "7"}).AppendFrame((&protocol.Connect{Version: protocol.Version, Client: 1, Attempt: 1}).AppendFrame(nil))

// opening is an Open with a good cookie for port 1.
func (p *porch) opening(secret seal.Secret, claims string, frames []byte) []byte {
	prefix := link.HandshakePrefix(&protocol.Open{Nonce: 5, Cookie: p.Admission.Cookie(address(1), 5, p.intake.Now), Suite: uint16(secret.Suite), Claims: claims})
	return secret.Sealer(seal.Opening, prefix, 0).Append(nil, prefix, frames)
}

func TestAReplayedOpenNeverCallsAgain(t *testing.T) {
	// The start moves through the periods of the cookies and of the gate's memory.
	for start := time.Duration(0); start < 2*time.Minute; start += 7 * time.Second {
		p := newPorch(true)
		p.exchange(1, p.opening(seal.Secret{Suite: seal.GCM, Signature: sign("other")}, "other", bytes.Replace(hello, []byte{1, 0, 0, 0}, []byte{2, 0, 0, 0}, 1)))
		p.intake.Now = p.intake.Now.Add(start)
		open := p.opening(seal.Secret{Suite: seal.GCM, Signature: sign("ann")}, "ann", hello)
		accept := p.exchange(1, open)[0]
		if again := p.exchange(1, open); !bytes.Equal(again[0], accept) {
			t.Fatalf("a repeat got % x", again)
		}
		p.calls[1].Channel.Forget()
		for range 300 {
			p.intake.Now = p.intake.Now.Add(time.Second)
			p.exchange(1, open)
			p.exchange(2, open)
		}
		if len(p.calls) != 2 || len(p.channels) != 1 {
			t.Fatalf("%d calls were made, and %d channels are kept", len(p.calls), len(p.channels))
		}
	}
}

func TestAnotherAddresssCookieCannotBePutIn(t *testing.T) {
	p := newPorch(true)
	d, _ := link.Parse(p.opening(seal.Secret{Suite: seal.CTRHMAC, Signature: sign("ann")}, "ann", hello))
	open := d.Packet.(*protocol.Open)
	open.Cookie = p.Admission.Cookie(address(2), open.Nonce, p.intake.Now)
	answer, _ := link.Parse(p.exchange(2, append(link.HandshakePrefix(open), d.Body...))[0])
	if refusal, ok := answer.Packet.(*protocol.Close); !ok || refusal.Code != "token_signature" || len(answer.Body) > 0 || len(p.calls) > 0 {
		t.Errorf("got %+v", answer)
	}
}

// FuzzHandshake sends any bytes as a datagram, as the body of an Open with a good cookie, and as frames that a holder of a token seals.
func FuzzHandshake(f *testing.F) {
	f.Add(hello, uint16(4))
	f.Add(append([]byte{0}, hello...), uint16(0))
	f.Add(append(link.HandshakePrefix(&protocol.Open{Nonce: 1, Claims: "a.b"}), make([]byte, 32)...), uint16(1))
	f.Add([]byte(outdatedDatagramStart+outdatedConnectStart+"client"), uint16(7))
	f.Add(link.Prefix(link.Traffic, 1), uint16(1))
	f.Fuzz(func(t *testing.T, input []byte, suite uint16) {
		for _, tokens := range []bool{false, true} {
			p := newPorch(tokens)
			if answers := bytes.Join(p.exchange(2, input), nil); len(answers) > len(input) || len(p.calls)+len(p.channels) > 0 {
				t.Fatalf("a stranger got % x, or left state", answers)
			}
			secret := seal.Secret{Suite: seal.Suite(suite), Signature: sign("ann")}
			good := p.opening(secret, "ann", input)
			if d, ok := link.Parse(good); ok && tokens {
				if p.exchange(1, append(bytes.Clone(d.Prefix), input...)); len(p.calls) > 0 {
					t.Fatal("a made-up body was let in")
				}
			}
			p.exchange(1, good)
			for _, call := range p.calls {
				if call.Channel.Sealed() != tokens || (call.Join.Token != "") != tokens || call.Connect.Client == 0 || call.Connect.Version < oldestVersion {
					t.Fatalf("let in %+v", call)
				}
				if p.exchange(1, append(bytes.Clone(call.Channel.prefix[:]), input...)); tokens && len(p.delivered) > 0 {
					t.Fatal("made-up traffic was delivered")
				}
			}
		}
	})
}
