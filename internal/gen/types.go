package main

import "strings"

// memberType is a scalar, or a list of Item.
type memberType struct {
	Name string // as the schema writes it
	Item *memberType
	scalar
}

type scalar struct {
	size    int    // the fewest bytes in a frame
	width   int    // the most bytes in text
	codec   string // names the functions that read and write it
	text    string // likewise, for text
	goType  string
	csType  string
	jsType  string
	decimal bool
}

var scalars = map[string]scalar{
	"bool":   {1, 5, "Bool", "bool", "bool", "bool", "boolean", false},
	"i8":     {1, 4, "I8", "int", "int8", "sbyte", "number", false},
	"i16":    {2, 6, "I16", "int", "int16", "short", "number", false},
	"i32":    {4, 11, "I32", "int", "int32", "int", "number", false},
	"i64":    {8, 20, "I64", "int", "int64", "long", "bigint", false},
	"u8":     {1, 3, "U8", "uint", "uint8", "byte", "number", false},
	"u16":    {2, 5, "U16", "uint", "uint16", "ushort", "number", false},
	"u32":    {4, 10, "U32", "uint", "uint32", "uint", "number", false},
	"u64":    {8, 20, "U64", "uint", "uint64", "ulong", "bigint", false},
	"float":  {4, 15, "Float", "float", "float32", "float", "number", true},
	"double": {8, 24, "Double", "double", "float64", "double", "number", true},
	"vector": {12, 47, "Vector", "vector", "Vector", "Vector", "Vector", true},
	"string": {2, 128, "String", "string", "string", "string", "string", false},
	"bytes":  {size: 2, codec: "Bytes", goType: "[]byte"},
}

// parseType returns nil for an unknown type.
func parseType(name string) *memberType {
	if s, ok := scalars[name]; ok {
		return &memberType{Name: name, scalar: s}
	}
	if inner, ok := strings.CutPrefix(name, "list<"); ok && strings.HasSuffix(inner, ">") {
		if item := parseType(inner[:len(inner)-1]); item != nil {
			return &memberType{Name: name, Item: item, scalar: scalar{size: 2}}
		}
	}
	return nil
}

// Leaf is the scalar inside any lists.
func (t *memberType) Leaf() *memberType {
	if t.Item != nil {
		return t.Item.Leaf()
	}
	return t
}
