using System;
using System.Globalization;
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
        const ulong FirstId = 1000000000, IdCount = int.MaxValue - FirstId + 1;

        readonly Session session; // also the lock between the threads
        readonly Driver driver;
        readonly Delivery delivery;
        ulong lastId = Secret.Random() % IdCount;

        /// <summary>Starts to connect, and returns at once. Events added before the first Poll miss nothing.</summary>
        public MapweaveClient(ClientOptions options)
        {
            session = new Session(Clock.Now, options);
            delivery = new Delivery(session, User = options.User);
            if (options.RequestScene) RequestScene();
            driver = new Driver(session, options.UseThread);
        }

        /// <summary>The objects, players and locks, with an event for each change.</summary>
        public LiveMap Map => delivery.Map;

        /// <summary>
        /// Map with the user's unanswered edits and selection on top: they show at once, offline too, and go if they are refused.
        /// Reading it brings it up to date, and Poll raises its events.
        /// </summary>
        public MapScene Predicted => delivery.Predicted;

        public string User { get; }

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

        /// <summary>How many edits Predicted has beyond Map. A drag is one, and a selection is none.</summary>
        public int UnconfirmedEdits => delivery.Requests.Edits;

        /// <summary>Applies what has arrived, and raises the events. A limit spreads a large scene over several frames.</summary>
        public void Poll(int limit = int.MaxValue)
        {
            driver.Poll();
            delivery.Poll(limit);
        }

        /// <summary>Call this in each frame, after Poll, to have players and the others' drags in Predicted glide between their samples.</summary>
        public void Animate() => delivery.Animate();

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
                CheckOpen();
                if (command.Logged)
                {
                    delivery.Requests.OpenDrag?.Drop();
                    session.Outbox.Send(Clock.Now, command, out byte[] frame);
                    delivery.Requests.Add(command, frame);
                }
                else session.Outbox.SendOnce(command);
                session.Flush(Clock.Now);
                return command.Serial;
            }
        }

        /// <summary>Begins to drag the selection, about a point in the world.</summary>
        public DragHandle BeginDrag(Vector pivot = default(Vector))
        {
            lock (session)
            {
                CheckOpen();
                delivery.Requests.OpenDrag?.Drop();
                return delivery.Requests.OpenDrag = new DragHandle(session, delivery.Requests, Map, Predicted, User, pivot);
            }
        }

        /// <summary>An id that no object has, and that another player is unlikely to pick. Text clients can read it.</summary>
        public string NewId()
        {
            string id;
            do id = (FirstId + lastId++ % IdCount).ToString(CultureInfo.InvariantCulture);
            while (Map.Objects.ContainsKey(id) || Predicted.Objects.ContainsKey(id));
            return id;
        }

        /// <summary>Moves the user's avatar. Call it 5 to 10 times a second while that moves; the last pose always arrives.</summary>
        public void MovePlayer(Vector position, Vector rotation)
        {
            lock (session) session.Outbox.Move(Clock.Now, position, rotation);
        }

        /// <summary>Says where the camera is, so that in a crowd the players near it come most often. Null means at the avatar.</summary>
        public void LookAt(Vector? position)
        {
            lock (session) session.Outbox.LookAt(position);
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
            lock (session)
            {
                delivery.Requests.OpenDrag?.Drop();
                session.Outbox.Leaving = true;
            }
        }

        /// <summary>Leaves, but waits at most a second for the server.</summary>
        public void Dispose()
        {
            Leave();
            driver.Finish(DisposeSeconds);
        }

        void CheckOpen()
        {
            if (State == ConnectionState.Closed || session.Outbox.Leaving) throw new InvalidOperationException("The client has left or is closed.");
        }
    }
}
