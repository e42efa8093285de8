using System;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>A rotation as a matrix, by rows. Unlike a quaternion it holds right angles exactly.</summary>
    struct Turn
    {
        readonly Triple a, b, c;

        Turn(Triple a, Triple b, Triple c)
        {
            this.a = a;
            this.b = b;
            this.c = c;
        }

        public Turn Inverse => new Turn(new Triple(a.X, b.X, c.X), new Triple(a.Y, b.Y, c.Y), new Triple(a.Z, b.Z, c.Z));

        /// <summary>Ry * Rx * Rz.</summary>
        public static Turn Of(Vector degrees)
        {
            SinCos(degrees.X, out double sx, out double cx);
            SinCos(degrees.Y, out double sy, out double cy);
            SinCos(degrees.Z, out double sz, out double cz);
            return new Turn(
                new Triple(cy * cz + sy * sx * sz, sy * sx * cz - cy * sz, sy * cx),
                new Triple(cx * sz, cx * cz, -sx),
                new Triple(cy * sx * sz - sy * cz, sy * sz + cy * sx * cz, cy * cx));
        }

        /// <summary>The inverse of Of. Looking straight up or down, Y and Z are one axis, and Y takes the turn.</summary>
        public Vector Angles()
        {
            double level = Math.Sqrt(b.X * b.X + b.Y * b.Y);
            float x = Degrees(Math.Atan2(-b.Z, level));
            if (level < 1e-9) return new Vector(x, Degrees(Math.Atan2(-c.X, a.X)), 0);
            return new Vector(x, Degrees(Math.Atan2(a.Z, c.Z)), Degrees(Math.Atan2(b.X, b.Y)));
        }

        public Triple Apply(Triple v) => new Triple(a.Dot(v), b.Dot(v), c.Dot(v));

        /// <summary>The rotation that does first, and then this.</summary>
        public Turn After(Turn first)
        {
            Turn columns = first.Inverse;
            return new Turn(columns.Apply(a), columns.Apply(b), columns.Apply(c));
        }

        /// <summary>The rotation as it looks with the negative axes flipped.</summary>
        public Turn Mirrored(Triple signs) => new Turn(a * signs * signs.X, b * signs * signs.Y, c * signs * signs.Z);

        /// <summary>What a parent's scale does to the length of each axis of a child that is turned like this.</summary>
        public Triple Stretch(Triple scale)
        {
            if (scale.X == scale.Y && scale.Y == scale.Z) return scale;
            Turn axes = Inverse;
            return new Triple((axes.a * scale).Length, (axes.b * scale).Length, (axes.c * scale).Length) * scale.Signs;
        }

        /// <summary>That share of this rotation, about the same axis and the short way round.</summary>
        public Turn Part(double share)
        {
            var axis = new Triple(c.Y - b.Z, a.Z - c.X, b.X - a.Y); // its length is twice the sine
            double angle = Math.Atan2(axis.Length, a.X + b.Y + c.Z - 1) * share;
            if (axis.Length < 1e-9) return this; // no turn, or half of one, which has no short way
            Triple n = axis * (1 / axis.Length), s = n * Math.Sin(angle);
            double cos = Math.Cos(angle);
            Triple m = n * (1 - cos);
            return new Turn(m * n.X + new Triple(cos, -s.Z, s.Y), m * n.Y + new Triple(s.Z, cos, -s.X), m * n.Z + new Triple(-s.Y, s.X, cos));
        }

        static void SinCos(float degrees, out double sin, out double cos)
        {
            double angle = (double)degrees % 360;
            sin = Math.Sin(angle * Math.PI / 180);
            cos = Math.Cos(angle * Math.PI / 180);
            if (angle % 90 != 0) return;
            sin = Math.Round(sin);
            cos = Math.Round(cos);
        }

        /// <summary>Lies in [0, 360), and takes the last rounding errors of a zero for zero.</summary>
        static float Degrees(double radians)
        {
            double angle = Math.Round(radians * 180 / Math.PI * 1e9) / 1e9;
            float rounded = Triple.Finite(angle < 0 ? angle + 360 : angle);
            return rounded < 360 ? rounded : 0;
        }
    }
}
