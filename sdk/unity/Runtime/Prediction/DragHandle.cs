using System.Collections.Generic;
using System.Linq;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>
    /// One drag of the objects that were selected when it began. It costs the same for any number of them, and is one undo
    /// step. Any other edit or change of selection drops it first, and the handle then does nothing.
    /// </summary>
    public sealed class DragHandle
    {
        /// <summary>Puts each topmost object where the newest motion has it. It ends the drag if the frames cannot be trusted to.</summary>
        internal readonly Batch Moves = new Batch();

        readonly Session session; // also the lock
        readonly Requests requests;
        readonly LiveMap durable;
        readonly string user;
        readonly HashSet<string> selection;
        readonly Placement[] origins;
        readonly Drag frame;
        int? connection; // the one that the first frame went over
        ulong firstSerial;
        bool unsent, refused, trusted;

        internal DragHandle(Session session, Requests requests, LiveMap durable, MapScene predicted, string user, Vector pivot)
        {
            this.session = session;
            this.requests = requests;
            this.durable = durable;
            this.user = user;
            selection = new HashSet<string>(predicted.Selection(user));
            List<MapObject> topmost = Editing.Topmost(predicted, selection);
            origins = topmost.Select(o => o.World).ToArray();
            Moves.Changes.AddRange(topmost.Select(o => Change.Update(o.Id).InWorld()));
            frame = new Drag { Number = (uint)(Secret.Random() & uint.MaxValue), Pivot = pivot };
        }

        public bool IsOpen => requests.OpenDrag == this;

        internal bool Moved { get; private set; }

        bool Broken => connection != null && connection != session.Outbox.Connection;

        /// <summary>Gives the whole motion since the drag began, in the world: scale and rotate about the pivot, then translate.</summary>
        public void To(Vector translation, Vector rotation = default(Vector), Vector? scale = null)
        {
            lock (session)
            {
                if (!IsOpen || origins.Length == 0) return;
                frame.Translation = translation;
                frame.Rotation = rotation;
                frame.HasScale = scale != null;
                frame.Scale = scale ?? Vector.One;
                for (int i = 0; i < origins.Length; i++) Moves.Changes[i].At(origins[i].Dragged(frame));
                Moved = unsent = true;
                requests.Touch();
                SendFrame();
            }
        }

        public void Drop()
        {
            lock (session)
            {
                if (!Close() || !Moved) return;
                trusted = !unsent && !refused && !Broken;
                // After a reconnect the server may have ended the drag at an older frame.
                if (trusted) Send(new Drop(), Moves, Moves);
                else Send(Moves, Moves, null);
            }
        }

        /// <summary>Leaves the objects where they were before the drag.</summary>
        public void Cancel()
        {
            lock (session)
            {
                if (!Close()) return;
                requests.Withdraw();
                if (connection == null) return;
                for (int i = 0; i < origins.Length; i++) Moves.Changes[i].At(origins[i]);
                Send(new Drop { Cancel = true }, Moves, Broken ? null : Moves);
                if (Broken) Send(Moves, Moves, null);
            }
        }

        /// <summary>A frame moves whatever the server has selected, so it waits until that is known to be these objects.</summary>
        internal void SendFrame()
        {
            if (!unsent || refused || session.Outbox.Connection == 0 || requests.Selecting || !selection.SetEquals(durable.Selection(user))) return;
            ulong serial = session.Outbox.Send(Clock.Now, frame, out byte[] ignored);
            session.Flush(Clock.Now);
            unsent = false;
            if (connection != null) return;
            firstSerial = serial;
            connection = session.Outbox.Connection;
        }

        /// <summary>Notes a refusal if it is of one of these frames, and returns whether a batch makes up for it.</summary>
        internal bool Mends(ulong serial)
        {
            if (connection == null || serial >> 32 != firstSerial >> 32) return false;
            refused = true;
            return !trusted || Broken;
        }

        bool Close()
        {
            if (!IsOpen) return false;
            requests.OpenDrag = null;
            return true;
        }

        void Send(Command command, Batch guess, Batch afterReconnect)
        {
            session.Outbox.Send(Clock.Now, command, out byte[] sent, afterReconnect);
            requests.Add(command, sent, this, guess);
            session.Flush(Clock.Now);
        }
    }
}
