using System;
using System.Collections.Generic;
using System.Text;

namespace Mapweave.Protocol
{
    /// <summary>Writes frames into one buffer. What does not fit throws an ArgumentException.</summary>
    public sealed class Writer
    {
        public const int MaxDatagram = 1200;
        internal const byte Magic = 0xFF;

        public readonly byte[] Bytes;
        public int Length { get; private set; }

        /// <summary>The capacity's type keeps every size and count within its 16 bits.</summary>
        public Writer(ushort capacity = MaxDatagram) { Bytes = new byte[capacity]; }

        public Writer Clear()
        {
            Length = 0;
            return this;
        }

        /// <summary>Starts again with a datagram that opens with this frame.</summary>
        public Writer Datagram(Packet first)
        {
            Clear().U8(Magic);
            return Frame(first);
        }

        public Writer Frame(Packet packet)
        {
            int start = Claim(2);
            U16(packet.Id);
            packet.Write(this);
            Put(start, (ulong)(Length - start), 2);
            return this;
        }

        /// <summary>Appends frames that are already encoded.</summary>
        internal Writer Append(byte[] frames, int size)
        {
            Buffer.BlockCopy(frames, 0, Bytes, Claim(size), size);
            return this;
        }

        public byte[] ToArray() => new ArraySegment<byte>(Bytes, 0, Length).ToArray();

        public void Bool(bool value) => U8(value ? (byte)1 : (byte)0);
        public void U8(byte value) => Put(Claim(1), value, 1);
        public void U16(ushort value) => Put(Claim(2), value, 2);
        public void U32(uint value) => Put(Claim(4), value, 4);
        public void U64(ulong value) => Put(Claim(8), value, 8);
        public void I8(sbyte value) => U8(unchecked((byte)value));
        public void I16(short value) => U16(unchecked((ushort)value));
        public void I32(int value) => U32(unchecked((uint)value));
        public void I64(long value) => U64(unchecked((ulong)value));
        public void Float(float value) => I32(BitConverter.SingleToInt32Bits(value));
        public void Double(double value) => I64(BitConverter.DoubleToInt64Bits(value));

        public void Vector(Vector value)
        {
            Float(value.X);
            Float(value.Y);
            Float(value.Z);
        }

        public void String(string value)
        {
            int size = Encoding.UTF8.GetByteCount(value);
            int start = Claim(2 + size);
            Put(start, (ulong)size, 2);
            Encoding.UTF8.GetBytes(value, 0, value.Length, Bytes, start + 2);
        }

        public void List<T>(List<T> list, Action<T> item)
        {
            Put(Claim(2), (ulong)list.Count, 2);
            list.ForEach(item);
        }

        int Claim(int size)
        {
            if (size > Bytes.Length - Length) throw new ArgumentException($"The message does not fit in {Bytes.Length} bytes.");
            Length += size;
            return Length - size;
        }

        void Put(int start, ulong value, int size)
        {
            for (int i = 0; i < size; i++) Bytes[start + i] = (byte)((value >> (8 * i)) & 0xFF);
        }
    }
}
