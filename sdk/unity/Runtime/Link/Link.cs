using System;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>Both directions of one connection. It has no socket or clock; times are in seconds.</summary>
    sealed class Link
    {
        const double Heartbeat = 0.5;

        public readonly ulong Connection;

        readonly Sender sender = new Sender();
        readonly Receiver receiver = new Receiver();
        readonly Writer datagram = new Writer();
        readonly Action<Writer> send;
        bool ackOwed;
        double lastSend;

        public Link(ulong connection, Action<Writer> send)
        {
            Connection = connection;
            this.send = send;
        }

        public void Queue(byte[] frame) => sender.Queue(frame);

        public void SendUnreliable(double now, byte[] frame) => send(Begin(now, 0).Append(frame, 0, frame.Length));

        public void Acknowledge(double now, Data head) => sender.Acknowledge(now, head.Ack, head.Mask);

        public void Accept(uint segment, byte[] frames)
        {
            ackOwed = true;
            receiver.Accept(segment, frames);
        }

        /// <summary>Takes the frames of the next segment in order, or returns null.</summary>
        public byte[] Next() => receiver.Next();

        /// <summary>Sends resends, new segments, and an acknowledgement if one is owed or a heartbeat is due.</summary>
        public void Flush(double now)
        {
            sender.Flush(now, (number, frames) => send(Begin(now, number).Append(frames.Bytes, 0, frames.Length)));
            if (ackOwed || now >= lastSend + Heartbeat) send(Begin(now, 0));
        }

        Writer Begin(double now, uint segment)
        {
            ackOwed = false;
            lastSend = now;
            return datagram.Datagram(new Data { Connection = Connection, Ack = receiver.Ack, Mask = receiver.Mask, Segment = segment });
        }
    }
}
