package server

import (
	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/protocol"
)

// datagram takes a datagram of the binary protocol.
func (in *intake) datagram(from source, datagram []byte) {
	id, body, frames, err := protocol.NextFrame(datagram[1:])
	var data protocol.Data
	var connect protocol.Connect
	var migrate protocol.Migrate
	switch {
	case err != nil || len(datagram) > protocol.MaxDatagram:
		in.counts.malformed.Inc()
	case id == protocol.IDData && data.Decode(body) == nil:
		if s := in.directory.findConnection(data.Connection); s != nil {
			_ = in.pass(s, from, datagram) // What is dropped here is sent again.
		} else {
			in.closeUnknown(from, data.Connection, len(datagram))
		}
	case id == protocol.IDConnect && connect.Decode(body) == nil:
		in.connect(from, new(connect), frames, len(datagram))
	case id == protocol.IDMigrate && migrate.Decode(body) == nil:
		s := in.directory.findConnection(migrate.Connection)
		if s != nil && s.messages.AllowN(in.now, 1) && in.door.accepts(migrate.Cookie, from.Remote, migrate.Connection, in.now) {
			s.room.offer(func() { s.room.migrate(s, from) })
		}
	default:
		in.counts.malformed.Inc()
	}
}

func (in *intake) closeUnknown(from source, connection uint64, received int) {
	reason, final := in.directory.farewell(connection)
	answer := &protocol.Close{Echo: connection, Retry: !final, Reason: reason}
	if len(datagramOf(answer)) > received {
		answer.Reason = ""
	}
	in.answerStranger(from, answer, received)
}

func (in *intake) connect(from source, connect *protocol.Connect, frames []byte, received int) {
	switch {
	case connect.Version != protocol.Version:
		in.answerStranger(from, &protocol.Close{Echo: connect.Client, Reason: errBadVersion.Reason}, received)
	case !in.door.accepts(connect.Cookie, from.Remote, connect.Client, in.now):
		in.answerStranger(from, &protocol.Challenge{Echo: connect.Client, Cookie: in.door.cookie(from.Remote, connect.Client, in.now)}, received)
	default:
		if _, refused := in.binaryJoin(from, connect, frames); refused != nil {
			in.answerStranger(from, refused, protocol.MaxDatagram)
		}
	}
}

// binaryJoin takes the PlayerJoin frame that follows a Connect from an address that is known to receive.
func (in *intake) binaryJoin(from source, connect *protocol.Connect, frame []byte) (*session, *protocol.Close) {
	if reason, final := in.directory.farewell(connect.Client); final {
		return nil, &protocol.Close{Echo: connect.Client, Reason: reason}
	}
	join := &joinLetter{from: from, connect: connect, command: &protocol.PlayerJoin{}}
	id, body, _, err := protocol.NextFrame(frame)
	var why *commands.Refusal
	switch {
	case connect.Version != protocol.Version:
		why = errBadVersion
	case connect.Client == 0:
		why = errWrongClient
	case err != nil || id != protocol.IDPlayerJoin || join.command.Decode(body) != nil:
		why = refusal("malformed", "a PlayerJoin must follow the Connect")
	case join.command.Validate() != nil:
		why = commands.AsRefusal(join.command.Validate())
	default:
		if why = in.join(join); why == nil {
			return join.session, nil
		}
	}
	in.noteRefusal(why, "command", protocol.IDPlayerJoin, "from", from.Remote)
	return nil, refusedConnect(connect, why)
}

// refusedConnect tells a client that was in before to keep trying through trouble that passes.
func refusedConnect(connect *protocol.Connect, why *commands.Refusal) *protocol.Close {
	passing := why == errMapFailed || why == errTooFast || why == errOverloaded
	return &protocol.Close{Echo: connect.Client, Retry: why == errStopping || passing && connect.Attempt > 1, Reason: why.Reason}
}

// answerStranger never sends more than it may, so a forged source gains nothing.
func (in *intake) answerStranger(to source, answer protocol.Packet, mostBytes int) {
	if datagram := datagramOf(answer); len(datagram) <= mostBytes && in.door.answers.allow(to.Remote, in.now) {
		in.reply(to, datagram, true)
	} else {
		in.counts.stranger.Inc()
	}
}

func datagramOf(packet protocol.Packet) []byte { return packet.AppendFrame([]byte{protocol.Magic}) }
