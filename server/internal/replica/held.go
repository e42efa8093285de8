package replica

// held is what an owner has decided and not yet told, in order.
type held struct {
	items    []heldItem
	examined int    // how many of them have been considered for early release
	released uint64 // the position of the last event that was told as durable
}

type heldItem struct {
	Item
	until     uint64 // it waits for the log to be durable up to here
	presence  bool   // it may be told early
	toldEarly bool
}

func (h *held) add(item Item, until uint64, presence bool) {
	h.items = append(h.items, heldItem{Item: item, until: until, presence: presence})
}

func (h *held) ready(durable uint64, storeAway bool) bool {
	return len(h.items) > 0 && (h.items[0].until <= durable || storeAway && h.examined < len(h.items))
}

// release appends what may be told.
func (h *held) release(told []Item, durable uint64, storeAway bool) []Item {
	n := 0
	for ; n < len(h.items) && h.items[n].until <= durable; n++ {
		item := h.items[n].Item
		if item.Event != nil {
			h.released = item.Event.Seq
		}
		if item != (Item{}) {
			told = append(told, item)
		}
	}
	h.items, h.examined = dropFront(h.items, n), max(0, h.examined-n)
	for ; storeAway && h.examined < len(h.items); h.examined++ {
		switch item := &h.items[h.examined]; {
		case item.Answer != nil && (item.Answer.Refusal != nil || item.Answer.Pass):
			told, item.Item = append(told, item.Item), Item{}
		case item.presence:
			// A select that is still waiting must not be heard after its own deselect.
			for _, early := range append(h.selectsEndedBy(item), item) {
				early.toldEarly = true
				told = append(told, Item{Event: early.Event, Answer: early.Answer, Early: true})
			}
		}
	}
	return told
}

func (h *held) selectsEndedBy(end *heldItem) (selects []*heldItem) {
	if end.Event == nil {
		return nil
	}
	if released, _ := end.Event.Locks(); released == nil {
		return nil
	}
	for i := range h.items[:h.examined] {
		if item := &h.items[i]; item.Event != nil && !item.toldEarly && item.Event.User() == end.Event.User() {
			if _, taken := item.Event.Locks(); taken {
				selects = append(selects, item)
			}
		}
	}
	return selects
}

// keptItems is the most space that an empty queue keeps after a burst.
const keptItems = 4096

// dropFront lets go of a queue's first items.
func dropFront[T any](queue []T, n int) []T {
	clear(queue[:n])
	switch {
	case n < len(queue):
		return queue[n:]
	case cap(queue) > keptItems:
		return nil
	}
	return queue[:0]
}
