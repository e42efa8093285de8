using System;
using System.Collections.Generic;
using System.Text;

namespace Mapweave.Protocol
{
    /// <summary>Reads frames. No read leaves its own frame: one that would throws a FormatException.</summary>
    public sealed class Reader
    {
        internal static readonly ArraySegment<byte> NoBytes = new ArraySegment<byte>(new byte[0]);

        byte[] bytes;
        int at, end;
        int limit; // the end of the frame or struct that is being read

        public Reader() { }
        public Reader(byte[] bytes, int start, int end) { Reset(bytes, start, end); }

        /// <summary>Starts again on other bytes.</summary>
        public Reader Reset(byte[] bytes, int start, int end)
        {
            this.bytes = bytes;
            this.end = end;
            at = limit = start;
            return this;
        }

        /// <summary>Starts again on values that are in no frame.</summary>
        internal void Bare(ArraySegment<byte> values) => Reset(values.Array, values.Offset, values.Offset + values.Count).limit = end;

        internal bool AtEnd => at == end;

        /// <summary>Reads the next frame, or returns null at the end or at padding.</summary>
        public Packet Frame() => Next(out ushort id) ? Into(Packets.Create(id)) : null;

        /// <summary>Moves on to the next frame, whether or not this one was read. False at the end or at padding.</summary>
        public bool Next(out ushort id)
        {
            id = 0;
            at = limit;
            if (at == end || bytes[at] == 0) return false;
            limit = end;
            Enter();
            id = U16();
            return true;
        }

        /// <summary>Reads the frame that Next found into a packet of its id. A packet that is used again spares allocation.</summary>
        public T Into<T>(T packet) where T : Packet
        {
            packet.Read(this, U64());
            return packet;
        }

        /// <summary>How many bytes follow this frame.</summary>
        internal int Left => end - limit;

        internal ArraySegment<byte> Rest() => new ArraySegment<byte>(bytes, limit, end - limit);

        internal bool Bool() => Uint(1) == 1;
        internal byte U8() => (byte)Uint(byte.MaxValue);
        internal ushort U16() => (ushort)Uint(ushort.MaxValue);
        internal uint U32() => (uint)Uint(uint.MaxValue);
        internal ulong U64() => Uint(ulong.MaxValue);
        internal sbyte I8() => (sbyte)Signed(U8());
        internal short I16() => (short)Signed(U16());
        internal int I32() => (int)Signed(U32());
        internal long I64() => Signed(U64());
        internal ulong Fixed64() => Fixed32() | (ulong)Fixed32() << 32;
        internal float Float() => BitConverter.Int32BitsToSingle(unchecked((int)Fixed32()));
        internal double Double() => BitConverter.Int64BitsToDouble(unchecked((long)Fixed64()));
        internal Vector Vector() => new Vector(Float(), Float(), Float());

        internal int Fixed16() => bytes[Take(1)] | bytes[Take(1)] << 8;

        internal uint Fixed32()
        {
            int i = Take(4);
            return bytes[i] | (uint)bytes[i + 1] << 8 | (uint)bytes[i + 2] << 16 | (uint)bytes[i + 3] << 24;
        }

        internal string String(bool present, string old)
        {
            int size = present ? Count(1) : 0, start = Take(size);
            if (size == 0) return "";
            bool same = old != null && old.Length == size;
            for (int i = 0; same && i < size; i++) same = old[i] < 0x80 && old[i] == bytes[start + i];
            return same ? old : Encoding.UTF8.GetString(bytes, start, size);
        }

        internal ArraySegment<byte> Bytes(bool present, ArraySegment<byte> old)
        {
            int size = present ? Count(1) : 0;
            byte[] array = old.Array ?? NoBytes.Array;
            if (array.Length < size) array = new byte[size];
            Buffer.BlockCopy(bytes, Take(size), array, 0, size);
            return new ArraySegment<byte>(array, 0, size);
        }

        internal T Struct<T>(bool present, T old) where T : Shape, new()
        {
            T value = old ?? new T();
            if (!present)
            {
                value.Read(this, 0);
                return value;
            }
            int outer = Enter();
            value.Read(this, U64());
            at = limit;
            limit = outer;
            return value;
        }

        /// <summary>Reads a list whose items take at least itemSize bytes each.</summary>
        internal List<T> List<T>(bool present, List<T> old, int itemSize, Func<Reader, T, T> item)
        {
            int count = present ? Count(itemSize) : 0;
            List<T> list = old ?? new List<T>();
            if (list.Count > count) list.RemoveRange(count, list.Count - count);
            for (int i = 0; i < list.Count; i++) list[i] = item(this, list[i]);
            while (list.Count < count) list.Add(item(this, default(T)));
            return list;
        }

        /// <summary>Reads a size and confines reading to it. Returns the limit before.</summary>
        int Enter()
        {
            int outer = limit, size = Count(1);
            limit = at + size;
            return outer;
        }

        int Count(int itemSize)
        {
            uint count = U32();
            if (count * (long)itemSize > limit - at) throw Short();
            return (int)count;
        }

        ulong Uint(ulong most)
        {
            ulong value = 0;
            for (int shift = 0; ; shift += 7)
            {
                byte part = bytes[Take(1)];
                value |= (ulong)(part & 0x7F) << shift;
                if (value > most || (shift == 63 && part > 1)) throw new FormatException("A number is out of its range.");
                if (part < 0x80) return value;
            }
        }

        internal static long Signed(ulong zigzag) => (long)(zigzag >> 1) ^ -(long)(zigzag & 1);

        int Take(int size)
        {
            if (size > limit - at) throw Short();
            at += size;
            return at - size;
        }

        static FormatException Short() => new FormatException("A frame ends before its members do.");
    }
}
