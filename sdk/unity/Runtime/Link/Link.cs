using System;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>Both directions of the reliable stream over datagrams. It has no socket or clock; times are in seconds.</summary>
    sealed class Link
    {
        /// <summary>What a datagram holds beside an Ack.</summary>
        public const int MaxOutside = Sender.MaxSegment;
        const double Heartbeat = 0.25;

        readonly Sender sender = new Sender();
        readonly Receiver receiver = new Receiver();
        readonly Writer frames = new Writer();
        readonly Ack ack = new Ack();
        readonly Segment segment = new Segment();
        readonly Action<Writer> send;
        readonly Action<uint, Writer> sendSegment;
        bool ackOwed, sent;
        double heartbeatAt;

        /// <summary>send gets the frames of each datagram.</summary>
        public Link(Action<Writer> send)
        {
            this.send = send;
            sendSegment = (number, bytes) =>
            {
                segment.Number = number;
                send(Begin().Frame(segment).Append(bytes.Bytes, 0, bytes.Length));
            };
        }

        /// <summary>The bytes that have not been sent once.</summary>
        public long Backlog => sender.Backlog;

        public void Queue(byte[] frame) => sender.Queue(frame);

        public void SendOutside(byte[] frame, int size) => send(Begin().Append(frame, 0, size));

        public void TakeAck(double now, Reader reader)
        {
            reader.Into(ack);
            sender.Acknowledge(now, ack.Through, ack.Mask);
        }

        /// <summary>Takes a Segment frame and the rest of its datagram, and feeds the stream what is now in order.</summary>
        public void TakeSegment(Reader reader, Reassembler stream)
        {
            ackOwed = true;
            receiver.Accept(reader.Into(segment).Number, reader.Rest(), stream);
        }

        /// <summary>Sends resends, new segments, and an acknowledgement if one is owed or a heartbeat is due.</summary>
        public void Flush(double now)
        {
            sender.Flush(now, sendSegment);
            if (ackOwed || (!sent && now >= heartbeatAt)) send(Begin());
            if (sent) heartbeatAt = now + Heartbeat;
            sent = false;
        }

        Writer Begin()
        {
            frames.Clear();
            sent = true;
            if (!ackOwed) return frames;
            ackOwed = false;
            ack.Through = receiver.Through;
            ack.Mask = receiver.Mask;
            return frames.Frame(ack);
        }
    }
}
