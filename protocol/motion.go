package protocol

// Motion names one continuous movement: of an object by AssetMoves, or of a user's selection by a Drag.
type Motion struct {
	Object string
	User   string
	Drag   uint32
}

// MotionOf reports whether the packet says all there is to say of a movement so far. A newer
// one of the same Motion may then replace it, and only the last one has to arrive.
func MotionOf(p Packet) (Motion, bool) {
	switch m := p.(type) {
	case *AssetMove:
		return Motion{Object: m.Object}, true
	case *Drag:
		return Motion{User: m.User, Drag: m.Number}, true
	}
	return Motion{}, false
}
