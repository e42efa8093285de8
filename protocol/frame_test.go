package protocol

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"slices"
	"testing"
)

func TestNextFrameEndsAtPaddingAndRefusesLies(t *testing.T) {
	for buf, want := range map[string]error{
		"": io.EOF, "\x00": io.EOF, "\x00junk": io.EOF, "\x02\x01\x00": nil,
		"\x02": ErrFrameSize, "\x80": ErrFrameSize, "\x80\x00": ErrFrameSize, "\x03\x01\x00": ErrFrameSize,
		"\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01": ErrFrameSize, "\x01\x81\x00": errFrameID, "\x04\x80\x80\x04\x00": errFrameID,
	} {
		if _, _, _, err := NextFrame([]byte(buf)); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", buf, err, want)
		}
	}
}

// frameOf returns a frame with that many bytes after its size, the last of which is 1.
func frameOf(size int) []byte {
	frame := make([]byte, 1+size, 4+size)
	frame[1], frame[size] = 7, 1
	return EndFrame(frame, 0)
}

func TestFramesOfEveryWidthOfSize(t *testing.T) {
	for _, size := range []int{2, 127, 128, 16383, 16384, 1 << 21, MaxFrame - maxSizeBytes} {
		id, body, rest, err := NextFrame(frameOf(size))
		if err != nil || id != 7 || len(body) != size-1 || body[size-2] != 1 || len(rest) > 0 {
			t.Errorf("size %d: id %d, %d bytes, %v", size, id, len(body), err)
		}
	}
	defer func() {
		if recover() != oversize(MaxFrame+1) {
			t.Error("encoded a frame past the limit")
		}
	}()
	frameOf(MaxFrame - maxSizeBytes + 1)
}

func TestReassemblerHoldsOnlyWhatHasArrived(t *testing.T) {
	r, frame, got := Reassembler{Limit: 2 << 20}, frameOf(1<<20), 0
	count := func(whole []byte) error {
		got += len(whole)
		return nil
	}
	if err := r.Feed(frame[:10], count); err != nil || r.Held() != 10 || cap(r.held) > 100 {
		t.Errorf("10 bytes take %d: %v", cap(r.held), err)
	}
	if err := r.Feed(frame[10:], count); err != nil || got != len(frame) || cap(r.held) > 0 {
		t.Errorf("got %d bytes, and still holds %d: %v", got, cap(r.held), err)
	}
	if err := r.Feed(AppendUint(nil, uint32(r.Limit)), count); !errors.Is(err, ErrFrameSize) {
		t.Errorf("a size past the limit: %v", err)
	}
}

// However a stream is cut, the reassembler finds the frames that a plain walk over it does.
func FuzzReassembler(f *testing.F) {
	for i, v := range sharedVectors(f) {
		f.Add(bytes.Repeat(v.frames, 40), uint8(i*i))
	}
	f.Add(frameOf(MaxDatagram-2), uint8(99))
	f.Add(frameOf(MaxDatagram-1), uint8(0))
	f.Fuzz(func(t *testing.T, stream []byte, step uint8) {
		var want, got [][]byte
		_, end, lie := frameBounds(stream, MaxDatagram)
		for rest := stream; lie == nil && end <= len(rest); _, end, lie = frameBounds(rest, MaxDatagram) {
			want, rest = append(want, rest[:end]), rest[end:]
		}
		var r Reassembler
		var err error
		for chunk := range slices.Chunk(stream, 1+int(step)) {
			if err = r.Feed(chunk, func(whole []byte) error {
				got = append(got, bytes.Clone(whole))
				return nil
			}); err != nil {
				break
			}
		}
		if !reflect.DeepEqual(got, want) || !errors.Is(err, lie) {
			t.Fatalf("got %d frames and %v, want %d and %v", len(got), err, len(want), lie)
		}
	})
}
