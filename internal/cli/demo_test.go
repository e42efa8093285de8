package cli

import (
	"bufio"
	"context"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/hook"
	"github.com/mapweave/mapweave/internal/testenv"
)

func TestDemoLetsAVisitorEditAndLeavesNothing(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	output, printer := io.Pipe()
	root := newRootCommand(hook.Hooks{})
	root.SetOut(printer)
	root.SetArgs([]string{"demo"})
	go func() { printer.CloseWithError(root.ExecuteContext(ctx)) }()

	var printed string
	lines := bufio.NewScanner(output)
	for !strings.Contains(printed, "credential is in") && lines.Scan() {
		printed += lines.Text() + "\n"
	}
	found := regexp.MustCompile(`(?s)#map=1\n.* at (\S+)\. .*credential is in ([^\n]+)`).FindStringSubmatch(printed)
	if found == nil {
		t.Fatalf("printed %q, %v", printed, lines.Err())
	}

	visitor := testenv.DialText(t, found[1], "visitor")
	visitor.Join("1")
	visitor.Await("ManagerEdit$host;")
	visitor.Do("MapReady")
	visitor.Do("AssetSelect", "1")
	visitor.Await("PlayerMove$")
	if scene := strings.Join(visitor.Received(), "\n"); strings.Count(scene, "AssetCreate$") < 50 {
		t.Errorf("the map is bare:\n%s", scene)
	}

	stop()
	if _, err := io.ReadAll(output); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(filepath.Dir(found[2])); !os.IsNotExist(err) {
		t.Errorf("the data folder remains: %v", err)
	}
}
