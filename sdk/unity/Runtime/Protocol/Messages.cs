// Code generated from schema.xml by internal/gen. DO NOT EDIT.

using System.Collections.Generic;

namespace Mapweave.Protocol
{
    /// <summary>The table of messages.</summary>
    public static class Packets
    {
        public const ushort Version = 1;

        /// <summary>Makes an empty message of that id, or an Unknown.</summary>
        public static Packet Create(ushort id)
        {
            switch (id)
            {
                case 1: return new PlayerJoin();
                case 2: return new PlayerLeave();
                case 3: return new PlayerMove();
                case 4: return new PlayerJump();
                case 5: return new MapReady();
                case 6: return new AssetCreate();
                case 7: return new AssetSelect();
                case 8: return new AssetDeselect();
                case 9: return new AssetMove();
                case 10: return new AssetDelete();
                case 11: return new MapInit();
                case 12: return new ManagerEdit();
                case 13: return new Ping();
                case 14: return new Undo();
                case 15: return new Redo();
                case 100: return new Connect();
                case 101: return new Challenge();
                case 102: return new Accept();
                case 103: return new Migrate();
                case 104: return new Close();
                case 105: return new Data();
                case 106: return new Moves();
                case 110: return new Pose();
                case 111: return new Welcome();
                case 112: return new Avatar();
                case 113: return new Rights();
                case 114: return new Refusal();
                case 115: return new Done();
                default: return new Unknown(id);
            }
        }
    }

    /// <summary>Has a method for each message, which Packet.Dispatch picks. Those not overridden call Default.</summary>
    public abstract class Handler
    {
        public virtual void Default(Packet packet) { }
        public virtual void OnPlayerJoin(PlayerJoin packet) => Default(packet);
        public virtual void OnPlayerLeave(PlayerLeave packet) => Default(packet);
        public virtual void OnPlayerMove(PlayerMove packet) => Default(packet);
        public virtual void OnPlayerJump(PlayerJump packet) => Default(packet);
        public virtual void OnMapReady(MapReady packet) => Default(packet);
        public virtual void OnAssetCreate(AssetCreate packet) => Default(packet);
        public virtual void OnAssetSelect(AssetSelect packet) => Default(packet);
        public virtual void OnAssetDeselect(AssetDeselect packet) => Default(packet);
        public virtual void OnAssetMove(AssetMove packet) => Default(packet);
        public virtual void OnAssetDelete(AssetDelete packet) => Default(packet);
        public virtual void OnMapInit(MapInit packet) => Default(packet);
        public virtual void OnManagerEdit(ManagerEdit packet) => Default(packet);
        public virtual void OnPing(Ping packet) => Default(packet);
        public virtual void OnUndo(Undo packet) => Default(packet);
        public virtual void OnRedo(Redo packet) => Default(packet);
        public virtual void OnConnect(Connect packet) => Default(packet);
        public virtual void OnChallenge(Challenge packet) => Default(packet);
        public virtual void OnAccept(Accept packet) => Default(packet);
        public virtual void OnMigrate(Migrate packet) => Default(packet);
        public virtual void OnClose(Close packet) => Default(packet);
        public virtual void OnData(Data packet) => Default(packet);
        public virtual void OnMoves(Moves packet) => Default(packet);
        public virtual void OnPose(Pose packet) => Default(packet);
        public virtual void OnWelcome(Welcome packet) => Default(packet);
        public virtual void OnAvatar(Avatar packet) => Default(packet);
        public virtual void OnRights(Rights packet) => Default(packet);
        public virtual void OnRefusal(Refusal packet) => Default(packet);
        public virtual void OnDone(Done packet) => Default(packet);
    }

    /// <summary>Enters a map.</summary>
    public sealed class PlayerJoin : Command
    {
        public string Nickname = "";
        public string Map = "";
        public bool HasPeer;
        /// <summary>The address of the client&#39;s own file server.</summary>
        public string Peer = "";
        public bool HasToken;
        /// <summary>A JWT. It is never echoed, relayed or logged.</summary>
        public string Token = "";

        public override ushort Id => 1;
        public override bool Logged => true;
        public override void Dispatch(Handler handler) => handler.OnPlayerJoin(this);

        public override void Read(Reader reader)
        {
            base.Read(reader);
            Nickname = reader.String();
            Map = reader.String();
            HasPeer = reader.Bool();
            if (HasPeer) Peer = reader.String();
            HasToken = reader.Bool();
            if (HasToken) Token = reader.String();
        }

        public override void Write(Writer writer)
        {
            base.Write(writer);
            writer.String(Nickname);
            writer.String(Map);
            writer.Bool(HasPeer);
            if (HasPeer) writer.String(Peer);
            writer.Bool(HasToken);
            if (HasToken) writer.String(Token);
        }
    }

    /// <summary>Leaves the map.</summary>
    public sealed class PlayerLeave : Command
    {
        public override ushort Id => 2;
        public override bool Logged => true;
        public override void Dispatch(Handler handler) => handler.OnPlayerLeave(this);
    }

    /// <summary>Moves the sender&#39;s avatar.</summary>
    public sealed class PlayerMove : Command
    {
        public Vector Position;
        public Vector Rotation;

        public override ushort Id => 3;
        public override bool Logged => false;
        public override void Dispatch(Handler handler) => handler.OnPlayerMove(this);

        public override void Read(Reader reader)
        {
            base.Read(reader);
            Position = reader.Vector();
            Rotation = reader.Vector();
        }

        public override void Write(Writer writer)
        {
            base.Write(writer);
            writer.Vector(Position);
            writer.Vector(Rotation);
        }
    }

    /// <summary>Makes the sender&#39;s avatar jump.</summary>
    public sealed class PlayerJump : Command
    {
        public bool HasPose;
        public Vector Position;
        public Vector Rotation;

        public override ushort Id => 4;
        public override bool Logged => false;
        public override void Dispatch(Handler handler) => handler.OnPlayerJump(this);

        public override void Read(Reader reader)
        {
            base.Read(reader);
            HasPose = reader.Bool();
            if (HasPose) Position = reader.Vector();
            if (HasPose) Rotation = reader.Vector();
        }

        public override void Write(Writer writer)
        {
            base.Write(writer);
            writer.Bool(HasPose);
            if (HasPose) writer.Vector(Position);
            if (HasPose) writer.Vector(Rotation);
        }
    }

    /// <summary>Asks for the scene, and comes back after it.</summary>
    public sealed class MapReady : Command
    {
        public override ushort Id => 5;
        public override bool Logged => false;
        public override void Dispatch(Handler handler) => handler.OnMapReady(this);
    }

    /// <summary>Places an object.</summary>
    public sealed class AssetCreate : Command
    {
        public string Asset = "";
        public string Object = "";
        public Vector Position;
        public Vector Rotation;
        public Vector Scale;
        public string Type = "";
        public bool MeshCollider;
        public bool Rigidbody;

        public override ushort Id => 6;
        public override bool Logged => true;
        public override void Dispatch(Handler handler) => handler.OnAssetCreate(this);

        public override void Read(Reader reader)
        {
            base.Read(reader);
            Asset = reader.String();
            Object = reader.String();
            Position = reader.Vector();
            Rotation = reader.Vector();
            Scale = reader.Vector();
            Type = reader.String();
            MeshCollider = reader.Bool();
            Rigidbody = reader.Bool();
        }

        public override void Write(Writer writer)
        {
            base.Write(writer);
            writer.String(Asset);
            writer.String(Object);
            writer.Vector(Position);
            writer.Vector(Rotation);
            writer.Vector(Scale);
            writer.String(Type);
            writer.Bool(MeshCollider);
            writer.Bool(Rigidbody);
        }
    }

    /// <summary>Takes an object&#39;s lock.</summary>
    public sealed class AssetSelect : Command
    {
        public string Object = "";

        public override ushort Id => 7;
        public override bool Logged => true;
        public override void Dispatch(Handler handler) => handler.OnAssetSelect(this);

        public override void Read(Reader reader)
        {
            base.Read(reader);
            Object = reader.String();
        }

        public override void Write(Writer writer)
        {
            base.Write(writer);
            writer.String(Object);
        }
    }

    /// <summary>Releases an object&#39;s lock.</summary>
    public sealed class AssetDeselect : Command
    {
        public string Object = "";

        public override ushort Id => 8;
        public override bool Logged => true;
        public override void Dispatch(Handler handler) => handler.OnAssetDeselect(this);

        public override void Read(Reader reader)
        {
            base.Read(reader);
            Object = reader.String();
        }

        public override void Write(Writer writer)
        {
            base.Write(writer);
            writer.String(Object);
        }
    }

    /// <summary>Moves, turns or scales an object.</summary>
    public sealed class AssetMove : Command
    {
        public string Object = "";
        public Vector Position;
        public Vector Rotation;
        public Vector Scale;

        public override ushort Id => 9;
        public override bool Logged => true;
        public override void Dispatch(Handler handler) => handler.OnAssetMove(this);

        public override void Read(Reader reader)
        {
            base.Read(reader);
            Object = reader.String();
            Position = reader.Vector();
            Rotation = reader.Vector();
            Scale = reader.Vector();
        }

        public override void Write(Writer writer)
        {
            base.Write(writer);
            writer.String(Object);
            writer.Vector(Position);
            writer.Vector(Rotation);
            writer.Vector(Scale);
        }
    }

    /// <summary>Deletes an object, and with it the lock.</summary>
    public sealed class AssetDelete : Command
    {
        public string Object = "";

        public override ushort Id => 10;
        public override bool Logged => true;
        public override void Dispatch(Handler handler) => handler.OnAssetDelete(this);

        public override void Read(Reader reader)
        {
            base.Read(reader);
            Object = reader.String();
        }

        public override void Write(Writer writer)
        {
            base.Write(writer);
            writer.String(Object);
        }
    }

    /// <summary>Clears the map.</summary>
    public sealed class MapInit : Command
    {
        public override ushort Id => 11;
        public override bool Logged => true;
        public override void Dispatch(Handler handler) => handler.OnMapInit(this);
    }

    /// <summary>Adds or removes a creator.</summary>
    public sealed class ManagerEdit : Command
    {
        public string Target = "";
        public string Action = "";

        public override ushort Id => 12;
        public override bool Logged => true;
        public override void Dispatch(Handler handler) => handler.OnManagerEdit(this);

        public override void Read(Reader reader)
        {
            base.Read(reader);
            Target = reader.String();
            Action = reader.String();
        }

        public override void Write(Writer writer)
        {
            base.Write(writer);
            writer.String(Target);
            writer.String(Action);
        }
    }

    /// <summary>Keeps a quiet client&#39;s NAT mapping open.</summary>
    public sealed class Ping : Command
    {
        public override ushort Id => 13;
        public override bool Logged => false;
        public override void Dispatch(Handler handler) => handler.OnPing(this);
    }

    /// <summary>Takes back the sender&#39;s last step.</summary>
    public sealed class Undo : Command
    {
        public override ushort Id => 14;
        public override bool Logged => true;
        public override void Dispatch(Handler handler) => handler.OnUndo(this);
    }

    /// <summary>Repeats the step that the sender last took back.</summary>
    public sealed class Redo : Command
    {
        public override ushort Id => 15;
        public override bool Logged => true;
        public override void Dispatch(Handler handler) => handler.OnRedo(this);
    }

    /// <summary>Asks for a connection. A PlayerJoin frame follows it.</summary>
    public sealed class Connect : Packet
    {
        public ushort Version;
        /// <summary>Random, not zero, secret, and kept across reconnects.</summary>
        public ulong Client;
        /// <summary>Starts at 1 and grows with each reconnect.</summary>
        public uint Attempt;
        /// <summary>Zero, or the one from the Challenge.</summary>
        public ulong Cookie;
        /// <summary>Zero, or the one from the Welcome that Since belongs to.</summary>
        public long Origin;
        /// <summary>The client&#39;s cursor: it has the scene up to this log position.</summary>
        public ulong Since;

        public override ushort Id => 100;
        public override void Dispatch(Handler handler) => handler.OnConnect(this);

        public override void Read(Reader reader)
        {
            Version = reader.U16();
            Client = reader.U64();
            Attempt = reader.U32();
            Cookie = reader.U64();
            Origin = reader.I64();
            Since = reader.U64();
        }

        public override void Write(Writer writer)
        {
            writer.U16(Version);
            writer.U64(Client);
            writer.U32(Attempt);
            writer.U64(Cookie);
            writer.I64(Origin);
            writer.U64(Since);
        }
    }

    /// <summary>Asks an address to show that it receives.</summary>
    public sealed class Challenge : Packet
    {
        /// <summary>The Client of a Connect, or the Connection of a Data.</summary>
        public ulong Echo;
        public ulong Cookie;

        public override ushort Id => 101;
        public override void Dispatch(Handler handler) => handler.OnChallenge(this);

        public override void Read(Reader reader)
        {
            Echo = reader.U64();
            Cookie = reader.U64();
        }

        public override void Write(Writer writer)
        {
            writer.U64(Echo);
            writer.U64(Cookie);
        }
    }

    /// <summary>Opens the connection.</summary>
    public sealed class Accept : Packet
    {
        public ulong Client;
        public uint Attempt;
        public ulong Connection;
        /// <summary>Marks the Moves datagrams of this map.</summary>
        public uint Tag;

        public override ushort Id => 102;
        public override void Dispatch(Handler handler) => handler.OnAccept(this);

        public override void Read(Reader reader)
        {
            Client = reader.U64();
            Attempt = reader.U32();
            Connection = reader.U64();
            Tag = reader.U32();
        }

        public override void Write(Writer writer)
        {
            writer.U64(Client);
            writer.U32(Attempt);
            writer.U64(Connection);
            writer.U32(Tag);
        }
    }

    /// <summary>Moves a connection to the address that sends this.</summary>
    public sealed class Migrate : Packet
    {
        public ulong Connection;
        public ulong Cookie;

        public override ushort Id => 103;
        public override void Dispatch(Handler handler) => handler.OnMigrate(this);

        public override void Read(Reader reader)
        {
            Connection = reader.U64();
            Cookie = reader.U64();
        }

        public override void Write(Writer writer)
        {
            writer.U64(Connection);
            writer.U64(Cookie);
        }
    }

    /// <summary>Refuses or ends a connection.</summary>
    public sealed class Close : Packet
    {
        /// <summary>The Client of a Connect, or the Connection.</summary>
        public ulong Echo;
        /// <summary>Whether the client should connect again.</summary>
        public bool Retry;
        public string Reason = "";

        public override ushort Id => 104;
        public override void Dispatch(Handler handler) => handler.OnClose(this);

        public override void Read(Reader reader)
        {
            Echo = reader.U64();
            Retry = reader.Bool();
            Reason = reader.String();
        }

        public override void Write(Writer writer)
        {
            writer.U64(Echo);
            writer.Bool(Retry);
            writer.String(Reason);
        }
    }

    /// <summary>Acknowledges segments, and carries the frames that follow it.</summary>
    public sealed class Data : Packet
    {
        public ulong Connection;
        /// <summary>Every segment up to this one has arrived.</summary>
        public uint Ack;
        /// <summary>Bit i: segment Ack+1+i has arrived.</summary>
        public ulong Mask;
        /// <summary>Counts from 1. Zero: the frames are moves, and are not sent again.</summary>
        public uint Segment;

        public override ushort Id => 105;
        public override void Dispatch(Handler handler) => handler.OnData(this);

        public override void Read(Reader reader)
        {
            Connection = reader.U64();
            Ack = reader.U32();
            Mask = reader.U64();
            Segment = reader.U32();
        }

        public override void Write(Writer writer)
        {
            writer.U64(Connection);
            writer.U32(Ack);
            writer.U64(Mask);
            writer.U32(Segment);
        }
    }

    /// <summary>Carries Pose and AssetMove frames, the same bytes for all players of a map.</summary>
    public sealed class Moves : Packet
    {
        public uint Tag;
        /// <summary>Grows with each batch.</summary>
        public uint Tick;

        public override ushort Id => 106;
        public override void Dispatch(Handler handler) => handler.OnMoves(this);

        public override void Read(Reader reader)
        {
            Tag = reader.U32();
            Tick = reader.U32();
        }

        public override void Write(Writer writer)
        {
            writer.U32(Tag);
            writer.U32(Tick);
        }
    }

    /// <summary>PlayerMove in 32 bytes.</summary>
    public sealed class Pose : Packet
    {
        /// <summary>The avatar&#39;s slot. The server ignores a client&#39;s value.</summary>
        public ushort Slot;
        /// <summary>The low 16 bits of the sender&#39;s time.</summary>
        public ushort Stamp;
        public Vector Position;
        public Vector Rotation;

        public override ushort Id => 110;
        public override void Dispatch(Handler handler) => handler.OnPose(this);

        public override void Read(Reader reader)
        {
            Slot = reader.U16();
            Stamp = reader.U16();
            Position = reader.Vector();
            Rotation = reader.Vector();
        }

        public override void Write(Writer writer)
        {
            writer.U16(Slot);
            writer.U16(Stamp);
            writer.Vector(Position);
            writer.Vector(Rotation);
        }
    }

    /// <summary>Answers the join. An Avatar follows for each other player.</summary>
    public sealed class Welcome : Packet
    {
        /// <summary>The client&#39;s own slot.</summary>
        public ushort Slot;
        /// <summary>Identifies the map&#39;s log.</summary>
        public long Origin;

        public override ushort Id => 111;
        public override void Dispatch(Handler handler) => handler.OnWelcome(this);

        public override void Read(Reader reader)
        {
            Slot = reader.U16();
            Origin = reader.I64();
        }

        public override void Write(Writer writer)
        {
            writer.U16(Slot);
            writer.I64(Origin);
        }
    }

    /// <summary>Names a player who is on the map, or has just joined.</summary>
    public sealed class Avatar : Packet
    {
        public ushort Slot;
        public string User = "";
        public string Nickname = "";
        public bool HasPose;
        public Vector Position;
        public Vector Rotation;

        public override ushort Id => 112;
        public override void Dispatch(Handler handler) => handler.OnAvatar(this);

        public override void Read(Reader reader)
        {
            Slot = reader.U16();
            User = reader.String();
            Nickname = reader.String();
            HasPose = reader.Bool();
            if (HasPose) Position = reader.Vector();
            if (HasPose) Rotation = reader.Vector();
        }

        public override void Write(Writer writer)
        {
            writer.U16(Slot);
            writer.String(User);
            writer.String(Nickname);
            writer.Bool(HasPose);
            if (HasPose) writer.Vector(Position);
            if (HasPose) writer.Vector(Rotation);
        }
    }

    /// <summary>Says what the client may do, after the Welcome and on each change.</summary>
    public sealed class Rights : Packet
    {
        public bool Creator;
        public bool Admin;

        public override ushort Id => 113;
        public override void Dispatch(Handler handler) => handler.OnRights(this);

        public override void Read(Reader reader)
        {
            Creator = reader.Bool();
            Admin = reader.Bool();
        }

        public override void Write(Writer writer)
        {
            writer.Bool(Creator);
            writer.Bool(Admin);
        }
    }

    /// <summary>Says why a command changed nothing.</summary>
    public sealed class Refusal : Packet
    {
        public ulong Serial;
        /// <summary>The id of the refused frame.</summary>
        public ushort Command;
        /// <summary>A fixed word for programs.</summary>
        public string Code = "";
        /// <summary>A sentence for people.</summary>
        public string Reason = "";

        public override ushort Id => 114;
        public override void Dispatch(Handler handler) => handler.OnRefusal(this);

        public override void Read(Reader reader)
        {
            Serial = reader.U64();
            Command = reader.U16();
            Code = reader.String();
            Reason = reader.String();
        }

        public override void Write(Writer writer)
        {
            writer.U64(Serial);
            writer.U16(Command);
            writer.String(Code);
            writer.String(Reason);
        }
    }

    /// <summary>Every command up to this serial is durable or refused.</summary>
    public sealed class Done : Packet
    {
        public ulong Serial;

        public override ushort Id => 115;
        public override void Dispatch(Handler handler) => handler.OnDone(this);

        public override void Read(Reader reader)
        {
            Serial = reader.U64();
        }

        public override void Write(Writer writer)
        {
            writer.U64(Serial);
        }
    }
}
