using System;
using System.Collections.Generic;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>Numbers commands, and keeps them across reconnects until the server has settled them.</summary>
    sealed class Outbox
    {
        const int MaxKept = 100000, MaxBacklog = 32 << 20;
        const double MotionRepeat = 0.08; // leaves a tick of the network thread within the protocol's 100 ms

        sealed class Kept
        {
            public ulong Serial;
            public byte[] Frame;
            public Command AfterReconnect; // takes its place then, if set
        }

        readonly LinkedList<Kept> kept = new LinkedList<Kept>();
        readonly Writer scratch = new Writer(Reassembler.MaxFrame);
        readonly OwnState state = new OwnState();
        readonly OwnPose pose = new OwnPose();
        ulong serial;
        object moving; // the object or the drag's number that a motion would continue
        Kept unrepeated; // the newest motion, if it has only gone out unreliably
        double repeatAt;
        bool wantsScene;
        int connections;
        Channel channel; // null between connections

        public int Count => kept.Count;
        /// <summary>Differs from one connection to the next, and is zero between them.</summary>
        public int Connection => channel == null ? 0 : connections;
        public bool Leaving { get; set; }
        /// <summary>Whether the PlayerLeave has gone out, which waits for all before it to be settled.</summary>
        public bool Left { get; private set; }

        /// <summary>Starts again on a new connection, or goes without one.</summary>
        public void Use(Channel next)
        {
            channel = next;
            unrepeated = null;
            if (channel == null) return;
            connections++;
            pose.Reconnected();
            if (wantsScene) channel.Queue(Encode(new MapReady(), 0));
            if (state.Any) channel.Queue(Encode(state.Whole(), 0));
            foreach (Kept command in kept) channel.Queue(command.AfterReconnect == null ? command.Frame : Encode(command.AfterReconnect, command.Serial));
        }

        public void Move(double now, Vector position, Vector rotation) => pose.Move(now, channel, position, rotation);

        public void LookAt(Vector? position) => pose.LookAt(position);

        /// <summary>Numbers a logged command, and gives its serial and its frame.</summary>
        public ulong Send(double now, Command command, out byte[] frame, Command afterReconnect = null)
        {
            if (kept.Count >= MaxKept) throw new InvalidOperationException($"{MaxKept} commands are already waiting for the server.");
            object motion = (command as AssetMove)?.Object ?? (object)(command as Drag)?.Number;
            bool continues = motion != null && motion.Equals(moving);
            var previous = kept.Last;
            Kept numbered = Number(command, continues ? serial + 1 : NextCommand);
            numbered.AfterReconnect = afterReconnect;
            frame = numbered.Frame;
            if (continues) return Continue(now, previous, numbered);
            RepeatMotion();
            channel?.Queue(numbered.Frame);
            moving = motion ?? (command as AssetSelect)?.Object;
            return serial;
        }

        public void Tick(double now)
        {
            if (channel != null && !Left) pose.Tick(now, channel);
            if (now >= repeatAt || Leaving) RepeatMotion();
            if (!Leaving || Left || kept.Count > 0 || channel == null) return;
            channel.Queue(Encode(new PlayerLeave(), serial = NextCommand));
            Left = true;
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

        /// <summary>Sends a command that is not logged, if there is a connection.</summary>
        public void SendOnce(Command command)
        {
            if (channel?.Backlog > MaxBacklog) throw new InvalidOperationException($"{MaxBacklog} bytes are already waiting for the server.");
            byte[] frame = Encode(command, 0);
            wantsScene |= command is MapReady;
            if (command is PlayerState values) state.Merge(values);
            if (command is PlayerMessage message && message.Unreliable) channel?.SendOutside(frame, frame.Length);
            else channel?.Queue(frame);
        }

        ulong Continue(double now, LinkedListNode<Kept> previous, Kept numbered)
        {
            // A drag needs only its newest frame, however long the server is away.
            if (previous != null && previous.Value.Serial == serial - 1 && (previous.Value.Serial & uint.MaxValue) != 0) kept.Remove(previous);
            channel?.Flush(now); // The server drops a motion that overtakes the command which it continues.
            if (channel?.SendOutside(numbered.Frame, numbered.Frame.Length) != true) return serial;
            if (unrepeated == null) repeatAt = now + MotionRepeat;
            unrepeated = numbered;
            return serial;
        }

        void RepeatMotion()
        {
            if (unrepeated != null) channel.Queue(unrepeated.Frame);
            unrepeated = null;
        }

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
