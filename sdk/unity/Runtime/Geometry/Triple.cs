using System;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>A vector of doubles, in which no product of a few floats overflows.</summary>
    struct Triple
    {
        public readonly double X, Y, Z;

        public Triple(double x, double y, double z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        /// <summary>Counts zero as positive.</summary>
        public Triple Signs => new Triple(X < 0 ? -1 : 1, Y < 0 ? -1 : 1, Z < 0 ? -1 : 1);
        public bool Mirrors => X < 0 || Y < 0 || Z < 0;
        public double Length => Math.Sqrt(Dot(this));

        public static implicit operator Triple(Vector v) => new Triple(v.X, v.Y, v.Z);
        public static Triple operator +(Triple a, Triple b) => new Triple(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
        public static Triple operator -(Triple a, Triple b) => new Triple(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
        public static Triple operator *(Triple a, Triple b) => new Triple(a.X * b.X, a.Y * b.Y, a.Z * b.Z);
        public static Triple operator /(Triple a, Triple b) => new Triple(a.X / b.X, a.Y / b.Y, a.Z / b.Z);
        public static Triple operator *(Triple a, double b) => new Triple(a.X * b, a.Y * b, a.Z * b);

        public double Dot(Triple b) => X * b.X + Y * b.Y + Z * b.Z;

        public Vector Narrow() => new Vector(Finite(X), Finite(Y), Finite(Z));

        /// <summary>Rounds to a float that is neither infinite nor negative zero.</summary>
        public static float Finite(double value)
        {
            float rounded = (float)Math.Min(Math.Max(value, float.MinValue), float.MaxValue);
            return rounded == 0 ? 0 : rounded;
        }
    }
}
