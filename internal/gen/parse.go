package main

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Names that the generated code, or what it runs on, already uses.
var (
	takenByStructs  = strings.Fields("IsZero AppendStruct ReadStruct Validate")
	takenByPackets  = strings.Fields("ID AppendFrame Decode Validate")
	takenByClasses  = strings.Fields("Present Read Write Equals GetType GetHashCode ToString")
	takenByClients  = strings.Fields("Name Id Logged Dispatch")
	takenByCommands = strings.Fields("Header User Time Serial Text Comma Head Spec AppendText Clone")
	takenByRuntime  = strings.Fields("Audience Command Decode Default Dispatch Frame FrameStream Handler Header ID Ids Limits Magic " +
		"MaxDatagram MaxFrame MaxID MaxText Packet Packets Reader Reassembler Shape Spec Text Unknown UnknownCommand Vector Version Who Writer")
)

// lastTextCommand ends the text protocol, which is frozen.
const lastTextCommand = 15

// parser builds a schema from its elements.
type parser struct {
	checker
	*schema
	defined scope
	types   map[string]*memberType
}

func parseSchema(file string, source []byte, pkg string) (*schema, error) {
	root, err := parseXML(source)
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return nil, fmt.Errorf("%s:%d: %s", file, syntax.Line, syntax.Msg)
	} else if err != nil {
		return nil, fmt.Errorf("%s: no <schema> can be read: %w", file, err)
	}
	p := parser{checker{file: file}, &schema{File: file, Package: pkg}, scope{}, map[string]*memberType{}}
	if p.Main() {
		p.expect(root, "schema", "version")
		p.Version, p.defined = p.number(root, "version", 1, math.MaxUint16), reserve(takenByRuntime)
	} else {
		p.expect(root, "schema", "version", "uses")
		p.use(root)
	}
	// Each pass may refer to those before it. A struct sees only earlier ones, so nesting has an end.
	for _, e := range root.children {
		switch e.tag {
		case "const":
			p.Constants = append(p.Constants, p.value(e, "const", "value", p.defined, p.Main()))
		case "enum":
			p.Enums = append(p.Enums, p.enum(e))
		}
	}
	for _, e := range only(root.children, func(e *element) bool { return e.tag == "struct" }) {
		p.Structs = append(p.Structs, p.structure(e))
	}
	for _, e := range root.children {
		if e.tag != "const" && e.tag != "enum" && e.tag != "struct" {
			p.Messages = append(p.Messages, p.message(e))
		}
	}
	return p.schema, errors.Join(p.errs...)
}

// use declares the structs and enums of package protocol.
func (p *parser) use(root *element) {
	if root.attr("uses") == "" {
		return
	}
	file := filepath.Join(filepath.Dir(p.File), root.attr("uses"))
	used, err := readSchema(file, "protocol")
	if err != nil {
		p.fail(root, "%v", err)
		return
	}
	for _, e := range used.Enums {
		p.declare(enumType("protocol." + e.Name))
	}
	for _, s := range used.Structs {
		p.declare(structType("protocol." + s.Name))
	}
}

func readSchema(file, pkg string) (*schema, error) {
	source, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return parseSchema(file, source, pkg)
}

func (p *parser) declare(t *memberType) { p.types[t.Name] = t }

func (p *parser) value(e *element, tag, attr string, names scope, exported bool) *value {
	p.expect(e, tag, "name", attr, "doc")
	return &value{Name: p.name(e, names, exported), Doc: e.attr("doc"), Number: p.number(e, attr, 0, math.MaxInt32)}
}

func (p *parser) enum(e *element) *enum {
	p.expect(e, "enum", "name", "prefix", "doc")
	n := &enum{Name: p.name(e, p.defined, p.Main()), Doc: e.attr("doc")}
	if n.Prefix = cmp.Or(e.attr("prefix"), n.Name); e.attr("prefix") != "" && !identifier.MatchString(n.Prefix) {
		p.fail(e, "prefix %q is not a letter and then letters or digits", n.Prefix)
	}
	if len(e.children) == 0 {
		p.fail(e, "<enum> has no values")
	}
	taken := scope{}
	for _, child := range e.children {
		v := p.value(child, "value", "number", scope{}, true)
		p.define(child, p.defined, "name "+n.Prefix+v.Name)
		p.define(child, taken, "number "+strconv.Itoa(v.Number))
		n.Values = append(n.Values, v)
	}
	p.declare(enumType(n.Name))
	return n
}

func (p *parser) structure(e *element) *message {
	p.expect(e, "struct", "name", "doc")
	m := &message{Name: p.name(e, p.defined, p.Main()), Doc: e.attr("doc")}
	names := reserve(takenByStructs)
	if p.Main() {
		names = reserve(takenByStructs, takenByClasses, []string{m.Name})
	}
	p.members(m, e, names)
	p.declare(structType(m.Name))
	return m
}

func (p *parser) message(e *element) *message {
	m := &message{Doc: e.attr("doc"), Command: e.tag == "command" && p.Main()}
	names := reserve(takenByPackets)
	switch {
	case m.Command:
		p.expect(e, "command", "name", "id", "doc", "who", "audience", "log", "text")
		m.Text = p.inText(e)
		m.Who = p.oneOf(e, "who", "anyone", "player", "creator", "holder", "admin", "server")
		m.Audience = p.oneOf(e, "audience", "everyone", "others", "sender")
		if e.attr("log") != "" {
			m.Log = p.oneOf(e, "log", "event", "edit")
		}
		names = reserve(takenByPackets, takenByClasses, takenByClients, takenByCommands, []string{e.attr("name")})
	case p.Main():
		names = reserve(takenByPackets, takenByClasses, takenByClients, []string{e.attr("name")})
		fallthrough
	default:
		p.expect(e, "packet", "name", "id", "doc")
	}
	m.Name = p.name(e, p.defined, p.Main())
	if m.ID = p.number(e, "id", 1, math.MaxUint16); m.ID != 0 {
		p.define(e, p.defined, "id "+strconv.Itoa(m.ID))
		switch {
		case p.Main() && m.Command != (m.ID < 100 || m.ID >= 1000):
			p.fail(e, "ids from 100 to 999 are for packets, and the others for commands")
		case m.Text && m.ID > lastTextCommand:
			p.fail(e, `the text protocol is frozen, so a new command needs text="none"`)
		}
	}
	p.members(m, e, names)
	return m
}
