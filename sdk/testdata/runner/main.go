// Runner plays the scenarios that all clients share. Usage: runner ADDRESS MAP USER
// It answers each line of its input with one line.
package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/protocol"
)

var (
	ctx   = context.Background()
	c     *client.Client
	drag  *client.Drag
	glide client.Glide

	mu              sync.Mutex
	online          bool
	refusals, heard []string
)

func main() {
	began := time.Now()
	var err error
	if c, err = client.Dial(ctx, client.Options{Addresses: os.Args[1:2], Map: os.Args[2], User: os.Args[3], OnEvent: note}); err != nil {
		log.Fatal(err)
	}
	defer c.Close()
	fmt.Println("ok", time.Since(began).Milliseconds())
	lines := bufio.NewScanner(os.Stdin)
	for lines.Buffer(nil, 1<<20); lines.Scan(); {
		line, durable := strings.CutPrefix(lines.Text(), "durable ")
		verb, rest, _ := strings.Cut(line, " ")
		w := words(strings.Fields(rest))
		if action := actions[verb]; action == nil {
			fmt.Println(cmp.Or(fmt.Sprint(ask(verb, w, durable)), "-"))
		} else if err := action(w); err != nil {
			fmt.Println(err)
		} else {
			fmt.Println("ok")
		}
	}
}

func note(e client.Event) {
	mu.Lock()
	defer mu.Unlock()
	switch m := e.Command.(type) {
	case *protocol.MapReady:
		online = true
	case *protocol.PlayerMessage:
		heard = append(heard, fmt.Sprintf("%s:%s:%s", m.User, m.Topic, m.Body))
	}
	if online = online && e.Kind != client.Disconnected; e.Kind == client.Refused {
		refusals = append(refusals, fmt.Sprintf("%s:%s:%s", e.Refusal.Code, e.Refusal.Object, e.Refusal.Holder))
	}
}

type words []string

func (w words) id(i int) string {
	if i >= len(w) || w[i] == "-" {
		return ""
	}
	return w[i]
}

func (w words) vector(i int) (v client.Vector) {
	fmt.Sscanf(w.id(i), "%g/%g/%g", &v.X, &v.Y, &v.Z)
	return v
}

func (w words) transform(i int) client.Transform {
	return client.Transform{Position: w.vector(i), Rotation: w.vector(i + 1), Scale: w.vector(i + 2)}
}

func (w words) number(i int) int64 {
	n, _ := strconv.ParseInt(w[i], 10, 64)
	return n
}

var actions = map[string]func(w words) error{
	"apply":     apply,
	"select":    func(w words) error { return c.SetSelection(ctx, w...) },
	"add":       func(w words) error { return c.AddToSelection(ctx, w...) },
	"remove":    func(w words) error { return c.RemoveFromSelection(ctx, w...) },
	"duplicate": func(w words) error { return c.Duplicate(ctx, w.vector(0)) },
	"drag":      func(w words) error { drag = c.BeginDrag(w.vector(0)); return nil },
	"to":        func(w words) error { return drag.To(ctx, w.transform(0)) },
	"drop":      func(words) error { return drag.Drop(ctx) },
	"cancel":    func(words) error { return drag.Cancel(ctx) },
	"undo":      func(words) error { return c.Undo(ctx) },
	"redo":      func(words) error { return c.Redo(ctx) },
	"clear":     func(words) error { return c.Clear(ctx) },
	"begin":     func(w words) error { return c.BeginGesture(ctx, w[0]) },
	"end":       func(words) error { return c.EndGesture(ctx) },
	"creator":   func(w words) error { return c.SetCreator(ctx, w[0], true) },
	"state":     func(w words) error { return c.SetState(ctx, w[0], json.RawMessage(w[1])) },
	"say":       func(w words) error { return c.SendMessage(ctx, w[0], []byte(w[1])) },
	"walk":      func(w words) error { return c.Move(w.vector(0), w.vector(1)) },
	"look":      func(w words) error { c.LookAt(new(w.vector(0))); return nil },
	"glide":     func(w words) error { glide.Add(time.UnixMilli(w.number(0)), w.number(1), w.transform(2)); return nil },
}

func apply(all words) error {
	var b client.Batch
	for change := range strings.SplitSeq(strings.Join(all, " "), " + ") {
		switch w := words(strings.Fields(change)); w[0] {
		case "create":
			b.CreateIn(w[1], w.id(3), client.Object{Asset: "crate", Type: "prop", Transform: client.Transform{Position: w.vector(2)}})
		case "move":
			b.Move(w[1], w.transform(2))
		case "parent":
			b.SetParent(w[1], w.id(2))
		case "set":
			b.Set(w.id(1), w[2], json.RawMessage(w[3]))
		case "unset":
			b.Unset(w.id(1), w[2])
		case "delete":
			b.Delete(w[1])
		}
	}
	return c.Apply(ctx, &b)
}

func ask(question string, w words, durable bool) (answer any) {
	switch question {
	case "unconfirmed":
		return c.Unconfirmed()
	case "new-id":
		return c.NewID()
	case "time-drag":
		return timeDrag(w.number(0))
	case "glided":
		at := glide.At(time.UnixMilli(w.number(0)))
		return show(at.Position, at.Rotation)
	case "online", "refusals", "heard":
		mu.Lock()
		defer mu.Unlock()
		return map[string]any{"online": online, "refusals": strings.Join(refusals, " "), "heard": strings.Join(heard, " ")}[question]
	case "players":
		return strings.Join(slices.Sorted(maps.Keys(c.Scene().Avatars)), " ")
	case "state-of":
		return c.Scene().States[w[0]].Get(w[1])
	case "avatar":
		c.Animate(time.Now())
		c.Predicted(func(p *client.Predicted) {
			avatar, _ := p.Avatar(w[0])
			answer = show(avatar.Position, avatar.Rotation)
		})
	default:
		if durable {
			c.View(func(s *client.Scene) { answer = askScene(s, s.Objects, question, w) })
		} else {
			c.Predicted(func(p *client.Predicted) { answer = askScene(p, maps.Collect(p.Objects()), question, w) })
		}
	}
	return answer
}

type scene interface {
	Parent(id string) string
	Properties(id string) client.Properties
	Selection(user string) []string
}

func askScene(s scene, objects map[string]client.Object, question string, w words) any {
	switch question {
	case "world":
		if o, found := objects[w[0]]; found {
			return show(o.Position, o.Rotation, o.Scale)
		}
		return ""
	case "parent-of":
		return s.Parent(w[0])
	case "property":
		return s.Properties(w.id(0)).Get(w[1])
	case "selection":
		return strings.Join(s.Selection(w[0]), " ")
	case "count":
		return len(objects)
	}
	return "no such word"
}

func show(vectors ...client.Vector) (text string) {
	for _, v := range vectors {
		text += fmt.Sprintf(" %v/%v/%v", v.X, v.Y, v.Z)
	}
	return text[1:]
}

func timeDrag(frames int64) (milliseconds float64) {
	began, drag := time.Now(), c.BeginDrag(client.Vector{})
	for i := range frames {
		drag.To(ctx, client.Transform{Position: client.Vector{X: float32(i + 1)}, Rotation: client.Vector{Y: float32(i + 1)}})
		c.Predicted(func(p *client.Predicted) {
			for _, id := range p.Selection(os.Args[3]) {
				if _, found := p.Object(id); !found {
					log.Fatal(id, " is nowhere")
				}
			}
		})
	}
	drag.Drop(ctx)
	return time.Since(began).Seconds() * 1000 / float64(frames)
}
