package main

import (
	"fmt"
	"strings"
	"text/template"
)

// clientFuncs write the expressions of js.tmpl, cs.tmpl and md.tmpl.
var clientFuncs = template.FuncMap{
	"jsType": jsType, "jsCodec": jsCodec,
	"csType": csType, "csEmpty": csEmpty, "csRead": csRead, "csWrite": csWrite,
	"anchor": strings.ToLower, "cell": strings.NewReplacer("|", `\|`, "<", "&lt;").Replace,
}

func jsType(t *memberType) string {
	if t.Item != nil {
		return jsType(t.Item) + "[]"
	}
	return t.jsType
}

func jsCodec(t *memberType) string {
	return strings.NewReplacer("<", "(", ">", ")").Replace(t.Name)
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
	case t.Item != nil:
		return " = new " + csType(t) + "()"
	case t.Name == "string":
		return ` = ""`
	}
	return ""
}

func csRead(t *memberType) string {
	if t.Item != nil {
		return fmt.Sprintf("reader.List(%d, () => %s)", t.Item.size, csRead(t.Item))
	}
	return "reader." + t.codec + "()"
}

func csWrite(t *memberType, value string) string {
	if t.Item != nil {
		item := fmt.Sprint("item", strings.Count(t.Name, "<")) // a lambda may not hide an outer name
		return fmt.Sprintf("writer.List(%s, %s => %s)", value, item, csWrite(t.Item, item))
	}
	return fmt.Sprintf("writer.%s(%s)", t.codec, value)
}
