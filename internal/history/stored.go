package history

import (
	"io"
	"maps"
	"slices"

	"github.com/mapweave/mapweave/internal/revert"
	"github.com/mapweave/mapweave/protocol"
)

//go:generate go run ../gen -schema stored.xml -go stored_gen.go -package history

func readFrame(data []byte, into protocol.Packet) (rest []byte, err error) {
	_, body, rest, err := protocol.NextFrame(data)
	if err != nil {
		return nil, err
	}
	return rest, into.Decode(body)
}

func (l *lines) encode() (data []byte) {
	var last part
	for i, p := range slices.Concat(l.Parts, l.Open) {
		stored := storedPart{
			End: int64(p.End - last.End), At: p.At - last.At, Begin: int64(p.Begin - p.End), FirstSeq: int64(p.FirstSeq - p.End), Seq: int64(p.Seq - p.End),
			User: p.User, Action: p.Action, Things: p.Things, Target: p.Object, Label: p.Label, Open: uint8(p.Open), Carried: i >= len(l.Parts),
			StepBytes: uint64(p.StepBytes), Objects: uint64(p.Objects), Count: uint64(p.Count),
		}
		if p.Action == mixed || stored.Carried {
			stored.Kinds = p.Kinds
		}
		data, last = stored.AppendFrame(data), p
	}
	return data
}

func (l *lines) decode(data []byte) (err error) {
	var s storedPart
	var end, at int64
	for l.Parts = make([]part, 0, stretchLines); len(data) > 0; {
		if data, err = readFrame(data, &s); err != nil {
			return err
		}
		end, at = end+s.End, at+s.At
		p := part{
			Line: Line{
				FirstSeq: uint64(end + s.FirstSeq), Seq: uint64(end + s.Seq), At: at,
				User: s.User, Action: s.Action, Object: s.Target, Label: s.Label, Objects: int(s.Objects), Count: int(s.Count),
			},
			Begin: uint64(end + s.Begin), End: uint64(end), Kinds: slices.Clone(s.Kinds), Things: s.Things, Open: opening(s.Open), StepBytes: int(s.StepBytes),
		}
		if s.Carried {
			l.Open = append(l.Open, p)
		} else {
			l.Parts = append(l.Parts, p)
		}
	}
	return nil
}

func (s steps) encode() (data []byte) {
	for _, user := range slices.Sorted(maps.Keys(s)) {
		data = append((&storedSteps{User: user, Bytes: uint64(len(s[user]))}).AppendFrame(data), s[user]...)
	}
	return data
}

func (s steps) decode(data []byte) (err error) {
	for len(data) > 0 {
		var head storedSteps
		if data, err = readFrame(data, &head); err != nil {
			return err
		}
		if head.Bytes > uint64(len(data)) {
			return io.ErrUnexpectedEOF
		}
		s[head.User], data = revert.Steps(data[:head.Bytes:head.Bytes]), data[head.Bytes:]
	}
	return nil
}
