package main

import (
	"go/token"
	"regexp"
	"slices"
	"strings"
)

// schema is what the templates see.
type schema struct {
	File      string
	Package   string
	Version   int
	Constants []*value
	Enums     []*enum
	Structs   []*message
	Messages  []*message
}

// value is a constant, or one value of an enum.
type value struct {
	Name, Doc string
	Number    int
}

type enum struct {
	Name, Doc string
	Prefix    string // of its constants in Go
	Values    []*value
}

// message is a command, a packet, or a struct, which has no ID.
type message struct {
	Name, Doc          string
	ID                 int
	Command, Text      bool
	Who, Audience, Log string
	Members            []*member // in the order of the mask, without a command's header
}

// member is also the flag of an optional group, which is a bool that its members follow.
type member struct {
	Name, Doc string
	Type      *memberType
	Bit       uint64
	Flag      string // of the group that it is in
	Opens     bool   // it is a flag
	Text      bool   // it is in the text form
	Rule      string
	Values    []string
	Max       int
}

// Main says whether this is the schema that clients speak.
func (s *schema) Main() bool { return s.Package == "protocol" }

// Qualifier goes before the names of package protocol.
func (s *schema) Qualifier() string {
	if s.Main() {
		return ""
	}
	return "protocol."
}

// Exported says whether any message is.
func (s *schema) Exported() bool {
	return slices.ContainsFunc(s.Messages, func(m *message) bool { return token.IsExported(m.Name) })
}

// Shapes lists all that has members.
func (s *schema) Shapes() []*message { return slices.Concat(s.Structs, s.Messages) }

func (s *schema) Commands() []*message {
	return only(s.Messages, func(m *message) bool { return m.Command })
}

// Handled lists the commands that clients may send.
func (s *schema) Handled() []*message {
	return only(s.Commands(), func(m *message) bool { return m.Who != "server" })
}

var wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])`)

// Word is the name as logs and people see it: too_large.
func (v *value) Word() string { return strings.ToLower(wordStart.ReplaceAllString(v.Name, "${1}_$2")) }

// Const names the message's id in Go.
func (m *message) Const() string {
	if token.IsExported(m.Name) {
		return "ID" + m.Name
	}
	return "id" + upperFirst(m.Name)
}

// Checked says whether a message of the main schema gets a Validate method.
func (m *message) Checked() bool {
	return m.Command || m.ID == 0 ||
		slices.ContainsFunc(m.Members, func(m *member) bool { return m.Rule != "" || m.Values != nil || m.Max != 0 })
}

// Reuses says whether decoding looks at the strings that the message held before.
func (m *message) Reuses() bool {
	return m.ID != 0 && slices.ContainsFunc(m.Members, func(m *member) bool { return m.Type.Name == "string" })
}

// Arguments lists the members of the text form.
func (m *message) Arguments() []*member {
	return only(m.Members, func(m *member) bool { return m.Text && !m.Opens })
}

// Decimals has a bit for each text argument that is made of floats.
func (m *message) Decimals() uint64 {
	var bits uint64
	for i, member := range m.Arguments() {
		if member.Type.decimal {
			bits |= 1 << i
		}
	}
	return bits
}

func only[T any](list []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(v T) bool { return !keep(v) })
}
