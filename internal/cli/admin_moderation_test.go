package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/auth"
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/webtest"
	"github.com/mapweave/mapweave/protocol"
)

func startWithTokens(t *testing.T) *operator {
	return &operator{t: t, Site: webtest.Start(t, func(c *config.Config) { c.TokenSecret, c.MapMakers = strings.Repeat("s", 32), "admins" })}
}

func (o *operator) dial(user, role, mapID string) (*client.Client, error) {
	token, err := auth.NewVerifier(o.Config, auth.Options{}).Mint(auth.Claims{User: user, Role: role, Expires: time.Now().Add(time.Hour)})
	if err != nil {
		o.t.Fatal(err)
	}
	c, err := client.Dial(o.t.Context(), client.Options{Addresses: []string{o.UDP}, User: user, Map: mapID, Token: token})
	if err == nil {
		o.t.Cleanup(func() { _ = c.Close() })
	}
	return c, err
}

// plays joins, and has the commands accepted.
func (o *operator) plays(user, role, mapID string, all ...protocol.Command) *client.Client {
	o.t.Helper()
	c, err := o.dial(user, role, mapID)
	for _, command := range all {
		if err == nil {
			err = errors.Join(c.Send(o.t.Context(), command), c.Wait(o.t.Context()))
		}
	}
	if err != nil {
		o.t.Fatal(err)
	}
	return c
}

func (o *operator) endedWith(code, reason string, err error) {
	o.t.Helper()
	if closed, ok := errors.AsType[*client.CloseError](err); !ok || closed.Code != code || !strings.Contains(closed.Reason, reason) {
		o.t.Fatalf("got %#v, want %s", err, code)
	}
}

func (o *operator) isThrownOut(c *client.Client, code, reason string) {
	o.t.Helper()
	<-c.Done()
	o.endedWith(code, reason, c.Err())
}

func (o *operator) isKeptOut(user, role, mapID, code string) {
	o.t.Helper()
	_, err := o.dial(user, role, mapID)
	o.endedWith(code, "", err)
}

const tableAndLamp = `{"version":2,"properties":{"sky":"dusk"},"objects":[
{"id":"lamp-1","asset":"lamp","type":"Object","parent":"1","position":[0,1,0],"properties":{"colour":[1, 0, 0]}},
{"id":"1","asset":"table","type":"Object","position":[5,0,0]}
]}`

func TestAnOperatorTakesBackAVandalsWork(t *testing.T) {
	o := startWithTokens(t)
	o.stdin = tableAndLamp
	o.sees(`not 32-bit integers: 1, such as "lamp-1"`, "import", "7", "-", "--owner", "ann")
	built := o.Objects("7")
	o.sees("opening", "moments", "7", "--add", "opening")
	eve := o.plays("eve", auth.Creator, "7", &protocol.MapInit{})
	o.plays("ann", "", "7", &protocol.Batch{Label: "Plant", Changes: []protocol.Change{
		{Kind: protocol.ChangeCreate, Object: "2", Model: protocol.Model{Asset: "tree", Type: "Object"}},
	}})

	o.sees("wiping", "ban", "7", "eve", "--for", "2d", "--reason", "wiping")
	o.isThrownOut(eve, "banned", ": wiping")
	o.isKeptOut("eve", auth.Admin, "7", "banned")
	o.sees("eve   clear   -       2 objects", "history", "7", "--user", "eve", "--ago", "1h")
	o.sees("ann   create  2       tree  Plant", "history", "7", "--action", "create")
	o.sees("eve      clear   1       table and 1 more", "history", "7", "--object", "1")

	wiped := o.Objects("7")
	o.sees("Without --dry-run: 2 created, 0 moved, 0 deleted", "revert", "7", "--user", "eve", "--ago", "1h", "--dry-run")
	preview := o.Admin("GET /api/revert?map=7&user=eve", "").Body
	if o.Objects("7") != wiped || o.Admin("POST /api/revert?map=7&user=eve&dry_run=true", "").Status != 400 {
		t.Fatal("a dry run changed the scene, or a mistyped one would")
	}
	var report admin.Report
	if err := json.Unmarshal([]byte(o.sees("", "revert", "7", "--user", "eve", "--json")), &report); err != nil || !strings.Contains(preview, o.Objects("7")) {
		t.Fatalf("%v: the preview was %s", err, preview)
	}
	o.sees(`"properties":{"sky":"dusk"},"objects":[`+"\n"+`{"id":"1","asset":"table"`, "export", "7")
	o.sees("tree", "export", "7")
	o.exportsGLTF()
	o.sees("0 created, 0 moved, 2 deleted", "revert", "7", "--user", "@server", "--seq", fmt.Sprint(report.Before))
	o.sees("2 created, 0 moved, 1 deleted", "restore", "7", "--moment", "opening")
	if got := strings.Replace(o.Objects("7"), `{"id":"2","deleted":true},`+"\n", "", 1); got != built {
		t.Errorf("restored %s, not %s", got, built)
	}

	o.sees("BANNED  UNTIL  REASON\n", "unban", "7", "eve")
	eve = o.plays("eve", "", "7")
	o.fails("either a map or --everywhere", "ban", "eve")
	o.sees("eve     no end", "ban", "--everywhere", "eve")
	o.isThrownOut(eve, "banned", "this server")
	o.fails("none is named", "restore", "7", "--moment", "closing")
	o.fails("already has a moment", "moments", "7", "--add", "opening")
}

func TestMapsAreMadeHandedOverAndDeleted(t *testing.T) {
	o := startWithTokens(t)
	o.isKeptOut("ann", auth.Creator, "7", "no_map")
	o.sees("7    ann    true     광장", "maps", "create", "7", "--owner", "ann", "--name", "광장", "--private")
	o.fails("already a map", "maps", "create", "7")
	o.fails("not one line", "maps", "set", "7", "--name", "a\nb")
	o.isKeptOut("bo", auth.Creator, "7", "private")
	o.sees("bo    viewer", "roles", "7", "bo", "viewer")
	bo := o.plays("bo", "", "7")
	o.sees("ann   admin (owner)\n", "roles", "7", "bo", "none")
	o.isThrownOut(bo, "private", "")

	o.stdin = tableAndLamp
	o.sees("2 created", "import", "7", "-")
	o.sees("8    ann    true", "maps", "copy", "7", "8")
	o.sees("8    bo     false", "maps", "set", "8", "--owner", "bo", "--private=false")
	o.sees("ann   creator\nbo    admin (owner)\n", "roles", "8")
	if o.Objects("8") != o.Objects("7") {
		t.Errorf("the copy has %s", o.Objects("8"))
	}
	o.sees("has no owner", "import", "9", "-")
	o.plays("cy", "", "9")
	o.sees("viewer\n", "players", "9")

	ann := o.plays("ann", "", "7")
	o.stdin = "\n"
	o.fails("nothing deleted", "maps", "delete", "7")
	o.sees("광장", "maps")
	o.stdin = "y\n"
	o.sees("Deleted map 7", "maps", "delete", "7")
	o.isThrownOut(ann, "map_deleted", "")
	o.fails("no such map", "export", "7")
	o.fails("no such map", "maps", "delete", "7", "--yes")
	if status := o.Admin("DELETE /api/map?map=8", "").Status; status != 400 {
		t.Errorf("an unconfirmed deletion got %d", status)
	}
}

func TestTreesAndOpenDragsInExportsAndRestores(t *testing.T) {
	o := startWithTokens(t)
	for change, want := range map[[2]string]string{
		{`"parent":"1"`, `"parent":"3"`}:                    "no such object",
		{`"table",`, `"table","parent":"lamp-1",`}:          "own ancestor",
		{`"dusk"`, `"` + strings.Repeat("x", 70_000) + `"`}: "at most",
	} {
		o.stdin = strings.Replace(tableAndLamp, change[0], change[1], 1)
		o.fails(want, "import", "7", "-")
	}
	o.fails("no such map", "export", "7")
	o.stdin = tableAndLamp
	o.sees("2 created", "import", "7", "-", "--owner", "ann")
	ann := o.plays("ann", "", "7", &protocol.Select{Objects: []string{"1"}}, &protocol.Drag{Number: 1, Translation: protocol.Vector{X: 2}})
	dragged := o.Objects("7")
	if !strings.Contains(dragged, `"position":[7,0,0]`) || !strings.Contains(dragged, `"parent":"1","position":[0,1,0]`) {
		t.Fatalf("in mid-drag it exports %s", dragged)
	}
	page := webtest.Get[admin.History](o.Site, "GET /api/history?map=7", "")
	o.sees(`[7,0,0]`, "export", "7", "--at", localTime(page.Changes[0].At))

	if err := errors.Join(ann.Send(t.Context(), &protocol.Drag{Number: 1, Translation: protocol.Vector{X: 4}}), ann.Wait(t.Context())); err != nil {
		t.Fatal(err)
	}
	o.sees("0 created, 1 moved", "restore", "7", "--seq", fmt.Sprint(page.Changes[0].Seq))
	if got := o.Objects("7"); got != dragged {
		t.Errorf("it restored %s", got)
	}
	lines := webtest.Get[admin.History](o.Site, "GET /api/history?map=7&user=ann", "").Changes
	if o.sees("[9,0,0]", "export", "7", "--seq", fmt.Sprint(lines[0].Seq)); len(lines) != 1 || lines[0].Asset != "table" {
		t.Errorf("the drag is %+v", lines)
	}
}
