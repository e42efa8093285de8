using System;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>A connection over UDP: a handshake, and then numbered, sealed datagrams.</summary>
    sealed class DatagramChannel : Channel
    {
        const byte TrafficMark = 0xFD, ResetMark = 0xFC;
        const double ResetPatience = 0.25, ReportInterval = 1;

        readonly Handshake handshake;
        readonly ulong client;
        readonly Reader frames = new Reader();
        readonly Writer outgoing = new Writer();
        readonly PosesReceived report = new PosesReceived();
        readonly byte[] datagram = new byte[Writer.MaxDatagram];
        byte[] prefix;
        Opener opener;
        Link link; // null until the Accept
        double? resetAt;
        uint poseFrames; // by which the server measures loss
        double reportAt;

        public DatagramChannel(double now, ITransport transport, Intake intake, Handshake handshake, ulong client) : base(now, transport, intake)
        {
            this.handshake = handshake;
            this.client = client;
        }

        public override Close Unproven => link == null ? handshake.Unproven : null;
        public override long Backlog => link.Backlog;

        public override void Queue(byte[] frame) => link.Queue(frame);

        public override bool SendOutside(byte[] frame, int size)
        {
            if (size <= Link.MaxOutside) link.SendOutside(frame, size);
            else link.Queue(new ArraySegment<byte>(frame, 0, size).ToArray());
            return size <= Link.MaxOutside;
        }

        public override void Flush(double now)
        {
            if (now > resetAt) Ended = Retry("the server no longer knows this connection");
            else if (link != null)
            {
                Report(now);
                link.Flush(now);
            }
            else if (IsOpen)
            {
                Send(handshake.Greeting(now));
                Ended = Ended ?? handshake.Refusal;
            }
        }

        protected override bool ReadOne(double now, bool full)
        {
            ArraySegment<byte> arrived = Transport.Receive();
            int size = arrived.Count;
            if (size == 0 || size > datagram.Length) return size > 0;
            Buffer.BlockCopy(arrived.Array, arrived.Offset, datagram, 0, size);
            try
            {
                if (link == null && datagram[0] == HandshakeMark) TakeAnswer(now, size);
                else if (!IsOurs(size)) return true;
                else if (datagram[0] == ResetMark) DoubtReset(now);
                else if (datagram[0] == TrafficMark && opener.Open(datagram, prefix.Length, size, frames)) TakeTraffic(now, full);
            }
            catch (FormatException)
            {
                // A damaged datagram is as good as a lost one.
            }
            return true;
        }

        bool IsOurs(int size)
        {
            bool same = link != null && size >= prefix.Length;
            for (int i = 1; same && i < prefix.Length; i++) same = datagram[i] == prefix[i];
            return same;
        }

        void TakeAnswer(double now, int size)
        {
            if (handshake.Take(datagram, size)) Heard = now;
            Ended = handshake.Refusal;
            if (handshake.Accepted == null) return;
            var writer = new Writer().Byte(TrafficMark);
            writer.Fixed32(handshake.Accepted.Connection);
            prefix = writer.ToArray();
            opener = new Opener(handshake.Key(Secret.FromServer));
            var sealer = new Sealer(handshake.Key(Secret.FromClient), prefix, 1);
            link = new Link(body => Send(sealer.Seal(body)));
        }

        /// <summary>Anyone could have sent a reset. A server that still has the connection acknowledges even an old segment, and so disproves it.</summary>
        void DoubtReset(double now)
        {
            if (resetAt != null) return;
            resetAt = now + ResetPatience;
            SendOutside(new Segment());
        }

        void Report(double now)
        {
            if (poseFrames == report.Count || now < reportAt) return;
            reportAt = now + ReportInterval;
            report.Count = poseFrames;
            SendOutside(report);
        }

        void SendOutside(Packet packet)
        {
            outgoing.Clear().Frame(packet);
            link.SendOutside(outgoing.Bytes, outgoing.Length);
        }

        void TakeTraffic(double now, bool full)
        {
            resetAt = null;
            Heard = now;
            while (frames.Next(out ushort id))
            {
                switch (id)
                {
                    case Ids.Segment:
                        // Without an acknowledgement, the server holds back until the game polls again.
                        if (!full) link.TakeSegment(frames, Stream);
                        return;
                    case Ids.Ack: link.TakeAck(now, frames); break;
                    case Ids.Close: Ended = frames.Into(new Close()); break;
                    case Ids.Challenge: SendOutside(new Migrate { Client = client, Cookie = frames.Into(new Challenge()).Cookie }); break;
                    default:
                        if (id == Ids.Poses) poseFrames = unchecked(poseFrames + 1);
                        Intake.FromOutside(id, frames);
                        break;
                }
            }
        }

        void Send(Writer bytes)
        {
            if (bytes != null) Transport.Send(bytes.Bytes, bytes.Length);
        }
    }
}
