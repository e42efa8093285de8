package client

import (
	"errors"
	"fmt"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

const (
	joinEvery = 250 * time.Millisecond
	// An attempt to connect waits this long for an answer, and longer after failures in case the path is slow.
	firstPatience, lastPatience = time.Second, 3 * time.Second
	// giveUpAfter is short of the day for which the server remembers serials.
	giveUpAfter = 23 * time.Hour
)

// State is where a Session stands.
type State uint8

// The states. An Offline session waits for Connect, and an Ended one is finished.
const (
	Offline State = iota
	Connecting
	Online
	Ended
)

// wire is the part of a session that depends on the protocol.
type wire interface {
	// restart begins an attempt to connect, which repeats greet until it is answered or unanswered.
	restart(token string) error
	greet(now time.Time)
	unanswered()
	receive(now time.Time, datagram []byte)
	submit(now time.Time, command protocol.Command) error
	// pending counts the commands that await the server.
	pending() int
	// flush and deadline apply while the session is Online.
	flush(now time.Time)
	deadline() time.Time
}

// Session is one user's stay on one map, without I/O, clock or goroutine. Most programs want a Client,
// which runs one on a socket. A program that drives many itself calls Connect whenever one is Offline,
// and Flush after any other call and at the Deadline. It is not safe for concurrent use.
type Session struct {
	options Options
	send    func(datagram []byte)
	wire    wire
	mirror  mirror
	join    protocol.PlayerJoin // without the token

	state    State
	err      error
	failures int       // attempts since the last success
	heard    time.Time // or when this attempt began
	greetAt  time.Time
	onlineAt time.Time // the last moment online, by the wall clock, which runs on while a laptop sleeps

	wantsScene    bool // MapReady is to be sent on each connection
	syncing       bool // and has not come back yet
	leaving, left bool // Leave was called; PlayerLeave has gone out
	unsentPose    protocol.Command
	look          protocol.Look
	redirectable  bool
	movedTo       string
	ownState      ownState
	edits         recentEdits
	drags         ownDrags
	glides        glides
}

// NewSession returns an Offline session. The datagram that it passes to send is valid during the call.
// Of the Options, Addresses, Dial and the tokens are the caller's business.
func NewSession(options Options, send func(datagram []byte)) (*Session, error) {
	if err := options.complete(); err != nil {
		return nil, err
	}
	s := &Session{options: options, send: send, mirror: newMirror(), wantsScene: !options.DeferReady}
	s.drags.session = s
	s.join = protocol.PlayerJoin{Header: protocol.Header{User: options.User}, Nickname: options.Nickname, Map: options.Map}
	if options.Protocol == Text {
		s.wire = &textWire{Session: s}
	} else {
		s.wire = newBinaryWire(s)
	}
	if err := s.join.Validate(); err != nil {
		return nil, fmt.Errorf("cannot join: %w", err)
	}
	return s, nil
}

// State returns where the session stands.
func (s *Session) State() State { return s.state }

// Err returns why the session has Ended, or last went Offline.
func (s *Session) Err() error { return s.err }

// Scene returns the live scene, which the caller must not change.
func (s *Session) Scene() *Scene { return &s.mirror.Scene }

// Pending counts the commands that the server has yet to answer.
func (s *Session) Pending() int { return s.wire.pending() }

// Idle reports whether the session is Online, has the scene it asked for, and has nothing Pending.
func (s *Session) Idle() bool { return s.state == Online && !s.syncing && s.Pending() == 0 }

// Connect starts an attempt to join, usually on a new socket. The token may be empty. On the
// binary protocol it seals the connection, so it must be a short HS256 token or a ticket.
func (s *Session) Connect(now time.Time, token string) {
	if s.state == Ended {
		return
	}
	s.join.Time, s.state, s.heard, s.greetAt = now.UnixMilli(), Connecting, now, now
	if !s.onlineAt.IsZero() && now.Sub(s.onlineAt) > giveUpAfter {
		s.end(fmt.Errorf("gave up after %v without the server", giveUpAfter))
	} else if err := s.wire.restart(token); err != nil {
		s.end(fmt.Errorf("cannot join: %w", err))
	}
}

// Disconnect gives up on the current socket. The session is then Offline, unless it was leaving.
func (s *Session) Disconnect(cause error) {
	switch {
	case s.state == Ended:
	case s.left:
		s.end(ErrClosed)
	case s.state == Online:
		s.state, s.err = Offline, cause
		s.emit(Event{Kind: Disconnected, Err: cause})
	default:
		s.state, s.err = Offline, cause
		s.failures++
	}
}

// Receive takes a datagram from the server, and keeps no reference to it.
func (s *Session) Receive(now time.Time, datagram []byte) {
	if s.state == Connecting || s.state == Online {
		s.wire.receive(now, datagram)
	}
	if s.state == Online {
		s.onlineAt = now.Round(0)
	}
}

// Send submits a copy of the command as this user's, stamped now unless it has a time.
// Logged commands wait out an outage; of avatar moves, only the last does.
func (s *Session) Send(now time.Time, command protocol.Command) error {
	switch {
	case s.state == Ended:
		return s.err
	case s.leaving:
		return ErrClosed
	}
	command = s.stamp(now, command.Clone())
	if err := command.Validate(); err != nil {
		return fmt.Errorf("%v: %w", command.ID(), err)
	}
	if s.options.Protocol == Text && !command.Spec().Text {
		return fmt.Errorf("%v needs the binary protocol", command.ID())
	}
	switch c := command.(type) {
	case *protocol.PlayerJoin:
		return errors.New("a client joins by itself; make another for another user or map")
	case *protocol.PlayerLeave:
		s.Leave()
		return nil
	case *protocol.MapReady:
		s.wantsScene, s.syncing = true, true
	case *protocol.PlayerMove:
		if s.state != Online {
			s.unsentPose = command
		}
	case *protocol.PlayerState:
		if err := s.ownState.merge(c); err != nil {
			return fmt.Errorf("%v: %w", command.ID(), err)
		}
	case *protocol.PlayerMessage:
		if s.state != Online && !c.Unreliable {
			return ErrBusy
		}
	}
	logged := command.Spec().Logged
	if logged && s.Pending() >= s.options.MaxPending {
		return ErrBusy
	}
	if logged {
		s.drags.end(now, false)
	} else if s.state != Online {
		return nil
	}
	return s.wire.submit(now, command)
}

// LookAt tells the server where the user's camera is, so that avatars near it come most often.
// With nil it is at the user's avatar. The text protocol cannot say so.
func (s *Session) LookAt(position *Vector) {
	if s.look = (protocol.Look{HasPosition: position != nil}); position != nil {
		s.look.Position = *position
	}
	if b, ok := s.wire.(*binaryWire); ok && s.state == Online && b.channel.link.Room() > 0 {
		b.queue(&s.look)
	}
}

// AllowRedirect says whether, from the next Connect on, a node of a cluster may send the session to its map's node.
func (s *Session) AllowRedirect(allow bool) { s.redirectable = allow }

// Redirect returns, once, the HOST:PORT that an Offline session has been sent to, or "".
func (s *Session) Redirect() (address string) {
	address, s.movedTo = s.movedTo, ""
	return address
}

// Leave ends the session once nothing is Pending.
func (s *Session) Leave() { s.leaving = true }

// Flush sends what is due, and notices a silent server.
func (s *Session) Flush(now time.Time) {
	if s.drags.sendFrame(now); s.leaving {
		s.drags.end(now, false)
	}
	switch {
	case s.readyToLeave() && s.state != Online:
		s.end(ErrClosed)
	case s.state == Online:
		if s.readyToLeave() {
			s.left = s.wire.submit(now, s.stamp(now, &protocol.PlayerLeave{})) == nil
		}
		s.wire.flush(now)
	case s.state == Connecting && !now.Before(s.impatientAt()):
		s.wire.unanswered()
	case s.state == Connecting && !now.Before(s.greetAt):
		s.greetAt = now.Add(joinEvery)
		s.wire.greet(now)
	}
}

// Deadline is when Flush next has work without new input. It is zero while Offline or Ended.
func (s *Session) Deadline() time.Time {
	switch s.state {
	case Connecting:
		return earliest(s.greetAt, s.impatientAt())
	case Online:
		return s.wire.deadline()
	}
	return time.Time{}
}

func (s *Session) readyToLeave() bool { return s.leaving && !s.left && s.Pending() == 0 }

func (s *Session) impatientAt() time.Time {
	return s.heard.Add(min(firstPatience+time.Duration(s.failures/4)*time.Second, lastPatience))
}

func (s *Session) stamp(now time.Time, command protocol.Command) protocol.Command {
	head := command.Head()
	head.User, head.Serial = s.options.User, 0
	if head.Time == 0 {
		head.Time = now.UnixMilli()
		if spec := command.Spec(); s.options.Protocol == Text && spec.Edit && spec.Audience != protocol.ToOthers {
			s.edits.setApart(command)
		}
	}
	return command
}

// joined makes the session Online, and asks for the scene. The wire then sends what is Pending.
func (s *Session) joined(now time.Time) {
	s.state, s.failures, s.heard = Online, 0, now
	s.emit(Event{Kind: Connected})
	// None of these can meet a full queue on a new connection.
	if s.syncing = s.wantsScene; s.syncing {
		_ = s.wire.submit(now, s.stamp(now, &protocol.MapReady{}))
	}
	if state := s.ownState.whole(); state != nil {
		_ = s.wire.submit(now, s.stamp(now, state))
	}
	if s.unsentPose != nil {
		_ = s.wire.submit(now, s.unsentPose)
		s.unsentPose = nil
	}
}

func (s *Session) emit(event Event) {
	if s.options.OnEvent != nil {
		s.options.OnEvent(event)
	}
}

func (s *Session) end(cause error) {
	if s.state != Ended {
		s.state, s.err = Ended, cause
	}
}

// dismissed ends the session on the server's word, which is no error if the player asked to leave.
func (s *Session) dismissed(why error) {
	if s.left {
		s.end(ErrClosed)
	} else {
		s.end(fmt.Errorf("%w: %w", ErrRejected, why))
	}
}

// earliest ignores a zero time.
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
