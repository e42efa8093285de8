package main

import (
	"fmt"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var identifier = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]*$`)

// checker reads attributes, and collects every mistake with its line.
type checker struct {
	file string
	errs []error
}

// scope holds what is defined already, by line; zero for what is reserved.
type scope map[string]int

func reserve(lists ...[]string) scope {
	s := scope{}
	for _, name := range slices.Concat(lists...) {
		s["name "+name] = 0
	}
	return s
}

func (c *checker) fail(e *element, format string, args ...any) {
	c.errs = append(c.errs, fmt.Errorf("%s:%d: %s", c.file, e.line, fmt.Sprintf(format, args...)))
}

func (c *checker) expect(e *element, tag string, attrs ...string) {
	if e.tag != tag {
		c.fail(e, "<%s> does not belong here", e.tag)
		return
	}
	for _, a := range e.attrs {
		if !slices.Contains(attrs, a.Name.Local) {
			c.fail(e, "<%s> has no attribute %q", tag, a.Name.Local)
		}
	}
}

func (c *checker) name(e *element, defined scope, exported bool) string {
	name := e.attr("name")
	switch {
	case name == "":
		c.fail(e, "<%s> has no name", e.tag)
	case !identifier.MatchString(name) || token.IsKeyword(name):
		c.fail(e, "name %q is not a letter and then letters or digits, or is a keyword", name)
	case exported && !token.IsExported(name):
		c.fail(e, "name %q must start with a capital", name)
	default:
		c.define(e, defined, "name "+name)
	}
	return name
}

func (c *checker) define(e *element, defined scope, what string) {
	switch line, taken := defined[what]; {
	case !taken:
		defined[what] = e.line
	case line == 0:
		c.fail(e, "%s is taken by the generated code", what)
	default:
		c.fail(e, "%s is already used on line %d", what, line)
	}
}

func (c *checker) number(e *element, attr string, least, most int) int {
	n, err := strconv.Atoi(e.attr(attr))
	if err != nil || n < least || n > most {
		c.fail(e, "%s %q is not a number from %d to %d", attr, e.attr(attr), least, most)
		return 0
	}
	return n
}

// inText reads text="none".
func (c *checker) inText(e *element) bool {
	return e.attr("text") == "" || c.oneOf(e, "text", "none") == ""
}

func (c *checker) oneOf(e *element, attr string, values ...string) string {
	if !slices.Contains(values, e.attr(attr)) {
		c.fail(e, "%s %q is not one of: %s", attr, e.attr(attr), strings.Join(values, ", "))
	}
	return e.attr(attr)
}
