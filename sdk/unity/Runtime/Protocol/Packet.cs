using System;
using System.Collections.Generic;

namespace Mapweave.Protocol
{
    /// <summary>A message, or a struct inside one. Reader and Writer add the size and the mask to its members.</summary>
    public abstract class Shape
    {
        /// <summary>The mask: a bit for each member that is not zero.</summary>
        internal virtual ulong Present() => 0;
        /// <summary>Replaces every member. It reuses the lists, structs, bytes and equal strings that they hold.</summary>
        internal virtual void Read(Reader reader, ulong mask) { }
        internal virtual void Write(Writer writer, ulong mask) { }

        // Floats go by their bits, so that -0 is written.
        internal static bool Has(double value) => BitConverter.DoubleToInt64Bits(value) != 0;
        internal static bool Has(Vector value) => Has(value.X) || Has(value.Y) || Has(value.Z);
        internal static bool Has(string value) => !string.IsNullOrEmpty(value);
        internal static bool Has(ArraySegment<byte> value) => value.Count != 0;
        internal static bool Has<T>(List<T> value) => value != null && value.Count != 0;
        internal static bool Has(Shape value) => value != null && value.Present() != 0;
    }

    /// <summary>A message.</summary>
    public abstract class Packet : Shape
    {
        public abstract ushort Id { get; }

        /// <summary>Calls the handler's method for this kind of message.</summary>
        public abstract void Dispatch(Handler handler);
    }

    /// <summary>A message that a user sends and others hear of. MapweaveClient.Send fills in these fields.</summary>
    public abstract class Command : Packet
    {
        public string User = "";
        /// <summary>The sender's Unix milliseconds.</summary>
        public long Time;
        /// <summary>Going out, the client's number. Coming in, the position in the map's log, or zero.</summary>
        public ulong Serial;

        public abstract bool Logged { get; }

        internal override ulong Present() => (Has(User) ? 1UL : 0) | (Time != 0 ? 2UL : 0) | (Serial != 0 ? 4UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            User = reader.String((mask & 1) != 0, User);
            Time = (mask & 2) != 0 ? reader.I64() : 0;
            Serial = (mask & 4) != 0 ? reader.U64() : 0;
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 1) != 0) writer.String(User);
            if ((mask & 2) != 0) writer.Int(Time);
            if ((mask & 4) != 0) writer.Uint(Serial);
        }
    }

    /// <summary>A frame whose id is not in the schema.</summary>
    public sealed class Unknown : Packet
    {
        /// <summary>That of a command, which for an event is its position in the log. Zero for a packet.</summary>
        public ulong Serial;

        public Unknown(ushort id) { Id = id; }
        public override ushort Id { get; }
        public override void Dispatch(Handler handler) => handler.Default(this);

        internal override ulong Present() => Serial != 0 ? 4UL : 0;

        internal override void Read(Reader reader, ulong mask)
        {
            if (Id >= 100 && Id < 1000) return;
            var header = new Ping(); // which has no other member
            header.Read(reader, mask & 7);
            Serial = header.Serial;
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if (mask != 0) writer.Uint(Serial);
        }
    }
}
