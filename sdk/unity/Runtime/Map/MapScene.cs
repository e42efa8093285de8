using System;
using System.Collections.Generic;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>A map's objects, properties and locks, with an event for each change.</summary>
    public abstract class MapScene
    {
        internal readonly Events Events;
        internal readonly Document Document;
        /// <summary>Hears at once of each object that has changed, and of each id that is deleted.</summary>
        internal Action<string, News> Watcher;
        /// <summary>If set, it gathers the ids of all that changes, locks too. The map's own is empty.</summary>
        internal HashSet<string> Touched;
        internal int Wipes;

        internal MapScene(Events events)
        {
            Events = events;
            Document = new Document(this);
        }

        public IReadOnlyDictionary<string, MapObject> Objects => Current.Tree.Objects;
        /// <summary>The map's own properties: JSON text, by key.</summary>
        public IReadOnlyDictionary<string, string> Properties => Current.Properties.All;
        /// <summary>The holder of each selected object, by the object's id. A lock covers the subtree too.</summary>
        public IReadOnlyDictionary<string, string> Locks => Current.Selections.Holders;
        /// <summary>The frame that is shown of each open drag, by user.</summary>
        public IReadOnlyDictionary<string, Drag> Drags => Current.Selections.Drags;

        /// <summary>The ids of the objects that a user holds.</summary>
        public IReadOnlyCollection<string> Selection(string user) => Current.Selections.Of(user);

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

        /// <summary>The document, brought up to date.</summary>
        internal virtual Document Current => Document;

        internal void Tell(MapObject o, News news)
        {
            if ((news & News.Created) != 0) Events.Add(ObjectCreated, o);
            else
            {
                if ((news & News.Reparented) != 0) Events.Add(ObjectReparented, o);
                if ((news & News.Moved) != 0) Events.Add(ObjectMoved, o);
                if ((news & News.Properties) != 0) Events.Add(ObjectPropertiesChanged, o);
            }
            Touched?.Add(o.Id);
            Watcher?.Invoke(o.Id, news);
        }

        internal void TellDeleted(string id)
        {
            Events.Add(ObjectDeleted, id);
            Touched?.Add(id);
            Watcher?.Invoke(id, News.None);
        }

        internal void TellCleared()
        {
            Events.Add(Cleared);
            Wipes++;
        }

        internal void TellProperties()
        {
            Events.Add(PropertiesChanged);
            Touched?.Add("");
        }

        internal void TellLock(string id, string holder)
        {
            Events.Add(LockChanged, id, holder);
            Touched?.Add(id);
        }
    }
}
