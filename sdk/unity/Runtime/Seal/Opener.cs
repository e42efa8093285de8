using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>Reads the server's datagrams, each only once. Without a key they are not sealed.</summary>
    sealed class Opener
    {
        const ulong Window = 64;

        readonly SFrameKey key;
        ulong highest, seen; // bit i of seen: the number highest - i has come

        public Opener(SFrameKey key) { this.key = key; }

        /// <summary>Opens in place the body after a prefix, and points the reader at its frames. False if it is forged, repeated or too late.</summary>
        public bool Open(byte[] datagram, int prefix, int size, Reader frames)
        {
            if (prefix >= size || datagram[prefix] >= 2 * Sealer.Extended) return false;
            int first = datagram[prefix];
            int text = prefix + 1 + (first < Sealer.Extended ? 0 : first - Sealer.Extended + 1);
            int end = key == null ? size : size - SFrameKey.TagSize;
            if (text > end) return false;
            ulong number = first < Sealer.Extended ? (ulong)first : 0;
            for (int i = prefix + 1; i < text; i++) number = number << 8 | datagram[i];
            if (number <= highest && (highest - number >= Window || (seen >> (int)(highest - number) & 1) != 0)) return false;
            if (key != null && !key.Open(datagram, prefix, text, end, number)) return false;
            if (number > highest)
            {
                seen = number - highest < Window ? seen << (int)(number - highest) : 0;
                highest = number;
            }
            seen |= 1UL << (int)(highest - number);
            frames.Reset(datagram, text, end);
            return true;
        }
    }
}
