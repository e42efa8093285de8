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

func FuzzExpand(f *testing.F) {
	f.Add("create", "1 {1} 0/0/0")
	f.Fuzz(func(t *testing.T, word, typed string) {
		message, err := expand(word, strings.Fields(typed), "ann", 1)
		if err != nil {
			return
		}
		if command, err := protocol.ParseText(message); err == nil && (command.Head().User != "ann" || command.Head().Time != 1) {
			t.Errorf("%q changed the envelope: %s", typed, message)
		}
	})
}
