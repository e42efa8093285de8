using System;
using System.Collections.Generic;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>The map as the server has it, and its players. The user's own edits appear once they are durable.</summary>
    public sealed class LiveMap : MapScene
    {
        internal readonly Roster Roster;
        internal Rights Rights = new Rights();

        readonly Updates updates;

        internal LiveMap(Events events) : base(events)
        {
            Roster = new Roster(this);
            updates = new Updates(this, Document, Roster);
        }

        /// <summary>The other players, by user.</summary>
        public IReadOnlyDictionary<string, Player> Players => Roster.Players;
        public bool IsCreator => Rights.Creator;
        public bool IsAdmin => Rights.Admin;

        public event Action<Player> PlayerJoined, PlayerMoved, PlayerJumped, PlayerStateChanged, PlayerLeft;
        /// <summary>The map is up to date: after RequestScene, and again after each reconnect.</summary>
        public event Action Ready;

        internal void Apply(Packet packet)
        {
            packet.Dispatch(updates);
            if (packet is Command command && Intake.MovesCursor(command)) Document.Position = command.Serial;
            Document.Tree.Settle();
        }

        internal void Apply(SceneUpdate scene)
        {
            Document.Apply(scene);
            Document.Tree.Settle();
        }

        internal void ApplyNewest(List<NewestPoses.Entry> poses, List<Command> motions)
        {
            foreach (NewestPoses.Entry pose in poses) Roster.Place(pose);
            foreach (Command motion in motions)
            {
                if (motion is AssetMove move) Document.Move(move, false);
                else Document.Drag((Drag)motion);
            }
            Document.Tree.Settle();
        }

        internal void TellJoined(Player player) => Events.Add(PlayerJoined, player);
        internal void TellMoved(Player player) => Events.Add(PlayerMoved, player);
        internal void TellJumped(Player player) => Events.Add(PlayerJumped, player);
        internal void TellState(Player player) => Events.Add(PlayerStateChanged, player);
        internal void TellLeft(Player player) => Events.Add(PlayerLeft, player);
        internal void TellReady() => Events.Add(Ready);
    }
}
