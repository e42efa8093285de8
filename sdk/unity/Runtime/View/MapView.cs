using System;
using System.Collections.Generic;
using System.Linq;

namespace Mapweave
{
    /// <summary>Keeps an engine's nodes in step with a client's predicted map and its players, and smooths their moves. Make it before the first Poll.</summary>
    public sealed class MapView<T> where T : class
    {
        readonly MapweaveClient client;
        readonly IStage<T> stage;
        readonly Dictionary<string, Figure<T>> objects = new Dictionary<string, Figure<T>>(), players = new Dictionary<string, Figure<T>>();
        readonly HashSet<Figure<T>> moving = new HashSet<Figure<T>>();
        readonly Predicate<Figure<T>> advance;
        float elapsed;

        public MapView(MapweaveClient client, IStage<T> stage)
        {
            MapScene map = client.Predicted;
            this.client = client;
            this.stage = stage;
            advance = Advance;
            map.ObjectCreated += Create;
            map.ObjectMoved += Move;
            map.ObjectReparented += Attach;
            map.ObjectDeleted += id => Remove(objects, id);
            map.Cleared += () => RemoveAll(objects);
            client.Map.PlayerMoved += Move;
            client.Map.PlayerLeft += player => Remove(players, player.User);
        }

        /// <summary>How many seconds an object takes to get where another player's edit has put it.</summary>
        public float Smoothing { get; set; } = 0.15f;

        /// <summary>The node of an object, or null.</summary>
        public T Object(string id) => objects.TryGetValue(id, out Figure<T> figure) ? figure.Node : null;

        /// <summary>The node of another player, or null.</summary>
        public T Player(string user) => players.TryGetValue(user, out Figure<T> figure) ? figure.Node : null;

        /// <summary>Call this after each Poll, with the seconds since the last.</summary>
        public void Update(float seconds)
        {
            client.Animate();
            elapsed = seconds;
            moving.RemoveWhere(advance);
        }

        /// <summary>Despawns every node.</summary>
        public void Clear()
        {
            RemoveAll(objects);
            RemoveAll(players);
        }

        void Create(MapObject o)
        {
            Remove(objects, o.Id);
            objects[o.Id] = new Figure<T>(stage.Spawn(o));
            Attach(o);
            foreach (MapObject child in o.Children) Attach(child);
        }

        void Move(MapObject o)
        {
            if (!objects.TryGetValue(o.Id, out Figure<T> figure)) Create(o); // one of the saved map
            else if (o.Unconfirmed || o.Dragged) Put(figure, Target(o, figure)); // The user's own hand must not lag, and a drag glides already.
            else Aim(figure, Target(o, figure));
        }

        void Move(Player player)
        {
            if (!players.TryGetValue(player.User, out Figure<T> figure)) players[player.User] = figure = new Figure<T>(stage.Spawn(player));
            Put(figure, new Placement(player.Position, player.Rotation));
        }

        void Attach(MapObject o)
        {
            if (!objects.TryGetValue(o.Id, out Figure<T> figure)) return;
            Figure<T> parent = null;
            if (o.Parent != null) objects.TryGetValue(o.Parent.Id, out parent);
            SetParent(figure, parent?.Node == null ? null : parent);
            Put(figure, Target(o, figure));
        }

        // A child whose parent shows nothing stands in the root.
        static Placement Target(MapObject o, Figure<T> figure)
        {
            if (figure.Parent == null || o.Parent == null) return o.World;
            return o.Dragged ? o.Parent.World.Local(o.World) ?? o.Local : o.Local;
        }

        void Aim(Figure<T> figure, Placement target)
        {
            if (figure.Node == null || target.Is(figure.Target)) return;
            figure.Target = target;
            figure.Left = Smoothing;
            moving.Add(figure);
        }

        void Put(Figure<T> figure, Placement target)
        {
            figure.Shown = figure.Target = target;
            if (figure.Node != null) stage.Place(figure.Node, target);
        }

        bool Advance(Figure<T> figure)
        {
            bool arrived = figure.Advance(elapsed);
            stage.Place(figure.Node, figure.Shown);
            return arrived;
        }

        void SetParent(Figure<T> figure, Figure<T> parent)
        {
            figure.Parent?.Children.Remove(figure);
            figure.Parent = parent;
            parent?.Children.Add(figure);
            if (figure.Node != null) stage.SetParent(figure.Node, parent?.Node);
        }

        void Remove(Dictionary<string, Figure<T>> figures, string key)
        {
            if (!figures.Remove(key, out Figure<T> figure)) return;
            foreach (Figure<T> child in figure.Children.ToArray()) SetParent(child, null); // Engines destroy a node's children with it.
            figure.Parent?.Children.Remove(figure);
            moving.Remove(figure);
            if (figure.Node != null) stage.Despawn(figure.Node);
        }

        void RemoveAll(Dictionary<string, Figure<T>> figures)
        {
            foreach (string key in figures.Keys.ToArray()) Remove(figures, key);
        }
    }
}
