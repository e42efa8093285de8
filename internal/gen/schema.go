package main

import (
	"go/token"
	"slices"
)

// schema is what the templates see.
type schema struct {
	File     string
	Package  string
	Version  int
	Messages []*message
}

// message is a command or a packet.
type message struct {
	Name, Doc          string
	ID                 int
	Command            bool
	Who, Audience, Log string
	Groups             []*group
}

// group is an <optional> with its members, or a single member that is always there.
type group struct {
	Flag    string // empty unless optional
	Members []*member
}

type member struct {
	Name, Doc string
	Type      *memberType
	Rule      string
	Values    []string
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

func (s *schema) Commands() []*message {
	return slices.DeleteFunc(slices.Clone(s.Messages), func(m *message) bool { return !m.Command })
}

// Handled lists the commands that clients may send.
func (s *schema) Handled() []*message {
	return slices.DeleteFunc(s.Commands(), func(m *message) bool { return m.Who == "server" })
}

// Const names the message's id in Go.
func (m *message) Const() string {
	if token.IsExported(m.Name) {
		return "ID" + m.Name
	}
	return "id" + upperFirst(m.Name)
}

func (m *message) Members() []*member {
	var all []*member
	for _, g := range m.Groups {
		all = append(all, g.Members...)
	}
	return all
}

// Decimals has a bit for each text argument that is made of floats.
func (m *message) Decimals() uint64 {
	var bits uint64
	for i, member := range m.Members() {
		if member.Type.Leaf().decimal {
			bits |= 1 << i
		}
	}
	return bits
}

// MayOverflow says whether members that each keep their rule could together outgrow a message.
// Secrets do not count, as they are never relayed.
func (m *message) MayOverflow() bool {
	const maxText, maxID, maxTime = 1024, 128, 19
	size := len(m.Name) + 1 + maxID + 1 + maxTime
	for _, member := range m.Members() {
		switch {
		case member.Type.Item != nil, member.Type.Name == "string" && member.Rule == "" && member.Values == nil:
			return true
		case member.Rule != "secret":
			size += 1 + member.Type.width
		}
	}
	return size > maxText
}
