package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/mapweave/mapweave/hook"
	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/internal/webtest"
)

// operator runs commands as on the server's machine, where they find the credential by themselves.
type operator struct {
	*webtest.Site
	t     *testing.T
	stdin string
}

func (o *operator) try(args ...string) (string, error) {
	var out strings.Builder
	root := newRootCommand(hook.Hooks{})
	root.SetIn(strings.NewReader(o.stdin))
	root.SetOut(&out)
	root.SetErr(io.Discard)
	root.SetArgs(append(args, "--data-dir", o.Config.DataDir, "--http-port", fmt.Sprint(o.Config.HTTPPort)))
	err := root.ExecuteContext(context.Background())
	return out.String(), err
}

func (o *operator) sees(want string, args ...string) string {
	o.t.Helper()
	out, err := o.try(args...)
	if err != nil || !strings.Contains(out, want) {
		o.t.Fatalf("%v printed %q, %v; want %q", args, out, err, want)
	}
	return out
}

func (o *operator) fails(want string, args ...string) {
	o.t.Helper()
	if _, err := o.try(args...); err == nil || !strings.Contains(err.Error(), want) {
		o.t.Errorf("%v gave %v, want %q", args, err, want)
	}
}

func startOperator(t *testing.T) (*operator, *testenv.TextClient) {
	o := &operator{Site: webtest.Start(t), t: t}
	ann := testenv.DialText(t, o.UDP, "ann")
	ann.Do("PlayerJoin", "안나", "7")
	ann.Do("AssetCreate", "chair", "41", "1/0/2", "0/90/0", "1/1/1", "Object", "True", "True")
	return o, ann
}

func TestAdminCommandsOnPeople(t *testing.T) {
	o, _ := startOperator(t)
	bo := testenv.DialText(t, o.UDP, "bo")
	bo.Do("PlayerJoin", "\u202eB", "7")

	o.sees("7    open   2        1", "maps")
	o.sees("ann   안나       -", "players", "7")
	o.sees(`bo    "\u202eB"  -`, "players", "7")
	o.sees(`"user":"bo"`, "players", "7", "--json")
	o.sees("ann   admin\nbo    creator\n", "creators", "7", "--add", "bo")
	o.sees(`"users":["ann"]`, "creators", "7", "--remove", "bo", "--json")
	o.sees("Kicked bo", "kick", "7", "bo")
	bo.Await("PlayerLeave$bo;")

	o.fails("usage: mapweave kick MAP USER", "kick", "7")
	o.fails("admin cannot be removed", "creators", "7", "--remove", "ann")
	o.fails("credential is missing or wrong", "maps", "--admin-token", "not-the-right-one")
	o.fails("is not a URL", "maps", "--url", "localhost:8060")
	o.Restart(func() { o.fails("is the server running?", "maps") })
}

func TestAdminCommandsOnScenes(t *testing.T) {
	o, ann := startOperator(t)
	built := o.Objects("7")
	file := filepath.Join(t.TempDir(), "scene.json")
	o.sees("Wrote", "export", "7", file)
	ann.Do("MapInit")

	o.sees("ann   clear", "history", "7")
	var page admin.History
	if err := json.Unmarshal([]byte(o.sees("", "history", "7", "--json")), &page); err != nil {
		t.Fatal(err)
	}
	wipe := page.Changes[0]
	o.sees("1 created, 0 moved, 0 deleted.\nTo reverse", "restore", "7", "--seq", fmt.Sprint(wipe.FirstSeq-1))
	o.sees("\"objects\":[\n]", "export", "7", "--seq", fmt.Sprint(wipe.Seq))
	o.sees("chair", "export", "7", "--ago", "0s")
	o.fails("is yet to come", "export", "7", "--at", time.Now().Add(time.Hour).Format(time.DateTime))
	o.fails("no such moment: it begins at", "restore", "7", "--ago", "365d")
	o.fails("no such moment: its positions run", "restore", "7", "--seq", "1000")
	o.sees("Without --dry-run: 0 created, 0 moved, 1 deleted", "restore", "7", "--seq", fmt.Sprint(wipe.Seq), "--dry-run")
	o.fails("is not a time", "restore", "7", "--at", "01/02/2027")
	o.fails("[seq at ago moment]", "restore", "7")

	o.sees("1 created", "import", "8", file)
	o.stdin = o.sees("chair", "export", "8")
	o.sees("1 created", "import", "9", "-")
	o.stdin = strings.Replace(o.stdin, "[1,0,2]", "[1,0]", 1)
	o.fails("nothing imported from standard input: line 2", "import", "9", "-")
	if got := o.Objects("9"); got != built {
		t.Errorf("imported %s, want %s", got, built)
	}

	o.fails("map", "export", "unknown", file)
	if kept, _ := os.ReadFile(file); !strings.Contains(string(kept), "chair") {
		t.Errorf("a failed export left %q", kept)
	}
}
