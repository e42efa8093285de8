using System;
using System.Collections.Generic;
using System.Linq;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>The user's logged commands, until Poll has come to their answers. The session is its lock.</summary>
    sealed class Requests
    {
        sealed class Request
        {
            public ulong Serial;
            public byte[] Frame;
            public Packet Guess; // read from the frame when it is first needed
            public DragHandle Ends; // the drag, if any
            public bool Edits, Selects, Replayed;
        }

        readonly Session session;
        readonly LinkedList<Request> waiting = new LinkedList<Request>();
        bool answered; // some have gone since the last Replay
        volatile bool changed;

        public Requests(Session session) { this.session = session; }

        /// <summary>The drag that is under way, or null.</summary>
        public DragHandle OpenDrag { get; set; }

        /// <summary>Whether a Replay has anything new to do.</summary>
        public bool Changed => changed;

        public int Edits => Count(request => request.Edits) + (OpenDrag?.Moved == true ? 1 : 0);
        public bool Selecting => Count(request => request.Selects) > 0;
        public bool Dragging => OpenDrag != null || Count(request => request.Ends != null) > 0;

        public void Touch() => changed = true;

        /// <summary>Notes a command that the outbox has just numbered. For the end of a drag, guess stands in for it.</summary>
        public void Add(Command command, byte[] frame, DragHandle ends = null, Batch guess = null)
        {
            bool continues = (command.Serial & uint.MaxValue) != 0;
            if (continues && waiting.Last?.Value.Serial == command.Serial - 1 && !waiting.Last.Value.Selects) waiting.RemoveLast();
            bool selects = command is Select || command is Deselect || command is AssetSelect || command is AssetDeselect;
            bool edits = !selects && !(command is GestureBegin || command is GestureEnd || (command as Drop)?.Cancel == true);
            waiting.AddLast(new Request { Serial = command.Serial, Frame = frame, Guess = guess, Ends = ends, Selects = selects, Edits = edits });
            changed = true;
        }

        /// <summary>Takes back the guesses of a drag that has no command to end it.</summary>
        public void Withdraw() => answered = changed = true;

        public void Done(ulong upTo)
        {
            lock (session)
            {
                while (waiting.First?.Value.Serial <= upTo) Remove(waiting.First);
            }
        }

        /// <summary>Returns whether the game should hear of it. A drag mends its own refused frames.</summary>
        public bool Refused(Refusal refusal)
        {
            lock (session)
            {
                var node = waiting.First;
                while (node?.Value.Serial < refusal.Serial) node = node.Next;
                if (node?.Value.Serial == refusal.Serial)
                {
                    Remove(node);
                    return true;
                }
                return refusal.Command != Ids.Drag || (node == null ? OpenDrag : node.Value.Ends)?.Mends(refusal.Serial) != true;
            }
        }

        /// <summary>Gives guesses the commands that they lack: all, after a reset, if the ground has changed.</summary>
        public void Replay(bool anew, Action reset, Guesses guesses)
        {
            lock (session)
            {
                if (anew |= answered) reset();
                var node = waiting.Last;
                while (node?.Previous != null && (anew || !node.Previous.Value.Replayed)) node = node.Previous;
                for (; node != null; node = node.Next)
                {
                    Request request = node.Value;
                    if (request.Guess == null) request.Guess = new Reader(request.Frame, 0, request.Frame.Length).Frame();
                    if (anew || !request.Replayed) request.Guess.Dispatch(guesses);
                    request.Replayed = true;
                }
                if (OpenDrag?.Moved == true) OpenDrag.Moves.Dispatch(guesses);
                answered = changed = false;
            }
        }

        int Count(Func<Request, bool> which)
        {
            lock (session) return waiting.Count == 0 ? 0 : waiting.Count(which);
        }

        void Remove(LinkedListNode<Request> node)
        {
            waiting.Remove(node);
            answered = changed = true;
        }
    }
}
