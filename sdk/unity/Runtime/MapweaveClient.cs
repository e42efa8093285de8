using System;
using System.Collections.Generic;
using System.Threading;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>
    /// One user on one map. A background thread keeps the connection, so the game may stall for as long
    /// as it likes. Map, State and all events change only inside Poll, on the thread that calls it.
    /// </summary>
    public sealed class MapweaveClient : IDisposable
    {
        const int TickMilliseconds = 10, DisposeMilliseconds = 1000;
        const int DatagramsPerAck = 16;

        readonly Session session; // also the lock between the threads
        readonly Transport transport;
        readonly Thread network;
        readonly Queue<object> ordered = new Queue<object>();
        readonly Queue<Packet> moves = new Queue<Packet>();

        /// <summary>Starts to connect, and returns at once. Events added before the first Poll miss nothing.</summary>
        public MapweaveClient(ClientOptions options)
        {
            transport = new Transport(options.Servers);
            session = new Session(Clock.Now, options, transport.Send);
            if (options.RequestScene) RequestScene();
            network = new Thread(Run) { Name = "Mapweave", IsBackground = true };
            network.Start();
        }

        /// <summary>The objects, players and locks, with an event for each change.</summary>
        public LiveMap Map { get; } = new LiveMap();

        public ConnectionState State { get; private set; }

        /// <summary>Comes with the reason, for Reconnecting and Closed.</summary>
        public event Action<ConnectionState, string> StateChanged;

        /// <summary>A command changed nothing. Its Serial is the one that Send returned.</summary>
        public event Action<Refusal> Refused;

        /// <summary>Every packet of the reliable stream, after Map has taken it in.</summary>
        public event Action<Packet> Received;

        /// <summary>How many commands are not yet known to be durable or refused.</summary>
        public int Unconfirmed
        {
            get { lock (session) return session.Outbox.Count; }
        }

        /// <summary>Applies what has arrived, and raises the events. A limit spreads a large scene over several frames.</summary>
        public void Poll(int limit = int.MaxValue)
        {
            // These hold anything only after an event handler has thrown.
            if (ordered.Count == 0 && moves.Count == 0)
            {
                lock (session) session.Inbox.Take(limit, ordered, moves);
            }
            while (ordered.Count > 0) Raise(ordered.Dequeue());
            while (moves.Count > 0) Map.ApplyUnreliable(moves.Dequeue());
        }

        /// <summary>
        /// Sends a copy of a command, and returns its serial. A logged command is applied exactly once, even
        /// across outages; any other has serial zero, and is lost in one.
        /// </summary>
        public ulong Send(Command command)
        {
            if (command is PlayerJoin || command is PlayerLeave || command is PlayerMove)
            {
                throw new ArgumentException("Use the constructor to join, Leave to leave, and MovePlayer to move.");
            }
            lock (session)
            {
                if (State == ConnectionState.Closed || session.Outbox.Leaving) throw new InvalidOperationException("The client has left or is closed.");
                ulong serial = session.Outbox.Send(Clock.Now, command);
                session.Tick(Clock.Now);
                return serial;
            }
        }

        /// <summary>Moves the user's avatar. The pose is sent once, so send it 5 to 10 times a second.</summary>
        public void MovePlayer(Vector position, Vector rotation)
        {
            var pose = new Pose { Stamp = (ushort)(Clock.UnixMilliseconds & 0xFFFF), Position = position, Rotation = rotation };
            lock (session) session.Outbox.SendPose(Clock.Now, pose);
        }

        /// <summary>Asks for the objects and locks. Map.Ready follows them.</summary>
        public void RequestScene() => Send(new MapReady());

        /// <summary>Replaces the token that the next reconnect shows, before the old one expires.</summary>
        public void RenewToken(string token)
        {
            lock (session) session.SetToken(token);
        }

        /// <summary>Leaves after the commands sent so far. State then becomes Closed.</summary>
        public void Leave()
        {
            lock (session) session.Outbox.Leave();
        }

        /// <summary>Leaves, but waits at most a second for the server.</summary>
        public void Dispose()
        {
            Leave();
            network.Join(DisposeMilliseconds);
            lock (session) session.End("disposed");
        }

        void Raise(object item)
        {
            if (item is Notice notice)
            {
                State = notice.State;
                StateChanged?.Invoke(State, notice.Reason);
                return;
            }
            var packet = (Packet)item;
            Map.Apply(packet);
            if (packet is Refusal refusal) Refused?.Invoke(refusal);
            Received?.Invoke(packet);
        }

        void Run()
        {
            var buffer = new byte[Writer.MaxDatagram];
            try
            {
                while (Step(buffer)) transport.Wait(TickMilliseconds);
            }
            catch (Exception fault)
            {
                // Left alone, it would end the game's process.
                lock (session) session.End("the network thread failed: " + fault);
            }
            transport.Dispose();
        }

        bool Step(byte[] buffer)
        {
            lock (session)
            {
                for (int i = 0, size; i < DatagramsPerAck && (size = transport.Receive(buffer)) > 0; i++) session.Receive(Clock.Now, buffer, size);
                session.Tick(Clock.Now);
                if (!session.WantsDial(Clock.Now)) return !session.Closed;
            }
            // DNS may be slow, so the lock is free meanwhile. The session sends nothing until Dialled.
            string failure = transport.Dial();
            lock (session) session.Dialled(Clock.Now, failure);
            return true;
        }
    }
}
