using System;

namespace Mapweave.Protocol
{
    /// <summary>Cuts a stream into frames. It holds only bytes that have arrived, whatever a size claims.</summary>
    sealed class Reassembler
    {
        /// <summary>The most bytes in a frame of a connection.</summary>
        public const int MaxFrame = 8 << 20;
        const int MaxSizeBytes = 4, KeptCapacity = 64 << 10;

        Writer held = new Writer(int.MaxValue);
        int start;

        public void Feed(ArraySegment<byte> bytes)
        {
            if (start > 0)
            {
                int end = held.Length;
                byte[] old = held.Bytes;
                if (old.Length > KeptCapacity && end - start < KeptCapacity / 2) held = new Writer(int.MaxValue); // one large frame must not cost memory for good
                held.Clear().Append(old, start, end - start);
                start = 0;
            }
            held.Append(bytes.Array, bytes.Offset, bytes.Count);
        }

        /// <summary>Points the reader at the next whole frame, if there is one. After a FormatException the stream is lost.</summary>
        public bool Next(Reader reader)
        {
            int size = 0, width = 0;
            for (bool more = true; more; width++)
            {
                if (width == MaxSizeBytes) throw BadSize();
                if (start + width == held.Length) return false;
                byte part = held.Bytes[start + width];
                size |= (part & 0x7F) << (7 * width);
                more = part >= 0x80;
            }
            if (size == 0 || width + size > MaxFrame) throw BadSize();
            if (width + size > held.Length - start) return false;
            reader.Reset(held.Bytes, start, start += width + size);
            return true;
        }

        static FormatException BadSize() => new FormatException("The size of a frame is out of range.");
    }
}
