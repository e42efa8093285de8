using System;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>One attempt to connect, and the connection that comes of it. Times are in seconds.</summary>
    abstract class Channel
    {
        public const byte HandshakeMark = 0xFE;
        const int ReadsPerFlush = 16, MaxReads = 4096;

        public readonly ITransport Transport;
        protected readonly Intake Intake;
        protected readonly Reassembler Stream = new Reassembler();
        readonly Reader reader = new Reader();

        protected Channel(double now, ITransport transport, Intake intake)
        {
            Transport = transport;
            Intake = intake;
            Heard = now;
        }

        public bool IsOpen { get; private set; }
        /// <summary>When the server last gave a sign, or the attempt began.</summary>
        public double Heard { get; protected set; }
        /// <summary>Null while the channel is of use.</summary>
        public Close Ended { get; protected set; }
        /// <summary>A Close that anyone could have sent. It counts only if nothing better comes.</summary>
        public virtual Close Unproven => null;
        /// <summary>The bytes that wait to go out.</summary>
        public virtual long Backlog => 0;

        public static Close Retry(string reason) => new Close { Retry = true, Reason = reason };

        /// <summary>Adds a frame to the reliable stream.</summary>
        public abstract void Queue(byte[] frame);

        /// <summary>Sends a frame at once and only once. Returns whether it may be lost.</summary>
        public abstract bool SendOutside(byte[] frame, int size);

        /// <summary>Sends what is due.</summary>
        public abstract void Flush(double now);

        /// <summary>Takes in what has arrived. While full is true, it leaves the reliable stream with the server.</summary>
        public void Read(double now, Func<bool> full)
        {
            if (!IsOpen && (IsOpen = Transport.Open())) Heard = now;
            for (int reads = 1; IsOpen && Ended == null && reads <= MaxReads && ReadOne(now, full()); reads++)
            {
                ReadStream();
                if (reads % ReadsPerFlush == 0) Flush(now);
            }
            if (Ended == null && Transport.Failure != null) Ended = Retry(Transport.Failure);
        }

        /// <summary>Returns whether anything had arrived.</summary>
        protected abstract bool ReadOne(double now, bool full);

        void ReadStream()
        {
            try
            {
                while (Stream.Next(reader))
                {
                    int size = reader.Left;
                    reader.Next(out ushort id);
                    if (id == Ids.Close) Ended = reader.Into(new Close());
                    else Intake.FromStream(id, reader, size);
                }
            }
            catch (FormatException fault)
            {
                // Skipping it would leave the map wrong for good.
                Ended = new Close { Code = "malformed", Reason = "the server sent a bad frame: " + fault.Message };
            }
        }
    }
}
