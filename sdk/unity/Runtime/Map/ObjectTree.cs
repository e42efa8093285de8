using System;
using System.Collections.Generic;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>The objects and their parents. Changes are noted as they are made, and Settle works out what follows from them.</summary>
    sealed class ObjectTree
    {
        public readonly Dictionary<string, MapObject> Objects = new Dictionary<string, MapObject>();

        readonly List<MapObject> changed = new List<MapObject>();
        readonly List<string> deleted = new List<string>();
        readonly Func<string, Drag> dragOn;
        readonly Action<MapObject, News> tell;
        readonly Action<string> tellDeleted;

        public ObjectTree(Func<string, Drag> dragOn, Action<MapObject, News> tell, Action<string> tellDeleted)
        {
            this.dragOn = dragOn;
            this.tell = tell;
            this.tellDeleted = tellDeleted;
        }

        /// <summary>Returns the object, as one of the saved map if the id is new.</summary>
        public MapObject Get(string id)
        {
            if (!Objects.TryGetValue(id, out MapObject o)) Note(Objects[id] = o = new MapObject { Id = id }, News.Moved);
            return o;
        }

        public void Note(MapObject o, News news)
        {
            if (o.News == News.None) changed.Add(o);
            o.News |= news;
        }

        public void Doubt(string id)
        {
            if (Objects.TryGetValue(id, out MapObject o)) Note(o, News.Doubted);
        }

        /// <summary>Sets all but the parent. Another model makes it a new object.</summary>
        public void Set(MapObject o, Model model, Values properties, Placement local)
        {
            if (o.Asset != model.Asset || o.Type != model.Type || o.MeshCollider != model.MeshCollider || o.Rigidbody != model.Rigidbody) Note(o, News.Created);
            o.Model = model;
            if (o.Values.Replace(properties)) Note(o, News.Properties);
            SetLocal(o, local);
        }

        public void SetLocal(MapObject o, Placement local)
        {
            if (!o.Local.Is(local)) Note(o, News.Moved);
            o.Local = local;
        }

        public void SetParent(MapObject o, string id)
        {
            Objects.TryGetValue(id, out MapObject parent);
            if (parent == o.Parent) return;
            o.Parent?.ChildSet.Remove(o);
            o.Parent = parent;
            if (parent != null) (parent.ChildSet ?? (parent.ChildSet = new HashSet<MapObject>())).Add(o);
            Note(o, News.Reparented);
        }

        /// <summary>Removes one object. The server names each descendant too.</summary>
        public void Remove(string id, bool tellOfIt = true)
        {
            if (tellOfIt) deleted.Add(id);
            if (!Objects.Remove(id, out MapObject o)) return;
            o.Parent?.ChildSet.Remove(o);
            o.News = News.None;
        }

        public void Clear()
        {
            Objects.Clear();
            changed.Clear();
        }

        /// <summary>Updates world placements, and tells of each object once: parents before children, and deletions last.</summary>
        public void Settle()
        {
            foreach (MapObject o in changed)
            {
                if (o.News != News.None && !Covered(o, out bool inDrag)) Update(o, inDrag, Limits.MaxDepth);
            }
            changed.Clear();
            deleted.ForEach(tellDeleted);
            deleted.Clear();
        }

        /// <summary>Whether the update of an ancestor will reach this object. The bound holds even if a server sends a cycle.</summary>
        static bool Covered(MapObject o, out bool inDrag)
        {
            inDrag = false;
            for (int depth = 0; (o = o.Parent) != null; depth++)
            {
                if (o.News != News.None || depth == Limits.MaxDepth) return true;
                inDrag |= o.Dragged;
            }
            return false;
        }

        void Update(MapObject o, bool inDrag, int depthLeft)
        {
            Placement world = o.Parent?.World.Compose(o.Local) ?? o.Local;
            Drag drag = inDrag ? null : dragOn(o.Id);
            // Under a flat parent, no local placement could hold the result.
            o.Dragged = drag != null && (o.Parent == null || o.Parent.World.Local(world) != null);
            if (o.Dragged) world = world.Dragged(drag);
            News news = o.News & ~News.Doubted | (world.Is(o.World) ? News.None : News.Moved);
            o.World = world;
            o.News = News.None;
            if (news != News.None) tell(o, news);
            if (o.ChildSet == null || depthLeft == 0) return;
            foreach (MapObject child in o.ChildSet) Update(child, inDrag || o.Dragged, depthLeft - 1);
        }
    }
}
