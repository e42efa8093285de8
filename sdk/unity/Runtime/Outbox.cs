using System;
using System.Collections.Generic;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>Numbers commands, and keeps them across reconnects until the server has settled them.</summary>
    sealed class Outbox
    {
        const int MaxKept = 100000;
        const double MoveRepeat = 0.08; // leaves a tick of the network thread within the protocol's 100 ms

        sealed class Kept
        {
            public ulong Serial;
            public byte[] Frame;
        }

        readonly LinkedList<Kept> kept = new LinkedList<Kept>();
        readonly Writer scratch = new Writer(Sender.MaxFrame);
        ulong serial;
        string dragged; // the object of the last numbered command, if that selected or moved it
        Kept unrepeated; // the newest move, if it has only gone out unreliably
        double repeatAt;
        bool wantsScene;
        Link link; // null between connections

        public int Count => kept.Count;
        public bool Leaving { get; private set; }

        /// <summary>Starts again on a new connection, or goes without one.</summary>
        public void Use(Link next)
        {
            link = next;
            unrepeated = null;
            if (link == null) return;
            if (wantsScene) link.Queue(Encode(new MapReady(), 0));
            foreach (Kept command in kept) link.Queue(command.Frame);
            if (Leaving) QueueLeave();
        }

        public void SendPose(double now, Pose pose) => link?.SendUnreliable(now, scratch.Clear().Frame(pose).ToArray());

        public ulong Send(double now, Command command)
        {
            if (!command.Logged)
            {
                wantsScene |= command is MapReady;
                byte[] frame = Encode(command, 0);
                link?.Queue(frame);
                return 0;
            }
            if (kept.Count >= MaxKept) throw new InvalidOperationException($"{MaxKept} commands are already waiting for the server.");
            var move = command as AssetMove;
            if (move != null && move.Object == dragged) return Drag(now, move);
            Kept numbered = Number(command, NextCommand);
            RepeatMove();
            link?.Queue(numbered.Frame);
            dragged = move?.Object ?? (command as AssetSelect)?.Object;
            return serial;
        }

        public void Leave()
        {
            if (Leaving) return;
            Leaving = true;
            RepeatMove();
            QueueLeave();
        }

        public void Tick(double now)
        {
            if (now >= repeatAt) RepeatMove();
        }

        public void Done(ulong upTo)
        {
            while (kept.Count > 0 && kept.First.Value.Serial <= upTo) kept.RemoveFirst();
        }

        public void Refused(ulong refused)
        {
            var node = kept.First;
            while (node != null && node.Value.Serial < refused) node = node.Next;
            if (node?.Value.Serial == refused) kept.Remove(node);
        }

        ulong NextCommand => ((serial >> 32) + 1) << 32;

        ulong Drag(double now, AssetMove move)
        {
            var previous = kept.Last;
            Kept numbered = Number(move, serial + 1);
            // A drag needs only its newest move, however long the server is away.
            if (previous != null && previous.Value.Serial == serial - 1 && (previous.Value.Serial & uint.MaxValue) != 0) kept.Remove(previous);
            if (unrepeated == null) repeatAt = now + MoveRepeat;
            unrepeated = numbered;
            link?.Flush(now); // The server drops a move that overtakes its AssetSelect.
            link?.SendUnreliable(now, numbered.Frame);
            return serial;
        }

        void RepeatMove()
        {
            if (unrepeated != null) link?.Queue(unrepeated.Frame);
            unrepeated = null;
        }

        // A leave is numbered anew on each connection: the server would skip the old one if only its Close was lost.
        void QueueLeave() => link?.Queue(Encode(new PlayerLeave(), serial = NextCommand));

        // It encodes first, so that a command that is too long changes nothing.
        Kept Number(Command command, ulong next)
        {
            var numbered = new Kept { Serial = next, Frame = Encode(command, next) };
            serial = next;
            kept.AddLast(numbered);
            return numbered;
        }

        byte[] Encode(Command command, ulong number)
        {
            command.User = "";
            command.Time = Clock.UnixMilliseconds;
            command.Serial = number;
            return scratch.Clear().Frame(command).ToArray();
        }
    }
}
