using System;

namespace Mapweave.Protocol
{
    /// <summary>A position, Euler angles in degrees, or a scale. In Unity it converts to and from Vector3.</summary>
    public struct Vector
    {
        public float X, Y, Z;

        public Vector(float x, float y, float z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public static Vector One => new Vector(1, 1, 1);

        internal bool Is(Vector other) => X == other.X && Y == other.Y && Z == other.Z;

        public override string ToString() => FormattableString.Invariant($"{X}/{Y}/{Z}");

#if UNITY_5_3_OR_NEWER
        public static implicit operator Vector(UnityEngine.Vector3 v) => new Vector(v.x, v.y, v.z);
        public static implicit operator UnityEngine.Vector3(Vector v) => new UnityEngine.Vector3(v.X, v.Y, v.Z);
#endif
    }
}
