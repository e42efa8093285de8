package main

import (
	"math"
	"slices"
	"strings"
)

const (
	headerMembers = 3 // user, time and serial

	maxBits       = 64
	maxClientBits = 32 // what JavaScript's bitwise operators take
)

// members reads the members of m, and gives each its bit.
func (p *parser) members(m *message, e *element, names scope) {
	optional := false
	for _, child := range e.children {
		group := p.group(child, names, m.Text)
		if group[0].Text && optional && !group[0].Opens {
			p.fail(child, "text goes by position, so a command's optional groups must come last")
		}
		optional = optional || group[0].Opens
		m.Members = append(m.Members, group...)
	}
	first, most := 0, maxBits
	if m.Command {
		first = headerMembers
	}
	if p.Main() {
		most = maxClientBits
	}
	if first+len(m.Members) > most {
		p.fail(e, "there is room for %d members and flags: gather some in a struct", most-first)
	}
	for i, member := range m.Members {
		member.Bit = 1 << (first + i)
	}
}

// group returns one member, or a flag and its members.
func (p *parser) group(e *element, names scope, text bool) []*member {
	if e.tag != "optional" {
		return []*member{p.member(e, names, text)}
	}
	p.expect(e, "optional", "name", "doc", "text")
	flag := &member{Name: p.name(e, names, true), Doc: e.attr("doc"), Type: parseType("bool", nil), Opens: true, Text: p.inText(e) && text}
	if len(e.children) == 0 {
		p.fail(e, "<optional> has no members")
	}
	group := []*member{flag}
	for _, child := range e.children {
		m := p.member(child, names, flag.Text)
		m.Flag = flag.Name
		group = append(group, m)
	}
	return group
}

func (p *parser) member(e *element, names scope, text bool) *member {
	p.expect(e, "member", "name", "type", "rule", "values", "max", "text", "doc")
	m := &member{Name: p.name(e, names, true), Doc: e.attr("doc"), Type: parseType(e.attr("type"), p.types), Text: p.inText(e) && text}
	if len(e.children) > 0 {
		p.fail(e.children[0], "a <member> holds no elements")
	}
	if m.Type == nil || p.Main() && m.Type.Leaf().kind == commandKind {
		p.fail(e, "unknown type %q", e.attr("type"))
		return m
	}
	if e.attr("rule") != "" {
		m.Rule = p.oneOf(e, "rule", "id", "label", "user", "secret", "text")
	}
	if values := e.attr("values"); values != "" {
		m.Values = strings.Fields(values)
	}
	ruled, isString := m.Rule != "" || m.Values != nil, m.Type.Name == "string"
	switch {
	case m.Rule != "" && m.Values != nil:
		p.fail(e, "a member has a rule or values, not both")
	case ruled && m.Type.Leaf().Name != "string":
		p.fail(e, "only strings have a rule or values")
	case strings.ContainsAny(e.attr("values"), "$;"):
		p.fail(e, "values cannot hold '$' or ';'")
	case m.Text && !m.Type.IsBool() && m.Type.Name != "vector" && (!isString || !ruled || m.Rule == "text"):
		p.fail(e, `text has only bools, vectors and strings with a rule that keeps out ';', so this needs text="none"`)
	case e.attr("max") == "":
	case !isString && m.Type.Name != "bytes" && m.Type.Item == nil:
		p.fail(e, "only strings, bytes and lists have a max")
	default:
		m.Max = p.max(e)
	}
	return m
}

// max reads a number, or the name of a constant.
func (p *parser) max(e *element) int {
	if i := slices.IndexFunc(p.Constants, func(c *value) bool { return c.Name == e.attr("max") }); i >= 0 {
		return p.Constants[i].Number
	}
	return p.number(e, "max", 1, math.MaxInt32)
}
