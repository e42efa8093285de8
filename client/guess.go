package client

import (
	"slices"

	"github.com/mapweave/mapweave/geometry"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// Unconfirmed counts the edits that the server has yet to answer. A drag is one, and a selection none.
func (c *Client) Unconfirmed() (edits int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	var counted uint64
	for _, command := range c.session.kept() {
		step := command.Head().Serial / serialStep
		drop, isDrop := command.(*protocol.Drop)
		if id := command.ID(); command.Spec().Edit && id != protocol.IDDrag && id != protocol.IDManagerEdit && (!isDrop || !drop.Cancel) && step != counted {
			edits, counted = edits+1, step
		}
	}
	if open := c.session.drags.open; open != nil && open.frame != nil {
		edits++
	}
	return edits
}

func (s *Session) kept() []protocol.Command {
	if b, ok := s.wire.(*binaryWire); ok {
		return b.outbox.kept
	}
	return nil
}

func (s *Session) predict() *Predicted {
	p := &Predicted{
		durable: s.Scene(), glides: &s.glides, user: s.options.User,
		objects: map[string]*scene.Object{}, adopted: map[string][]string{}, holders: map[string]string{},
	}
	p.worlds = scene.NewWorlds(p.get)
	for user, frame := range p.durable.drags {
		if user != p.user {
			p.guess(p.startsOf(p.Selection(user)).moves(s.glides.drag(frame)))
		}
	}
	for _, command := range s.kept() {
		p.guess(s.drags.meaning(command))
	}
	if open := s.drags.open; open != nil && open.frame != nil {
		p.guess(open.starts.moves(open.frame))
	}
	return p
}

// guess does what the server will, if it accepts the command. The server tells of a command's
// effects before it confirms the command, so a guess does no harm where it has already come true.
func (p *Predicted) guess(command protocol.Command) {
	switch c := command.(type) {
	case *protocol.Batch:
		for _, change := range c.Changes {
			p.change(change)
		}
	case *protocol.AssetCreate, *protocol.AssetMove, *protocol.AssetDelete:
		change, _ := scene.ChangeOf(c)
		change.World = true
		p.change(change)
	case *protocol.MapInit:
		for id := range p.Objects() {
			p.remove(id)
		}
		p.objects[""] = &nothing
	case *protocol.Select:
		p.take(c.Objects, c.Add)
	case *protocol.AssetSelect:
		p.take([]string{c.Object}, false)
	case *protocol.Deselect:
		p.release(c.Objects)
	case *protocol.AssetDeselect:
		p.release([]string{c.Object})
	}
}

// change skips what cannot apply.
func (p *Predicted) change(change protocol.Change) {
	id, before := change.Object, p.get(change.Object)
	if change.Kind == protocol.ChangeCreate {
		before = &scene.Object{Transform: geometry.Identity}
	}
	change.HasParent = change.HasParent || change.Parent != ""
	switch {
	case !before.Live(), id == "" && (change.Kind != protocol.ChangeUpdate || scene.Places(&change)):
	case change.Kind == protocol.ChangeDelete:
		for _, doomed := range p.subtree(id) {
			p.remove(doomed)
		}
	case change.Parent != "" && !p.canAdopt(change.Parent, id):
	case !scene.Places(&change) || p.worlds.Place(before, &change):
		if p.objects[id] = scene.After(before, &change, &scene.Stamp{User: p.user}); change.Parent != "" {
			p.adopted[change.Parent] = append(p.adopted[change.Parent], id)
		}
		p.worlds.Forget(id)
	}
}

func (p *Predicted) canAdopt(parent, id string) bool {
	above := append(scene.Ancestors(p.get, parent), parent)
	return p.get(parent).Live() && len(above) < protocol.MaxDepth && !slices.Contains(above, id)
}

func (p *Predicted) remove(id string) { p.objects[id], p.holders[id] = scene.Gone(id), "" }

func (p *Predicted) take(ids []string, add bool) {
	if !add {
		p.release(nil)
	}
	for _, id := range ids {
		if id != "" && p.get(id).Live() {
			p.holders[id] = p.user
		}
	}
}

// release takes no ids for all.
func (p *Predicted) release(ids []string) {
	if len(ids) == 0 {
		ids = p.Selection(p.user)
	}
	for _, id := range ids {
		if p.Holder(id) == p.user {
			p.holders[id] = ""
		}
	}
}
