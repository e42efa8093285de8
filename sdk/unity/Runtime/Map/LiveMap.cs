using System;
using System.Collections.Generic;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>The map as the server has it. The user's own edits appear once they are durable.</summary>
    public sealed class LiveMap
    {
        readonly Events events;
        readonly Document document;
        readonly Roster roster;
        readonly Updates updates;

        internal LiveMap(Events events)
        {
            this.events = events;
            document = new Document(this);
            roster = new Roster(this);
            updates = new Updates(this, document, roster);
        }

        public IReadOnlyDictionary<string, MapObject> Objects => document.Tree.Objects;
        /// <summary>The map's own properties: JSON text, by key.</summary>
        public IReadOnlyDictionary<string, string> Properties => document.Properties.All;
        /// <summary>The other players, by user.</summary>
        public IReadOnlyDictionary<string, Player> Players => roster.Players;
        /// <summary>The holder of each selected object, by the object's id. A lock covers the subtree too.</summary>
        public IReadOnlyDictionary<string, string> Locks => document.Selections.Holders;
        /// <summary>The newest frame of each open drag, by user.</summary>
        public IReadOnlyDictionary<string, Drag> Drags => document.Selections.Drags;
        public bool IsCreator => Rights.Creator;
        public bool IsAdmin => Rights.Admin;

        /// <summary>The ids of the objects that a user holds.</summary>
        public IReadOnlyCollection<string> Selection(string user) => document.Selections.Of(user);

        /// <summary>An object is new, or replaces the one of that id. Parents come first.</summary>
        public event Action<MapObject> ObjectCreated;
        /// <summary>Its own placement has changed, or a drag or an ancestor has moved it.</summary>
        public event Action<MapObject> ObjectMoved;
        public event Action<MapObject> ObjectReparented, ObjectPropertiesChanged;
        /// <summary>Comes with the id, which may be one of the saved map, and for each descendant too.</summary>
        public event Action<string> ObjectDeleted;
        /// <summary>All objects are gone, those of the saved map too. No ObjectDeleted comes for them.</summary>
        public event Action Cleared;
        public event Action PropertiesChanged;
        /// <summary>Comes with the object's id, and its holder or null.</summary>
        public event Action<string, string> LockChanged;
        public event Action<Player> PlayerJoined, PlayerMoved, PlayerJumped, PlayerStateChanged, PlayerLeft;
        /// <summary>The map is up to date: after RequestScene, and again after each reconnect.</summary>
        public event Action Ready;

        internal Rights Rights = new Rights();
        /// <summary>Hears at once of each object that has changed, and of each id that is deleted.</summary>
        internal Action<string, News> Watcher;

        internal void Apply(Packet packet)
        {
            packet.Dispatch(updates);
            if (packet is Command command && Intake.MovesCursor(command)) document.Position = command.Serial;
            document.Tree.Settle();
        }

        internal void Apply(SceneUpdate scene)
        {
            document.Apply(scene);
            document.Tree.Settle();
        }

        internal void ApplyNewest(List<Poses.Entry> poses, List<Command> motions)
        {
            foreach (Poses.Entry pose in poses) roster.Place(pose);
            foreach (Command motion in motions)
            {
                if (motion is AssetMove move) document.Move(move, false);
                else document.Drag((Drag)motion);
            }
            document.Tree.Settle();
        }

        internal void Tell(MapObject o, News news)
        {
            if ((news & News.Created) != 0) events.Add(ObjectCreated, o);
            else
            {
                if ((news & News.Reparented) != 0) events.Add(ObjectReparented, o);
                if ((news & News.Moved) != 0) events.Add(ObjectMoved, o);
                if ((news & News.Properties) != 0) events.Add(ObjectPropertiesChanged, o);
            }
            Watcher?.Invoke(o.Id, news);
        }

        internal void TellDeleted(string id)
        {
            events.Add(ObjectDeleted, id);
            Watcher?.Invoke(id, News.None);
        }

        internal void TellCleared() => events.Add(Cleared);
        internal void TellProperties() => events.Add(PropertiesChanged);
        internal void TellLock(string id, string holder) => events.Add(LockChanged, id, holder);
        internal void TellJoined(Player player) => events.Add(PlayerJoined, player);
        internal void TellMoved(Player player) => events.Add(PlayerMoved, player);
        internal void TellJumped(Player player) => events.Add(PlayerJumped, player);
        internal void TellState(Player player) => events.Add(PlayerStateChanged, player);
        internal void TellLeft(Player player) => events.Add(PlayerLeft, player);
        internal void TellReady() => events.Add(Ready);
    }
}
