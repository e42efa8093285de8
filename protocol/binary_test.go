package protocol

import (
	"bytes"
	_ "embed"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

//go:embed testdata/vectors.txt
var vectorFile string

type byteVector struct {
	frames []byte
	want   string
}

func sharedVectors(t testing.TB) (all []byteVector) {
	for line := range strings.Lines(vectorFile) {
		if digits, want, ok := strings.Cut(strings.TrimSpace(line), " "); ok && digits != "#" {
			frames, err := hex.DecodeString(digits)
			if err != nil {
				t.Fatal(err)
			}
			all = append(all, byteVector{frames, want})
		}
	}
	return all
}

var knownIDs = sync.OnceValue(func() (ids []ID) {
	for id := range ID(math.MaxUint16) {
		if id.String() != "Unknown" {
			ids = append(ids, id)
		}
	}
	return ids
})

func decodeFirst(frames []byte) (Packet, error) {
	id, body, _, err := NextFrame(frames)
	if err != nil {
		return nil, err
	}
	return Decode(id, body)
}

// describe writes a value as the vector file does.
func describe(v reflect.Value) string {
	var parts []string
	switch value := v.Interface().(type) {
	case string:
		return `"` + value + `"`
	case Vector:
		return fmt.Sprintf("%v/%v/%v", value.X, value.Y, value.Z)
	case *Unknown:
		return "Unknown"
	case Packet:
		for _, f := range reflect.VisibleFields(v.Elem().Type()) {
			if !slices.Contains([]string{"Header", "Text", "Comma"}, f.Name) {
				parts = append(parts, strings.ToLower(f.Name[:1])+f.Name[1:]+"="+describe(v.Elem().FieldByIndex(f.Index)))
			}
		}
		return value.ID().String() + " " + strings.Join(parts, " ")
	}
	if v.Kind() != reflect.Slice {
		return fmt.Sprint(v)
	}
	for _, item := range v.Seq2() {
		parts = append(parts, describe(item))
	}
	return "[" + strings.Join(parts, ",") + "]"
}

func TestSharedVectors(t *testing.T) {
	for _, v := range sharedVectors(t) {
		t.Run(strings.Fields(v.want)[0], func(t *testing.T) {
			p, err := decodeFirst(v.frames)
			if (err != nil) != (v.want == "refused") {
				t.Fatalf("%x: error %v", v.frames, err)
			}
			if err != nil {
				return
			}
			if got := describe(reflect.ValueOf(p)); got != v.want {
				t.Errorf("read %s\nwant %s", got, v.want)
			}
			if got := p.AppendFrame(nil); v.want != "Unknown" && !bytes.Equal(got, v.frames) {
				t.Errorf("wrote %x\nwant  %x", got, v.frames)
			}
		})
	}
}

// emptyPacket finds a message's type by the one length of zeros that fills it.
func emptyPacket(id ID) Packet {
	for size := 0; ; size++ {
		if p, err := Decode(id, make([]byte, size)); err == nil {
			return p
		}
	}
}

var randomWords = rapid.OneOf(rapid.SampledFrom([]string{"Add", "Delete", "", "1.5", "a,b", "@x"}), rapid.StringMatching(`[a-z가-힣 /]{1,9}`), rapid.String())

// fill sets random members, but leaves those of absent optional groups zero.
func fill(t *rapid.T, v reflect.Value) {
	switch {
	case v.Type() == reflect.TypeFor[Header]():
		v.Set(reflect.ValueOf(Header{User: "ann", Time: rapid.Int64Min(0).Draw(t, "time")}))
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			fill(t, v.Field(i))
			if strings.HasPrefix(v.Type().Field(i).Name, "Has") && !v.Field(i).Bool() {
				return
			}
		}
	case v.Kind() == reflect.Slice:
		for i := range rapid.IntRange(0, 3).Draw(t, "count") {
			v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
			fill(t, v.Index(i))
		}
	case v.Kind() == reflect.String:
		v.SetString(randomWords.Draw(t, "string"))
	case v.Kind() == reflect.Bool:
		v.SetBool(rapid.Bool().Draw(t, "bool"))
	case v.CanInt():
		v.SetInt(rapid.Int64().Draw(t, "int"))
	case v.CanUint():
		v.SetUint(rapid.Uint64().Draw(t, "uint"))
	default:
		v.SetFloat(float64(rapid.Float32().Draw(t, "float")))
	}
}

func randomPacket(t *rapid.T, id ID) Packet {
	p := emptyPacket(id)
	fill(t, reflect.ValueOf(p).Elem())
	return p
}

func TestEveryMessageSurvivesBothCodecs(t *testing.T) {
	for _, id := range knownIDs() {
		t.Run(id.String(), rapid.MakeCheck(func(t *rapid.T) {
			want, got := randomPacket(t, id), randomPacket(t, id)
			frame := want.AppendFrame([]byte{Magic})[1:]
			_, body, rest, err := NextFrame(frame)
			if err != nil || len(rest) > 0 || got.Decode(body) != nil {
				t.Fatalf("cannot read %x", frame)
			}
			if len(body) > 0 && emptyPacket(id).Decode(body[:len(body)-1]) == nil {
				t.Fatal("read a short frame")
			}
			clear(frame)
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("binary gave %+v, want %+v", got, want)
			}
			if c, ok := want.(Command); ok && c.Validate() == nil {
				parsed, err := ParseText(Text(c))
				if err != nil || !reflect.DeepEqual(parsed.Clone(), c) {
					t.Fatalf("%s gave %+v, %v", Text(c), parsed, err)
				}
			}
		}))
	}
}

func TestNextFrameEndsAtPaddingAndRefusesLies(t *testing.T) {
	for buf, want := range map[string]error{
		"": io.EOF, "\x00": io.EOF, "\x00\x00junk": io.EOF,
		"\x04": ErrFrameSize, "\x04\x00\x01": ErrFrameSize, "\x05\x00\x01\x00": ErrFrameSize, "\x04\x00\x01\x00": nil,
	} {
		if _, _, _, err := NextFrame([]byte(buf)); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", buf, err, want)
		}
	}
}

func TestNoLengthIsTruncated(t *testing.T) {
	room := MaxFrame - len(new(Close).AppendFrame(nil))
	if _, err := decodeFirst((&Close{Reason: strings.Repeat("x", room)}).AppendFrame(nil)); err != nil {
		t.Errorf("the largest frame: %v", err)
	}
	defer func() {
		if recover() != oversize(MaxFrame+1) {
			t.Error("encoded a frame past the limit")
		}
	}()
	(&Close{Reason: strings.Repeat("x", room+1)}).AppendFrame(nil)
}

func FuzzFrames(f *testing.F) {
	for _, v := range sharedVectors(f) {
		f.Add(v.frames)
	}
	f.Fuzz(func(t *testing.T, frames []byte) {
		p, err := decodeFirst(frames)
		if err != nil || p.ID().String() == "Unknown" {
			return
		}
		if again := p.AppendFrame(nil); !bytes.HasPrefix(frames, again) {
			t.Fatalf("%+v encodes as %x", p, again)
		}
		// Whatever a binary client gets accepted must be readable by text clients.
		if c, ok := p.(Command); ok && c.Validate() == nil && CheckID(c.Head().User) == nil {
			if _, err := ParseText(Text(c)); err != nil {
				t.Fatalf("%q: %v", Text(c), err)
			}
		}
	})
}

// However a stream is cut, the reassembler finds the frames that NextFrame does.
func FuzzReassembler(f *testing.F) {
	for i, v := range sharedVectors(f) {
		f.Add(bytes.Repeat(v.frames, 40), uint8(i*i))
	}
	for _, size := range []int{MaxDatagram, MaxDatagram + 1} {
		f.Add(EndFrame(make([]byte, size), 0), uint8(99))
	}
	f.Fuzz(func(t *testing.T, stream []byte, step uint8) {
		var want, got [][]byte
		rest := stream
		for {
			_, body, after, err := NextFrame(rest)
			if err != nil || frameHead+len(body) > MaxDatagram {
				break
			}
			want, rest = append(want, rest[:frameHead+len(body)]), after
		}
		var r Reassembler
		var err error
		for chunk := range slices.Chunk(stream, 1+int(step)) {
			err = r.Feed(chunk, func(whole []byte) error {
				got = append(got, bytes.Clone(whole))
				return nil
			})
		}
		tail := NewReader(rest)
		size := tail.U16()
		if lies := len(rest) >= 2 && (size < frameHead || size > MaxDatagram); !reflect.DeepEqual(got, want) || lies != (err != nil) {
			t.Fatalf("got %d frames and %v, want %d", len(got), err, len(want))
		}
	})
}
