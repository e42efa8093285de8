package commands

import (
	"hash/fnv"
	"time"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
)

// table is a map whose requests are decided and applied at once.
type table struct {
	rules  *Rules
	state  *state.State
	judge  *Judge
	moment Moment
	log    []*state.Event
	// applied hears of each event, in a state that has come exactly that far.
	applied func(*state.State, *state.Event)
	view    *state.State
}

func newTable() *table {
	rules := &Rules{Admins: []string{"ann", "bo"}, LockIdle: time.Minute, MaxPlayers: 3, MaxObjects: 100_000, MaxCreators: 2}
	return &table{rules: rules, state: state.New(), view: state.New(), judge: NewJudge(rules), moment: Moment{Now: 1000}}
}

func (t *table) ask(user string, command protocol.Command) Decision {
	*command.Head() = protocol.Header{User: user, Time: int64(t.state.Seq)}
	id := fnv.New64()
	id.Write([]byte(user))
	return t.decide(Request{Command: command, Client: id.Sum64(), Seat: &state.Seat{Client: id.Sum64(), Place: user}})
}

func (t *table) join(users ...string) *table {
	for _, user := range users {
		t.ask(user, &protocol.PlayerJoin{Map: "7"})
	}
	return t
}

func (t *table) decide(request Request) Decision {
	decision := t.judge.Decide(t.state, request, t.moment)
	t.state.Append(decision.Events, t.moment.Now)
	t.log = append(t.log, decision.Events...)
	for _, e := range decision.Events {
		if t.applied != nil {
			heard := must(state.DecodeEvent(e.Append(nil)))
			t.view.Apply(heard)
			t.applied(t.view, heard)
		}
	}
	return decision
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
