using System;
using System.Collections.Generic;
using System.Text;

namespace Mapweave.Protocol
{
    /// <summary>Reads frames. No read leaves its own frame: one that would throws a FormatException.</summary>
    public sealed class Reader
    {
        const int FrameHead = 4;

        readonly byte[] bytes;
        readonly int end;
        int at, frameEnd;

        public Reader(byte[] bytes, int start, int end)
        {
            this.bytes = bytes;
            this.end = end;
            at = start;
        }

        /// <summary>Reads the next frame, or returns null at the end or at padding.</summary>
        public Packet Frame()
        {
            if (at == end || (at + 1 == end && bytes[at] == 0)) return null;
            int start = at;
            frameEnd = end;
            int size = U16();
            if (size == 0)
            {
                at = end;
                return null;
            }
            if (size < FrameHead || size > end - start) throw new FormatException("The size of a frame is out of range.");
            frameEnd = start + size;
            Packet packet = Packets.Create(U16());
            packet.Read(this);
            if (at != frameEnd) throw new FormatException("A frame goes on after its members.");
            return packet;
        }

        /// <summary>Copies the frames that are still unread.</summary>
        internal byte[] Rest() => new ArraySegment<byte>(bytes, at, end - at).ToArray();

        internal void SkipMembers() => at = frameEnd;

        public bool Bool()
        {
            byte bit = U8();
            if (bit > 1) throw new FormatException("A bool is neither 0 nor 1.");
            return bit == 1;
        }

        public byte U8() => (byte)Integer(1);
        public ushort U16() => (ushort)Integer(2);
        public uint U32() => (uint)Integer(4);
        public ulong U64() => Integer(8);
        public sbyte I8() => unchecked((sbyte)U8());
        public short I16() => unchecked((short)U16());
        public int I32() => unchecked((int)U32());
        public long I64() => unchecked((long)U64());
        public float Float() => BitConverter.Int32BitsToSingle(I32());
        public double Double() => BitConverter.Int64BitsToDouble(I64());
        public Vector Vector() => new Vector(Float(), Float(), Float());

        public string String()
        {
            int size = U16();
            Require(size);
            at += size;
            return Encoding.UTF8.GetString(bytes, at - size, size);
        }

        /// <summary>Reads a list whose items take at least itemSize bytes each.</summary>
        public List<T> List<T>(int itemSize, Func<T> item)
        {
            int count = U16();
            Require(count * itemSize);
            var list = new List<T>(count);
            while (list.Count < count) list.Add(item());
            return list;
        }

        ulong Integer(int size)
        {
            Require(size);
            ulong value = 0;
            for (int i = 0; i < size; i++) value |= (ulong)bytes[at++] << (8 * i);
            return value;
        }

        void Require(int size)
        {
            if (size > frameEnd - at) throw new FormatException("A frame ends before its members do.");
        }
    }
}
