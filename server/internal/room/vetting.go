package room

import (
	"context"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/hook"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/hooks"
)

const (
	// maxVetted is how many bytes of one member's commands may wait before it is slowed down. At twice that they are refused.
	maxVetted = 2 * protocol.MaxRequest
	// vettedOverhead is about what a command takes beyond its frame.
	vettedOverhead = 256
)

// vetting holds one member's commands, in order, while a hook is asked about the first. Nobody else waits.
type vetting struct {
	member *Member
	queue  []vetted
	bytes  int
	asking bool
	starts int // tells a hook's answer about a queue that has been abandoned
}

type vetted struct {
	command protocol.Command
	bytes   int
}

// add takes a command that is to be carried out, if its hook agrees.
func (v *vetting) add(command protocol.Command) {
	if len(v.queue) == 0 && !v.hasHook(command) {
		v.member.carryOut(command)
		return
	}
	if v.bytes >= 2*maxVetted {
		v.refuse(command, ErrOverloaded, v.member.Refuse)
		return
	}
	last := len(v.queue) - 1
	if motion, moves := protocol.MotionOf(command); moves && last > 0 {
		if earlier, _ := protocol.MotionOf(v.queue[last].command); earlier == motion {
			v.queue, v.bytes = v.queue[:last], v.bytes-v.queue[last].bytes
		}
	}
	size := len(command.AppendFrame(nil)) + vettedOverhead
	v.queue, v.bytes = append(v.queue, vetted{command, size}), v.bytes+size
	v.resume()
}

// hasHook is true of a seated player's join too, which may follow a leave that is on its way.
func (v *vetting) hasHook(command protocol.Command) bool {
	h := v.member.Room.Hooks
	switch command.(type) {
	case *protocol.PlayerJoin:
		return h.Join != nil
	case *protocol.PlayerMessage:
		return h.Message != nil
	}
	return h.Edit != nil && command.Spec().Edit
}

// resume goes on until a hook has to be waited for.
func (v *vetting) resume() {
	for m := v.member; len(v.queue) > 0 && !v.asking; {
		if !v.hasHook(v.queue[0].command) {
			v.finish(nil)
			continue
		}
		switch command := v.queue[0].command.(type) {
		case *protocol.PlayerJoin:
			join := hook.Join{Map: m.Room.Map, User: m.User, Nickname: command.Nickname, Role: m.Rights.Role}
			v.ask("Join", func(ctx context.Context) error { return m.Room.Hooks.Join(ctx, join) }, v.finish)
		case *protocol.PlayerMessage:
			v.askMessage(command)
		default:
			if m.waiting > 0 && !m.Room.StoreAway(m.Room.Clock.Now) {
				return // until the view shows what its earlier commands did
			}
			v.askEdit(command)
		}
	}
}

func (v *vetting) askEdit(command protocol.Command) {
	m, r := v.member, v.member.Room
	request := commands.Request{Command: command, Client: m.Client, Serial: command.Head().Serial}
	decision := r.judge.Decide(r.View(), request, commands.Moment{Now: r.Clock.Now.UnixMilli(), StoreAway: r.StoreAway(r.Clock.Now)})
	if id := command.ID(); decision.Refusal != nil && (len(decision.Events) == 0 || id != protocol.IDUndo && id != protocol.IDRedo) {
		// The owner might find otherwise, and then nobody would have asked the hook. Only it can skip a step of undo, though.
		v.finish(decision.Refusal)
		return
	}
	edit := hook.Edit{Map: r.Map, User: m.User, Changes: hooks.Proposed(r.View(), decision.Events)}
	if len(edit.Changes) == 0 || command.ID() == protocol.IDDrop {
		v.finish(nil)
		return
	}
	v.ask("Edit", func(ctx context.Context) error { return r.Hooks.Edit(ctx, edit) }, v.finish)
}

func (v *vetting) askMessage(sent *protocol.PlayerMessage) {
	m, r := v.member, v.member.Room
	var answer hook.Answer
	v.ask("Message", func(ctx context.Context) (err error) {
		answer, err = r.Hooks.Message(ctx, hook.Message{Map: r.Map, User: m.User, Topic: sent.Topic, Body: sent.Body, To: sent.To})
		return err
	}, func(why *commands.Refusal) {
		if why == nil && answer.Consume {
			v.pop()
		} else {
			v.finish(why)
		}
		if why != nil || answer.Topic == "" || m.Avatar == nil {
			return
		}
		reply := &protocol.PlayerMessage{Header: r.Clock.Header(protocol.ServerUser), Topic: answer.Topic, Body: answer.Body, To: []string{m.User}}
		if err := reply.Validate(); err != nil {
			r.Tally.Log.Error("the Message hook's answer cannot be sent", "cause", err)
		} else {
			r.Roster.pass(m.Avatar, reply)
		}
	})
}

func (v *vetting) ask(name string, call func(context.Context) error, then func(*commands.Refusal)) {
	r, start := v.member.Room, v.starts
	v.asking = true
	r.Tasks.Go(func() {
		why := r.Hooks.Call(r.Tasks.Life, name, call)
		r.Post(func() {
			if v.starts == start {
				v.asking = false
				then(why)
				v.resume()
			}
		})
	})
}

func (v *vetting) pop() protocol.Command {
	first := v.queue[0]
	v.queue[0], v.queue, v.bytes = vetted{}, v.queue[1:], v.bytes-first.bytes
	return first.command
}

// finish carries out the first command, or refuses it.
func (v *vetting) finish(why *commands.Refusal) {
	m, command := v.member, v.pop()
	if why == nil && m.leaving && command.ID() == protocol.IDPlayerJoin {
		why = commands.ErrNotJoined // its leave has overtaken it, and no other would follow
	}
	if why != nil {
		v.refuse(command, why, m.refuseInTurn)
	} else {
		m.carryOut(command)
	}
}

func (v *vetting) refuse(command protocol.Command, why *commands.Refusal, unlessJoin func(protocol.Command, *commands.Refusal)) {
	if join, joins := command.(*protocol.PlayerJoin); joins {
		v.member.joinAnswered(join, why)
	} else {
		unlessJoin(command, why)
	}
}

// abandon refuses what waits, for a member that has been dropped.
func (v *vetting) abandon() {
	v.asking, v.starts = false, v.starts+1
	for len(v.queue) > 0 {
		v.refuse(v.pop(), commands.ErrNotJoined, v.member.Refuse)
	}
}
