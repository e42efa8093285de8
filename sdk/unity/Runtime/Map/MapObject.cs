using System;
using System.Collections.Generic;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>An object of the map. It changes in place, inside Poll.</summary>
    public sealed class MapObject
    {
        static readonly MapObject[] NoChildren = { };
        internal static readonly Model NoModel = new Model();

        internal Model Model = NoModel;
        internal HashSet<MapObject> ChildSet; // null until it has a child
        internal Values Values;
        internal ulong Version;
        internal News News;

        public string Id { get; internal set; }
        /// <summary>Empty for an object of the saved map, of which the server knows only where it is.</summary>
        public string Asset => Model.Asset;
        public string Type => Model.Type;
        public bool MeshCollider => Model.MeshCollider;
        public bool Rigidbody => Model.Rigidbody;

        /// <summary>Null for an object at the top.</summary>
        public MapObject Parent { get; internal set; }
        public IReadOnlyCollection<MapObject> Children => ChildSet ?? (IReadOnlyCollection<MapObject>)NoChildren;
        /// <summary>JSON text, by key.</summary>
        public IReadOnlyDictionary<string, string> Properties => Values.All;

        /// <summary>Where it stands in its parent, as stored: a drag shows here only once it is dropped.</summary>
        public Placement Local { get; internal set; }
        /// <summary>Where it is seen in the world, open drags included. Position, Rotation and Scale are its parts.</summary>
        public Placement World { get; internal set; }
        public Vector Position => World.Position;
        public Vector Rotation => World.Rotation;
        public Vector Scale => World.Scale;
        /// <summary>Whether an open drag moves this object itself, rather than an ancestor.</summary>
        public bool Dragged { get; internal set; }

        /// <summary>In the predicted map: the server has yet to answer an edit of the user's to this object.</summary>
        public bool Unconfirmed { get; internal set; }

        /// <summary>Who made the last change or, if there was none since the scene came, the object.</summary>
        public string User { get; internal set; }
    }

    /// <summary>What has happened to an object, and is yet to be told.</summary>
    [Flags]
    enum News
    {
        None = 0,
        Doubted = 1, // its world placement must be worked out again
        Created = 2,
        Moved = 4,
        Reparented = 8,
        Properties = 16,
    }

    /// <summary>Another player on the map.</summary>
    public sealed class Player
    {
        internal readonly Glide Glide = new Glide();
        internal ushort Slot;
        internal Values Values;

        public string User { get; internal set; }
        public string Nickname { get; internal set; }
        /// <summary>The newest pose or, once the game calls Animate, the one on the way to it.</summary>
        public Vector Position { get; internal set; }
        public Vector Rotation { get; internal set; }
        /// <summary>What the player has set with SetState: JSON text, by key.</summary>
        public IReadOnlyDictionary<string, string> State => Values.All;
    }
}
