package main

import "strings"

// kind groups the types that are written in the same way.
type kind int

const (
	plainKind kind = iota // has functions of its own, named by codec
	boolKind
	uintKind
	intKind
	enumKind
	structKind
	listKind
	commandKind
)

type memberType struct {
	Name    string // as the schema writes it
	kind    kind
	size    int    // the fewest bytes in a list
	bits    int    // of an integer
	codec   string // names the functions that read and write it
	goType  string
	csType  string
	jsType  string
	decimal bool        // made of floats
	Item    *memberType // of a list
}

var builtins = map[string]memberType{
	"bool":    {kind: boolKind, size: 1, codec: "Bool", goType: "bool", csType: "bool", jsType: "boolean"},
	"i8":      integer(intKind, 8, "I8", "int8", "sbyte", "number"),
	"i16":     integer(intKind, 16, "I16", "int16", "short", "number"),
	"i32":     integer(intKind, 32, "I32", "int32", "int", "number"),
	"i64":     integer(intKind, 64, "I64", "int64", "long", "bigint"),
	"u8":      integer(uintKind, 8, "U8", "uint8", "byte", "number"),
	"u16":     integer(uintKind, 16, "U16", "uint16", "ushort", "number"),
	"u32":     integer(uintKind, 32, "U32", "uint32", "uint", "number"),
	"u64":     integer(uintKind, 64, "U64", "uint64", "ulong", "bigint"),
	"fixed32": {size: 4, codec: "Fixed32", goType: "uint32", csType: "uint", jsType: "number"},
	"fixed64": {size: 8, codec: "Fixed64", goType: "uint64", csType: "ulong", jsType: "bigint"},
	"float":   {size: 4, codec: "Float", goType: "float32", csType: "float", jsType: "number", decimal: true},
	"double":  {size: 8, codec: "Double", goType: "float64", csType: "double", jsType: "number", decimal: true},
	"vector":  {size: 12, codec: "Vector", goType: "Vector", csType: "Vector", jsType: "Vector", decimal: true},
	"string":  {size: 1, codec: "String", goType: "string", csType: "string", jsType: "string"},
	"bytes":   {size: 1, codec: "Bytes", goType: "[]byte", csType: "ArraySegment<byte>", jsType: "Uint8Array"},
	"command": {kind: commandKind, size: 3, codec: "Command", goType: "Command"},
}

func integer(k kind, bits int, codec, goType, csType, jsType string) memberType {
	return memberType{kind: k, size: 1, bits: bits, codec: codec, goType: goType, csType: csType, jsType: jsType}
}

func enumType(name string) *memberType {
	return &memberType{Name: name, kind: enumKind, size: 1, bits: 32, codec: "U32", goType: name, csType: name, jsType: "number"}
}

func structType(name string) *memberType {
	return &memberType{Name: name, kind: structKind, size: 2, codec: "Struct", goType: name, csType: name, jsType: name}
}

// parseType returns nil for a type that is neither built in nor declared.
func parseType(name string, declared map[string]*memberType) *memberType {
	if t, ok := builtins[name]; ok {
		t.Name = name
		return &t
	}
	if inner, ok := strings.CutPrefix(name, "list<"); ok && strings.HasSuffix(inner, ">") {
		if item := parseType(inner[:len(inner)-1], declared); item != nil {
			return &memberType{Name: name, kind: listKind, size: 1, Item: item}
		}
	}
	return declared[name]
}

// Leaf is the type inside any lists.
func (t *memberType) Leaf() *memberType {
	if t.Item != nil {
		return t.Item.Leaf()
	}
	return t
}

// IsBool says that a member of this type is only its bit of the mask.
func (t *memberType) IsBool() bool { return t.kind == boolKind }

// Declared says whether the schema describes the type inside any lists.
func (t *memberType) Declared() bool { return t.Leaf().kind == enumKind || t.Leaf().kind == structKind }
