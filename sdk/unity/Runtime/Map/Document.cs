using System.Collections.Generic;
using System.Linq;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>What the server's edits do to the objects, the locks and the map's properties. They are resolved, so nothing is checked.</summary>
    sealed class Document
    {
        public readonly ObjectTree Tree;
        public readonly Selections Selections;
        public Values Properties;
        /// <summary>The log position of the last edit on the stream.</summary>
        public ulong Position;

        readonly MapScene map;

        public Document(MapScene map)
        {
            this.map = map;
            Selections = new Selections(map.TellLock, id => Tree.Doubt(id));
            Tree = new ObjectTree(Selections.DragOn, map.Tell, map.TellDeleted);
        }

        public void Create(AssetCreate create) => Apply(Change.Of(create), create);

        /// <summary>A move from outside the stream may have overtaken its object's creation, or come after its deletion.</summary>
        public void Move(AssetMove move, bool onStream)
        {
            if (Tree.Objects.TryGetValue(move.Object, out MapObject known) ? move.Serial <= known.Version : !onStream) return;
            MapObject o = Touch(move.Object, move.User, move.Serial);
            Tree.SetLocal(o, new Placement(move.Position, move.Rotation, move.Scale));
            Tree.Note(o, News.Moved);
        }

        public void Delete(string id)
        {
            Tree.Remove(id);
            Selections.Unlock(id);
        }

        public void Drag(Drag drag)
        {
            bool outdated = drag.Serial < Position || (Selections.Drags.TryGetValue(drag.User, out Drag shown) && drag.Serial <= shown.Serial);
            // One without a selection has overtaken it, and will come again, or has outlived its player.
            if (!outdated && Selections.Of(drag.User).Count > 0) Selections.SetDrag(drag.User, drag);
        }

        public void Apply(Batch batch)
        {
            if (batch.Drop) Selections.SetDrag(batch.User, null);
            foreach (Change change in batch.Changes) Apply(change, batch);
        }

        public void Clear()
        {
            Tree.Clear();
            Selections.Replace(new Select[0], new Drag[0]);
            if (Properties.Clear()) map.TellProperties();
            map.TellCleared();
        }

        public void Apply(SceneUpdate scene)
        {
            if (scene.Begin.Wiped) Clear();
            Position = scene.Begin.Seq;
            if (Properties.Replace(new Values().With(scene.Begin.Properties))) map.TellProperties();
            var unnamed = new HashSet<string>(scene.Begin.Reset ? Tree.Objects.Keys : Enumerable.Empty<string>());
            foreach (SceneObjects part in scene.Parts)
            {
                foreach (SceneObject sent in part.Objects)
                {
                    unnamed.Remove(sent.Object);
                    MapObject o = Touch(sent.Object, part.Users[(int)sent.User], Position);
                    var local = new Placement(sent.Position, sent.Rotation, sent.HasScale ? sent.Scale : Vector.One);
                    Tree.Set(o, part.Models[(int)sent.Model], new Values().With(sent.Properties), local);
                    Tree.SetParent(o, sent.Parent);
                }
                unnamed.ExceptWith(part.Deleted);
                part.Deleted.ForEach(Delete);
            }
            // An object of the saved map is still there, though the server no longer knows of it.
            foreach (string id in unnamed) Tree.Remove(id, Tree.Objects[id].Asset != "");
            map.Touched?.UnionWith(unnamed);
            foreach (MapObject o in Tree.Objects.Values) o.Version = Position;
            Selections.Replace(scene.Selections, scene.Drags);
        }

        void Apply(Change change, Command by)
        {
            if (change.Object == "")
            {
                if (Properties.Merge(change.Properties)) map.TellProperties();
            }
            else if (change.Kind == ChangeKind.Delete) Delete(change.Object);
            else if (change.Kind == ChangeKind.Create)
            {
                MapObject o = Touch(change.Object, by.User, by.Serial);
                Tree.Set(o, change.Model, new Values().With(change.Properties), change.Over(default(Placement)));
                Tree.SetParent(o, change.Parent);
                Tree.Note(o, News.Created);
            }
            else if (change.Kind == ChangeKind.Update) Update(change, by);
        }

        void Update(Change change, Command by)
        {
            MapObject o = Touch(change.Object, by.User, by.Serial);
            if (change.HasParent) Tree.SetParent(o, change.Parent);
            if (o.Values.Merge(change.Properties)) Tree.Note(o, News.Properties);
            Tree.SetLocal(o, change.Over(o.Local));
        }

        MapObject Touch(string id, string user, ulong version)
        {
            MapObject o = Tree.Get(id);
            o.User = user;
            o.Version = version;
            return o;
        }
    }
}
