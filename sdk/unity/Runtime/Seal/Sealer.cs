using Mapweave.Protocol;

namespace Mapweave
{
    /// <summary>Writes the datagrams that have one prefix: it numbers them, and seals them if it has a key.</summary>
    sealed class Sealer
    {
        /// <summary>A number below this is its own header. Otherwise the header starts with this, less one, plus the number's size.</summary>
        public const int Extended = 8;

        static readonly byte[] Blank = new byte[SFrameKey.TagSize];

        readonly Writer datagram = new Writer();
        readonly SFrameKey key;
        readonly byte[] prefix;
        ulong next;

        public Sealer(SFrameKey key, byte[] prefix, ulong first)
        {
            this.key = key;
            this.prefix = prefix;
            next = first;
        }

        /// <summary>The datagram is good until the next call.</summary>
        public Writer Seal(Writer frames)
        {
            ulong number = next++;
            int size = 0;
            for (ulong rest = number; number >= Extended && rest > 0; rest >>= 8) size++;
            datagram.Clear().Append(prefix, 0, prefix.Length).Byte(size == 0 ? (byte)number : (byte)(Extended - 1 + size));
            int text = datagram.Append(Blank, 0, size).Length;
            SFrameKey.PutBigEndian(datagram.Bytes, text - size, size, number);
            int end = datagram.Append(frames.Bytes, 0, frames.Length).Length;
            key?.Seal(datagram.Append(Blank, 0, Blank.Length).Bytes, prefix.Length, text, end, number);
            return datagram;
        }
    }
}
