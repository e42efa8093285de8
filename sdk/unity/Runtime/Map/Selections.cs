using System;
using System.Collections.Generic;
using System.Linq;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>Who holds which objects, and the drag that each holder has open.</summary>
    sealed class Selections
    {
        static readonly string[] Nothing = { };

        public readonly Dictionary<string, string> Holders = new Dictionary<string, string>(); // by object
        public readonly Dictionary<string, Drag> Drags = new Dictionary<string, Drag>(); // by user

        readonly Dictionary<string, HashSet<string>> held = new Dictionary<string, HashSet<string>>(); // by user
        readonly Action<string, string> lockChanged;
        readonly Action<string> mayMove;

        /// <summary>mayMove hears of each object on which a drag begins, goes on or ends.</summary>
        public Selections(Action<string, string> lockChanged, Action<string> mayMove)
        {
            this.lockChanged = lockChanged;
            this.mayMove = mayMove;
        }

        public IReadOnlyCollection<string> Of(string user) => held.TryGetValue(user, out var ids) ? ids : (IReadOnlyCollection<string>)Nothing;

        /// <summary>The open drag of an object's holder, or null.</summary>
        public Drag DragOn(string id) => Drags.Count > 0 && Holders.TryGetValue(id, out string user) && Drags.TryGetValue(user, out Drag drag) ? drag : null;

        public void Lock(string id, string user)
        {
            if (Holders.TryGetValue(id, out string holder) && holder == user) return;
            Unlock(id);
            if (!held.TryGetValue(user, out var ids)) held[user] = ids = new HashSet<string>();
            ids.Add(id);
            Holders[id] = user;
            if (Drags.ContainsKey(user)) mayMove(id);
            lockChanged(id, user);
        }

        public void Unlock(string id)
        {
            if (!Holders.Remove(id, out string user)) return;
            held[user].Remove(id);
            if (held[user].Count == 0) held.Remove(user);
            if (Drags.ContainsKey(user)) mayMove(id);
            lockChanged(id, null);
        }

        /// <summary>Replaces a user's drag, or with null ends it.</summary>
        public void SetDrag(string user, Drag drag)
        {
            if (drag != null) Drags[user] = drag;
            else if (!Drags.Remove(user)) return;
            foreach (string id in Of(user)) mayMove(id);
        }

        public void Release(string user)
        {
            SetDrag(user, null);
            foreach (string id in Of(user).ToArray()) Unlock(id);
        }

        /// <summary>Makes these all the locks and drags that there are.</summary>
        public void Replace(IEnumerable<Select> selections, IEnumerable<Drag> drags)
        {
            foreach (string user in Drags.Keys.ToArray()) SetDrag(user, null);
            foreach (string id in Holders.Keys.Except(selections.SelectMany(selection => selection.Objects)).ToArray()) Unlock(id);
            foreach (Select selection in selections) selection.Objects.ForEach(id => Lock(id, selection.User));
            foreach (Drag drag in drags) SetDrag(drag.User, drag);
        }
    }
}
