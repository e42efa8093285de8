using System;

namespace Mapweave.Protocol
{
    /// <summary>Reads the entries of a Poses frame, one after another, into its own fields. A damaged one throws a FormatException.</summary>
    sealed class PackedPoses
    {
        const int Level = 0, Tilted = 2, Exact = 3, KindBits = 2, YawBits = 9, LongAge = 127;

        public ushort Slot;
        /// <summary>The low 16 bits of the server's milliseconds.</summary>
        public ushort Time;
        public Vector Position, Rotation;

        readonly Poses frame = new Poses();
        readonly Reader entries = new Reader();

        public uint Tick => frame.Tick;

        public void Begin(Reader reader)
        {
            entries.Bare(reader.Into(frame).Packed);
            Slot = 0;
        }

        public bool Next()
        {
            if (entries.AtEnd) return false;
            uint head = entries.U32(), kind = head & ((1 << KindBits) - 1);
            long slot = Slot + Reader.Signed(head >> KindBits);
            if (slot < 0 || slot > ushort.MaxValue) throw new FormatException("A slot is out of range.");
            Slot = (ushort)slot;
            int turn = entries.Fixed16();
            Time = (ushort)((frame.Time - (turn >> YawBits == LongAge ? entries.U32() : (long)(turn >> YawBits))) & 0xFFFF);
            if (kind == Exact)
            {
                Position = entries.Vector();
                Rotation = entries.Vector();
                return true;
            }
            Position.X = Metres(frame.X, entries.I32());
            Position.Z = Metres(frame.Z, entries.I32());
            Position.Y = Metres(frame.Y, kind == Level ? 0 : entries.I32());
            Rotation.Y = Degrees(turn & ((1 << YawBits) - 1), YawBits);
            Rotation.X = kind == Tilted ? Degrees(entries.Fixed16(), 16) : 0;
            Rotation.Z = kind == Tilted ? Degrees(entries.Fixed16(), 16) : 0;
            return true;
        }

        static float Metres(long origin, long centimetres) => (float)((origin + centimetres) / 100.0);

        static float Degrees(int steps, int bits) => (float)(steps * 360.0 / (1 << bits));
    }
}
