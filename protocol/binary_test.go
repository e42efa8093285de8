package protocol

import (
	"bytes"
	_ "embed"
	"encoding/hex"
	"fmt"
	"math"
	"reflect"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

//go:embed testdata/vectors.txt
var vectorFile string

type byteVector struct {
	frames   []byte
	want     string
	readOnly bool // the bytes hold more than this schema knows
}

func sharedVectors(t testing.TB) (all []byteVector) {
	for line := range strings.Lines(vectorFile) {
		if digits, want, ok := strings.Cut(strings.TrimSpace(line), " "); ok && digits != "#" {
			want, readOnly := strings.CutSuffix(want, " ...")
			frames, err := hex.DecodeString(digits)
			if err != nil {
				t.Fatal(err)
			}
			all = append(all, byteVector{frames, want, readOnly})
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
		return fmt.Sprint("Unknown serial=", value.Serial)
	case Packet:
		return value.ID().String() + " " + describe(v.Elem())
	}
	switch {
	case v.Kind() == reflect.Struct:
		for _, f := range reflect.VisibleFields(v.Type()) {
			if member := describe(v.FieldByIndex(f.Index)); member != describe(reflect.Zero(f.Type)) && !f.Anonymous {
				parts = append(parts, strings.ToLower(f.Name[:1])+f.Name[1:]+"="+member)
			}
		}
		return "{" + strings.Join(parts, " ") + "}"
	case v.Kind() == reflect.Slice:
		for _, item := range v.Seq2() {
			parts = append(parts, describe(item))
		}
		return "[" + strings.Join(parts, ",") + "]"
	case v.CanUint():
		return fmt.Sprint(v.Uint())
	}
	return fmt.Sprint(v)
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
			if got := p.AppendFrame(nil); !v.readOnly && !bytes.Equal(got, v.frames) {
				t.Errorf("wrote %x\nwant  %x", got, v.frames)
			}
		})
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
			if strings.HasPrefix(v.Type().Field(i).Name, "Has") && v.Field(i).IsZero() {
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
	p := newPacket(id)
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
			if len(body) > 0 && newPacket(id).Decode(body[:len(body)-1]) == nil {
				t.Fatal("read a short frame")
			}
			clear(frame)
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("binary gave %+v, want %+v", got, want)
			}
			if c, ok := want.(Command); ok && c.Spec().Text && c.Validate() == nil {
				parsed, err := ParseText(Text(c))
				if err != nil || !reflect.DeepEqual(parsed.Clone(), c) {
					t.Fatalf("%s gave %+v, %v", Text(c), parsed, err)
				}
			}
		}))
	}
}

func TestHotMessagesAllocateNothing(t *testing.T) {
	move := &AssetMove{Header: Header{User: "ann", Time: 1 << 40, Serial: 9}, Object: "42", Scale: Vector{1, 1, 1}}
	for _, p := range []Packet{move, &PlayerMove{Header: move.Header, Position: move.Scale}, &Done{Serial: 1 << 32}} {
		buf, into := make([]byte, 0, MaxDatagram), newPacket(p.ID())
		allocations := testing.AllocsPerRun(10, func() {
			if _, body, _, err := NextFrame(p.AppendFrame(buf)); err != nil || into.Decode(body) != nil {
				t.Fatalf("cannot read %+v", p)
			}
		})
		if allocations > 0 {
			t.Errorf("%v allocates %v times", p.ID(), allocations)
		}
	}
}

func FuzzFrames(f *testing.F) {
	for _, v := range sharedVectors(f) {
		f.Add(v.frames)
	}
	f.Fuzz(func(t *testing.T, frames []byte) {
		if id, body, _, err := NextFrame(frames); err == nil {
			if p, _ := DecodeRequest(id, body); p.ID() != id {
				t.Fatalf("frame %d gave %+v", id, p)
			}
		}
		p, err := decodeFirst(frames)
		if err != nil || p.ID().String() == "Unknown" {
			return
		}
		written := p.AppendFrame(nil)
		if again, err := decodeFirst(written); err != nil || len(written) > len(frames) || !bytes.Equal(again.AppendFrame(nil), written) {
			t.Fatalf("%+v encodes as %x, which reads as %+v, %v", p, written, again, err)
		}
		// Whatever a binary client gets accepted must be readable by text clients.
		if c, ok := p.(Command); ok && c.Spec().Text && c.Validate() == nil && CheckID(c.Head().User) == nil {
			if _, err := ParseText(Text(c)); err != nil {
				t.Fatalf("%q: %v", Text(c), err)
			}
		}
	})
}
