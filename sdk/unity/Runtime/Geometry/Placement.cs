using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>
    /// A transform, in the world or in a parent, with Unity's conventions. The default one changes nothing: its scale is one.
    /// The arithmetic is that of the server's geometry package, which drops shear.
    /// </summary>
    public struct Placement
    {
        public Vector Position, Rotation;
        Vector? scale;

        public Placement(Vector position, Vector rotation = default(Vector), Vector? scale = null)
        {
            Position = position;
            Rotation = rotation;
            this.scale = scale;
        }

        public Vector Scale
        {
            get { return scale ?? Vector.One; }
            set { scale = value; }
        }

        bool Turns => !Rotation.Is(default(Vector));
        bool OnlyMoves => !Turns && Scale.Is(Vector.One);

        /// <summary>The world placement of a child of this, given its local one.</summary>
        public Placement Compose(Placement local) => Compose(Position, local.Position, local);

        /// <summary>The inverse of Compose. Null if this has a scale of zero on an axis.</summary>
        public Placement? Local(Placement world)
        {
            Triple size = Scale;
            if (size.X == 0 || size.Y == 0 || size.Z == 0) return null;
            Turn back = Turn.Of(Rotation).Inverse, own = back.After(Turn.Of(world.Rotation)).Mirrored(size.Signs);
            return new Placement(
                (back.Apply((Triple)world.Position - Position) / size).Narrow(),
                Turns || size.Mirrors ? own.Angles() : world.Rotation,
                (world.Scale / own.Stretch(size)).Narrow());
        }

        /// <summary>Where a frame of a drag puts an object that stood here, in the world, when the drag began.</summary>
        public Placement Dragged(Drag drag)
        {
            var motion = new Placement(drag.Translation, drag.Rotation, drag.HasScale ? drag.Scale : Vector.One);
            // A plain translation must not pick up the rounding of a far pivot.
            Triple pivot = motion.OnlyMoves ? default(Vector) : drag.Pivot;
            return motion.Compose(pivot + drag.Translation, Position - pivot, this);
        }

        /// <summary>That share of the way to a target, turning the short way round.</summary>
        public Placement Towards(Placement target, float share)
        {
            Turn from = Turn.Of(Rotation);
            return new Placement(
                (Position + ((Triple)target.Position - Position) * share).Narrow(),
                Rotation.Is(target.Rotation) ? Rotation : Turn.Of(target.Rotation).After(from.Inverse).Part(share).After(from).Angles(),
                (Scale + ((Triple)target.Scale - Scale) * share).Narrow());
        }

        public override string ToString() => $"{Position} {Rotation} {Scale}";

        internal bool Is(Placement other) => Position.Is(other.Position) && Rotation.Is(other.Rotation) && Scale.Is(other.Scale);

        Placement Compose(Triple origin, Triple offset, Placement child)
        {
            if (OnlyMoves) return new Placement((origin + offset).Narrow(), child.Rotation, child.Scale);
            Triple size = Scale;
            Turn turn = Turn.Of(Rotation), own = Turn.Of(child.Rotation);
            return new Placement(
                (origin + turn.Apply(size * offset)).Narrow(),
                Turns || size.Mirrors ? turn.After(own.Mirrored(size.Signs)).Angles() : child.Rotation,
                (own.Stretch(size) * child.Scale).Narrow());
        }
    }
}
