package protocol

import (
	"encoding/hex"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"testing"
)

func unpack(t *testing.T, frame []byte) (poses []UnpackedPose) {
	t.Helper()
	var decoded Poses
	_, body, _, err := NextFrame(frame)
	if err == nil {
		err = decoded.Decode(body)
	}
	if err == nil {
		err = decoded.Each(func(p *UnpackedPose) { poses = append(poses, *p) })
	}
	if err != nil {
		t.Fatal(err)
	}
	return poses
}

func TestPackedPosesAreRightToACentimetreAndHalfADegree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	within := func(reach float64) Vector {
		part := func() float32 { return float32((2*random.Float64() - 1) * reach * float64(min(1, random.IntN(4)))) }
		return Vector{part(), part(), part()}
	}
	turned := func(a, b float32) float64 { return math.Abs(math.Remainder(float64(a)-float64(b), 360)) }
	var w PoseWriter
	for range 5000 {
		reach := []float64{1, 40, 2000, 40_000, 100_000, 3e38}[random.IntN(6)]
		w.Begin(1, 1_000_000, new(PackPose(within(reach), Vector{}, 0, false)))
		var sent []UnpackedPose
		for range 8 {
			pose := UnpackedPose{Slot: uint16(random.Uint32()), Age: random.Uint32N(300), Position: within(reach), Rotation: within(1000)}
			w.Add(pose.Slot, new(PackPose(pose.Position, pose.Rotation, 1_000_000-int64(pose.Age), false)))
			sent = append(sent, pose)
		}
		if len(w.Packed) > len(sent)*MaxPackedPose {
			t.Fatalf("%d entries take %d bytes", len(sent), len(w.Packed))
		}
		for i, got := range unpack(t, w.AppendFrame(nil)) {
			p, q, r, s := got.Position, sent[i].Position, got.Rotation, sent[i].Rotation
			off := math.Hypot(math.Hypot(float64(p.X-q.X), float64(p.Y-q.Y)), float64(p.Z-q.Z))
			if got.Slot != sent[i].Slot || got.Age != sent[i].Age || off > 0.01 || turned(r.X, s.X)+turned(r.Y, s.Y)+turned(r.Z, s.Z) > 0.5 {
				t.Fatalf("%+v arrives as %+v", sent[i], got)
			}
		}
	}
}

// The other clients are held to the same frame.
func TestTheDocumentedPoses(t *testing.T) {
	poses := []UnpackedPose{
		{Slot: 3, Age: 5, Position: Vector{10, 1, -2}, Rotation: Vector{0, 90, 0}},
		{Slot: 4, Age: 20, Position: Vector{12.5, 1.25, 30}, Rotation: Vector{0, 180, 0}},
		{Slot: 300, Age: 400, Position: Vector{-900, 0, 0}, Rotation: Vector{45, 270, 22.5}},
		{Slot: 2, Age: 0, Position: Vector{0.001, 0, 1}, Rotation: Vector{0, -1, 0}},
	}
	var w PoseWriter
	w.Begin(7, 1000, new(PackPose(poses[0].Position, Vector{}, 0, false)))
	for i, p := range poses {
		before := len(w.Packed)
		if w.Add(p.Slot, new(PackPose(p.Position, p.Rotation, 1000-int64(p.Age), i == 3))); i == 1 && len(w.Packed)-before != 8 {
			t.Errorf("a walker on a slope takes %d bytes", len(w.Packed)-before)
		}
	}
	frame := w.AppendFrame(nil)
	if got := unpack(t, frame); !reflect.DeepEqual(got, poses) {
		t.Errorf("they arrive as %+v", got)
	}
	if page, err := os.ReadFile("../docs/binary-protocol.md"); err != nil || !strings.Contains(string(page), hex.EncodeToString(frame)) {
		t.Errorf("the page lacks %x (%v)", frame, err)
	}
}

func FuzzPackedPoses(f *testing.F) {
	f.Add([]byte{0x18, 0x80, 0x0a, 0, 0, 0x0b, 0xff, 0xff, 1})
	f.Fuzz(func(t *testing.T, packed []byte) {
		entries := 0
		_ = (&Poses{Packed: packed}).Each(func(*UnpackedPose) { entries++ })
		if shortest := 5; entries*shortest > len(packed) {
			t.Fatalf("%d bytes hold %d entries", len(packed), entries)
		}
	})
}
