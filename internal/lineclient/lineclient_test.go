package lineclient

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/protocol"
)

var times = regexp.MustCompile(`;\d{13}`)

func pipe(t *testing.T, address string, wire client.Protocol, input string) (out, notes string, err error) {
	var stdout, stderr strings.Builder
	err = Run(t.Context(), Options{
		Client: client.Options{Addresses: []string{address}, Protocol: wire},
		In:     strings.NewReader(input), Out: &stdout, Notes: &stderr, Timeout: 30 * time.Second,
	})
	return times.ReplaceAllString(stdout.String(), ";T"), stderr.String(), err
}

func TestPipes(t *testing.T) {
	address := testenv.StartServer(t, nil).Addr()
	for _, wire := range []client.Protocol{client.Binary, client.Text} {
		check := func(input string, fails bool, wanted ...string) {
			t.Helper()
			out, notes, err := pipe(t, address, wire, strings.ReplaceAll(input, "MAP", string(wire)))
			for _, want := range wanted {
				if !strings.Contains(out+notes, want) || (err != nil) != fails {
					t.Errorf("%s: want %q and failure %t; got %v after\n%s%s", wire, want, fails, err, out, notes)
				}
			}
		}
		check("\uFEFFjoin ann MAP\r\n\r\n# as Windows saves it\r\ncreate 42 crate 1,5/0/2\r\nselect 42\r\ndrag 42 5/0/2\r\nsleep 1ms\r\ndeselect 42\r\nselect 42\r\nscene", false,
			"AssetCreate$ann;T;crate;42;1.5/0/2;0/0/0;1/1/1;prop;True;True;s\n", `object 42 "crate" 5/0/2 0/0/0 1/1/1 held by ann`)
		check("PlayerJoin$ann;1;Ann;MAP\nMapReady$ann;2\nAssetSelect$ann;3;42\nAssetDelete$ann;4;42;\nPlayerLeave$ann;5\n", false,
			"MapReady$ann;T;s\nAssetSelect$ann;3;42;s\nAssetDelete$ann;4;42;s\nPlayerLeave$ann;T;s\n")
		check("join bo MAP\nMapInit$bo;5\n", true, "MapInit$bo;5;f\n", "refused: MapInit")
		check("select 1\njoin ann MAP\ndance\nmove up\nselect\nMapInit$bo;1\nselect 1;2\n", true,
			"line 1: first", `line 3: there is no command "dance"`, "line 4: Position", "line 5: usage", `line 6: the message is from "bo"`, "line 7: ")
		check("join ann MAP\ncreate 7 \u202egnp.exe\n", false, `\u202egnp.exe`)
	}
}

func TestEditingWords(t *testing.T) {
	address := testenv.StartServer(t, nil).Addr()
	if _, _, err := pipe(t, address, client.Binary, "join ann 7"); err != nil { // and so becomes its admin
		t.Fatal(err)
	}
	chat := make(chan string, 1)
	bo, err := client.Dial(t.Context(), client.Options{Addresses: []string{address}, User: "bo", Map: "7", OnEvent: func(e client.Event) {
		if _, ok := e.Command.(*protocol.PlayerMessage); ok {
			var printed strings.Builder
			(&shell{Options: Options{Out: &printed}}).show(client.Options{}, e)
			chat <- printed.String()
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
	defer bo.Close()
	out, notes, err := pipe(t, address, client.Binary, `join ann 7
create 1 table 1/0/0
create 2 lamp 2/1/0
create 3 chair
parent 2 1
set 2 light  {"colour": "따뜻한;  red"}
set - sky 1
select 1 3
translate 0,5/0/10
duplicate
deselect
undo
say nice  ;) $5
scene`)
	for _, want := range []string{
		`object 2 "lamp" 2.5/1/10 0/0/0 1/1/1 in 1`, `object 3 "chair" 0.5/0/10 0/0/0 1/1/1` + "\n", `property 2 light {"colour":"따뜻한;  red"}`,
		"property - sky 1", "objects: 3", "AssetSelect$ann;T;3;s", "AssetMove$ann;T;2;2.5/1/10;",
	} {
		if !strings.Contains(out+notes, want) || err != nil || strings.Count(out, "AssetCreate") != 6 {
			t.Errorf("want %q; got %v after\n%s%s", want, err, out, notes)
		}
	}
	if heard := <-chat; heard != "ann says nice  ;) $5\n" {
		t.Errorf("bo hears %q", heard)
	}
	_, notes, err = pipe(t, address, client.Binary, "join ann 7\nparent 1 2\nset 1 colour red\ntranslate up\nset 1\nselect 1 a;b\nparent 1;2 3")
	for _, want := range []string{"(cycle)", "double quotes", "line 4: ", "line 5: usage", "holds '$', ';'", "line 7: "} {
		if !strings.Contains(notes, want) || err == nil {
			t.Errorf("want %q; got %v after\n%s", want, err, notes)
		}
	}
}

func FuzzExpand(f *testing.F) {
	f.Add("create", "1 {1} 0/0/0")
	f.Add("set", `1 k {"a": 1}`)
	f.Fuzz(func(t *testing.T, word, typed string) {
		if w := findWord(word, strings.Fields(typed)); w != nil {
			_, _ = w.parse(word + " " + typed)
		}
		message, err := expand(word, strings.Fields(typed), "ann", 1)
		if err != nil {
			return
		}
		if command, err := protocol.ParseText(message); err == nil && (command.Head().User != "ann" || command.Head().Time != 1) {
			t.Errorf("%q changed the envelope: %s", typed, message)
		}
	})
}
