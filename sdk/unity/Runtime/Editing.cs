using System;
using System.Collections.Generic;
using System.Linq;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>An editor's commands, as calls of a client. A number that one returns is the serial that a Refusal would name.</summary>
    public static class Editing
    {
        /// <summary>Makes these objects the selection, all or none.</summary>
        public static ulong SetSelection(this MapweaveClient client, params string[] ids) => client.Send(new Select { Objects = ids.ToList() });

        public static ulong AddToSelection(this MapweaveClient client, params string[] ids) => client.Send(new Select { Objects = ids.ToList(), Add = true });

        /// <summary>Releases these objects or, without any, all.</summary>
        public static ulong RemoveFromSelection(this MapweaveClient client, params string[] ids) => client.Send(new Deselect { Objects = ids.ToList() });

        /// <summary>Makes changes, all or none, as one undo step. It needs no selection.</summary>
        public static ulong Apply(this MapweaveClient client, params Change[] changes) => client.Apply("", changes);

        /// <summary>The label names the step in the map's history.</summary>
        public static ulong Apply(this MapweaveClient client, string label, IEnumerable<Change> changes) =>
            client.Send(new Batch { Label = label, Changes = changes.ToList() });

        /// <summary>Copies these objects or, without any, the selection, with their subtrees. The copies become the selection, and it returns their ids.</summary>
        public static string[] Duplicate(this MapweaveClient client, Vector offset, params string[] ids)
        {
            var creates = new List<Change>();
            var shift = new Drag { Translation = offset };
            string[] copies = Topmost(client.Predicted, new HashSet<string>(ids.Length > 0 ? ids : client.Predicted.Selection(client.User))).Where(o => o.Asset != "").Select(o =>
            {
                Placement moved = o.Parent == null ? o.World.Dragged(shift) : o.Parent.World.Local(o.World.Dragged(shift)) ?? o.Local;
                return Copy(client, o, o.Parent?.Id, new Placement(moved.Position, o.Local.Rotation, o.Local.Scale), creates);
            }).ToArray();
            if (copies.Length == 0) return copies;
            client.Apply("Duplicate", creates);
            client.SetSelection(copies);
            return copies;
        }

        /// <summary>Makes one undo step of all edits until EndGesture.</summary>
        public static ulong BeginGesture(this MapweaveClient client, string label = "") => client.Send(new GestureBegin { Label = label });

        public static ulong EndGesture(this MapweaveClient client) => client.Send(new GestureEnd());

        public static ulong Undo(this MapweaveClient client) => client.Send(new Undo());

        public static ulong Redo(this MapweaveClient client) => client.Send(new Redo());

        /// <summary>Sets one of the user's own values to JSON text, or with null removes it. It outlasts reconnects, but is not stored.</summary>
        public static void SetState(this MapweaveClient client, string key, string json) =>
            client.Send(new PlayerState { Values = { new Property { Key = key, Value = json } } });

        /// <summary>Passes bytes to these users or, without any, to all others. A message is lost in an outage.</summary>
        public static void SendMessage(this MapweaveClient client, string topic, byte[] body, params string[] to) =>
            client.Send(new PlayerMessage { Topic = topic, Body = new ArraySegment<byte>(body), To = to.ToList() });

        /// <summary>As SendMessage, but it is sent only once, and waits for nothing that was lost.</summary>
        public static void SendUnreliable(this MapweaveClient client, string topic, byte[] body, params string[] to) =>
            client.Send(new PlayerMessage { Topic = topic, Body = new ArraySegment<byte>(body), To = to.ToList(), Unreliable = true });

        /// <summary>Those of the objects that exist, and are not inside another of them.</summary>
        internal static List<MapObject> Topmost(MapScene scene, HashSet<string> ids)
        {
            var topmost = new List<MapObject>();
            foreach (string id in ids)
            {
                if (!scene.Objects.TryGetValue(id, out MapObject o)) continue;
                MapObject above = o.Parent;
                for (int depth = 0; above != null && depth < Limits.MaxDepth && !ids.Contains(above.Id); depth++) above = above.Parent;
                if (above == null) topmost.Add(o);
            }
            return topmost;
        }

        static string Copy(MapweaveClient client, MapObject o, string parent, Placement local, List<Change> creates)
        {
            Change create = Change.Create(client.NewId(), o.Model).Under(parent).At(local);
            foreach (var property in o.Properties) create.Set(property.Key, property.Value);
            creates.Add(create);
            foreach (MapObject child in o.Children) Copy(client, child, create.Object, child.Local, creates);
            return create.Object;
        }
    }
}
