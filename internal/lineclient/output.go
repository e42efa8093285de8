package lineclient

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/logging"
	"github.com/mapweave/mapweave/protocol"
)

// print quotes a line that holds anything which could drive a terminal.
func (s *shell) print(to io.Writer, format string, values ...any) {
	s.printing.Lock()
	defer s.printing.Unlock()
	fmt.Fprintln(to, logging.Printable(fmt.Sprintf(format, values...)))
}

// show prints events the way the text protocol would send them.
func (s *shell) show(who client.Options, event client.Event) {
	switch event.Kind {
	case client.Connected:
		join := protocol.PlayerJoin{Header: protocol.Header{User: who.User, Time: time.Now().UnixMilli()}, Nickname: who.Nickname, Map: who.Map}
		s.print(s.Out, "%s;s", protocol.Text(&join))
	case client.Applied:
		if !event.Command.Spec().Text {
			s.showBinary(event.Command)
			return
		}
		// The server never confirms a text client's own move, so neither does this.
		if who.Protocol != client.Text || event.Command.Head().User != who.User || event.Command.Head().Text != "" {
			s.print(s.Out, "%s;s", protocol.Text(event.Command))
		}
	case client.Refused:
		s.failures.Add(1)
		if event.Refusal.Command != nil && event.Refusal.Command.Spec().Text {
			s.print(s.Out, "%s;f", protocol.Text(event.Refusal.Command))
		}
		s.print(s.Notes, "refused: %v", event.Refusal)
	case client.Disconnected:
		s.print(s.Notes, "reconnecting: %v", event.Err)
	}
}

// showBinary prints what has no text form, and is not in the Asset messages that follow.
func (s *shell) showBinary(command protocol.Command) {
	switch m := command.(type) {
	case *protocol.PlayerMessage:
		if m.Topic == chatTopic {
			s.print(s.Out, "%s says %s", m.User, m.Body)
		}
	case *protocol.Batch:
		for _, change := range m.Changes {
			id := cmp.Or(change.Object, none)
			if change.HasParent {
				s.print(s.Out, "%s: parent %s %s", m.User, id, cmp.Or(change.Parent, none))
			}
			for _, p := range change.Properties {
				s.print(s.Out, "%s", strings.TrimSpace(fmt.Sprintf("%s: set %s %s %s", m.User, id, p.Key, p.Value)))
			}
		}
	}
}

func (s *shell) listProperties(scene client.Scene, id string) {
	for _, p := range scene.Properties(id) {
		s.print(s.Out, "property %s %s %s", cmp.Or(id, none), p.Key, p.Value)
	}
}

func (s *shell) listObjects(scene client.Scene) {
	s.listProperties(scene, "")
	for _, id := range slices.Sorted(maps.Keys(scene.Objects)) {
		o, notes := scene.Objects[id], ""
		if parent := scene.Parent(id); parent != "" {
			notes = " in " + parent
		}
		if holder, held := scene.Locks[id]; held {
			notes += " held by " + holder
		}
		s.print(s.Out, "object %s %q %s %s %s%s", id, o.Asset, vector(o.Position), vector(o.Rotation), vector(o.Scale), notes)
		s.listProperties(scene, id)
	}
	s.print(s.Notes, "objects: %d", len(scene.Objects))
}

func (s *shell) listPlayers(scene client.Scene) {
	for _, user := range slices.Sorted(maps.Keys(scene.Avatars)) {
		avatar := scene.Avatars[user]
		s.print(s.Out, "player %s %q %s", user, avatar.Nickname, vector(avatar.Position))
	}
	s.print(s.Notes, "other players: %d", len(scene.Avatars))
}

func vector(v client.Vector) string { return fmt.Sprintf("%g/%g/%g", v.X, v.Y, v.Z) }
