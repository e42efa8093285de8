namespace Mapweave.Protocol
{
    /// <summary>Start with Create, Update or Delete, and chain the parts to set: Change.Update("42").At(position).Set("colour", "\"red\"").</summary>
    public sealed partial class Change
    {
        public static Change Create(string id, Model model) => new Change { Kind = ChangeKind.Create, Object = id, Model = model };
        public static Change Create(string id, string asset) => Create(id, new Model { Asset = asset, Type = "Object" });
        public static Change Update(string id) => new Change { Object = id };
        /// <summary>For the map's own properties.</summary>
        public static Change UpdateMap() => new Change();
        /// <summary>Deletes the subtree too.</summary>
        public static Change Delete(string id) => new Change { Kind = ChangeKind.Delete, Object = id };

        public Change At(Placement placement) => At(placement.Position).Turned(placement.Rotation).Scaled(placement.Scale);

        public Change At(Vector position)
        {
            HasPosition = true;
            Position = position;
            return this;
        }

        public Change Turned(Vector rotation)
        {
            HasRotation = true;
            Rotation = rotation;
            return this;
        }

        public Change Scaled(Vector scale)
        {
            HasScale = true;
            Scale = scale;
            return this;
        }

        /// <summary>Makes the position, rotation and scale those in the world, and not in the parent.</summary>
        public Change InWorld()
        {
            World = true;
            return this;
        }

        /// <summary>Gives the object a parent, or with null none. One that exists keeps its place in the world.</summary>
        public Change Under(string parent)
        {
            HasParent = true;
            Parent = parent ?? "";
            return this;
        }

        /// <summary>Sets a property to JSON text, or with null removes it.</summary>
        public Change Set(string key, string json)
        {
            Properties.Add(new Property { Key = key, Value = json ?? "" });
            return this;
        }

        internal static Change Of(AssetCreate c) =>
            Create(c.Object, new Model { Asset = c.Asset, Type = c.Type, MeshCollider = c.MeshCollider, Rigidbody = c.Rigidbody })
                .At(new Placement(c.Position, c.Rotation, c.Scale));

        internal Placement Over(Placement old) =>
            new Placement(HasPosition ? Position : old.Position, HasRotation ? Rotation : old.Rotation, HasScale ? Scale : old.Scale);
    }

    // A scale that is left out would flatten the object.

    public sealed partial class AssetCreate
    {
        public AssetCreate() { Scale = Vector.One; }
    }

    public sealed partial class AssetMove
    {
        public AssetMove() { Scale = Vector.One; }
    }
}
