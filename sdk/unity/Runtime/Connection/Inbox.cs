using System.Collections.Generic;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>A change of the connection's state, in its place among the packets.</summary>
    sealed class Notice
    {
        public ConnectionState State;
        public string Code, Reason;
    }

    /// <summary>
    /// What waits for Poll. It stays bounded however long the game stalls: only the newest move of each avatar,
    /// object and drag is kept, and while it is Full the session takes no more of the reliable stream.
    /// </summary>
    sealed class Inbox
    {
        const int MaxItems = 20000, MaxBytes = 16 << 20;

        public readonly NewestPoses Poses = new NewestPoses();

        readonly Queue<KeyValuePair<object, long>> ordered = new Queue<KeyValuePair<object, long>>(); // with their sizes
        readonly Dictionary<string, Command> moves = new Dictionary<string, Command>(); // by object
        readonly Dictionary<string, Command> drags = new Dictionary<string, Command>(); // by user
        long bytes;

        public int Count => ordered.Count;
        public bool Full => ordered.Count >= MaxItems || bytes >= MaxBytes;

        /// <summary>Adds a Notice, a Packet or a SceneUpdate.</summary>
        public void Add(object item, long size = 0)
        {
            if (item is Welcome) Poses.Clear();
            if (item is Avatar avatar) Poses.Drop(avatar.Slot);
            // Their serials may be of another history. If not, they come again on the stream.
            if (item is Welcome || item is SceneUpdate) ForgetMotions();
            ordered.Enqueue(new KeyValuePair<object, long>(item, size));
            bytes += size;
        }

        public void AddMotion(Command motion)
        {
            var newest = motion is Drag ? drags : moves;
            string key = (motion as AssetMove)?.Object ?? motion.User;
            if (!newest.TryGetValue(key, out Command held) || held.Serial < motion.Serial) newest[key] = motion;
        }

        /// <summary>The oldest item, or null.</summary>
        public object Take()
        {
            if (ordered.Count == 0) return null;
            var next = ordered.Dequeue();
            bytes -= next.Value;
            return next.Key;
        }

        /// <summary>Hands over the newest moves.</summary>
        public void TakeMoves(List<NewestPoses.Entry> poses, List<Command> motions)
        {
            Poses.Take(poses);
            foreach (Command move in moves.Values) motions.Add(move);
            foreach (Command drag in drags.Values) motions.Add(drag);
            ForgetMotions();
        }

        void ForgetMotions()
        {
            moves.Clear();
            drags.Clear();
        }
    }
}
