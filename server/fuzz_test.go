package server_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/mapweave/mapweave/internal/link"
	"github.com/mapweave/mapweave/protocol"
)

// FuzzDatagrams sends each line of the input from the address that its first byte picks:
// the admin's, a creator's or a stranger's. A bystander must hear only what is well-formed.
func FuzzDatagrams(f *testing.F) {
	for _, seed := range []string{
		"0AssetSelect$ann;1;0\n0AssetMove$ann;2;0;1,5/0/0;0/0/0;1/1/1\n0Undo$ann;3\n0Redo$ann;4\n0AssetDelete$ann;5;0",
		"1AssetCreate$bo;1;crate;9;0/0/0;0/0/0;1/1/1;prop;True;false\n0MapInit$ann;2\n1MapReady$bo;3",
		"1AssetSelect$bo;1;1\n0ManagerEdit$ann;1;bo;Delete\n1AssetDeselect$bo;2;1\n1PlayerLeave$bo;3\n1PlayerJoin$bo;4;;7;peer",
		"2PlayerJoin$ann;1;Ann;7\n0PlayerJoin$bo;1;Bo;8\n1PlayerJoin$ann;1;Ann;7;;token\n2PlayerMove$ann;2;0/0/0;0/0/0\n1PlayerJump$ann;3",
		"0PlayerMove$ann;1;NaN/0/0;0/0/0\n2$;\n0;$\n1Ping$@server;1\n2PlayerJoin$\x00;1;;7\n0\xff\n1",
		"2" + string(link.HandshakePrefix(&protocol.Open{Nonce: 1})),
		"0" + string(link.Prefix(link.Traffic, 1)),
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		const bystander = "a bystander"
		if bytes.Contains(input, []byte(bystander)) {
			t.Skip("without tokens, anyone may take a user over")
		}
		simulate(t, nil, func(w *world) {
			w.furnish(2, 1)
			players := w.gather("ann", "bo", bystander)
			senders, watcher := []*textClient{players[0], players[1], w.dial("")}, players[2]
			players[0].do("ManagerEdit", "bo", "Add")
			watcher.do("MapReady")
			for line := range bytes.SplitSeq(input, []byte("\n")) {
				if len(line) > 0 {
					senders[line[0]%3].sendRaw(string(line[1:]))
					w.pass(time.Duration(line[0]>>6) * commitTime)
				}
			}
			w.pass(time.Second)

			for _, m := range watcher.take() {
				if _, err := protocol.ParseText(strings.TrimSuffix(m.text, ";s")); err != nil || !m.accepted() {
					w.Fatalf("the bystander got %q: %v", m, err)
				}
			}
			w.crash()
			watcher.send("MapReady")
			w.pass(time.Second)
			if len(only("MapReady", watcher.take())) != 1 {
				w.Fatal("the map is no longer served")
			}
			watcher.hasTheScene()
		})
	})
}
