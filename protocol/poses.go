package protocol

import (
	"encoding/binary"
	"errors"
	"math"
)

// The kinds of entry in Poses.Packed. docs/binary-protocol.md has their bytes.
const (
	poseLevel = iota
	poseRaised
	poseTilted
	poseExact
	poseKindBits = 2
)

const (
	yawBits = 9
	longAge = 1<<(16-yawBits) - 1
	// farthest keeps the difference of two positions, in centimetres, inside an int32.
	farthest = 1 << 29

	// MaxPackedPose is the most bytes in one entry.
	MaxPackedPose = 3 + 2 + binary.MaxVarintLen32 + 24
)

var errPackedPose = errors.New("a pose is cut short or out of range")

// PackedPose is a pose made ready for any number of frames.
type PackedPose struct {
	x, y, z          int32
	yaw, pitch, roll uint16
	exact            bool
	time             int64

	position, rotation Vector
}

// PackPose rounds a pose to within a centimetre and half a degree, unless it is to be exact. Time is the server's, in Unix milliseconds.
func PackPose(position, rotation Vector, time int64, exact bool) PackedPose {
	p := PackedPose{time: time, position: position, rotation: rotation, yaw: steps(rotation.Y, yawBits), pitch: steps(rotation.X, 16), roll: steps(rotation.Z, 16)}
	squaredError := 0.0
	centimetres := func(metres float32) int32 {
		rounded := int32(max(-farthest, min(farthest, math.Round(float64(metres)*100))))
		off := float64(inMetres(int64(rounded))) - float64(metres)
		squaredError += off * off
		return rounded
	}
	p.x, p.y, p.z = centimetres(position.X), centimetres(position.Y), centimetres(position.Z)
	// Far from the origin, a float is too coarse to hold the nearest centimetre.
	p.exact = exact || squaredError > 0.01*0.01
	return p
}

func steps(degrees float32, bits int) uint16 {
	return uint16(int64(math.Round(math.Mod(float64(degrees), 360)/360*float64(int(1)<<bits))) & (1<<bits - 1))
}

func inDegrees(steps uint16, bits int) float32 {
	return float32(float64(steps) * 360 / float64(int(1)<<bits))
}

func inMetres(centimetres int64) float32 { return float32(float64(centimetres) / 100) }

// PoseWriter fills one Poses frame after another.
type PoseWriter struct {
	Poses
	now  int64
	slot int
}

// Begin starts an empty frame. Entries are shortest near the origin, and with slots that rise in small steps.
func (w *PoseWriter) Begin(tick uint32, now int64, origin *PackedPose) {
	w.Poses, w.now, w.slot = Poses{Tick: tick, Time: uint16(now), X: origin.x, Y: origin.y, Z: origin.z, Packed: w.Packed[:0]}, now, 0
}

// Add appends an entry.
func (w *PoseWriter) Add(slot uint16, p *PackedPose) {
	kind := poseLevel
	switch {
	case p.exact:
		kind = poseExact
	case p.pitch|p.roll != 0:
		kind = poseTilted
	case p.y != w.Y:
		kind = poseRaised
	}
	gap, age := int64(int(slot)-w.slot), min(max(w.now-p.time, 0), math.MaxUint32)
	dst := binary.AppendUvarint(w.Packed, uint64(gap<<1^gap>>63)<<poseKindBits|uint64(kind))
	if dst = binary.LittleEndian.AppendUint16(dst, p.yaw|uint16(min(age, longAge))<<yawBits); age >= longAge {
		dst = binary.AppendUvarint(dst, uint64(age))
	}
	if kind == poseExact {
		dst = AppendVector(AppendVector(dst, p.position), p.rotation)
	} else {
		dst = binary.AppendVarint(binary.AppendVarint(dst, int64(p.x-w.X)), int64(p.z-w.Z))
	}
	if kind == poseRaised || kind == poseTilted {
		dst = binary.AppendVarint(dst, int64(p.y-w.Y))
	}
	if kind == poseTilted {
		dst = binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(dst, p.pitch), p.roll)
	}
	w.Packed, w.slot = dst, int(slot)
}

// UnpackedPose is one entry of a Poses frame.
type UnpackedPose struct {
	Slot               uint16
	Age                uint32 // milliseconds before the frame's Time
	Position, Rotation Vector
}

// Each visits the entries, in one value that it reuses. It stops at one that cannot be read.
func (p *Poses) Each(visit func(*UnpackedPose)) error {
	var pose UnpackedPose
	for r, slot := (poseReader{rest: p.Packed}), int64(0); len(r.rest) > 0; {
		head := r.uvarint()
		slot += unzigzag(head >> poseKindBits)
		kind, turn := head&(1<<poseKindBits-1), r.u16()
		age := uint64(turn >> yawBits)
		if age == longAge {
			age = r.uvarint()
		}
		if pose.Slot, pose.Age = uint16(slot), uint32(age); kind == poseExact {
			pose.Position, pose.Rotation = r.vector(), r.vector()
		} else {
			x, z, y := int64(p.X)+unzigzag(r.uvarint()), int64(p.Z)+unzigzag(r.uvarint()), int64(p.Y)
			if kind != poseLevel {
				y += unzigzag(r.uvarint())
			}
			pose.Position, pose.Rotation = Vector{inMetres(x), inMetres(y), inMetres(z)}, Vector{Y: inDegrees(turn&(1<<yawBits-1), yawBits)}
			if kind == poseTilted {
				pose.Rotation.X, pose.Rotation.Z = inDegrees(r.u16(), 16), inDegrees(r.u16(), 16)
			}
		}
		if r.short || slot != int64(pose.Slot) || age != uint64(pose.Age) {
			return errPackedPose
		}
		visit(&pose)
	}
	return nil
}

func unzigzag(n uint64) int64 { return int64(n>>1) ^ -int64(n&1) }

// poseReader gives zeros once it is short.
type poseReader struct {
	rest  []byte
	short bool
}

func (r *poseReader) uvarint() uint64 {
	n, size := binary.Uvarint(r.rest)
	if size <= 0 {
		r.short = true
		return 0
	}
	r.rest = r.rest[size:]
	return n
}

func (r *poseReader) u16() uint16 {
	if len(r.rest) < 2 {
		r.short = true
		return 0
	}
	n := binary.LittleEndian.Uint16(r.rest)
	r.rest = r.rest[2:]
	return n
}

func (r *poseReader) vector() Vector {
	float := func() float32 { return math.Float32frombits(uint32(r.u16()) | uint32(r.u16())<<16) }
	return Vector{float(), float(), float()}
}
