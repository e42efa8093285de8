package main

import (
	"fmt"
	"strconv"
)

var ruleChecks = map[string]string{
	"id": "CheckID", "user": "CheckUser", "label": "checkLabel", "secret": "checkArgument", "text": "checkUTF8", "": "checkUTF8",
}

// goChecks gives the Go expressions, of type error, that a member must pass.
func goChecks(m *member) (checks []string) {
	value := "m." + m.Name
	if m.Max != 0 {
		checks = append(checks, fmt.Sprintf("checkMax(len(%s), %d)", value, m.Max))
	}
	if m.Type.kind == structKind {
		return append(checks, "checkStruct(&"+value+")")
	}
	if check := goCheck(m, m.Type, value); check != "" {
		checks = append(checks, check)
	}
	return checks
}

// goCheck gives "" if every value of the type is valid.
func goCheck(m *member, t *memberType, value string) string {
	switch {
	case t.Item != nil:
		if item := goCheck(m, t.Item, "(*v)"); item != "" {
			return fmt.Sprintf("checkEach(%s, func(v *%s) error { return %s })", value, golang("").typeName(t.Item), item)
		}
	case t.kind == structKind:
		return value + ".Validate()"
	case t.kind == enumKind:
		return "checkKnown(" + value + ".Known())"
	case t.Name == "vector":
		return "checkVector(" + value + ")"
	case t.decimal:
		return "checkFloat(" + value + ")"
	case m.Values != nil:
		for _, v := range m.Values {
			value += ", " + strconv.Quote(v)
		}
		return "checkOneOf(" + value + ")"
	case t.Name == "string":
		return ruleChecks[m.Rule] + "(" + value + ")"
	}
	return ""
}
