package main

import (
	"bytes"
	"encoding/xml"
	"regexp"
	"strings"
)

// element is an XML element that knows its line.
type element struct {
	tag      string
	line     int
	attrs    []xml.Attr
	children []*element
}

// UnmarshalXML implements xml.Unmarshaler.
func (e *element) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	e.tag, e.attrs = start.Name.Local, start.Attr
	e.line, _ = d.InputPos()
	var content struct {
		Children []*element `xml:",any"`
	}
	err := d.DecodeElement(&content, &start)
	e.children = content.Children
	return err
}

// attr returns an attribute on one line, or "".
func (e *element) attr(name string) string {
	for _, a := range e.attrs {
		if a.Name.Local == name {
			return strings.Join(strings.Fields(a.Value), " ")
		}
	}
	return ""
}

var typeAttr = regexp.MustCompile(`\btype="[\w<>.]*"`)

// parseXML also takes type="list<u8>", which strict XML would spell with &lt;.
func parseXML(source []byte) (*element, error) {
	source = typeAttr.ReplaceAllFunc(source, func(attr []byte) []byte {
		return bytes.ReplaceAll(attr, []byte("<"), []byte("&lt;"))
	})
	root := new(element)
	return root, xml.Unmarshal(source, root)
}
