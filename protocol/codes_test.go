package protocol

import (
	"bytes"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestEveryCodeThatAClientCanGetIsDocumented(t *testing.T) {
	root := os.DirFS("..")
	page, err := fs.ReadFile(root, "docs/binary-protocol.md")
	if err != nil {
		t.Fatal(err)
	}
	_, list, _ := bytes.Cut(page, []byte("\n## Codes\n"))
	literal, found := regexp.MustCompile(`(?:Code: +|(?:Refusal|Error)\{|refusal\()"([a-z_]+)"`), 0
	for _, folder := range []string{"commands", "internal/auth", "server/internal/room", "server/internal/replica", "server/internal/transport", "server/internal/peer/binary"} {
		paths, _ := fs.Glob(root, folder+"/*.go")
		for _, path := range paths {
			source, err := fs.ReadFile(root, path)
			if err != nil {
				t.Fatal(err)
			}
			for _, match := range literal.FindAllSubmatch(source, -1) {
				if found++; !strings.HasSuffix(path, "_test.go") && !bytes.Contains(list, []byte("`"+string(match[1])+"`")) {
					t.Errorf("%s has the code %s, which the page lacks", path, match[1])
				}
			}
		}
	}
	if found < 50 {
		t.Errorf("found only %d codes", found)
	}
}
