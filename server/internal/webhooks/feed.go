package webhooks

import (
	"context"
	"time"
)

// feed turns a map's log into messages, and knows how far those have been delivered.
type feed struct {
	reader    reader
	queue     queue
	epoch     int64
	readToEnd time.Time
	unsent    []message // of the news at the front
	delivered position
}

func newFeed(c cursors, mapID string, from position) *feed {
	return &feed{
		reader: reader{log: c.store, mapID: mapID, at: from}, queue: queue{moving: map[string]map[string]*item{}},
		epoch: c.epoch, delivered: from,
	}
}

// next returns the message to send, until done is called. If there is none, due is when one may be ready without a new record.
func (f *feed) next(ctx context.Context) (m *message, due time.Time, err error) {
	for more := true; len(f.unsent) == 0; {
		ready, due := f.queue.front(f.readToEnd)
		switch {
		case ready != nil:
			if f.unsent, err = ready.messages(f.reader.mapID, f.epoch); err != nil {
				// JSON has no infinity. Trying again would hold the map up for ever.
				*ready = news{position: ready.position, kind: mapGap}
			}
		case more:
			started := time.Now()
			if more, err = f.reader.read(ctx, &f.queue); err != nil {
				return nil, time.Time{}, err
			} else if !more {
				f.readToEnd = started
			}
		default:
			if due.IsZero() {
				f.delivered = f.reader.at
			}
			return nil, due, nil
		}
	}
	return &f.unsent[0], time.Time{}, nil
}

func (f *feed) done() {
	if f.unsent = f.unsent[1:]; len(f.unsent) > 0 {
		return
	}
	sent := f.queue.items[0]
	if f.delivered = sent.position; sent.kind == mapGap {
		f.delivered.At = 0 // it is not that of a record
	}
	f.unsent = nil
	f.queue.pop()
}

// ended reports whether the last that was delivered is the map's deletion.
func (f *feed) ended() bool { return f.reader.gone && f.delivered == f.reader.at }
