package commands

import (
	"fmt"
	"hash/fnv"
	"strings"
	"time"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// table is a map whose requests are decided and applied at once.
type table struct {
	state  *state.State
	judge  *Judge
	moment Moment
	log    []*state.Event
}

func newTable() *table {
	rules := &Rules{Admins: []string{"ann", "bo"}, LockIdle: time.Minute, MapServer: true, MaxPlayers: 3, MaxObjects: 6, MaxCreators: 2}
	return &table{state: state.New(), judge: NewJudge(rules), moment: Moment{Now: 1000}}
}

// ask takes a command in short: "ann AssetMove 41 5" stands for a move of object 41 to 5/0/0.
func (t *table) ask(short string) Decision {
	words := strings.Fields(short)
	user, name, args := words[0], words[1], words[2:]
	switch name {
	case "PlayerJoin":
		args = []string{user, "7"}
	case "AssetCreate":
		args = []string{"chair", args[0], args[1] + "/0/0;0/0/0;1/1/1;Object;True;True"}
	case "AssetMove":
		args[1] += "/0/0;0/0/0;1/1/1"
	}
	command, err := protocol.ParseText(strings.Join(append([]string{fmt.Sprintf("%s$%s;%d", name, user, t.state.Seq)}, args...), ";"))
	if err != nil {
		panic(err)
	}
	id := fnv.New64()
	id.Write([]byte(user))
	return t.decide(Request{Command: command, Client: id.Sum64(), Seat: &state.Seat{Client: id.Sum64(), Remote: user}})
}

func (t *table) decide(request Request) Decision {
	decision := t.judge.Decide(t.state, request, t.moment)
	t.state.Append(decision.Events, t.moment.Now)
	t.log = append(t.log, decision.Events...)
	return decision
}

// shorten writes what players hear of a decision.
func shorten(d Decision) string {
	var heard []string
	for _, e := range d.Events {
		words := []string{e.User(), e.Command.Spec().Name}
		switch m := e.Command.(type) {
		case *protocol.AssetCreate:
			words = append(words, m.Object, fmt.Sprint(m.Position.X))
		case *protocol.AssetMove:
			words = append(words, m.Object, fmt.Sprint(m.Position.X))
		case *protocol.AssetDelete:
			words = append(words, m.Object)
		case *protocol.Batch:
			for _, edit := range e.Edits() {
				for _, m := range edit.Messages(*e.Command.Head()) {
					heard = append(heard, shorten(Decision{Events: []*state.Event{{Command: m}}}))
				}
			}
			continue
		case *protocol.AssetDeselect:
			words = append(words, m.Object)
		}
		if !e.Silent {
			heard = append(heard, strings.Join(words, " "))
		}
	}
	if d.Refusal != nil {
		heard = append(heard, d.Refusal.Code)
	}
	if d.Report != nil && d.Report.LostCount > 0 {
		heard = append(heard, "lost "+strings.Join(d.Report.Lost, " "))
	}
	return strings.Join(heard, ", ")
}

func positions(objects []*scene.Object) map[string]float32 {
	live := map[string]float32{}
	for _, o := range objects {
		if o.Live() {
			live[o.ID] = o.Position.X
		}
	}
	return live
}
