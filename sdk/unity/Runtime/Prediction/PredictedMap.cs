using System.Collections.Generic;
using System.Linq;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>The durable map with the user's unanswered commands on top. It is a copy, and catches up whenever it is read.</summary>
    sealed class PredictedMap : MapScene
    {
        readonly LiveMap durable;
        readonly Requests requests;
        readonly Overlay overlay;
        readonly Guesses guesses;
        readonly DragGlides glides = new DragGlides();
        readonly string user;
        int wipes;

        public PredictedMap(LiveMap durable, Requests requests, string user) : base(new Events())
        {
            this.durable = durable;
            this.requests = requests;
            this.user = user;
            overlay = new Overlay(durable.Document, user);
            guesses = new Guesses(overlay);
            durable.Touched = new HashSet<string>(durable.Objects.Keys.Concat(durable.Locks.Keys)) { "" };
            wipes = durable.Wipes;
        }

        internal override Document Current
        {
            get
            {
                if (requests.Changed || durable.Touched.Count > 0 || wipes != durable.Wipes) CatchUp();
                return Document;
            }
        }

        /// <summary>Catches up, and shows the drags as they are now or, with null, as their newest frames have them.</summary>
        public void ShowDrags(double? now)
        {
            // A drag of the user's own that has a handle is among the guesses.
            glides.Show(Current.Selections, durable.Document.Selections.Drags, requests.Dragging ? user : null, now);
            Document.Tree.Settle();
        }

        void CatchUp()
        {
            bool wiped = wipes != durable.Wipes;
            wipes = durable.Wipes;
            if (wiped) Document.Clear();
            requests.Replay(wiped || durable.Touched.Count > 0, overlay.Reset, guesses);
            overlay.Touched.UnionWith(durable.Touched);
            foreach (string id in overlay.Touched) Copy(id, overlay.Find(id));
            foreach (string id in overlay.Touched)
            {
                // Only now do all parents exist.
                if (Document.Tree.Objects.TryGetValue(id, out MapObject o)) Document.Tree.SetParent(o, overlay.Find(id).Parent);
                string holder = overlay.Holder(id);
                if (holder == null) Document.Selections.Unlock(id);
                else Document.Selections.Lock(id, holder);
            }
            overlay.Touched.Clear();
            durable.Touched.Clear();
            // A drag that has been dropped must not move its objects a second time.
            glides.EndFinished(Document.Selections, durable.Document.Selections.Drags, requests.Dragging ? user : null);
            Document.Tree.Settle();
        }

        void Copy(string id, Sketch sketch)
        {
            if (id == "")
            {
                if (Document.Properties.Replace(sketch.Values)) TellProperties();
            }
            else if (sketch != null)
            {
                MapObject o = Document.Tree.Get(id);
                Document.Tree.Set(o, sketch.Model, sketch.Values, sketch.Local);
                o.Unconfirmed = overlay.Covers(id);
                o.User = o.Unconfirmed ? user : durable.Objects[id].User;
            }
            else if (Document.Tree.Objects.ContainsKey(id)) Document.Tree.Remove(id);
        }
    }
}
