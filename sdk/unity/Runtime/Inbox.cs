using System.Collections.Generic;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>A change of the connection's state, in its place among the packets.</summary>
    sealed class Notice
    {
        public ConnectionState State;
        public string Reason;
    }

    /// <summary>
    /// What waits for Poll. It stays bounded however long the game stalls: only the newest move of each
    /// avatar and object is kept, and while it is Full the session takes no more of the reliable stream.
    /// </summary>
    sealed class Inbox
    {
        const int MaxOrdered = 20000;

        readonly Queue<object> ordered = new Queue<object>();
        readonly Dictionary<ushort, Pose> poses = new Dictionary<ushort, Pose>();
        readonly Dictionary<ushort, uint> ticks = new Dictionary<ushort, uint>();
        readonly Dictionary<string, AssetMove> moves = new Dictionary<string, AssetMove>();

        public bool Full => ordered.Count >= MaxOrdered;

        public void Add(Notice notice) => ordered.Enqueue(notice);

        public void Add(Packet packet)
        {
            if (packet is Welcome)
            {
                poses.Clear();
                ticks.Clear();
                moves.Clear();
            }
            // A waiting pose may be that of the slot's previous owner.
            if (packet is Avatar avatar) poses.Remove(avatar.Slot);
            ordered.Enqueue(packet);
        }

        public void AddMove(Packet packet, uint tick)
        {
            if (packet is Pose pose && !(ticks.TryGetValue(pose.Slot, out uint seen) && unchecked((int)(tick - seen)) <= 0))
            {
                ticks[pose.Slot] = tick;
                poses[pose.Slot] = pose;
            }
            if (packet is AssetMove move && !(moves.TryGetValue(move.Object, out AssetMove held) && held.Serial > move.Serial))
            {
                moves[move.Object] = move;
            }
        }

        /// <summary>Hands over up to limit items in order. Moves wait until nothing comes before them.</summary>
        public void Take(int limit, Queue<object> items, Queue<Packet> newestMoves)
        {
            while (items.Count < limit && ordered.Count > 0) items.Enqueue(ordered.Dequeue());
            if (ordered.Count > 0) return;
            foreach (Pose pose in poses.Values) newestMoves.Enqueue(pose);
            foreach (AssetMove move in moves.Values) newestMoves.Enqueue(move);
            poses.Clear();
            moves.Clear();
        }
    }
}
