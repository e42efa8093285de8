using System;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>
    /// One user on one map. A background thread keeps the connection, so the game may stall for as long
    /// as it likes. Map, State and all events change only inside Poll, on the thread that calls it.
    /// </summary>
    public sealed class MapweaveClient : IDisposable
    {
        const double DisposeSeconds = 1;

        readonly Session session; // also the lock between the threads
        readonly Driver driver;
        readonly Delivery delivery;
        readonly Pose pose = new Pose();

        /// <summary>Starts to connect, and returns at once. Events added before the first Poll miss nothing.</summary>
        public MapweaveClient(ClientOptions options)
        {
            session = new Session(Clock.Now, options);
            delivery = new Delivery(session);
            if (options.RequestScene) RequestScene();
            driver = new Driver(session, options.UseThread);
        }

        /// <summary>The objects, players and locks, with an event for each change.</summary>
        public LiveMap Map => delivery.Map;

        public ConnectionState State => delivery.Last.State;

        /// <summary>The server's word for why the client is Reconnecting or Closed, such as "kicked". Empty if it gave none.</summary>
        public string CloseCode => delivery.Last.Code;

        /// <summary>Comes with the reason, for Reconnecting and Closed.</summary>
        public event Action<ConnectionState, string> StateChanged
        {
            add { delivery.StateChanged += value; }
            remove { delivery.StateChanged -= value; }
        }

        /// <summary>A command changed nothing. Its Serial is the one that Send returned.</summary>
        public event Action<Refusal> Refused
        {
            add { delivery.Refused += value; }
            remove { delivery.Refused -= value; }
        }

        /// <summary>Another player has sent a message. Its User is the one that the server has verified.</summary>
        public event Action<PlayerMessage> MessageReceived
        {
            add { delivery.MessageReceived += value; }
            remove { delivery.MessageReceived -= value; }
        }

        /// <summary>
        /// Every packet of the reliable stream, after Map has taken it in. What a scene, a batch, a drag or a
        /// selection does to each object comes as an Asset command too.
        /// </summary>
        public event Action<Packet> Received
        {
            add { delivery.Received += value; }
            remove { delivery.Received -= value; }
        }

        /// <summary>How many commands are not yet known to be durable or refused.</summary>
        public int Unconfirmed
        {
            get { lock (session) return session.Outbox.Count; }
        }

        /// <summary>Applies what has arrived, and raises the events. A limit spreads a large scene over several frames.</summary>
        public void Poll(int limit = int.MaxValue)
        {
            driver.Poll();
            delivery.Poll(limit);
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
                session.Flush(Clock.Now);
                return serial;
            }
        }

        /// <summary>Moves the user's avatar. The pose is sent once, so send it 5 to 10 times a second.</summary>
        public void MovePlayer(Vector position, Vector rotation)
        {
            lock (session)
            {
                pose.Stamp = (ushort)(Clock.UnixMilliseconds & 0xFFFF);
                pose.Position = position;
                pose.Rotation = rotation;
                session.Outbox.SendPose(pose);
            }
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
            lock (session) session.Outbox.Leaving = true;
        }

        /// <summary>Leaves, but waits at most a second for the server.</summary>
        public void Dispose()
        {
            Leave();
            driver.Finish(DisposeSeconds);
        }
    }
}
