package main

import (
	"encoding/xml"
	"errors"
	"fmt"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	identifier = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]*$`)

	// Names that the generated code, or what it runs on, already uses.
	takenByPackets  = strings.Fields("ID AppendFrame Decode")
	takenByClients  = strings.Fields("Name Id Logged Read Write Dispatch Equals GetType GetHashCode ToString")
	takenByCommands = strings.Fields("Header User Time Serial Text Comma Head Spec Validate AppendText Clone")
	takenByRuntime  = strings.Fields("Audience Command Decode Default Dispatch Handler Header ID Magic Packet " +
		"Packets Reader Reassembler Spec Text Unknown Vector Version Who Writer")
)

// maxArguments is what fits in Spec.decimals.
const maxArguments = 64

// parser collects every mistake of a schema, each with its line.
type parser struct {
	*schema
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

func parseSchema(file string, source []byte, pkg string) (*schema, error) {
	root, err := parseXML(source)
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return nil, fmt.Errorf("%s:%d: %s", file, syntax.Line, syntax.Msg)
	} else if err != nil {
		return nil, fmt.Errorf("%s: no <schema> can be read: %w", file, err)
	}
	p := parser{schema: &schema{File: file, Package: pkg}}
	p.expect(root, "schema", "version")
	defined := scope{}
	if p.Main() {
		p.Version = p.number(root, "version")
		defined = reserve(takenByRuntime)
	}
	for _, e := range root.children {
		p.Messages = append(p.Messages, p.message(e, defined))
	}
	return p.schema, errors.Join(p.errs...)
}

func (p *parser) message(e *element, defined scope) *message {
	m := &message{Doc: e.attr("doc"), Command: e.tag == "command" && p.Main()}
	names := reserve(takenByPackets)
	switch {
	case m.Command:
		p.expect(e, "command", "name", "id", "doc", "who", "audience", "log")
		m.Who = p.oneOf(e, "who", "anyone", "player", "creator", "holder", "admin", "server")
		m.Audience = p.oneOf(e, "audience", "everyone", "others", "sender")
		if e.attr("log") != "" {
			m.Log = p.oneOf(e, "log", "event", "edit")
		}
		names = reserve(takenByPackets, takenByClients, takenByCommands, []string{e.attr("name")})
	case p.Main():
		names = reserve(takenByPackets, takenByClients, []string{e.attr("name")})
		fallthrough
	default:
		p.expect(e, "packet", "name", "id", "doc")
	}
	m.Name = p.name(e, defined, p.Main())
	if m.ID = p.number(e, "id"); m.ID != 0 {
		p.define(e, defined, "id "+strconv.Itoa(m.ID))
	}
	optional := false
	for _, child := range e.children {
		g := p.group(child, names)
		if m.Command && optional && g.Flag == "" {
			p.fail(child, "text goes by position, so a command's optional groups must come last")
		}
		optional = g.Flag != ""
		m.Groups = append(m.Groups, g)
	}
	if m.Command && len(m.Members()) > maxArguments {
		p.fail(e, "a command has at most %d members", maxArguments)
	}
	return m
}

func (p *parser) group(e *element, names scope) *group {
	if e.tag != "optional" {
		return &group{Members: []*member{p.member(e, names)}}
	}
	p.expect(e, "optional", "name")
	g := &group{Flag: p.name(e, names, true)}
	if len(e.children) == 0 {
		p.fail(e, "<optional> has no members")
	}
	for _, child := range e.children {
		g.Members = append(g.Members, p.member(child, names))
	}
	return g
}

func (p *parser) member(e *element, names scope) *member {
	p.expect(e, "member", "name", "type", "rule", "values", "doc")
	m := &member{Name: p.name(e, names, true), Doc: e.attr("doc"), Type: parseType(e.attr("type"))}
	if len(e.children) > 0 {
		p.fail(e.children[0], "a <member> holds no elements")
	}
	if m.Type == nil || p.Main() && m.Type.Leaf().Name == "bytes" {
		p.fail(e, "unknown type %q", e.attr("type"))
		return m
	}
	if e.attr("rule") != "" {
		m.Rule = p.oneOf(e, "rule", "id", "label", "user", "secret")
	}
	if values := e.attr("values"); values != "" {
		m.Values = strings.Fields(values)
	}
	switch {
	case m.Rule != "" && m.Values != nil:
		p.fail(e, "a member has a rule or values, not both")
	case (m.Rule != "" || m.Values != nil) && m.Type.Leaf().Name != "string":
		p.fail(e, "only strings have a rule or values")
	case strings.ContainsAny(e.attr("values"), "$;|"):
		p.fail(e, "values cannot hold '$', ';' or '|'")
	}
	return m
}

func (p *parser) fail(e *element, format string, args ...any) {
	p.errs = append(p.errs, fmt.Errorf("%s:%d: %s", p.File, e.line, fmt.Sprintf(format, args...)))
}

func (p *parser) expect(e *element, tag string, attrs ...string) {
	if e.tag != tag {
		p.fail(e, "<%s> does not belong here", e.tag)
		return
	}
	for _, a := range e.attrs {
		if !slices.Contains(attrs, a.Name.Local) {
			p.fail(e, "<%s> has no attribute %q", tag, a.Name.Local)
		}
	}
}

func (p *parser) name(e *element, defined scope, exported bool) string {
	name := e.attr("name")
	switch {
	case name == "":
		p.fail(e, "<%s> has no name", e.tag)
	case !identifier.MatchString(name) || token.IsKeyword(name):
		p.fail(e, "name %q is not a letter and then letters or digits, or is a keyword", name)
	case exported && !token.IsExported(name):
		p.fail(e, "name %q must start with a capital", name)
	default:
		p.define(e, defined, "name "+name)
	}
	return name
}

func (p *parser) define(e *element, defined scope, what string) {
	switch line, taken := defined[what]; {
	case !taken:
		defined[what] = e.line
	case line == 0:
		p.fail(e, "%s is taken by the generated code", what)
	default:
		p.fail(e, "%s is already used on line %d", what, line)
	}
}

func (p *parser) number(e *element, attr string) int {
	n, err := strconv.ParseUint(e.attr(attr), 10, 16)
	if err != nil || n == 0 {
		p.fail(e, "%s %q is not a number from 1 to 65535", attr, e.attr(attr))
		return 0
	}
	return int(n)
}

func (p *parser) oneOf(e *element, attr string, values ...string) string {
	if !slices.Contains(values, e.attr(attr)) {
		p.fail(e, "%s %q is not one of: %s", attr, e.attr(attr), strings.Join(values, ", "))
	}
	return e.attr(attr)
}
