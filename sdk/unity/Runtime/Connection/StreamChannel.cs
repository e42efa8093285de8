using System;
using System.Linq;

namespace Mapweave
{
    /// <summary>A connection over a WebSocket, which is the reliable stream and nothing else.</summary>
    sealed class StreamChannel : Channel
    {
        byte[] greeting; // null once it is sent

        public StreamChannel(double now, ITransport transport, Intake intake, byte[] join) : base(now, transport, intake)
        {
            greeting = join.Prepend(HandshakeMark).ToArray();
        }

        public override void Queue(byte[] frame) => Transport.Send(frame, frame.Length);

        public override bool SendOutside(byte[] frame, int size)
        {
            Transport.Send(frame, size);
            return false;
        }

        public override void Flush(double now)
        {
            if (!IsOpen || greeting == null) return;
            Queue(greeting);
            greeting = null;
        }

        protected override bool ReadOne(double now, bool full)
        {
            ArraySegment<byte> bytes = full ? default(ArraySegment<byte>) : Transport.Receive();
            if (full || bytes.Count > 0) Heard = now;
            if (bytes.Count > 0) Stream.Feed(bytes);
            return bytes.Count > 0;
        }
    }
}
