namespace Mapweave.Protocol
{
    /// <summary>A message. Read and Write handle its members; Reader and Writer add the frame.</summary>
    public abstract class Packet
    {
        public abstract ushort Id { get; }
        public virtual void Read(Reader reader) { }
        public virtual void Write(Writer writer) { }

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

        public override void Read(Reader reader)
        {
            User = reader.String();
            Time = reader.I64();
            Serial = reader.U64();
        }

        public override void Write(Writer writer)
        {
            writer.String(User);
            writer.I64(Time);
            writer.U64(Serial);
        }
    }

    /// <summary>A frame whose id is not in the schema.</summary>
    public sealed class Unknown : Packet
    {
        public Unknown(ushort id) { Id = id; }
        public override ushort Id { get; }
        public override void Read(Reader reader) => reader.SkipMembers();
        public override void Dispatch(Handler handler) => handler.Default(this);
    }
}
