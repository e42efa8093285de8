using System;
using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>Puts the server's segments back in order.</summary>
    sealed class Receiver
    {
        /// <summary>How far beyond Through segments are held: the bits of Mask.</summary>
        public const int Reach = 64;

        readonly ArraySegment<byte>[] held = new ArraySegment<byte>[Reach]; // by number modulo Reach

        public uint Through { get; private set; }
        public ulong Mask { get; private set; }

        /// <summary>Feeds the stream all that is now in order. It copies only a segment that is early.</summary>
        public void Accept(uint number, ArraySegment<byte> bytes, Reassembler stream)
        {
            long ahead = (long)number - Through - 1;
            if (ahead < 0 || ahead >= Reach) return;
            held[number % Reach] = ahead == 0 ? bytes : new ArraySegment<byte>(bytes.ToArray());
            for (Mask |= 1UL << (int)ahead; (Mask & 1) != 0; Mask >>= 1)
            {
                uint next = ++Through % Reach;
                stream.Feed(held[next]);
                held[next] = default(ArraySegment<byte>);
            }
        }
    }
}
