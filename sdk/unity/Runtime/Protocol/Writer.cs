using System;
using System.Collections.Generic;
using System.Text;

namespace Mapweave.Protocol
{
    /// <summary>Writes frames into one buffer, which grows up to a limit. What does not fit throws an ArgumentException.</summary>
    public sealed class Writer
    {
        public const int MaxDatagram = 1200;

        readonly int limit;
        byte[] bytes;

        public Writer(int limit = MaxDatagram)
        {
            this.limit = limit;
            bytes = new byte[Math.Min(limit, MaxDatagram)];
        }

        /// <summary>Good until the next write.</summary>
        public byte[] Bytes => bytes;
        public int Length { get; private set; }

        public Writer Clear()
        {
            Length = 0;
            return this;
        }

        public Writer Frame(Packet packet)
        {
            int start = Claim(1);
            Uint(packet.Id);
            Members(packet, start);
            return this;
        }

        /// <summary>Appends bytes as they are.</summary>
        internal Writer Append(byte[] source, int start, int size)
        {
            int to = Claim(size);
            Buffer.BlockCopy(source, start, bytes, to, size);
            return this;
        }

        public byte[] ToArray() => new ArraySegment<byte>(bytes, 0, Length).ToArray();

        internal void Bool(bool value) => Uint(value ? 1U : 0);
        internal void Int(long value) => Uint(unchecked((ulong)(value << 1 ^ value >> 63)));
        internal void Uint(ulong value) => PutUint(Claim(Width(value)), value);
        internal void Float(float value) => Fixed32(unchecked((uint)BitConverter.SingleToInt32Bits(value)));
        internal void Double(double value) => Fixed64(unchecked((ulong)BitConverter.DoubleToInt64Bits(value)));
        internal void Fixed32(uint value) => Fixed(value, 4);
        internal void Fixed64(ulong value) => Fixed(value, 8);
        internal void Struct(Shape value) => Members(value, Claim(1));

        internal Writer Byte(byte value)
        {
            int to = Claim(1);
            bytes[to] = value;
            return this;
        }

        internal void Vector(Vector value)
        {
            Float(value.X);
            Float(value.Y);
            Float(value.Z);
        }

        internal void String(string value)
        {
            int size = Encoding.UTF8.GetByteCount(value);
            Uint((ulong)size);
            int to = Claim(size);
            Encoding.UTF8.GetBytes(value, 0, value.Length, bytes, to);
        }

        internal void Blob(ArraySegment<byte> value)
        {
            Uint((ulong)value.Count);
            if (value.Count != 0) Append(value.Array, value.Offset, value.Count);
        }

        internal void List<T>(List<T> list, Action<Writer, T> item)
        {
            Uint((ulong)list.Count);
            for (int i = 0; i < list.Count; i++) item(this, list[i]);
        }

        /// <summary>Writes the mask and the members, and then the size, for which one byte was left at start.</summary>
        void Members(Shape shape, int start)
        {
            ulong mask = shape.Present();
            Uint(mask);
            shape.Write(this, mask);
            int size = Length - start - 1, width = Width((ulong)size);
            if (width > 1)
            {
                Claim(width - 1);
                Buffer.BlockCopy(bytes, start + 1, bytes, start + width, size);
            }
            PutUint(start, (ulong)size);
        }

        static int Width(ulong value) => value < 0x80 ? 1 : 1 + Width(value >> 7);

        void PutUint(int to, ulong value)
        {
            for (; value >= 0x80; value >>= 7) bytes[to++] = (byte)(value & 0x7F | 0x80);
            bytes[to] = (byte)value;
        }

        void Fixed(ulong value, int size)
        {
            for (int to = Claim(size); to < Length; value >>= 8) bytes[to++] = (byte)(value & 0xFF);
        }

        /// <summary>May replace the array.</summary>
        int Claim(int size)
        {
            if (size > limit - Length) throw new ArgumentException($"The message does not fit in {limit} bytes.");
            if (size > bytes.Length - Length) Array.Resize(ref bytes, (int)Math.Min(limit, 2L * (Length + size)));
            Length += size;
            return Length - size;
        }
    }
}
