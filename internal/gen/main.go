// Gen writes codecs and documentation from a schema of messages. See docs/adding-a-command.md.
//
// For a package other than protocol, it writes the Go codecs of a schema of packets. There a name may
// start in lower case to stay unexported, and a member may hold a command. With uses="PATH/schema.xml" on
// <schema>, it may also hold a struct or an enum of package protocol, as in type="protocol.Change".
package main

import (
	"bytes"
	"embed"
	"errors"
	"flag"
	"fmt"
	"go/format"
	"os"
	"path/filepath"
	"strings"
	"text/template"
)

//go:embed templates
var templates embed.FS

// targets are the flags that name output files, and also their templates.
var targets = []string{"go", "js", "cs", "md"}

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string) error {
	flags := flag.NewFlagSet("gen", flag.ExitOnError)
	path := flags.String("schema", "schema.xml", "the schema to read")
	pkg := flags.String("package", "protocol", "the package of the Go file")
	check := flags.Bool("check", false, "write nothing, and fail if a file is stale")
	outputs := map[string]*string{}
	for _, target := range targets {
		outputs[target] = flags.String(target, "", "the ."+target+" file to write")
	}
	if err := flags.Parse(args); err != nil {
		return err
	}
	s, err := readSchema(*path, *pkg)
	if err != nil {
		return err
	}
	emit := func(file string, content []byte) error { return os.WriteFile(file, content, 0o644) }
	if *check {
		emit = checkFresh
	}
	var errs []error
	for _, target := range targets {
		if file := *outputs[target]; file != "" {
			content, err := render(s, target)
			if err != nil {
				return fmt.Errorf("%s: %w", file, err)
			}
			errs = append(errs, emit(file, content))
		}
	}
	return errors.Join(errs...)
}

func render(s *schema, target string) ([]byte, error) {
	t, err := template.New(target+".tmpl").Funcs(template.FuncMap{
		"base": filepath.Base, "upper": upperFirst, "lower": lowerFirst, "join": strings.Join,
		"hex": func(bit uint64) string { return fmt.Sprintf("%#x", bit) },
	}).Funcs(clientFuncs).Funcs(goFuncs(s.Qualifier())).ParseFS(templates, "templates/"+target+".tmpl", "templates/*.js")
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	if err := t.Execute(&out, s); err != nil {
		return nil, err
	}
	if target == "go" {
		return format.Source(out.Bytes())
	}
	return out.Bytes(), nil
}

func checkFresh(file string, want []byte) error {
	have, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	if !bytes.Equal(withoutCR(have), withoutCR(want)) {
		return fmt.Errorf("%s is stale: run go generate ./...", file) //nolint:staticcheck // the dots are a Go pattern
	}
	return nil
}

// withoutCR undoes what git may do to a checkout on Windows.
func withoutCR(b []byte) []byte { return bytes.ReplaceAll(b, []byte("\r"), nil) }

func upperFirst(s string) string { return strings.ToUpper(s[:1]) + s[1:] }
func lowerFirst(s string) string { return strings.ToLower(s[:1]) + s[1:] }
