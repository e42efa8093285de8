package e2e

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/must"
	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/protocol"
)

// buildLaterRelease follows docs/adding-a-command.md, and also adds a member to what nodes say most.
func buildLaterRelease(t *testing.T) (binary string) {
	root, dir, replace := must.Get(filepath.Abs("..")), t.TempDir(), map[string]string{}
	read := func(file string) string { return string(must.Get(os.ReadFile(filepath.Join(root, file)))) }
	write := func(file, content string) string {
		path := filepath.Join(dir, file)
		noError(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)))
		replace[filepath.Join(root, file)] = path
		return path
	}
	generate := func(folder, schema, source string) {
		gen := exec.Command("go", "run", "../internal/gen", "-package", filepath.Base(folder), "-schema", write(folder+"/"+schema, source), "-go", write(folder+"/messages_gen.go", ""))
		if output, err := gen.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
	}
	block := func(language string) string {
		return regexp.MustCompile("(?s)```" + language + "\n(.*?)```").FindStringSubmatch(read("docs/adding-a-command.md"))[1]
	}
	write("commands/stack.go", block("go"))
	generate("protocol", "schema.xml", strings.Replace(read("protocol/schema.xml"), "</schema>", block("xml")+"</schema>", 1))
	grown := regexp.MustCompile(`(?s)(<packet name="(forwardHead|outcomeHead)".*?)</packet>`).
		ReplaceAllString(read("server/internal/internode/messages.xml"), `$1<member name="Later" type="string"/></packet>`)
	generate("server/internal/internode", "messages.xml", grown)
	write("server/internal/internode/encode.go", strings.ReplaceAll(read("server/internal/internode/encode.go"), "Head{", `Head{Later: "a later release's",`))

	binary = filepath.Join(dir, "mapweave")
	noError(t, testenv.Build(root, binary, "-overlay", write("overlay.json", string(must.Get(json.Marshal(map[string]any{"Replace": replace}))))))
	return binary
}

// stack is the new command, as a client of the later release sends it.
type stack struct{ protocol.UnknownCommand }

func newStack(gap float32) *stack {
	s := &stack{protocol.UnknownCommand{Frame: 1000}}
	const firstMember = 1 << 3 // after the header's
	if err := s.Decode(protocol.AppendFloat([]byte{firstMember}, gap)); err != nil {
		panic(err)
	}
	return s
}

func (*stack) Spec() *protocol.Spec      { return &protocol.Spec{Name: "Stack", Logged: true, Edit: true} }
func (*stack) Validate() error           { return nil }
func (s *stack) Clone() protocol.Command { return new(*s) }

func TestNodesOfTwoReleasesFormOneCluster(t *testing.T) {
	t.Parallel()
	later := buildLaterRelease(t)
	r := startRig(t)
	r.nodes[1].stopCleanly()
	r.nodes[1].Path = later
	r.nodes[1].Start()

	for mapID, owner := range map[string]string{"earlier": "0", "later": "1"} {
		must.Get(r.store.Claim(t.Context(), mapID, owner))
		join := func(user string, node int) *client.Client {
			c := must.Get(client.Dial(t.Context(), client.Options{Addresses: []string{r.nodes[node].Addr()}, User: user, Map: mapID, StayOnNode: true}))
			t.Cleanup(func() { _ = c.Close() })
			return c
		}
		onLater, onEarlier := join("ann", 1), join("bo", 0)
		crate := client.Object{Asset: "crate", Type: "prop"}
		noError(t, errors.Join(
			onLater.SetCreator(t.Context(), "bo", true), onLater.Create(t.Context(), "1", crate), onLater.Create(t.Context(), "2", crate),
			onLater.Send(t.Context(), &protocol.Select{Objects: []string{"1", "2"}}), onLater.Wait(t.Context()),
			onEarlier.Create(t.Context(), "3", crate), onEarlier.Wait(t.Context()),
		))
		refusalOf := func(c *client.Client) (code string) {
			noError(t, c.Send(t.Context(), newStack(2)))
			if refusal, refused := errors.AsType[*client.Refusal](c.Wait(t.Context())); refused {
				return refusal.Code
			}
			return ""
		}
		if code := refusalOf(onEarlier); code != "unknown_command" {
			t.Errorf("on map %s, the earlier node answers the new command with %q", mapID, code)
		}
		if code, want := refusalOf(onLater), map[string]string{"earlier": "unknown_command"}[mapID]; code != want {
			t.Errorf("on map %s, the later node answers the new command with %q", mapID, code)
		}
		if mapID == "earlier" {
			continue
		}

		// What the new command did is in the earlier release's live scene, replay and history.
		for _, c := range []*client.Client{onEarlier, join("cy", 2)} {
			testenv.Eventually(t, "the objects are stacked", func() bool { return c.Scene().Objects["2"].Position.Y == 2 })
		}
		var history admin.History
		r.admin(0, admin.Request{Method: "GET", Path: "history", Query: map[string][]string{"map": {mapID}}}, &history)
		if newest := history.Changes[0]; newest.Label != "Stack" || newest.User != "ann" {
			t.Errorf("the newest line of history is %+v", newest)
		}
	}
}
