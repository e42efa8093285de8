package commands

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// A script's line is a command that must be accepted, or "command => what is heard". Numbers after an id are x.
// A batch's changes are joined by "|", as in "create 1 x=5 in=2 | update 1 world x=0 colour=3 | delete 2".
// The other lines are: show (each object's world x), wait (a minute), away, back, mark, restore
// and import (of the mark), saved (the map has a saved one), and objects N (MaxObjects).
func TestScripts(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txt")
	if len(paths) == 0 {
		t.Fatal("no scripts")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { play(t, string(must(os.ReadFile(path)))) })
	}
}

func play(t *testing.T, script string) {
	table := newTable()
	var marked Replacement
	for number, line := range strings.Split(script, "\n") {
		line, want, expects := strings.Cut(line, " =>")
		var decision Decision
		got := ""
		switch words := strings.Fields(line); {
		case line == "" || line[0] == '#':
		case line == "show":
			got = show(table.state)
		case line == "wait":
			table.moment.Now += 60_000
		case line == "away", line == "back":
			table.moment.StoreAway = line == "away"
		case line == "saved":
			table.rules.MapServer = true
		case words[0] == "objects":
			table.rules.MaxObjects = must(strconv.Atoi(words[1]))
		case line == "mark":
			marked = Replacement{Objects: table.state.Shown(), Properties: table.state.Scene.Properties()}
		case line == "restore", line == "import":
			marked.Cause = map[string]state.Cause{"restore": state.ByRestore, "import": state.ByImport}[line]
			decision = table.decide(Request{Replacement: &marked})
		default:
			decision = table.ask(words[0], parseCommand(words[1], words[2:]))
		}
		if got += heard(decision); expects && got != strings.TrimSpace(want) || !expects && decision.Refusal != nil {
			t.Fatalf("line %d: %s => %s", number+1, line, got)
		}
	}
}

func x(word string) protocol.Vector {
	return protocol.Vector{X: float32(must(strconv.ParseFloat(word, 32)))}
}

func parseCommand(name string, args []string) protocol.Command {
	switch name {
	case "Batch":
		var batch protocol.Batch
		for change := range strings.SplitSeq(strings.Join(args, " "), "|") {
			batch.Changes = append(batch.Changes, parseChange(strings.Fields(change)))
		}
		return &batch
	case "Select", "SelectMore":
		return &protocol.Select{Objects: args, Add: name == "SelectMore"}
	case "Deselect":
		return &protocol.Deselect{Objects: args}
	case "Drag":
		return &protocol.Drag{Number: uint32(x(args[0]).X), Translation: x(args[1])}
	case "Drop", "Cancel":
		return &protocol.Drop{Cancel: name == "Cancel"}
	case "GestureBegin":
		return &protocol.GestureBegin{}
	case "GestureEnd":
		return &protocol.GestureEnd{}
	case "PlayerJoin":
		args = []string{"", "7"}
	case "AssetCreate":
		args = []string{"chair", args[0], args[1] + "/0/0;0/0/0;1/1/1;Object;True;True"}
	case "AssetMove":
		args[1] += "/0/0;0/0/0;1/1/1"
	}
	return must(protocol.ParseText(strings.Join(append([]string{name + "$anyone;0"}, args...), ";")))
}

var kindWords = []string{protocol.ChangeUpdate: "update", protocol.ChangeCreate: "create", protocol.ChangeDelete: "delete"}

func parseChange(words []string) protocol.Change {
	c := protocol.Change{Kind: protocol.ChangeKind(slices.Index(kindWords, words[0])), Object: strings.TrimPrefix(words[1], "map")}
	if c.Kind == protocol.ChangeCreate {
		c.Model = protocol.Model{Asset: "chair", Type: "Object", MeshCollider: true, Rigidbody: true}
	}
	for _, word := range words[2:] {
		switch key, value, _ := strings.Cut(word, "="); key {
		case "world":
			c.World = true
		case "x":
			c.HasPosition, c.Position = true, x(value)
		case "scale":
			c.HasScale, c.Scale = true, protocol.Vector{X: x(value).X, Y: 1, Z: 1}
		case "in":
			c.HasParent, c.Parent = true, value
		default:
			c.Properties = append(c.Properties, protocol.Property{Key: key, Value: value})
		}
	}
	return c
}

func describe(c protocol.Change) string {
	words := []string{kindWords[c.Kind], c.Object}
	if c.Object == "" {
		words[1] = "map"
	}
	if c.HasPosition {
		words = append(words, fmt.Sprint("x=", c.Position.X))
	}
	if c.HasScale && c.Scale.X != 1 {
		words = append(words, fmt.Sprint("scale=", c.Scale.X))
	}
	if c.HasParent {
		words = append(words, "in="+c.Parent)
	}
	for _, p := range c.Properties {
		words = append(words, p.Key+"="+p.Value)
	}
	return strings.Join(words, " ")
}

// heard writes what binary clients hear of a decision.
func heard(d Decision) string {
	var all []string
	for _, e := range d.Events {
		command := e.Resolved()
		words, _ := e.Locks()
		if change, ok := scene.ChangeOf(command); ok {
			words = []string{change.Object}
		}
		name := command.Spec().Name
		if batch, ok := command.(*protocol.Batch); ok {
			for _, change := range batch.Changes {
				words = append(words, "|", describe(change))
			}
			if words = words[min(1, len(words)):]; batch.Drop {
				name = "Drop"
			}
		}
		if !e.Silent {
			all = append(all, strings.Join(append([]string{e.User(), name}, words...), " "))
		}
	}
	if why := d.Refusal; why != nil {
		all = append(all, strings.Join(strings.Fields(why.Code+" "+why.Object+" "+why.Holder), " "))
	}
	if d.Report != nil && d.Report.LostCount > 0 {
		all = append(all, "lost "+strings.Join(d.Report.Lost, " "))
	}
	return strings.Join(all, ", ")
}

func show(s *state.State) string {
	var all []string
	for _, o := range s.Scene.Tree() {
		all = append(all, fmt.Sprint(o.ID, "@", s.Picture().Flat(o.ID).Position.X))
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}
