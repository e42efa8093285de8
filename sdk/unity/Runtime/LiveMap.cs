using System;
using System.Collections.Generic;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>The map as the server has it. The user's own edits appear once they are durable.</summary>
    public sealed partial class LiveMap
    {
        readonly Dictionary<string, MapObject> objects = new Dictionary<string, MapObject>();
        readonly Dictionary<string, Player> players = new Dictionary<string, Player>();
        readonly Dictionary<ushort, Player> slots = new Dictionary<ushort, Player>();
        readonly Dictionary<string, string> holders = new Dictionary<string, string>();
        readonly Dictionary<string, string> heldBy = new Dictionary<string, string>();
        readonly HashSet<string> stalePlayers = new HashSet<string>(), staleLocks = new HashSet<string>();
        // Raised once a packet is wholly applied, so that a handler that throws leaves the map right.
        readonly Queue<Action> events = new Queue<Action>();
        readonly Changes changes;

        public IReadOnlyDictionary<string, MapObject> Objects => objects;
        /// <summary>The other players, by user.</summary>
        public IReadOnlyDictionary<string, Player> Players => players;
        /// <summary>The holder of each locked object, by the object's id.</summary>
        public IReadOnlyDictionary<string, string> Locks => holders;
        public bool IsCreator { get; private set; }
        public bool IsAdmin { get; private set; }

        /// <summary>An object is new, or replaces the one of that id.</summary>
        public event Action<MapObject> ObjectCreated;
        public event Action<MapObject> ObjectMoved;
        /// <summary>Comes with the id, which may be one of the saved map.</summary>
        public event Action<string> ObjectDeleted;
        /// <summary>All objects are gone, those of the saved map too. No ObjectDeleted comes for them.</summary>
        public event Action Cleared;
        /// <summary>Comes with the object's id, and its holder or null.</summary>
        public event Action<string, string> LockChanged;
        public event Action<Player> PlayerJoined, PlayerMoved, PlayerJumped, PlayerLeft;
        /// <summary>The map is up to date: after RequestScene, and again after each reconnect.</summary>
        public event Action Ready;

        internal LiveMap() { changes = new Changes(this); }

        internal void Apply(Packet packet)
        {
            packet.Dispatch(changes);
            RaiseAll();
        }

        internal void ApplyUnreliable(Packet packet)
        {
            if (packet is Pose pose && slots.TryGetValue(pose.Slot, out Player player)) Place(player, pose.Position, pose.Rotation);
            if (packet is AssetMove move && objects.ContainsKey(move.Object)) Move(move);
            RaiseAll();
        }

        void Create(AssetCreate create)
        {
            objects[create.Object] = new MapObject
            {
                Id = create.Object, Asset = create.Asset, Type = create.Type,
                MeshCollider = create.MeshCollider, Rigidbody = create.Rigidbody,
                Position = create.Position, Rotation = create.Rotation, Scale = create.Scale,
                User = create.User, Version = create.Serial,
            };
            Raise(ObjectCreated, objects[create.Object]);
        }

        void Move(AssetMove move)
        {
            MapObject moved = objects[move.Object];
            if (move.Serial <= moved.Version) return;
            moved.Position = move.Position;
            moved.Rotation = move.Rotation;
            moved.Scale = move.Scale;
            moved.User = move.User;
            moved.Version = move.Serial;
            Raise(ObjectMoved, moved);
        }

        void Name(Avatar avatar)
        {
            stalePlayers.Remove(avatar.User);
            if (players.TryGetValue(avatar.User, out Player player)) FreeSlot(player);
            else Raise(PlayerJoined, players[avatar.User] = player = new Player { User = avatar.User });
            player.Nickname = avatar.Nickname;
            slots[player.Slot = avatar.Slot] = player;
            if (avatar.HasPose) Place(player, avatar.Position, avatar.Rotation);
        }

        void Place(Player player, Vector position, Vector rotation)
        {
            player.Position = position;
            player.Rotation = rotation;
            Raise(PlayerMoved, player);
        }

        void RemovePlayer(string user)
        {
            stalePlayers.Remove(user);
            if (!players.Remove(user, out Player player)) return;
            FreeSlot(player);
            Raise(PlayerLeft, player);
        }

        void FreeSlot(Player player)
        {
            if (slots.TryGetValue(player.Slot, out Player owner) && owner == player) slots.Remove(player.Slot);
        }

        void Lock(string id, string user)
        {
            staleLocks.Remove(id);
            if (holders.TryGetValue(id, out string holder) && holder == user) return;
            Unlock(id);
            UnlockHeldBy(user);
            holders[id] = user;
            heldBy[user] = id;
            events.Enqueue(() => LockChanged?.Invoke(id, user));
        }

        void UnlockHeldBy(string user)
        {
            if (heldBy.TryGetValue(user, out string id)) Unlock(id);
        }

        void Unlock(string id)
        {
            staleLocks.Remove(id);
            if (!holders.Remove(id, out string holder)) return;
            heldBy.Remove(holder);
            events.Enqueue(() => LockChanged?.Invoke(id, null));
        }

        void Raise<T>(Action<T> handlers, T subject) => events.Enqueue(() => handlers?.Invoke(subject));

        void RaiseAll()
        {
            while (events.Count > 0) events.Dequeue()();
        }
    }
}
