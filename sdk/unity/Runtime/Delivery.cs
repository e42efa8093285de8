using System;
using System.Collections.Generic;
using System.Linq;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>The game thread's side of a client: it empties the inbox into the map, and raises the events.</summary>
    sealed class Delivery
    {
        public readonly LiveMap Map;
        public readonly Requests Requests;

        readonly Session session; // also the lock between the threads
        readonly Events events = new Events();
        readonly List<NewestPoses.Entry> poses = new List<NewestPoses.Entry>();
        readonly List<Command> motions = new List<Command>();
        readonly string user;
        PredictedMap predicted; // null until it is asked for, as it doubles the memory
        bool animated;
        bool spreading; // the events of a scene, over several polls

        public Delivery(Session session, string user)
        {
            this.user = user;
            Requests = new Requests(session);
            this.session = session;
            Map = new LiveMap(events);
        }

        public event Action<ConnectionState, string> StateChanged;
        public event Action<Refusal> Refused;
        public event Action<PlayerMessage> MessageReceived;
        public event Action<Packet> Received;

        public Notice Last { get; private set; } = new Notice { Code = "" };

        public MapScene Predicted => predicted ?? (predicted = new PredictedMap(Map, Requests, user));

        public void Poll(int limit)
        {
            ApplyArrivals(limit);
            lock (session) Requests.OpenDrag?.SendFrame();
            predicted?.ShowDrags(animated ? Clock.Now : (double?)null);
            predicted?.Events.Raise(spreading ? limit : int.MaxValue);
            spreading &= events.Count > 0 || predicted?.Events.Count > 0;
        }

        public void Animate()
        {
            animated = true;
            Map.Roster.Animate(Clock.Now);
            predicted?.ShowDrags(Clock.Now);
            if (spreading) return;
            events.Raise();
            predicted?.Events.Raise();
        }

        void ApplyArrivals(int limit)
        {
            int items; // those that have arrived by now, so that a busy map cannot hold the game here
            lock (session) items = session.Inbox.Count;
            // Events are left over from a large scene, or after a handler has thrown.
            for (limit -= events.Raise(limit); limit > 0 && items > 0; items--)
            {
                object item;
                lock (session) item = session.Inbox.Take();
                if (item == null) return; // a handler has polled
                Apply(item);
                limit -= Math.Max(1, events.Raise(item is SceneUpdate ? limit : int.MaxValue));
            }
            if (events.Count == 0) ApplyNewest();
        }

        void Apply(object item)
        {
            if (item is Notice notice)
            {
                Last = notice;
                events.Add(StateChanged, notice.State, notice.Reason);
            }
            else if (item is SceneUpdate scene)
            {
                spreading = true;
                if (scene.Begin.Wiped) Retell(new MapInit { Serial = scene.Begin.Seq });
                Retell(null, () => Map.Apply(scene));
                Retell(scene.Selections.SelectMany(FlatCommands.Of));
            }
            else Apply((Packet)item);
        }

        void Apply(Packet packet)
        {
            if (packet is Batch || packet is Drag) Retell((Command)packet, () => Map.Apply(packet));
            else Map.Apply(packet);
            if (packet is Select select) Retell(FlatCommands.Of(select));
            if (packet is Deselect deselect) Retell(FlatCommands.Of(deselect));
            if (packet is Done done) Requests.Done(done.Serial);
            if (packet is Refusal refusal && Requests.Refused(refusal)) events.Add(Refused, refusal);
            if (packet is PlayerMessage message) events.Add(MessageReceived, message);
            events.Add(Received, packet);
        }

        /// <summary>Moves wait until nothing comes before them.</summary>
        void ApplyNewest()
        {
            lock (session)
            {
                if (session.Inbox.Count == 0) session.Inbox.TakeMoves(poses, motions);
            }
            Map.ApplyNewest(poses, motions);
            poses.Clear();
            motions.Clear();
            events.Raise();
        }

        void Retell(Command cause, Action apply)
        {
            if (Received != null) Map.Watcher = (id, news) => Retell(FlatCommands.Of(Map, id, news, cause));
            apply();
            Map.Watcher = null;
        }

        void Retell(IEnumerable<Command> commands)
        {
            if (Received == null) return;
            foreach (Command command in commands) Retell(command);
        }

        void Retell(Command command)
        {
            if (command != null) events.Add<Packet>(Received, command);
        }
    }
}
