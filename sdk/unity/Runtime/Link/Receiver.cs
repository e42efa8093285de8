namespace Mapweave
{
    /// <summary>Puts the server's segments back in order.</summary>
    sealed class Receiver
    {
        /// <summary>How far beyond Ack segments are held: the bits of Mask.</summary>
        public const int Reach = 64;

        readonly byte[][] held = new byte[Reach][]; // by number modulo Reach

        public uint Ack { get; private set; }
        public ulong Mask { get; private set; }

        public void Accept(uint number, byte[] frames)
        {
            long ahead = (long)number - Ack - 1;
            if (ahead < 0 || ahead >= Reach) return;
            held[number % Reach] = frames;
            Mask |= 1UL << (int)ahead;
        }

        /// <summary>Takes the frames of the next segment in order, or returns null.</summary>
        public byte[] Next()
        {
            if ((Mask & 1) == 0) return null;
            Ack++;
            Mask >>= 1;
            byte[] frames = held[Ack % Reach];
            held[Ack % Reach] = null;
            return frames;
        }
    }
}
