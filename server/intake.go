package server

import (
	"bytes"
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/auth"
	"github.com/mapweave/mapweave/protocol"
)

var (
	joinPrefix = []byte(protocol.IDPlayerJoin.String() + "$")
	movePrefix = []byte(protocol.IDPlayerMove.String() + "$")
)

// intake passes messages to their rooms, and answers those that have none. It belongs to one goroutine.
type intake struct {
	*Server
	now    time.Time
	reply  func(to source, message []byte, binary bool)
	posted func(*room)
}

func (in *intake) text(from source, message []byte) {
	if len(message) > protocol.MaxText {
		in.counts.malformed.Inc()
		return
	}
	var why *commands.Refusal
	if bytes.HasPrefix(message, joinPrefix) {
		why = in.textJoin(from, message)
	} else if s := in.directory.findText(from.address(), message); s != nil {
		why = in.pass(s, from, message)
	} else {
		why = commands.ErrNotJoined
	}
	if why == nil {
		return
	}
	if !in.door.answers.allow(from.Remote, in.now) {
		in.counts.stranger.Inc()
		return
	}
	line, err := protocol.TrimText(message)
	if err != nil {
		in.counts.malformed.Inc()
		return
	}
	in.noteRefusal(why, "command", commandName(line), "from", from.Remote)
	in.reply(from, appendRefusedLine(nil, line), false)
}

func (in *intake) textJoin(from source, message []byte) *commands.Refusal {
	line, err := protocol.TrimText(message)
	var command protocol.Command
	if err == nil {
		command, err = protocol.ParseText(line)
	}
	if err != nil {
		return commands.AsRefusal(err)
	}
	return in.join(&joinLetter{from: from, command: command.(*protocol.PlayerJoin)})
}

func (in *intake) join(join *joinLetter) *commands.Refusal {
	m := join.command
	if err := protocol.CheckUser(m.User); err != nil {
		return refusal("malformed", "User: "+err.Error())
	}
	if in.cfg.TokenSecret != "" && auth.Verify(in.cfg.TokenSecret, m.Token, m.User, m.Map) != nil {
		return errBadToken
	}
	m.Token, m.HasToken, m.Text = "", false, ""
	return in.directory.admit(join, in.now)
}

// pass gives a session's message to its room.
func (in *intake) pass(s *session, from source, message []byte) *commands.Refusal {
	if !s.messages.AllowN(in.now, 1) {
		in.counts.tooFast.Inc()
		return errTooFast
	}
	if !s.room.mailbox.offer(letter{session: s, from: from.Peer}, message, in.now) {
		in.counts.mailboxFull.Inc()
		if isAvatarMove(message) {
			return nil
		}
		return errOverloaded
	}
	in.posted(s.room)
	return nil
}

// isAvatarMove looks only at how a message starts.
func isAvatarMove(message []byte) bool {
	if len(message) == 0 || message[0] != protocol.Magic {
		return bytes.HasPrefix(message, movePrefix)
	}
	_, _, frames, _ := protocol.NextFrame(message[1:])
	id, _, _, err := protocol.NextFrame(frames)
	return err == nil && id == protocol.IDPose
}
