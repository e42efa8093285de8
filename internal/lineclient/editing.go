package lineclient

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"unicode"

	"github.com/mapweave/mapweave/protocol"
)

const (
	// none stands for the empty id: no parent, or the map itself.
	none      = "-"
	chatTopic = "chat"
	many      = math.MaxInt
)

// editingWord is a word for commands that the text protocol lacks.
type editingWord struct {
	word, usage, help string
	least, most       int // words after it
	// commands gets the words, and a function that gives the line as it was typed from the nth of them on.
	commands func(words []string, rest func(n int) string) ([]protocol.Command, error)
}

var editingWords = []editingWord{
	{"select", "ID ID...", "lock several objects, all or none", 2, many, func(ids []string, _ func(int) string) ([]protocol.Command, error) {
		return one(&protocol.Select{Objects: ids})
	}},
	{"deselect", "[ID ID...]", "release those, or the whole selection", 0, many, func(ids []string, _ func(int) string) ([]protocol.Command, error) {
		return one(&protocol.Deselect{Objects: ids})
	}},
	{"translate", "DX/DY/DZ", "move the selection", 1, 1, func(words []string, _ func(int) string) ([]protocol.Command, error) {
		by, err := parseVector(words[0])
		return []protocol.Command{&protocol.Drag{Number: 1 + rand.Uint32N(math.MaxUint32), Translation: by}, &protocol.Drop{}}, err
	}},
	{"duplicate", "[DX/DY/DZ]", "copy the selection, and select the copies", 0, 1, func(words []string, _ func(int) string) ([]protocol.Command, error) {
		offset, err := parseVector(append(words, origin)[0])
		return []protocol.Command{&protocol.Duplicate{Offset: offset}}, err
	}},
	{"parent", "CHILD [PARENT]", "make an object follow another, or none", 1, 2, func(words []string, _ func(int) string) ([]protocol.Command, error) {
		return change(protocol.Change{Object: words[0], HasParent: true, Parent: idOf(append(words, none)[1])})
	}},
	{"set", "ID KEY [JSON]", "set a property, or remove it; the id - is the map", 2, many, func(words []string, rest func(int) string) ([]protocol.Command, error) {
		return change(protocol.Change{Object: idOf(words[0]), Properties: []protocol.Property{{Key: words[1], Value: rest(2)}}})
	}},
	{"say", "TEXT", "chat", 1, many, func(_ []string, rest func(int) string) ([]protocol.Command, error) {
		return one(&protocol.PlayerMessage{Topic: chatTopic, Body: []byte(rest(0))})
	}},
}

// findWord leaves selecting and deselecting one object to the shorthands, which both protocols have.
func findWord(word string, typed []string) *editingWord {
	if word == "select" && len(typed) < 2 || word == "deselect" && len(typed) == 1 {
		return nil
	}
	for i := range editingWords {
		if editingWords[i].word == word {
			return &editingWords[i]
		}
	}
	return nil
}

func (w *editingWord) parse(line string) ([]protocol.Command, error) {
	words := strings.Fields(line)[1:]
	if len(words) < w.least || len(words) > w.most {
		return nil, fmt.Errorf("usage: %s %s", w.word, w.usage)
	}
	return w.commands(words, func(n int) string {
		rest := line
		for range n + 1 {
			rest = strings.TrimSpace(strings.TrimLeftFunc(rest, func(r rune) bool { return !unicode.IsSpace(r) }))
		}
		return rest
	})
}

func one(command protocol.Command) ([]protocol.Command, error) {
	return []protocol.Command{command}, nil
}

func change(c protocol.Change) ([]protocol.Command, error) {
	return one(&protocol.Batch{Changes: []protocol.Change{c}})
}

func idOf(word string) string {
	if word == none {
		return ""
	}
	return word
}

// parseVector goes through a message, and so takes exactly what the text protocol does.
func parseVector(word string) (protocol.Vector, error) {
	command, err := protocol.ParseText("PlayerMove$-;0;" + word + ";" + origin)
	if err != nil {
		return protocol.Vector{}, errors.New("a vector is three numbers, such as 1/0/-2.5")
	}
	return command.(*protocol.PlayerMove).Position, nil
}
