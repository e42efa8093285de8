using System.Collections.Generic;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>The newest pose of each slot, until Poll takes it. Only a new slot allocates.</summary>
    sealed class NewestPoses
    {
        public struct Entry
        {
            public ushort Slot, Time;
            public Vector Position, Rotation;
            internal uint Tick;
            internal bool Waiting;
        }

        readonly Dictionary<int, Entry> newest = new Dictionary<int, Entry>();
        readonly List<int> waiting = new List<int>();

        public void Put(PackedPoses pose)
        {
            if (newest.TryGetValue(pose.Slot, out Entry old) && unchecked((int)(pose.Tick - old.Tick)) < 0) return;
            if (!old.Waiting) waiting.Add(pose.Slot);
            newest[pose.Slot] = new Entry { Slot = pose.Slot, Time = pose.Time, Position = pose.Position, Rotation = pose.Rotation, Tick = pose.Tick, Waiting = true };
        }

        /// <summary>Drops a waiting pose, which may be that of the slot's previous owner.</summary>
        public void Drop(ushort slot)
        {
            if (newest.TryGetValue(slot, out Entry entry) && entry.Waiting) waiting.Remove(Release(slot).Slot);
        }

        public void Clear()
        {
            newest.Clear();
            waiting.Clear();
        }

        public void Take(List<Entry> into)
        {
            foreach (int slot in waiting) into.Add(Release(slot));
            waiting.Clear();
        }

        Entry Release(int slot)
        {
            Entry entry = newest[slot];
            entry.Waiting = false;
            return newest[slot] = entry;
        }
    }
}
