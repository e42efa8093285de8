using System;
using System.Collections.Generic;
using System.Linq;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>An editor's commands, as calls of a client. Each returns the serial that a Refusal would name.</summary>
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

        /// <summary>Copies these objects or, without any, the selection. The copies become the selection.</summary>
        public static ulong Duplicate(this MapweaveClient client, Vector offset, params string[] ids) => client.Send(new Duplicate { Offset = offset, Objects = ids.ToList() });

        public static DragHandle BeginDrag(this MapweaveClient client, Vector pivot = default(Vector)) => new DragHandle(client, pivot);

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
    }
}
