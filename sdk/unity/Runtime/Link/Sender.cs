using System;
using System.Collections.Generic;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>
    /// Keeps segments until they are acknowledged. A segment is lost once one that was sent after it has
    /// arrived and some time has passed. The numbers are those of the server's link package.
    /// </summary>
    sealed class Sender
    {
        public const int MaxSegment = 1140;

        const double InitialWindow = 32, MinWindow = 4, MaxWindow = 48, WindowGrowth = 4, WindowCut = 0.75;
        const int Probes = 2;

        enum Fate { InFlight, Lost, Arrived }

        sealed class Segment
        {
            public readonly Writer Bytes = new Writer(MaxSegment);
            public double SentAt;
            public long Order; // among all transmissions; zero until the first
            public bool Resent;
            public Fate Fate = Fate.Lost; // which is how an unsent one is treated
        }

        readonly Queue<Segment> unsent = new Queue<Segment>();
        readonly List<Segment> sent = new List<Segment>(); // sent[i] has the number acked + 1 + i
        readonly RoundTrip roundTrip = new RoundTrip();
        Segment newest;
        uint acked;
        int flying;
        double window = InitialWindow, lastSend;
        long order; // of the last transmission
        long overtaker; // the latest transmission known to have arrived
        long cutAt; // losses up to this transmission have already cut the window

        public long Backlog => (long)unsent.Count * MaxSegment;

        public void Queue(byte[] frame)
        {
            for (int at = 0, size; at < frame.Length; at += size)
            {
                if (unsent.Count == 0 || newest.Bytes.Length == MaxSegment) unsent.Enqueue(newest = new Segment());
                size = Math.Min(frame.Length - at, MaxSegment - newest.Bytes.Length);
                newest.Bytes.Append(frame, at, size);
            }
        }

        /// <summary>Sends the segments that are due, each with its number.</summary>
        public void Flush(double now, Action<uint, Writer> send)
        {
            bool overtaken = FindLosses(now);
            int forced = flying > 0 && !overtaken && now >= lastSend + roundTrip.Timeout ? TimeOut() : 0;
            for (int i = 0; i < Receiver.Reach && (forced > 0 || flying < (int)window); i++)
            {
                if (i == sent.Count)
                {
                    if (unsent.Count == 0) break;
                    sent.Add(unsent.Dequeue());
                }
                Segment segment = sent[i];
                if (segment.Fate != Fate.Lost) continue;
                forced--;
                flying++;
                segment.Resent = segment.Order != 0;
                segment.Order = ++order;
                segment.Fate = Fate.InFlight;
                segment.SentAt = lastSend = now;
                send(acked + 1 + (uint)i, segment.Bytes);
            }
        }

        public void Acknowledge(double now, uint ack, ulong mask)
        {
            long covered = (long)ack - acked; // negative if this acknowledgement was overtaken
            if (covered > sent.Count) return;
            Segment latest = null;
            for (int i = 0; i < sent.Count; i++)
            {
                Segment segment = sent[i];
                long bit = i - covered;
                bool named = bit < 0 || (bit < Receiver.Reach && ((mask >> (int)bit) & 1) == 1);
                if (!named || segment.Fate == Fate.Arrived) continue;
                if (segment.Fate == Fate.InFlight) flying--;
                segment.Fate = Fate.Arrived;
                window = Math.Min(window + WindowGrowth / window, MaxWindow);
                if (latest == null || segment.Order > latest.Order) latest = segment;
            }
            if (latest == null) return;
            // Nobody knows which copy of a resent segment arrived, unless it is too soon for the last.
            double elapsed = now - latest.SentAt;
            if (!latest.Resent) roundTrip.Sample(elapsed);
            if (elapsed >= roundTrip.Least) overtaker = Math.Max(overtaker, latest.Order);
            for (; sent.Count > 0 && sent[0].Fate == Fate.Arrived; acked++) sent.RemoveAt(0);
        }

        /// <summary>Returns whether an overtaken segment may still be merely late.</summary>
        bool FindLosses(double now)
        {
            bool waiting = false;
            foreach (Segment segment in sent)
            {
                if (segment.Fate != Fate.InFlight || segment.Order > overtaker) continue;
                if (now >= segment.SentAt + roundTrip.Patience) Lose(segment);
                else waiting = true;
            }
            return waiting;
        }

        /// <summary>Gives up on the oldest segments, and returns how many to resend whatever the window.</summary>
        int TimeOut()
        {
            int resend = 0;
            foreach (Segment segment in sent)
            {
                if (segment.Fate != Fate.InFlight || resend == Probes) continue;
                Lose(segment);
                resend++;
            }
            roundTrip.BackOff();
            return resend;
        }

        void Lose(Segment segment)
        {
            segment.Fate = Fate.Lost;
            flying--;
            if (segment.Order <= cutAt) return;
            window = Math.Max(window * WindowCut, MinWindow);
            cutAt = order;
        }
    }
}
