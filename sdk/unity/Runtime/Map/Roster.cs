using System;
using System.Collections.Generic;
using System.Linq;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>The other players, by user and by the slot that their poses name.</summary>
    sealed class Roster
    {
        public readonly Dictionary<string, Player> Players = new Dictionary<string, Player>();

        readonly Dictionary<int, Player> slots = new Dictionary<int, Player>();
        readonly HashSet<string> stale = new HashSet<string>(); // not yet named on this connection
        readonly HashSet<Player> gliding = new HashSet<Player>();
        readonly Predicate<Player> arrives;
        readonly LiveMap map;
        double? animatedAt; // null until the game animates

        public Roster(LiveMap map)
        {
            this.map = map;
            arrives = player =>
            {
                Show(player, player.Glide.At(animatedAt.Value));
                return player.Glide.Done(animatedAt.Value);
            };
        }

        public void Animate(double now)
        {
            animatedAt = now;
            gliding.RemoveWhere(arrives);
        }

        public void Reconnected()
        {
            stale.UnionWith(Players.Keys);
            slots.Clear();
        }

        public void RemoveStale()
        {
            foreach (string user in stale.ToArray()) Remove(user);
        }

        public void Name(Avatar avatar)
        {
            if (Players.TryGetValue(avatar.User, out Player player)) FreeSlot(player);
            else map.TellJoined(Players[avatar.User] = player = new Player { User = avatar.User });
            stale.Remove(avatar.User);
            if (player.Values.Clear()) map.TellState(player); // The whole state follows.
            player.Nickname = avatar.Nickname;
            slots[player.Slot = avatar.Slot] = player;
            if (avatar.HasPose) Place(player, null, avatar.Position, avatar.Rotation);
        }

        public void Place(NewestPoses.Entry pose)
        {
            if (slots.TryGetValue(pose.Slot, out Player player)) Place(player, pose.Time, pose.Position, pose.Rotation);
        }

        public void Jump(PlayerJump jump)
        {
            if (!Players.TryGetValue(jump.User, out Player player)) return;
            if (jump.HasPose) Place(player, null, jump.Position, jump.Rotation);
            map.TellJumped(player);
        }

        public void SetState(PlayerState state)
        {
            if (Players.TryGetValue(state.User, out Player player) && player.Values.Merge(state.Values)) map.TellState(player);
        }

        public void Remove(string user)
        {
            stale.Remove(user);
            if (!Players.Remove(user, out Player player)) return;
            FreeSlot(player);
            gliding.Remove(player);
            map.TellLeft(player);
        }

        void Place(Player player, long? time, Vector position, Vector rotation)
        {
            player.Glide.Add(Clock.Now, time, new Placement(position, rotation));
            if (animatedAt == null) Show(player, player.Glide.Newest);
            else gliding.Add(player);
        }

        void Show(Player player, Placement pose)
        {
            player.Position = pose.Position;
            player.Rotation = pose.Rotation;
            map.TellMoved(player);
        }

        void FreeSlot(Player player)
        {
            if (slots.TryGetValue(player.Slot, out Player owner) && owner == player) slots.Remove(player.Slot);
        }
    }
}
