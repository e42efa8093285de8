using System.Collections.Generic;
using System.Linq;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>What an object is, apart from its id and what follows from its ancestors.</summary>
    sealed class Sketch
    {
        public Model Model;
        public string Parent = "";
        public Placement Local;
        public Values Values;
    }

    /// <summary>Changes that lie over the durable document, and leave that as it is.</summary>
    sealed class Overlay
    {
        /// <summary>The ids whose object or lock has changed since the owner last emptied this.</summary>
        public readonly HashSet<string> Touched = new HashSet<string>();

        readonly Document durable;
        readonly string user;
        readonly Dictionary<string, Sketch> sketches = new Dictionary<string, Sketch>(); // null for a deleted object; the map's own is ""
        readonly Dictionary<string, HashSet<string>> adopted = new Dictionary<string, HashSet<string>>(); // by parent: all that have been put under it
        HashSet<string> selection; // null while it is the durable one

        public Overlay(Document durable, string user)
        {
            this.durable = durable;
            this.user = user;
        }

        public void Reset()
        {
            Touched.UnionWith(sketches.Keys);
            if (selection != null) Touched.UnionWith(selection.Concat(durable.Selections.Of(user)));
            sketches.Clear();
            adopted.Clear();
            selection = null;
        }

        public bool Covers(string id) => sketches.ContainsKey(id);

        /// <summary>Null if there is no such object. The caller must not change it.</summary>
        public Sketch Find(string id)
        {
            if (sketches.TryGetValue(id, out Sketch sketch)) return sketch;
            if (id == "") return new Sketch { Values = durable.Properties };
            if (!durable.Tree.Objects.TryGetValue(id, out MapObject o)) return null;
            return new Sketch { Model = o.Model, Parent = o.Parent?.Id ?? "", Local = o.Local, Values = o.Values };
        }

        public void Put(string id, Sketch sketch)
        {
            sketches[id] = sketch;
            Touched.Add(id);
            if (sketch == null || sketch.Parent == "") return;
            if (!adopted.TryGetValue(sketch.Parent, out var children)) adopted[sketch.Parent] = children = new HashSet<string>();
            children.Add(id);
        }

        public void Delete(string id)
        {
            if (id == "" || Find(id) == null) return;
            Put(id, null);
            selection?.Remove(id);
            IEnumerable<string> children = durable.Tree.Objects.TryGetValue(id, out MapObject o) ? o.Children.Select(child => child.Id) : new string[0];
            if (adopted.TryGetValue(id, out var more)) children = children.Concat(more);
            foreach (string child in children.Where(child => Find(child)?.Parent == id).ToArray()) Delete(child);
        }

        public void Clear()
        {
            foreach (string id in sketches.Keys.Concat(durable.Tree.Objects.Keys).ToArray()) Put(id, null);
            Put("", new Sketch());
            Deselect(new string[0]);
        }

        /// <summary>The world placement of an object, without drags. Null if it or an ancestor is missing, or it is within the one named.</summary>
        public Placement? World(string id, string outside = null, int depth = 0)
        {
            if (id == "") return default(Placement);
            Sketch sketch = id == outside || depth == Limits.MaxDepth ? null : Find(id);
            if (sketch == null) return null;
            return sketch.Parent == "" ? sketch.Local : World(sketch.Parent, outside, depth + 1)?.Compose(sketch.Local);
        }

        public string Holder(string id)
        {
            if (sketches.TryGetValue(id, out Sketch sketch) && sketch == null) return null;
            if (selection?.Contains(id) == true) return user;
            return durable.Selections.Holders.TryGetValue(id, out string holder) && (selection == null || holder != user) ? holder : null;
        }

        public void Select(IEnumerable<string> ids, bool add)
        {
            if (!add) Deselect(new string[0]);
            foreach (string id in ids.Where(id => id != "" && Find(id) != null))
            {
                Selection.Add(id);
                Touched.Add(id);
            }
        }

        /// <summary>No ids mean all.</summary>
        public void Deselect(IReadOnlyCollection<string> ids)
        {
            string[] released = (ids.Count > 0 ? ids : Selection).ToArray();
            Touched.UnionWith(released);
            Selection.ExceptWith(released);
        }

        HashSet<string> Selection => selection ?? (selection = new HashSet<string>(durable.Selections.Of(user)));
    }
}
