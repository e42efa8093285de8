package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/internal/must"
	"github.com/mapweave/mapweave/internal/testenv"
)

const root = "../../"

func read(file string) string { return string(must.Get(os.ReadFile(file))) }

func write(t *testing.T, name, content string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

func output(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, out)
	}
	return strings.TrimSpace(string(out))
}

func TestGeneratedFilesAreFresh(t *testing.T) {
	directive := regexp.MustCompile(`(?m)^//go:generate go run \S+/gen (.*)`)
	var sources []string
	for _, depth := range []string{"*/", "*/*/", "*/*/*/"} {
		sources = append(sources, must.Get(filepath.Glob(must.Get(filepath.Abs(root+depth+"*.go"))))...)
	}
	found := 0
	for _, source := range sources {
		for _, match := range directive.FindAllStringSubmatch(read(source), -1) {
			found++
			t.Chdir(filepath.Dir(source))
			if err := run(append(strings.Fields(match[1]), "-check")); err != nil {
				t.Errorf("%s: %v", source, err)
			}
		}
	}
	if found == 0 {
		t.Error("found no go:generate line")
	}
}

func TestCheckNoticesAChangedSchema(t *testing.T) {
	err := run([]string{"-check", "-schema", everything(t), "-md", root + "docs/messages.md"})
	if err == nil || !strings.Contains(err.Error(), "messages.md is stale") {
		t.Errorf("got %v", err)
	}
}

// everything writes the real schema with a member of every type added.
func everything(t *testing.T) string {
	return write(t, "schema.xml", strings.Replace(read(root+"protocol/schema.xml"), "</schema>", read("testdata/everything.xml")+"</schema>", 1))
}

func generate(t *testing.T, schema, pkg, target string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "generated."+target)
	if err := run([]string{"-schema", schema, "-package", pkg, "-" + target, file}); err != nil {
		t.Fatal(err)
	}
	return file
}

var vectorFiles = []string{root + "protocol/testdata/vectors.txt", "testdata/vectors.txt"}

func allVectors() string { return read(vectorFiles[0]) + read(vectorFiles[1]) }

func checkVectors(t *testing.T, program string, args ...string) {
	t.Helper()
	want := fmt.Sprint(len(regexp.MustCompile(`(?m)^\w`).FindAllString(allVectors(), -1)))
	if got := output(t, exec.Command(program, slices.Concat(args, vectorFiles)...)); got != want {
		t.Errorf("checked %s vectors of %s", got, want)
	}
}

// The whole suite of package protocol runs again on the larger schema, which an overlay puts in place.
func TestEveryTypeInGo(t *testing.T) {
	abs := func(path string) string { return must.Get(filepath.Abs(path)) }
	schema := everything(t)
	records := filepath.Join(filepath.Dir(schema), "records.xml")
	if err := os.WriteFile(records, []byte(read("testdata/records/records.xml")), 0o600); err != nil {
		t.Fatal(err)
	}
	overlay := must.Get(json.Marshal(map[string]any{"Replace": map[string]string{
		abs(root + "protocol/messages_gen.go"):      generate(t, schema, "protocol", "go"),
		abs(root + "protocol/everything_test.go"):   abs("testdata/everything_test.go"),
		abs(root + "protocol/testdata/vectors.txt"): write(t, "vectors.txt", allVectors()),
		abs("testdata/records/records_gen.go"):      generate(t, records, "records", "go"),
	}}))
	out := output(t, exec.Command("go", "test", "-v", "-overlay", write(t, "overlay.json", string(overlay)), root+"protocol", "./testdata/records"))
	for _, test := range []string{"TestValidateReachesEveryMember", "TestSharedVectors/Lists", "TestLargeRecordIsCopied"} {
		if !strings.Contains(out, "--- PASS: "+test) {
			t.Errorf("%s did not run", test)
		}
	}
}

func TestEveryTypeInJavaScript(t *testing.T) {
	checkVectors(t, testenv.Need(t, "node"), "testdata/vectors.mjs", generate(t, everything(t), "protocol", "js"))
}

func TestEveryTypeInCSharp(t *testing.T) {
	program := filepath.Join(t.TempDir(), "Vectors.exe")
	args := []string{"-warnaserror", "-out:" + program, "testdata/Vectors.cs", generate(t, everything(t), "protocol", "cs")}
	for _, name := range []string{"Packet", "Reader", "Writer", "Vector"} {
		args = append(args, root+"sdk/unity/Runtime/Protocol/"+name+".cs")
	}
	output(t, exec.Command(testenv.Need(t, "mcs"), args...))
	checkVectors(t, testenv.Need(t, "mono"), program)
}
