package main

import (
	"fmt"
	"strings"
	"text/template"
)

// clientFuncs write the expressions of js.tmpl, cs.tmpl and md.tmpl.
var clientFuncs = template.FuncMap{
	"jsType": jsType, "jsZero": jsZero, "jsPresent": jsPresent, "jsRead": jsRead, "jsWrite": jsWrite,
	"csType": csType, "csEmpty": csEmpty, "csPresent": csPresent, "csRead": csRead, "csWrite": csWrite,
	"anchor": strings.ToLower, "cell": strings.NewReplacer("|", `\|`, "<", "&lt;").Replace,
}

func jsType(t *memberType) string {
	if t.Item != nil {
		return jsType(t.Item) + "[]"
	}
	return t.jsType
}

func jsZero(t *memberType) string {
	switch {
	case t.Item != nil:
		return "[]"
	case t.kind == structKind:
		return "read" + t.Name + "(r, 0)"
	}
	return map[string]string{
		"number": "0", "bigint": "0n", "string": "''", "Vector": "{x: 0, y: 0, z: 0}", "Uint8Array": "new Uint8Array()",
	}[t.jsType]
}

func jsPresent(t *memberType, value string) string {
	switch {
	case t.Item != nil || t.Name == "bytes":
		return value + "?.length"
	case t.kind == structKind:
		return fmt.Sprintf("%s && mask%s(%[1]s)", value, t.Name)
	case t.decimal:
		return fmt.Sprintf("has%s(%s)", strings.Replace(t.codec, "Double", "Float", 1), value)
	}
	return value
}

func jsRead(t *memberType) string {
	switch {
	case t.Item != nil:
		return fmt.Sprintf("r.list(%d, () => %s)", t.Item.size, jsRead(t.Item))
	case t.kind == structKind:
		return "r.struct(read" + t.Name + ")"
	}
	return "r." + lowerFirst(t.codec) + "()"
}

// jsWrite names the member, for the error if its value does not fit.
func jsWrite(t *memberType, value, name string) string {
	switch {
	case t.Item != nil:
		return fmt.Sprintf("w.list(%s, (v) => %s)", value, jsWrite(t.Item, "v", name))
	case t.kind == structKind:
		return fmt.Sprintf("w.struct(write%s, %s)", t.Name, value)
	case t.bits != 0:
		return fmt.Sprintf("w.varint(%s, %d, %t, '%s')", value, t.bits, t.kind == intKind, name)
	case strings.HasPrefix(t.Name, "fixed"):
		return fmt.Sprintf("w.fixed(%s, %d, '%s')", value, 8*t.size, name)
	}
	return fmt.Sprintf("w.%s(%s)", lowerFirst(t.codec), value)
}

func csType(t *memberType) string {
	if t.Item != nil {
		return "List<" + csType(t.Item) + ">"
	}
	return t.csType
}

// csEmpty is the initializer that keeps a field from being null, if it needs one.
func csEmpty(t *memberType) string {
	switch {
	case t.Item != nil || t.kind == structKind:
		return " = new " + csType(t) + "()"
	case t.Name == "bytes":
		return " = Reader.NoBytes"
	case t.Name == "string":
		return ` = ""`
	}
	return ""
}

func csPresent(t *memberType, value string) string {
	switch {
	case t.IsBool():
		return value
	case t.bits != 0 || strings.HasPrefix(t.Name, "fixed"):
		return value + " != 0"
	}
	return "Has(" + value + ")"
}

// csRead reads a value if present is true, and gives zero if not. It reuses what old holds.
func csRead(t *memberType, reader, present, old string) string {
	switch {
	case t.Item != nil:
		depth := strings.Count(t.Name, "<") // a lambda may not hide an outer name
		r, item := fmt.Sprint("r", depth), fmt.Sprint("item", depth)
		return fmt.Sprintf("%s.List(%s, %s, %d, (%s, %s) => %s)", reader, present, old, t.Item.size, r, item, csRead(t.Item, r, "true", item))
	case t.kind == structKind || t.Name == "string" || t.Name == "bytes":
		return fmt.Sprintf("%s.%s(%s, %s)", reader, t.codec, present, old)
	}
	read := fmt.Sprintf("%s.%s()", reader, t.codec)
	if t.kind == enumKind {
		read = "(" + t.Name + ")" + read
	}
	if present == "true" {
		return read
	}
	return fmt.Sprintf("%s ? %s : default(%s)", present, read, t.csType)
}

func csWrite(t *memberType, writer, value string) string {
	switch t.kind {
	case listKind:
		depth := strings.Count(t.Name, "<")
		w, item := fmt.Sprint("w", depth), fmt.Sprint("item", depth)
		return fmt.Sprintf("%s.List(%s, (%s, %s) => %s)", writer, value, w, item, csWrite(t.Item, w, item))
	case enumKind:
		return fmt.Sprintf("%s.Uint((uint)%s)", writer, value)
	case uintKind:
		return fmt.Sprintf("%s.Uint(%s)", writer, value)
	case intKind:
		return fmt.Sprintf("%s.Int(%s)", writer, value)
	default: // Writer.Bytes is its buffer
		return fmt.Sprintf("%s.%s(%s)", writer, strings.Replace(t.codec, "Bytes", "Blob", 1), value)
	}
}
