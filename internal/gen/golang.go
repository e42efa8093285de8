package main

import (
	"fmt"
	"strconv"
	"strings"
	"text/template"
)

// golang writes the expressions of go.tmpl. Its value is the qualifier of package protocol.
type golang string

func goFuncs(qualifier string) template.FuncMap {
	g := golang(qualifier)
	return template.FuncMap{
		"goType": g.typeName, "goAppend": g.append, "goRead": g.read,
		"goText": g.text, "goParse": g.parse, "goCheck": g.check, "goInText": inText,
	}
}

func (g golang) typeName(t *memberType) string {
	switch {
	case t.Item != nil:
		return "[]" + g.typeName(t.Item)
	case t.Name == "vector":
		return string(g) + t.goType
	}
	return t.goType
}

func (g golang) append(t *memberType, value string) string {
	if t.Item != nil {
		return fmt.Sprintf("%sAppendList(dst, %s, %s)", g, value, g.appender(t.Item, g.append(t.Item, "v")))
	}
	return fmt.Sprintf("%sAppend%s(dst, %s)", g, t.codec, value)
}

func (g golang) text(t *memberType, dst, value string) string {
	if t.Item != nil {
		return fmt.Sprintf("listText(%s, %s, %s)", dst, value, g.appender(t.Item, g.text(t.Item, "dst", "v")))
	}
	return fmt.Sprintf("%sText(%s, %s)", t.text, dst, value)
}

func (g golang) appender(item *memberType, body string) string {
	return fmt.Sprintf("func(dst []byte, v %s) []byte { return %s }", g.typeName(item), body)
}

func (g golang) read(t *memberType) string {
	switch {
	case t.Item != nil:
		return fmt.Sprintf("%sReadList(&r, %d, func() %s { return %s })", g, t.Item.size, g.typeName(t.Item), g.read(t.Item))
	case t.Name == "string":
		return "r.Str()" // a String method would make the reader a fmt.Stringer
	}
	return "r." + t.codec + "()"
}

func (g golang) parse(t *memberType) string {
	switch {
	case t.Item != nil:
		return fmt.Sprintf("parseList(r, func() %s { return %s })", g.typeName(t.Item), g.parse(t.Item))
	case t.text == "int" || t.text == "uint":
		return fmt.Sprintf("parse%s[%s](r)", upperFirst(t.text), t.goType)
	}
	return "parse" + t.codec + "(r)"
}

var ruleChecks = map[string]string{
	"id": "CheckID", "user": "CheckUser", "label": "checkLabel", "secret": "checkText", "": "checkText",
}

// check gives an expression of type error, or "" if every value of the member is valid.
func (g golang) check(m *member, t *memberType, value string) string {
	switch {
	case t.Leaf().Name != "string" && !t.Leaf().decimal:
		return ""
	case t.Item != nil:
		item := g.check(m, t.Item, "v")
		if t.Item.Name == "string" {
			item = "checkItem(v, " + item + ")"
		}
		return fmt.Sprintf("checkEach(%s, func(v %s) error { return %s })", value, g.typeName(t.Item), item)
	case t.Name == "vector":
		return "checkVector(" + value + ")"
	case t.decimal:
		return "checkFloat(" + value + ")"
	case m.Values != nil:
		for _, v := range m.Values {
			value += ", " + strconv.Quote(v)
		}
		return "checkOneOf(" + value + ")"
	}
	return ruleChecks[m.Rule] + "(" + value + ")"
}

// inText is the condition for an optional group to be in the text, where later groups need its position filled.
func inText(m *message, index int) string {
	var flags []string
	for _, g := range m.Groups[index:] {
		flags = append(flags, "m."+g.Flag)
	}
	return strings.Join(flags, " || ")
}
