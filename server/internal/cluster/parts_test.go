package cluster

import (
	"bytes"
	"strings"
	"testing"
	"time"
)

func TestALargeMessageArrivesWholeOrNotAtAll(t *testing.T) {
	message := bytes.Repeat([]byte("0123456789"), 25)
	var payloads [][]byte
	for payload := range split(message, 100) {
		if payloads = append(payloads, bytes.Clone(payload)); len(payload) > 100 {
			t.Errorf("a payload has %d bytes", len(payload))
		}
	}
	for lost := range len(payloads) + 1 {
		parts, arrived := joiner{}, []byte(nil)
		for i, payload := range payloads {
			if i != lost {
				arrived = append(arrived, parts.add(payload, time.Time{})...)
			}
		}
		if whole := lost == len(payloads); whole != bytes.Equal(arrived, message) || !whole && arrived != nil {
			t.Errorf("without part %d, %q arrives", lost, arrived)
		}
	}
}

func TestIDsNeverBecomeWildcards(t *testing.T) {
	for _, id := range []string{"*", ">", "a.b", "a b", "a.>"} {
		for _, topic := range []Topic{Map(id), Node(id)} {
			if strings.ContainsAny(string(topic), "*> ") || strings.Count(string(topic), ".") != 1 {
				t.Errorf("%q becomes %q", id, topic)
			}
		}
	}
}

func FuzzParts(f *testing.F) {
	f.Add([]byte("0123456789abcdef and more"), []byte("a message of several parts"))
	f.Fuzz(func(t *testing.T, stray, message []byte) {
		parts := joiner{}
		parts.add(stray, time.Time{})
		var arrived []byte
		for payload := range split(message, partHead+7) {
			arrived = parts.add(bytes.Clone(payload), time.Time{})
		}
		if !bytes.Equal(arrived, message) {
			t.Fatalf("%q arrives as %q", message, arrived)
		}
	})
}
