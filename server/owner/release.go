package owner

import "github.com/mapweave/mapweave/protocol"

// held is an item that waits for the log to be durable up to a position.
type held struct {
	Item
	until    uint64
	presence bool // it may go ahead of the log while the store is away
	sent     bool // it has gone ahead
}

// isPresence is true of the logged commands that change nothing which anyone could lose.
func isPresence(command protocol.Command) bool {
	switch command.(type) {
	case *protocol.PlayerJoin, *protocol.PlayerLeave, *protocol.AssetDeselect:
		return true
	}
	return false
}

// Release returns what edges may now hear. With no items, it still tells them who the owner is and how far the log goes.
func (o *Owner) Release(storeAway bool) *Outcome {
	outcome := &Outcome{Node: o.node, Epoch: o.epoch, Base: o.released, Items: o.repeats}
	o.repeats = nil
	n := 0
	for ; n < len(o.held) && o.held[n].until <= o.durable; n++ {
		switch h := o.held[n]; {
		case h.Event != nil:
			o.released = h.Event.Seq
			outcome.Items = append(outcome.Items, h.Item)
		case h.Answer != nil:
			o.answer(outcome, h.Answer)
		}
	}
	o.held, o.examined = dropFront(o.held, n), max(0, o.examined-n)
	if storeAway {
		o.releaseEarly(outcome)
	}
	return outcome
}

// Ready reports whether Release has anything to say.
func (o *Owner) Ready(storeAway bool) bool {
	return len(o.repeats) > 0 || len(o.held) > 0 && (o.held[0].until <= o.durable || storeAway && o.examined < len(o.held))
}

func (o *Owner) answer(outcome *Outcome, answer *Answer) {
	outcome.Items = append(outcome.Items, Item{Answer: answer})
	if to := o.edges[answer.Edge]; to != nil && to.node != o.node {
		to.answers = append(to.answers, answer)
	}
}

func (o *Owner) releaseEarly(outcome *Outcome) {
	sendEarly := func(h *held) {
		h.sent = true
		outcome.Items = append(outcome.Items, Item{Event: h.Event, Answer: h.Answer, Early: true})
	}
	for ; o.examined < len(o.held); o.examined++ {
		switch h := &o.held[o.examined]; {
		case h.Answer != nil && (h.Answer.Refusal != nil || h.Answer.Pass):
			o.answer(outcome, h.Answer)
			h.Answer = nil
		case h.presence:
			// A select that is still waiting must not be heard after its own deselect.
			for _, selected := range o.selectsEndedBy(h) {
				sendEarly(selected)
			}
			sendEarly(h)
		}
	}
}

func (o *Owner) selectsEndedBy(end *held) (selects []*held) {
	if end.Event == nil || end.Event.Command.ID() != protocol.IDAssetDeselect {
		return nil
	}
	for i := range o.held[:o.examined] {
		if h := &o.held[i]; h.Event != nil && !h.sent && h.Event.Command.ID() == protocol.IDAssetSelect && h.Event.User() == end.Event.User() {
			selects = append(selects, h)
		}
	}
	return selects
}
