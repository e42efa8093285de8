package main

import (
	"bytes"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/internal/must"
)

func TestMistakesAreReportedWithTheirLine(t *testing.T) {
	const packet, command = `<packet name="P" id="100">`, `<command name="C" id="1" who="player" audience="others">`
	member := func(attrs string) string { return command + "\n<member " + attrs + "/></command>" }
	for body, want := range map[string]string{
		`<packet id="100"/>`:                                   `2: <packet> has no name`,
		`<packet name="p" id="100"/>`:                          `2: name "p" must start with a capital`,
		`<packet name="P Q" id="100"/>`:                        `2: name "P Q" is not a letter`,
		`<packet name="Vector" id="100"/>`:                     `2: name Vector is taken`,
		`<packet name="P" id="65536"/>`:                        `2: id "65536" is not a number`,
		`<packet name="P" id="100" log="edit"/>`:               `2: <packet> has no attribute "log"`,
		`<message name="P" id="100"/>`:                         `2: <message> does not belong here`,
		`<command name="C" id="1" audience="others"/>`:         `2: who "" is not one of`,
		packet + "</packet>\n<packet name='Q' id='100'/>":      `3: id 100 is already used on line 2`,
		packet + "</packet>\n<packet name='P' id='101'/>":      `3: name P is already used on line 2`,
		packet + "\n<optional name='Has'/></packet>":           `3: <optional> has no members`,
		packet + "\n</command>":                                `3: element <packet> closed by </command>`,
		member(`type="bool"`):                                  `3: <member> has no name`,
		member(`name="A" type="int"`):                          `3: unknown type "int"`,
		member(`name="A" type="list<u8"`):                      `3: unknown type "list<u8"`,
		member(`name="A" type="list<command>"`):                `3: unknown type "list<command>"`,
		member(`name="Text" type="bool"`):                      `3: name Text is taken`,
		member(`name="A" type="u8" rule="id"`):                 `3: only strings have a rule`,
		member(`name="A" type="string" rule="name"`):           `3: rule "name" is not one of`,
		member(`name="A" type="string" values="a;b"`):          `3: values cannot hold`,
		member(`name="A" type="u8"`):                           `3: text has only bools`,
		member(`name="A" type="string" rule="text"`):           `3: text has only bools`,
		member(`name="A" type="bool" max="1"`):                 `3: only strings, bytes and lists have a max`,
		member(`name="A" type="bytes" text="none" max="Many"`): `3: max "Many" is not a number`,
		`<packet name="P" id="1000"/>`:                         `2: ids from 100 to 999 are for packets`,

		`<command name="C" id="16" who="player" audience="others"/>`:                     `2: the text protocol is frozen`,
		`<struct name="S"><member name="Again" type="list<S>"/></struct>`:                `2: unknown type "list<S>"`,
		`<enum name="E"><value name="A" number="1"/><value name="B" number="1"/></enum>`: `2: number 1 is already used`,

		command + "<optional name='Has'><member name='A' type='bool'/></optional>\n<member name='B' type='bool'/></command>": `3: text goes by position`,
	} {
		_, err := parseSchema("s.xml", []byte("<schema version='1'>\n"+body+"\n</schema>"), "protocol")
		if err == nil || !strings.HasPrefix(err.Error(), "s.xml:"+want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s\ngot %v\nwant %s", body, err, want)
		}
	}
}

func TestSchemaSavedOnWindowsGivesTheSameCode(t *testing.T) {
	source := read(root + "protocol/schema.xml")
	code := func(source string) []byte {
		return must.Get(render(must.Get(parseSchema("schema.xml", []byte(source), "protocol")), "go"))
	}
	if !bytes.Equal(code(source), code("\uFEFF"+strings.ReplaceAll(source, "\n", "\r\n"))) {
		t.Error("a byte order mark or CRLF changes the output")
	}
}

func FuzzSchema(f *testing.F) {
	f.Add("<schema version='1'>" + read("testdata/everything.xml") + "</schema>")
	f.Fuzz(func(t *testing.T, source string) {
		s, err := parseSchema("s.xml", []byte(source), "protocol")
		if err != nil {
			return
		}
		for _, target := range targets {
			if _, err := render(s, target); err != nil {
				t.Errorf("an accepted schema gives no %s: %v", target, err)
			}
		}
	})
}
