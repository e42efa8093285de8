// Package geometry is the arithmetic of transforms, in Unity's conventions: left-handed,
// Y up, metres and degrees, rotating about Z, then X, then Y. It drops shear: see docs/editing.md.
package geometry

import "github.com/mapweave/mapweave/protocol"

// Transform is where an object stands, in the world or in its parent.
type Transform struct {
	Position, Rotation, Scale protocol.Vector
}

// Identity changes nothing.
var Identity = Transform{Scale: protocol.Vector{X: 1, Y: 1, Z: 1}}

// Compose returns the world transform of a child, given its parent's world transform and its own local one.
func Compose(parent, local Transform) Transform {
	return compose(wide(parent.Position), parent.Rotation, parent.Scale, wide(local.Position), local)
}

// Dragged returns where a frame of a drag puts an object that stood at world when the drag began.
func Dragged(world Transform, drag *protocol.Drag) Transform {
	scale := Identity.Scale
	if drag.HasScale {
		scale = drag.Scale
	}
	var pivot triple
	// A plain translation must not pick up the rounding of a far pivot.
	if drag.Rotation != Identity.Rotation || scale != Identity.Scale {
		pivot = wide(drag.Pivot)
	}
	return compose(pivot.plus(wide(drag.Translation)), drag.Rotation, scale, wide(world.Position).minus(pivot), world)
}

func compose(origin triple, rotation, scale protocol.Vector, offset triple, child Transform) Transform {
	size, turn := wide(scale), rotationOf(rotation)
	world := Transform{Position: origin.plus(turn.apply(size.times(offset))).narrow(), Rotation: child.Rotation, Scale: child.Scale}
	if rotation == Identity.Rotation && scale == Identity.Scale {
		return world
	}
	own := rotationOf(child.Rotation)
	if rotation != Identity.Rotation || size.signs() != (triple{1, 1, 1}) {
		world.Rotation = turn.after(own.mirrored(size.signs())).angles()
	}
	world.Scale = own.stretch(size).times(wide(child.Scale)).narrow()
	return world
}

// Local is the inverse of Compose. It fails if the parent's scale is zero on an axis.
func Local(parent, world Transform) (local Transform, ok bool) {
	if parent.Scale.X == 0 || parent.Scale.Y == 0 || parent.Scale.Z == 0 {
		return Transform{}, false
	}
	size, back := wide(parent.Scale), rotationOf(parent.Rotation).inverse()
	local = Transform{Position: back.apply(wide(world.Position).minus(wide(parent.Position))).over(size).narrow(), Rotation: world.Rotation}
	own := back.after(rotationOf(world.Rotation)).mirrored(size.signs())
	if parent.Rotation != Identity.Rotation || size.signs() != (triple{1, 1, 1}) {
		local.Rotation = own.angles()
	}
	local.Scale = wide(world.Scale).over(own.stretch(size)).narrow()
	return local, true
}

// Moved is Local for a child that stays under its parent. The parts of its local transform
// that need not change keep their exact values, so moving it never disturbs its angles.
func Moved(parent, local, world Transform) (moved Transform, ok bool) {
	if parent == Identity {
		return world, true
	}
	was := Compose(parent, local)
	if was == world {
		return local, true
	}
	if moved, ok = Local(parent, world); !ok {
		return local, false
	}
	if was.Position == world.Position {
		moved.Position = local.Position
	}
	if was.Rotation == world.Rotation {
		moved.Rotation = local.Rotation
		if was.Scale == world.Scale {
			moved.Scale = local.Scale
		}
	}
	return moved, true
}
