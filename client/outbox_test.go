package client

import (
	"testing"

	"github.com/mapweave/mapweave/protocol"
)

func TestAFrameDoesNotReplaceTheLastOneOfAnEarlierDrag(t *testing.T) {
	var o outbox
	last, refused := &protocol.Drag{Number: 1}, &protocol.Drag{Number: 2}
	o.keep(&protocol.Drag{Number: 1})
	o.keep(last)
	o.keep(refused)
	o.refused(refused.Serial)
	o.keep(&protocol.Drag{Number: 2})
	if _, kept := o.find(last.Serial); !kept {
		t.Error("the first drag has lost its last frame")
	}
}
