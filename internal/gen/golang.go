package main

import (
	"fmt"
	"strings"
	"text/template"
)

// golang writes the expressions of go.tmpl. Its value is the qualifier of package protocol.
type golang string

func goFuncs(qualifier string) template.FuncMap {
	g := golang(qualifier)
	return template.FuncMap{
		"q":      func() string { return qualifier },
		"goType": g.typeName, "goPresent": g.present, "goAppend": g.append, "goRead": g.read,
		"goChecks": goChecks, "goCounts": counts,
	}
}

func (g golang) typeName(t *memberType) string {
	switch {
	case t.Item != nil:
		return "[]" + g.typeName(t.Item)
	case t.Name == "vector" || t.kind == commandKind:
		return string(g) + t.goType
	}
	return t.goType
}

// present is the condition for a value not to be zero.
func (g golang) present(t *memberType, value string) string {
	switch {
	case t.IsBool():
		return value
	case t.kind == structKind:
		return "!" + value + ".IsZero()"
	case t.kind == commandKind:
		return value + " != nil"
	case t.Item != nil || t.Name == "string" || t.Name == "bytes":
		return "len(" + value + ") != 0"
	case t.Name == "vector":
		return fmt.Sprintf("%sHasVector(%s)", g, value)
	case t.decimal:
		return fmt.Sprintf("%sHasFloat(%s)", g, value)
	}
	return value + " != 0"
}

func (g golang) append(t *memberType, value string) string {
	switch t.kind {
	case listKind:
		return fmt.Sprintf("%sAppendList(dst, %s, func(dst []byte, v %s) []byte { return %s })", g, value, g.typeName(t.Item), g.append(t.Item, "v"))
	case structKind:
		return value + ".AppendStruct(dst)"
	case commandKind:
		return value + ".AppendFrame(dst)"
	case uintKind, enumKind:
		return fmt.Sprintf("%sAppendUint(dst, %s)", g, value)
	case intKind:
		return fmt.Sprintf("%sAppendInt(dst, %s)", g, value)
	default:
		return fmt.Sprintf("%sAppend%s(dst, %s)", g, t.codec, value)
	}
}

// read is a statement that reads into target. likely is the string that a string probably is.
func (g golang) read(t *memberType, target, likely string, limit int) string {
	switch {
	case t.Item != nil:
		return fmt.Sprintf("%s = %sReadList(r, %d, %d, func() (v %s) { %s; return v })", target, g, t.Item.size, limit, g.typeName(t.Item), g.read(t.Item, "v", `""`, 0))
	case t.kind == structKind:
		return target + ".ReadStruct(r)"
	case t.kind == intKind:
		return fmt.Sprintf("%s = %s(r.Int(1<<%d - 1))", target, t.goType, t.bits)
	case t.bits != 0:
		return fmt.Sprintf("%s = %s(r.Uint(1<<%d - 1))", target, t.goType, t.bits)
	case t.Name == "string":
		return fmt.Sprintf("%s = r.Str(%s)", target, likely) // a String method would make the reader a fmt.Stringer
	}
	return fmt.Sprintf("%s = r.%s()", target, t.codec)
}

// counts is the condition for a member's value to matter, or "" if it always does.
// In text, a later group needs the positions of the earlier ones filled.
func counts(in *message, m *member) string {
	var flags []string
	for _, flag := range in.Members {
		if flag.Name == m.Flag || flags != nil && m.Text && flag.Text && flag.Opens {
			flags = append(flags, "m."+flag.Name)
		}
	}
	return strings.Join(flags, " || ")
}
