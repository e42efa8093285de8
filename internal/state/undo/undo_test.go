package undo

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/scene"
)

func creation(id, bytes int) Edit {
	o := &scene.Object{ID: fmt.Sprint(id), Model: scene.Model{Asset: "chair"}, Properties: scene.Properties{{Key: "k", Value: strings.Repeat("1", bytes)}}}
	return Edit{Objects: []scene.Edit{{After: o}}}
}

func steps(h *History, user string) (n int) {
	for h = h.Clone(); ; n++ {
		if _, ok := h.Next(user, Back, nil); !ok {
			return n
		}
		h.Retrace(user, Back, false, 0)
	}
}

func TestWhoeverUsesMostLosesSteps(t *testing.T) {
	h := New()
	h.budget = 100_000
	for i := range 150 {
		h.Record("ann", 0, creation(i, 1))
		h.Record("bo", 0, creation(i, 10_000))
		if h.bytes > h.budget {
			t.Fatalf("%d bytes are kept", h.bytes)
		}
	}
	newest, _ := h.Next("bo", Back, nil)
	if ann, bo := steps(h, "ann"), steps(h, "bo"); ann != maxSteps || bo < 5 || bo > 9 || newest.Forth[0].Object != "149" {
		t.Errorf("ann has %d steps, and bo %d", ann, bo)
	}
	if h.Forget(1); h.Bytes() != 0 {
		t.Errorf("%d bytes outlast all users", h.Bytes())
	}
}

func TestAGestureThatNeverEndsIsBoundedToo(t *testing.T) {
	h := New()
	h.budget = 100_000
	h.Begin("ann", "", 0)
	for i := range 1000 {
		if h.Record("ann", 0, creation(i, 1000)); h.bytes > h.budget {
			t.Fatalf("%d bytes are kept", h.bytes)
		}
	}
}
