using Mapweave.Protocol;

namespace Mapweave
{
    public sealed class MapObject
    {
        public string Id { get; internal set; }
        /// <summary>Empty for an object of the saved map, of which the server knows only where it is.</summary>
        public string Asset { get; internal set; } = "";
        public string Type { get; internal set; } = "";
        public bool MeshCollider { get; internal set; }
        public bool Rigidbody { get; internal set; }
        public Vector Position { get; internal set; }
        public Vector Rotation { get; internal set; }
        public Vector Scale { get; internal set; }
        /// <summary>Who made the last change.</summary>
        public string User { get; internal set; }
        internal ulong Version;
    }

    public sealed class Player
    {
        public string User { get; internal set; }
        public string Nickname { get; internal set; }
        public Vector Position { get; internal set; }
        public Vector Rotation { get; internal set; }
        internal ushort Slot;
    }
}
