package sdk_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/internal/testenv"
)

type table = map[string]string

// pair is two editors of one map: ann over UDP, and bo over a WebSocket and without a thread.
func pair(t *testing.T, assembly string) (server *testenv.Server, ann, bo *game) {
	server = testenv.StartServer(t, testenv.Config{"Admins": []string{"ann", "bo"}})
	ann, bo = play(t, assembly, "ann", "", server.Addr()), start(t, assembly, "bo", "", "poll", webSocket(server))
	ann.await("ann has the scene", view.settled)
	bo.await("bo has the scene", view.settled)
	return server, ann, bo
}

// see waits until each game has its objects there in the world, and its engine's nodes have followed.
func see(what string, want table, games ...*game) (last view) {
	for _, g := range games {
		g.t.Helper()
		last = g.await(what, func(v view) bool { return v.settled() && maps.Equal(v.Objects, want) && maps.Equal(v.Staged, want) })
	}
	return last
}

func hierarchy(t *testing.T, assembly string) {
	server, ann, bo := pair(t, assembly)
	ann.do(`batch +table,at=10/0/0,turn=0/90/0,scale=2/2/2 +cup,under=table,at=0/1/1,colour="red" +spoon,under=cup,at=1/0/0 +box,at=1/1/1 ,sky=7`)
	built := table{"table": "10/0/0", "cup": "12/2/0", "spoon": "12/2/-2", "box": "1/1/1"}
	if v := see("the tree", built, ann, bo); !slices.Equal(v.Sizes, []string{"4"}) || v.Properties != "sky=7" || !maps.Equal(v.Flat, built) {
		t.Errorf("bo saw %+v", v)
	}

	bo.do("batch box,under=table cup,full=true")
	details := table{
		"table": "10/0/0 0/90/0 2/2/2 in=", "cup": `0/1/1 0/0/0 1/1/1 in=table colour="red" full=true`,
		"spoon": "1/0/0 0/0/0 1/1/1 in=cup", "box": "-0.5/0.5/-4.5 0/270/0 0.5/0.5/0.5 in=table",
	}
	ann.await("the box has kept its place", func(v view) bool { return maps.Equal(v.Details, details) && maps.Equal(v.Objects, built) })

	ann.do("batch table,at=20/0/0")
	moved := table{"table": "20/0/0", "cup": "22/2/0", "spoon": "22/2/-2", "box": "11/1/1"}
	see("children follow", moved, ann, bo)
	ann.do("batch spoon,under= -table")
	see("the subtree is gone, but what was taken out", table{"spoon": "22/2/-2"}, ann, bo)
	ann.do("undo")
	v := see("all is back", moved, ann, bo)
	late := see("a late joiner agrees", moved, play(t, assembly, "cy", "", server.Addr()))
	if !maps.Equal(late.Details, v.Details) || late.Properties != "sky=7" || !maps.Equal(late.Flat, moved) || !maps.Equal(v.Flat, moved) {
		t.Errorf("bo saw %+v\ncy saw %+v", v, late)
	}
	ann.do("batch table,under=spoon")
	ann.await("a cycle is refused", func(v view) bool { return len(v.Refusals) == 1 && strings.HasPrefix(v.Refusals[0], "Batch cycle") })
}

func groupDrags(t *testing.T, assembly string) {
	server, ann, bo := pair(t, assembly)
	ann.do("batch +a,at=1/0/0 +b,at=3/0/0 +child,under=b,at=0/1/0 +c,at=9/0/0", "hold a", "add b child", "grab 2/0/0", "pull 0/1/0 0/0/0", "pull 0/5/0 0/90/0")
	built, turned := table{"a": "1/0/0", "b": "3/0/0", "child": "3/1/0", "c": "9/0/0"}, table{"a": "2/5/1", "b": "2/5/-1", "child": "2/6/-1", "c": "9/0/0"}
	cy := play(t, assembly, "cy", "", server.Addr())
	if v := see("the open drag", turned, ann, bo, cy); !maps.Equal(v.Locks, table{"a": "ann", "b": "ann", "child": "ann"}) || !strings.HasPrefix(v.Details["a"], "1/0/0 ") {
		t.Errorf("a joiner in mid-drag saw %+v", v)
	}
	bo.do("hold c b")
	bo.await("the refusal names the holder", func(v view) bool { return slices.Equal(v.Refusals, []string{"Select locked b ann"}) })
	ann.do("cancel")
	see("the drag is taken back", built, ann, bo, cy)

	ann.do("grab 2/0/0", "pull 0/5/0 0/90/0", "drop", "release a")
	for _, g := range []*game{ann, bo, cy} {
		g.await("the drop", func(v view) bool { return v.Details["b"] == "2/5/-1 0/90/0 1/1/1 in=" && len(v.Locks) == 2 })
	}
	see("the drop", turned, ann, bo, cy)

	bo.do("begin", "batch c,at=10/0/0", "hold c", "grab 0/0/0", "pull 1/0/0 0/0/0", "pull 2/0/0 0/0/0", "drop", "end")
	ann.await("the gesture", func(v view) bool { return strings.HasPrefix(v.Details["c"], "12/0/0 ") })
	bo.do("undo")
	see("one undo takes back the whole gesture", turned, bo, ann)

	ann.do("duplicate 0/0/100")
	bo.await("the copies", func(v view) bool {
		return slices.Equal(slices.Sorted(maps.Values(v.Objects)), []string{"2/5/-1", "2/5/1", "2/5/99", "2/6/-1", "2/6/99", "9/0/0"}) && v.Locks["b"] == ""
	})
}

func largeBatches(t *testing.T, assembly string) {
	_, ann, bo := pair(t, assembly)
	ann.do("many 1 10000")
	ann.await("the first is durable", view.settled)
	bo.do("many 10001 20000", "many 20001 40001", "future")
	for _, g := range []*game{ann, bo} {
		if v := g.await("both batches", func(v view) bool { return v.settled() && len(v.Objects) == 20000 }); !slices.Equal(v.Sizes, []string{"10000", "20000"}) {
			t.Errorf("the map went through the sizes %.20v", v.Sizes)
		}
	}
	bo.await("the others are refused", func(v view) bool {
		return slices.Equal(v.Refusals, []string{"Batch too_large", "Unknown unknown_command"})
	})
}

func stateAndMessages(t *testing.T, assembly string) {
	server, ann, bo := pair(t, assembly)
	ann.do(`state tool "brush"`, "state hat 1", "state hat", "say nice ;) 안녕")
	bo.await("ann's state and line", func(v view) bool {
		return v.PlayerStates["ann"] == `tool="brush"` && slices.Equal(v.Messages, []string{"ann chat nice ;) 안녕"})
	})
	cy := play(t, assembly, "cy", "", server.Addr())
	cy.await("the state reaches a late joiner", func(v view) bool { return v.PlayerStates["ann"] == `tool="brush"` })
	bo.await("the whisper", func(v view) bool { ann.do("whisper bo psst"); return slices.Contains(v.Messages, "ann aside psst") })
	ann.do("say bye")
	cy.await("only the line for all", func(v view) bool { return slices.Equal(v.Messages, []string{"ann chat bye"}) })

	server.Kill()
	bo.await("the WebSocket is gone", func(v view) bool { return v.is("Reconnecting") })
	bo.do("batch +offline,at=1/2/3")
	ann.do("state hat 2")
	server.Start()
	bo.await("the state is told again", func(v view) bool { return v.Readies == 2 && v.PlayerStates["ann"] == `hat=2 tool="brush"` })
	see("the edit has waited", table{"offline": "1/2/3"}, ann, bo)
	bo.do("leave")
	bo.await("bo has left", func(v view) bool { return v.is("Closed") && v.Code == "left" })
}

// away has a game miss changes, and then a wipe, and catch up on each.
func away(t *testing.T, assembly string) {
	server := testenv.StartServer(t, testenv.Config{"Admins": []string{"ann"}})
	relay := testenv.StartRelay(t, server.Addr(), 1, testenv.Faults{})
	ann, bo := play(t, assembly, "ann", "", server.Addr()), play(t, assembly, "bo", "", relay.Addr())
	ann.do("batch +a,at=1/0/0,x=1 +b,under=a +c +d,under=c ,sky=1", "hold c")
	see("the start", table{"a": "1/0/0", "b": "1/0/0", "c": "0/0/0", "d": "0/0/0"}, bo)
	for _, step := range []struct {
		orders []string
		want   table
	}{
		{[]string{"batch b,under= a,under=b,x=,y=2 b,at=5/0/0 -c +e ,sky=", "hold e"}, table{"a": "5/0/0", "b": "5/0/0", "e": "0/0/0"}},
		{[]string{"clear", "batch +b,at=2/0/0 ,sea=3"}, table{"b": "2/0/0"}},
	} {
		relay.SetFaults(testenv.Faults{Loss: 1})
		ann.do(step.orders...)
		want := see("the changes", step.want, ann)
		bo.await("bo is cut off", func(v view) bool { return v.is("Reconnecting") })
		relay.SetFaults(testenv.Faults{})
		got := see("bo has caught up", step.want, bo)
		if !maps.Equal(got.Details, want.Details) || !maps.Equal(got.Locks, want.Locks) || !maps.Equal(got.Flat, step.want) || got.Properties != want.Properties {
			t.Errorf("bo saw %+v\nann saw %+v", got, want)
		}
	}
}

func dragAcrossRestarts(t *testing.T, assembly string) {
	server, ann, bo := pair(t, assembly)
	ann.do("batch +a +b,at=1/0/0", "hold a", "grab 0/0/0", "pull 0/1/0 0/0/0")
	see("the first frame", table{"a": "0/1/0", "b": "1/0/0"}, ann, bo)
	server.Kill()
	ann.do("pull 0/2/0 0/0/0", "drop")
	ann.await("the drop shows without the server", func(v view) bool { return v.Staged["a"] == "0/2/0" && v.Objects["a"] == "0/1/0" })
	server.Start()
	see("the drop", table{"a": "0/2/0", "b": "1/0/0"}, ann, bo)

	// The server never gives ann b, so frames would drag a.
	bo.do("hold b")
	ann.await("bo holds b", func(v view) bool { return v.Locks["b"] == "bo" })
	server.Pause() // or the refusal could come before the grab
	ann.do("hold b", "grab 0/0/0", "pull 0/0/9 0/0/0")
	server.Resume()
	ann.await("the selection is refused", func(v view) bool { return len(v.Refusals) == 1 })
	ann.do("pull 0/0/8 0/0/0", "drop")
	ann.await("the drop is refused", func(v view) bool {
		return slices.Equal(v.Refusals, []string{"Select locked b bo", "Batch locked b bo"})
	})
	see("nothing has moved", table{"a": "0/2/0", "b": "1/0/0"}, ann, bo)
}
