// Code generated from schema.xml by internal/gen. DO NOT EDIT.

using System;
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

    /// <summary>What the server accepts.</summary>
    public static class Limits
    {
    }

    /// <summary>Enters a map.</summary>
    public sealed partial class PlayerJoin : Command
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

        internal override ulong Present() => base.Present()
            | (Has(Nickname) ? 0x8UL : 0)
            | (Has(Map) ? 0x10UL : 0)
            | (HasPeer ? 0x20UL : 0)
            | (HasPeer && Has(Peer) ? 0x40UL : 0)
            | (HasToken ? 0x80UL : 0)
            | (HasToken && Has(Token) ? 0x100UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            base.Read(reader, mask);
            Nickname = reader.String((mask & 0x8) != 0, Nickname);
            Map = reader.String((mask & 0x10) != 0, Map);
            HasPeer = (mask & 0x20) != 0;
            Peer = reader.String((mask & 0x40) != 0, Peer);
            HasToken = (mask & 0x80) != 0;
            Token = reader.String((mask & 0x100) != 0, Token);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            base.Write(writer, mask);
            if ((mask & 0x8) != 0) writer.String(Nickname);
            if ((mask & 0x10) != 0) writer.String(Map);
            if ((mask & 0x40) != 0) writer.String(Peer);
            if ((mask & 0x100) != 0) writer.String(Token);
        }
    }

    /// <summary>Leaves the map.</summary>
    public sealed partial class PlayerLeave : Command
    {
        public override ushort Id => 2;
        public override bool Logged => true;
        public override void Dispatch(Handler handler) => handler.OnPlayerLeave(this);
    }

    /// <summary>Moves the sender&#39;s avatar.</summary>
    public sealed partial class PlayerMove : Command
    {
        public Vector Position;
        public Vector Rotation;

        public override ushort Id => 3;
        public override bool Logged => false;
        public override void Dispatch(Handler handler) => handler.OnPlayerMove(this);

        internal override ulong Present() => base.Present()
            | (Has(Position) ? 0x8UL : 0)
            | (Has(Rotation) ? 0x10UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            base.Read(reader, mask);
            Position = (mask & 0x8) != 0 ? reader.Vector() : default(Vector);
            Rotation = (mask & 0x10) != 0 ? reader.Vector() : default(Vector);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            base.Write(writer, mask);
            if ((mask & 0x8) != 0) writer.Vector(Position);
            if ((mask & 0x10) != 0) writer.Vector(Rotation);
        }
    }

    /// <summary>Makes the sender&#39;s avatar jump.</summary>
    public sealed partial class PlayerJump : Command
    {
        public bool HasPose;
        public Vector Position;
        public Vector Rotation;

        public override ushort Id => 4;
        public override bool Logged => false;
        public override void Dispatch(Handler handler) => handler.OnPlayerJump(this);

        internal override ulong Present() => base.Present()
            | (HasPose ? 0x8UL : 0)
            | (HasPose && Has(Position) ? 0x10UL : 0)
            | (HasPose && Has(Rotation) ? 0x20UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            base.Read(reader, mask);
            HasPose = (mask & 0x8) != 0;
            Position = (mask & 0x10) != 0 ? reader.Vector() : default(Vector);
            Rotation = (mask & 0x20) != 0 ? reader.Vector() : default(Vector);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            base.Write(writer, mask);
            if ((mask & 0x10) != 0) writer.Vector(Position);
            if ((mask & 0x20) != 0) writer.Vector(Rotation);
        }
    }

    /// <summary>Asks for the scene, and comes back after it.</summary>
    public sealed partial class MapReady : Command
    {
        public override ushort Id => 5;
        public override bool Logged => false;
        public override void Dispatch(Handler handler) => handler.OnMapReady(this);
    }

    /// <summary>Places an object.</summary>
    public sealed partial class AssetCreate : Command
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

        internal override ulong Present() => base.Present()
            | (Has(Asset) ? 0x8UL : 0)
            | (Has(Object) ? 0x10UL : 0)
            | (Has(Position) ? 0x20UL : 0)
            | (Has(Rotation) ? 0x40UL : 0)
            | (Has(Scale) ? 0x80UL : 0)
            | (Has(Type) ? 0x100UL : 0)
            | (MeshCollider ? 0x200UL : 0)
            | (Rigidbody ? 0x400UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            base.Read(reader, mask);
            Asset = reader.String((mask & 0x8) != 0, Asset);
            Object = reader.String((mask & 0x10) != 0, Object);
            Position = (mask & 0x20) != 0 ? reader.Vector() : default(Vector);
            Rotation = (mask & 0x40) != 0 ? reader.Vector() : default(Vector);
            Scale = (mask & 0x80) != 0 ? reader.Vector() : default(Vector);
            Type = reader.String((mask & 0x100) != 0, Type);
            MeshCollider = (mask & 0x200) != 0;
            Rigidbody = (mask & 0x400) != 0;
        }

        internal override void Write(Writer writer, ulong mask)
        {
            base.Write(writer, mask);
            if ((mask & 0x8) != 0) writer.String(Asset);
            if ((mask & 0x10) != 0) writer.String(Object);
            if ((mask & 0x20) != 0) writer.Vector(Position);
            if ((mask & 0x40) != 0) writer.Vector(Rotation);
            if ((mask & 0x80) != 0) writer.Vector(Scale);
            if ((mask & 0x100) != 0) writer.String(Type);
        }
    }

    /// <summary>Takes an object&#39;s lock.</summary>
    public sealed partial class AssetSelect : Command
    {
        public string Object = "";

        public override ushort Id => 7;
        public override bool Logged => true;
        public override void Dispatch(Handler handler) => handler.OnAssetSelect(this);

        internal override ulong Present() => base.Present()
            | (Has(Object) ? 0x8UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            base.Read(reader, mask);
            Object = reader.String((mask & 0x8) != 0, Object);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            base.Write(writer, mask);
            if ((mask & 0x8) != 0) writer.String(Object);
        }
    }

    /// <summary>Releases an object&#39;s lock.</summary>
    public sealed partial class AssetDeselect : Command
    {
        public string Object = "";

        public override ushort Id => 8;
        public override bool Logged => true;
        public override void Dispatch(Handler handler) => handler.OnAssetDeselect(this);

        internal override ulong Present() => base.Present()
            | (Has(Object) ? 0x8UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            base.Read(reader, mask);
            Object = reader.String((mask & 0x8) != 0, Object);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            base.Write(writer, mask);
            if ((mask & 0x8) != 0) writer.String(Object);
        }
    }

    /// <summary>Moves, turns or scales an object.</summary>
    public sealed partial class AssetMove : Command
    {
        public string Object = "";
        public Vector Position;
        public Vector Rotation;
        public Vector Scale;

        public override ushort Id => 9;
        public override bool Logged => true;
        public override void Dispatch(Handler handler) => handler.OnAssetMove(this);

        internal override ulong Present() => base.Present()
            | (Has(Object) ? 0x8UL : 0)
            | (Has(Position) ? 0x10UL : 0)
            | (Has(Rotation) ? 0x20UL : 0)
            | (Has(Scale) ? 0x40UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            base.Read(reader, mask);
            Object = reader.String((mask & 0x8) != 0, Object);
            Position = (mask & 0x10) != 0 ? reader.Vector() : default(Vector);
            Rotation = (mask & 0x20) != 0 ? reader.Vector() : default(Vector);
            Scale = (mask & 0x40) != 0 ? reader.Vector() : default(Vector);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            base.Write(writer, mask);
            if ((mask & 0x8) != 0) writer.String(Object);
            if ((mask & 0x10) != 0) writer.Vector(Position);
            if ((mask & 0x20) != 0) writer.Vector(Rotation);
            if ((mask & 0x40) != 0) writer.Vector(Scale);
        }
    }

    /// <summary>Deletes an object, and with it the lock.</summary>
    public sealed partial class AssetDelete : Command
    {
        public string Object = "";

        public override ushort Id => 10;
        public override bool Logged => true;
        public override void Dispatch(Handler handler) => handler.OnAssetDelete(this);

        internal override ulong Present() => base.Present()
            | (Has(Object) ? 0x8UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            base.Read(reader, mask);
            Object = reader.String((mask & 0x8) != 0, Object);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            base.Write(writer, mask);
            if ((mask & 0x8) != 0) writer.String(Object);
        }
    }

    /// <summary>Clears the map.</summary>
    public sealed partial class MapInit : Command
    {
        public override ushort Id => 11;
        public override bool Logged => true;
        public override void Dispatch(Handler handler) => handler.OnMapInit(this);
    }

    /// <summary>Adds or removes a creator.</summary>
    public sealed partial class ManagerEdit : Command
    {
        public string Target = "";
        public string Action = "";

        public override ushort Id => 12;
        public override bool Logged => true;
        public override void Dispatch(Handler handler) => handler.OnManagerEdit(this);

        internal override ulong Present() => base.Present()
            | (Has(Target) ? 0x8UL : 0)
            | (Has(Action) ? 0x10UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            base.Read(reader, mask);
            Target = reader.String((mask & 0x8) != 0, Target);
            Action = reader.String((mask & 0x10) != 0, Action);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            base.Write(writer, mask);
            if ((mask & 0x8) != 0) writer.String(Target);
            if ((mask & 0x10) != 0) writer.String(Action);
        }
    }

    /// <summary>Keeps a quiet client&#39;s NAT mapping open.</summary>
    public sealed partial class Ping : Command
    {
        public override ushort Id => 13;
        public override bool Logged => false;
        public override void Dispatch(Handler handler) => handler.OnPing(this);
    }

    /// <summary>Takes back the sender&#39;s last step.</summary>
    public sealed partial class Undo : Command
    {
        public override ushort Id => 14;
        public override bool Logged => true;
        public override void Dispatch(Handler handler) => handler.OnUndo(this);
    }

    /// <summary>Repeats the step that the sender last took back.</summary>
    public sealed partial class Redo : Command
    {
        public override ushort Id => 15;
        public override bool Logged => true;
        public override void Dispatch(Handler handler) => handler.OnRedo(this);
    }

    /// <summary>Asks for a connection. A PlayerJoin frame follows it.</summary>
    public sealed partial class Connect : Packet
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

        internal override ulong Present() => base.Present()
            | (Version != 0 ? 0x1UL : 0)
            | (Client != 0 ? 0x2UL : 0)
            | (Attempt != 0 ? 0x4UL : 0)
            | (Cookie != 0 ? 0x8UL : 0)
            | (Origin != 0 ? 0x10UL : 0)
            | (Since != 0 ? 0x20UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            Version = (mask & 0x1) != 0 ? reader.U16() : default(ushort);
            Client = (mask & 0x2) != 0 ? reader.Fixed64() : default(ulong);
            Attempt = (mask & 0x4) != 0 ? reader.U32() : default(uint);
            Cookie = (mask & 0x8) != 0 ? reader.Fixed64() : default(ulong);
            Origin = (mask & 0x10) != 0 ? reader.I64() : default(long);
            Since = (mask & 0x20) != 0 ? reader.U64() : default(ulong);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 0x1) != 0) writer.Uint(Version);
            if ((mask & 0x2) != 0) writer.Fixed64(Client);
            if ((mask & 0x4) != 0) writer.Uint(Attempt);
            if ((mask & 0x8) != 0) writer.Fixed64(Cookie);
            if ((mask & 0x10) != 0) writer.Int(Origin);
            if ((mask & 0x20) != 0) writer.Uint(Since);
        }
    }

    /// <summary>Asks an address to show that it receives.</summary>
    public sealed partial class Challenge : Packet
    {
        /// <summary>The Client of a Connect, or the Connection of a Data.</summary>
        public ulong Echo;
        public ulong Cookie;

        public override ushort Id => 101;
        public override void Dispatch(Handler handler) => handler.OnChallenge(this);

        internal override ulong Present() => base.Present()
            | (Echo != 0 ? 0x1UL : 0)
            | (Cookie != 0 ? 0x2UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            Echo = (mask & 0x1) != 0 ? reader.Fixed64() : default(ulong);
            Cookie = (mask & 0x2) != 0 ? reader.Fixed64() : default(ulong);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 0x1) != 0) writer.Fixed64(Echo);
            if ((mask & 0x2) != 0) writer.Fixed64(Cookie);
        }
    }

    /// <summary>Opens the connection.</summary>
    public sealed partial class Accept : Packet
    {
        public ulong Client;
        public uint Attempt;
        public ulong Connection;
        /// <summary>Marks the Moves datagrams of this map.</summary>
        public uint Tag;

        public override ushort Id => 102;
        public override void Dispatch(Handler handler) => handler.OnAccept(this);

        internal override ulong Present() => base.Present()
            | (Client != 0 ? 0x1UL : 0)
            | (Attempt != 0 ? 0x2UL : 0)
            | (Connection != 0 ? 0x4UL : 0)
            | (Tag != 0 ? 0x8UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            Client = (mask & 0x1) != 0 ? reader.Fixed64() : default(ulong);
            Attempt = (mask & 0x2) != 0 ? reader.U32() : default(uint);
            Connection = (mask & 0x4) != 0 ? reader.Fixed64() : default(ulong);
            Tag = (mask & 0x8) != 0 ? reader.Fixed32() : default(uint);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 0x1) != 0) writer.Fixed64(Client);
            if ((mask & 0x2) != 0) writer.Uint(Attempt);
            if ((mask & 0x4) != 0) writer.Fixed64(Connection);
            if ((mask & 0x8) != 0) writer.Fixed32(Tag);
        }
    }

    /// <summary>Moves a connection to the address that sends this.</summary>
    public sealed partial class Migrate : Packet
    {
        public ulong Connection;
        public ulong Cookie;

        public override ushort Id => 103;
        public override void Dispatch(Handler handler) => handler.OnMigrate(this);

        internal override ulong Present() => base.Present()
            | (Connection != 0 ? 0x1UL : 0)
            | (Cookie != 0 ? 0x2UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            Connection = (mask & 0x1) != 0 ? reader.Fixed64() : default(ulong);
            Cookie = (mask & 0x2) != 0 ? reader.Fixed64() : default(ulong);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 0x1) != 0) writer.Fixed64(Connection);
            if ((mask & 0x2) != 0) writer.Fixed64(Cookie);
        }
    }

    /// <summary>Refuses or ends a connection.</summary>
    public sealed partial class Close : Packet
    {
        /// <summary>The Client of a Connect, or the Connection.</summary>
        public ulong Echo;
        /// <summary>Whether the client should connect again.</summary>
        public bool Retry;
        public string Reason = "";

        public override ushort Id => 104;
        public override void Dispatch(Handler handler) => handler.OnClose(this);

        internal override ulong Present() => base.Present()
            | (Echo != 0 ? 0x1UL : 0)
            | (Retry ? 0x2UL : 0)
            | (Has(Reason) ? 0x4UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            Echo = (mask & 0x1) != 0 ? reader.Fixed64() : default(ulong);
            Retry = (mask & 0x2) != 0;
            Reason = reader.String((mask & 0x4) != 0, Reason);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 0x1) != 0) writer.Fixed64(Echo);
            if ((mask & 0x4) != 0) writer.String(Reason);
        }
    }

    /// <summary>Acknowledges segments, and carries the frames that follow it.</summary>
    public sealed partial class Data : Packet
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

        internal override ulong Present() => base.Present()
            | (Connection != 0 ? 0x1UL : 0)
            | (Ack != 0 ? 0x2UL : 0)
            | (Mask != 0 ? 0x4UL : 0)
            | (Segment != 0 ? 0x8UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            Connection = (mask & 0x1) != 0 ? reader.Fixed64() : default(ulong);
            Ack = (mask & 0x2) != 0 ? reader.U32() : default(uint);
            Mask = (mask & 0x4) != 0 ? reader.U64() : default(ulong);
            Segment = (mask & 0x8) != 0 ? reader.U32() : default(uint);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 0x1) != 0) writer.Fixed64(Connection);
            if ((mask & 0x2) != 0) writer.Uint(Ack);
            if ((mask & 0x4) != 0) writer.Uint(Mask);
            if ((mask & 0x8) != 0) writer.Uint(Segment);
        }
    }

    /// <summary>Carries Pose and AssetMove frames, the same bytes for all players of a map.</summary>
    public sealed partial class Moves : Packet
    {
        public uint Tag;
        /// <summary>Grows with each batch.</summary>
        public uint Tick;

        public override ushort Id => 106;
        public override void Dispatch(Handler handler) => handler.OnMoves(this);

        internal override ulong Present() => base.Present()
            | (Tag != 0 ? 0x1UL : 0)
            | (Tick != 0 ? 0x2UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            Tag = (mask & 0x1) != 0 ? reader.Fixed32() : default(uint);
            Tick = (mask & 0x2) != 0 ? reader.U32() : default(uint);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 0x1) != 0) writer.Fixed32(Tag);
            if ((mask & 0x2) != 0) writer.Uint(Tick);
        }
    }

    /// <summary>A short PlayerMove.</summary>
    public sealed partial class Pose : Packet
    {
        /// <summary>The avatar&#39;s slot. The server ignores a client&#39;s value.</summary>
        public ushort Slot;
        /// <summary>The low 16 bits of the sender&#39;s time.</summary>
        public ushort Stamp;
        public Vector Position;
        public Vector Rotation;

        public override ushort Id => 110;
        public override void Dispatch(Handler handler) => handler.OnPose(this);

        internal override ulong Present() => base.Present()
            | (Slot != 0 ? 0x1UL : 0)
            | (Stamp != 0 ? 0x2UL : 0)
            | (Has(Position) ? 0x4UL : 0)
            | (Has(Rotation) ? 0x8UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            Slot = (mask & 0x1) != 0 ? reader.U16() : default(ushort);
            Stamp = (mask & 0x2) != 0 ? reader.U16() : default(ushort);
            Position = (mask & 0x4) != 0 ? reader.Vector() : default(Vector);
            Rotation = (mask & 0x8) != 0 ? reader.Vector() : default(Vector);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 0x1) != 0) writer.Uint(Slot);
            if ((mask & 0x2) != 0) writer.Uint(Stamp);
            if ((mask & 0x4) != 0) writer.Vector(Position);
            if ((mask & 0x8) != 0) writer.Vector(Rotation);
        }
    }

    /// <summary>Answers the join. An Avatar follows for each other player.</summary>
    public sealed partial class Welcome : Packet
    {
        /// <summary>The client&#39;s own slot.</summary>
        public ushort Slot;
        /// <summary>Identifies the map&#39;s log.</summary>
        public long Origin;

        public override ushort Id => 111;
        public override void Dispatch(Handler handler) => handler.OnWelcome(this);

        internal override ulong Present() => base.Present()
            | (Slot != 0 ? 0x1UL : 0)
            | (Origin != 0 ? 0x2UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            Slot = (mask & 0x1) != 0 ? reader.U16() : default(ushort);
            Origin = (mask & 0x2) != 0 ? reader.I64() : default(long);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 0x1) != 0) writer.Uint(Slot);
            if ((mask & 0x2) != 0) writer.Int(Origin);
        }
    }

    /// <summary>Names a player who is on the map, or has just joined.</summary>
    public sealed partial class Avatar : Packet
    {
        public ushort Slot;
        public string User = "";
        public string Nickname = "";
        public bool HasPose;
        public Vector Position;
        public Vector Rotation;

        public override ushort Id => 112;
        public override void Dispatch(Handler handler) => handler.OnAvatar(this);

        internal override ulong Present() => base.Present()
            | (Slot != 0 ? 0x1UL : 0)
            | (Has(User) ? 0x2UL : 0)
            | (Has(Nickname) ? 0x4UL : 0)
            | (HasPose ? 0x8UL : 0)
            | (HasPose && Has(Position) ? 0x10UL : 0)
            | (HasPose && Has(Rotation) ? 0x20UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            Slot = (mask & 0x1) != 0 ? reader.U16() : default(ushort);
            User = reader.String((mask & 0x2) != 0, User);
            Nickname = reader.String((mask & 0x4) != 0, Nickname);
            HasPose = (mask & 0x8) != 0;
            Position = (mask & 0x10) != 0 ? reader.Vector() : default(Vector);
            Rotation = (mask & 0x20) != 0 ? reader.Vector() : default(Vector);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 0x1) != 0) writer.Uint(Slot);
            if ((mask & 0x2) != 0) writer.String(User);
            if ((mask & 0x4) != 0) writer.String(Nickname);
            if ((mask & 0x10) != 0) writer.Vector(Position);
            if ((mask & 0x20) != 0) writer.Vector(Rotation);
        }
    }

    /// <summary>Says what the client may do, after the Welcome and on each change.</summary>
    public sealed partial class Rights : Packet
    {
        public bool Creator;
        public bool Admin;

        public override ushort Id => 113;
        public override void Dispatch(Handler handler) => handler.OnRights(this);

        internal override ulong Present() => base.Present()
            | (Creator ? 0x1UL : 0)
            | (Admin ? 0x2UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            Creator = (mask & 0x1) != 0;
            Admin = (mask & 0x2) != 0;
        }

        internal override void Write(Writer writer, ulong mask)
        {
        }
    }

    /// <summary>Says why a command changed nothing.</summary>
    public sealed partial class Refusal : Packet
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

        internal override ulong Present() => base.Present()
            | (Serial != 0 ? 0x1UL : 0)
            | (Command != 0 ? 0x2UL : 0)
            | (Has(Code) ? 0x4UL : 0)
            | (Has(Reason) ? 0x8UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            Serial = (mask & 0x1) != 0 ? reader.U64() : default(ulong);
            Command = (mask & 0x2) != 0 ? reader.U16() : default(ushort);
            Code = reader.String((mask & 0x4) != 0, Code);
            Reason = reader.String((mask & 0x8) != 0, Reason);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 0x1) != 0) writer.Uint(Serial);
            if ((mask & 0x2) != 0) writer.Uint(Command);
            if ((mask & 0x4) != 0) writer.String(Code);
            if ((mask & 0x8) != 0) writer.String(Reason);
        }
    }

    /// <summary>Every command up to this serial is durable or refused.</summary>
    public sealed partial class Done : Packet
    {
        public ulong Serial;

        public override ushort Id => 115;
        public override void Dispatch(Handler handler) => handler.OnDone(this);

        internal override ulong Present() => base.Present()
            | (Serial != 0 ? 0x1UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            Serial = (mask & 0x1) != 0 ? reader.U64() : default(ulong);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 0x1) != 0) writer.Uint(Serial);
        }
    }
}
