using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>
    /// One drag of the user's selection, which costs the same for any number of objects and is one undo step.
    /// Any other edit or change of selection ends it: begin another then, from where the objects stand.
    /// </summary>
    public sealed class DragHandle
    {
        readonly MapweaveClient client;
        readonly uint number = (uint)(Secret.Random() & uint.MaxValue);
        readonly Vector pivot;

        internal DragHandle(MapweaveClient client, Vector pivot)
        {
            this.client = client;
            this.pivot = pivot;
        }

        /// <summary>Gives the whole motion since the drag began, in the world: scale and rotate about the pivot, then translate.</summary>
        public ulong To(Vector translation, Vector rotation = default(Vector), Vector? scale = null) => client.Send(new Drag
        {
            Number = number, Pivot = pivot, Translation = translation, Rotation = rotation, HasScale = scale != null, Scale = scale ?? Vector.One,
        });

        public ulong Drop() => client.Send(new Drop());

        /// <summary>Leaves the objects where they were before the drag.</summary>
        public ulong Cancel() => client.Send(new Drop { Cancel = true });
    }
}
