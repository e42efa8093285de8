// Code generated from schema.xml by internal/gen. DO NOT EDIT.

using System;
using System.Collections.Generic;

namespace Mapweave.Protocol
{
    /// <summary>The table of messages.</summary>
    public static class Packets
    {
        public const ushort Version = 2;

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
                case 16: return new Batch();
                case 17: return new Select();
                case 18: return new Deselect();
                case 19: return new Drag();
                case 20: return new Drop();
                case 21: return new Duplicate();
                case 22: return new GestureBegin();
                case 23: return new GestureEnd();
                case 24: return new PlayerState();
                case 25: return new PlayerMessage();
                case 26: return new AccessEdit();
                case 130: return new SceneBegin();
                case 131: return new SceneObjects();
                case 132: return new SceneEnd();
                case 100: return new Connect();
                case 101: return new Challenge();
                case 102: return new Accept();
                case 103: return new Migrate();
                case 104: return new Close();
                case 105: return new Open();
                case 106: return new Ack();
                case 107: return new Segment();
                case 110: return new Pose();
                case 111: return new Welcome();
                case 112: return new Avatar();
                case 113: return new Rights();
                case 114: return new Refusal();
                case 115: return new Done();
                case 116: return new NewBranch();
                case 117: return new Poses();
                case 118: return new Look();
                case 119: return new PosesReceived();
                case 120: return new RosterEnd();
                default: return new Unknown(id);
            }
        }
    }

    /// <summary>The id of each message.</summary>
    public static class Ids
    {
        public const ushort PlayerJoin = 1;
        public const ushort PlayerLeave = 2;
        public const ushort PlayerMove = 3;
        public const ushort PlayerJump = 4;
        public const ushort MapReady = 5;
        public const ushort AssetCreate = 6;
        public const ushort AssetSelect = 7;
        public const ushort AssetDeselect = 8;
        public const ushort AssetMove = 9;
        public const ushort AssetDelete = 10;
        public const ushort MapInit = 11;
        public const ushort ManagerEdit = 12;
        public const ushort Ping = 13;
        public const ushort Undo = 14;
        public const ushort Redo = 15;
        public const ushort Batch = 16;
        public const ushort Select = 17;
        public const ushort Deselect = 18;
        public const ushort Drag = 19;
        public const ushort Drop = 20;
        public const ushort Duplicate = 21;
        public const ushort GestureBegin = 22;
        public const ushort GestureEnd = 23;
        public const ushort PlayerState = 24;
        public const ushort PlayerMessage = 25;
        public const ushort AccessEdit = 26;
        public const ushort SceneBegin = 130;
        public const ushort SceneObjects = 131;
        public const ushort SceneEnd = 132;
        public const ushort Connect = 100;
        public const ushort Challenge = 101;
        public const ushort Accept = 102;
        public const ushort Migrate = 103;
        public const ushort Close = 104;
        public const ushort Open = 105;
        public const ushort Ack = 106;
        public const ushort Segment = 107;
        public const ushort Pose = 110;
        public const ushort Welcome = 111;
        public const ushort Avatar = 112;
        public const ushort Rights = 113;
        public const ushort Refusal = 114;
        public const ushort Done = 115;
        public const ushort NewBranch = 116;
        public const ushort Poses = 117;
        public const ushort Look = 118;
        public const ushort PosesReceived = 119;
        public const ushort RosterEnd = 120;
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
        public virtual void OnBatch(Batch packet) => Default(packet);
        public virtual void OnSelect(Select packet) => Default(packet);
        public virtual void OnDeselect(Deselect packet) => Default(packet);
        public virtual void OnDrag(Drag packet) => Default(packet);
        public virtual void OnDrop(Drop packet) => Default(packet);
        public virtual void OnDuplicate(Duplicate packet) => Default(packet);
        public virtual void OnGestureBegin(GestureBegin packet) => Default(packet);
        public virtual void OnGestureEnd(GestureEnd packet) => Default(packet);
        public virtual void OnPlayerState(PlayerState packet) => Default(packet);
        public virtual void OnPlayerMessage(PlayerMessage packet) => Default(packet);
        public virtual void OnAccessEdit(AccessEdit packet) => Default(packet);
        public virtual void OnSceneBegin(SceneBegin packet) => Default(packet);
        public virtual void OnSceneObjects(SceneObjects packet) => Default(packet);
        public virtual void OnSceneEnd(SceneEnd packet) => Default(packet);
        public virtual void OnConnect(Connect packet) => Default(packet);
        public virtual void OnChallenge(Challenge packet) => Default(packet);
        public virtual void OnAccept(Accept packet) => Default(packet);
        public virtual void OnMigrate(Migrate packet) => Default(packet);
        public virtual void OnClose(Close packet) => Default(packet);
        public virtual void OnOpen(Open packet) => Default(packet);
        public virtual void OnAck(Ack packet) => Default(packet);
        public virtual void OnSegment(Segment packet) => Default(packet);
        public virtual void OnPose(Pose packet) => Default(packet);
        public virtual void OnWelcome(Welcome packet) => Default(packet);
        public virtual void OnAvatar(Avatar packet) => Default(packet);
        public virtual void OnRights(Rights packet) => Default(packet);
        public virtual void OnRefusal(Refusal packet) => Default(packet);
        public virtual void OnDone(Done packet) => Default(packet);
        public virtual void OnNewBranch(NewBranch packet) => Default(packet);
        public virtual void OnPoses(Poses packet) => Default(packet);
        public virtual void OnLook(Look packet) => Default(packet);
        public virtual void OnPosesReceived(PosesReceived packet) => Default(packet);
        public virtual void OnRosterEnd(RosterEnd packet) => Default(packet);
    }

    /// <summary>What the server accepts.</summary>
    public static class Limits
    {
        /// <summary>The most changes in a batch that a client sends.</summary>
        public const int MaxChanges = 20000;
        /// <summary>The most bytes in a batch that a client sends, counting 56 for each change beside its text.</summary>
        public const int MaxBatchBytes = 4194304;
        /// <summary>The most objects in a selection.</summary>
        public const int MaxSelection = 20000;
        /// <summary>The most objects from a root down to a leaf.</summary>
        public const int MaxDepth = 64;
        /// <summary>The most bytes in the keys and values of one object.</summary>
        public const int MaxPropertyBytes = 65536;
        /// <summary>The most properties of one object.</summary>
        public const int MaxPropertyKeys = 1024;
        /// <summary>The most keys that one change sets or removes.</summary>
        public const int MaxPropertyChanges = 2048;
        /// <summary>The most bytes in the keys and values of a player&#39;s state.</summary>
        public const int MaxStateBytes = 4096;
        /// <summary>The most keys in a player&#39;s state.</summary>
        public const int MaxStateKeys = 64;
        /// <summary>The most bytes in the body of a PlayerMessage.</summary>
        public const int MaxMessageBytes = 16384;
        /// <summary>The most bytes in the topic and body of an unreliable PlayerMessage.</summary>
        public const int MaxUnreliableBytes = 900;
        /// <summary>The most users that a PlayerMessage names.</summary>
        public const int MaxReceivers = 256;
        /// <summary>The most bytes in the reason for a ban.</summary>
        public const int MaxReason = 800;
        /// <summary>The most bytes in a frame that a client sends.</summary>
        public const int MaxRequest = 8388608;
    }

    /// <summary>What a Change does.</summary>
    public enum ChangeKind : uint
    {
        /// <summary>Sets the parts that are given.</summary>
        Update = 0,
        /// <summary>Makes the object. A missing position or rotation is zero, and a missing scale is one.</summary>
        Create = 1,
        /// <summary>Deletes the object and, in a request, its subtree.</summary>
        Delete = 2,
    }

    /// <summary>What a user may do on a map.</summary>
    public enum Role : uint
    {
        /// <summary>No role is given.</summary>
        None = 0,
        /// <summary>Watches.</summary>
        Viewer = 1,
        /// <summary>Also edits.</summary>
        Creator = 2,
        /// <summary>Also changes others&#39; rights.</summary>
        Admin = 3,
    }

    /// <summary>What an AccessEdit does. A map&#39;s admin may ask for the first three, and only an operator for the rest.</summary>
    public enum AccessAction : uint
    {
        /// <summary>Gives the target the role.</summary>
        SetRole = 0,
        /// <summary>Keeps the target out.</summary>
        Ban = 1,
        /// <summary>Lifts the target&#39;s ban.</summary>
        Unban = 2,
        /// <summary>Makes the target, or nobody, the owner.</summary>
        HandOver = 3,
        /// <summary>Lets in only those who have a role.</summary>
        MakePrivate = 4,
        /// <summary>Lets everyone watch.</summary>
        MakePublic = 5,
        /// <summary>Closes the map for good.</summary>
        Delete = 6,
        /// <summary>Closes it if people have only visited it.</summary>
        Expire = 7,
    }

    /// <summary>What an object is. It is empty if only the map server&#39;s saved map says.</summary>
    public sealed partial class Model : Shape
    {
        public string Asset = "";
        public string Type = "";
        public bool MeshCollider;
        public bool Rigidbody;

        internal override ulong Present() => base.Present()
            | (Has(Asset) ? 0x1UL : 0)
            | (Has(Type) ? 0x2UL : 0)
            | (MeshCollider ? 0x4UL : 0)
            | (Rigidbody ? 0x8UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            Asset = reader.String((mask & 0x1) != 0, Asset);
            Type = reader.String((mask & 0x2) != 0, Type);
            MeshCollider = (mask & 0x4) != 0;
            Rigidbody = (mask & 0x8) != 0;
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 0x1) != 0) writer.String(Asset);
            if ((mask & 0x2) != 0) writer.String(Type);
        }
    }

    /// <summary>A value by key.</summary>
    public sealed partial class Property : Shape
    {
        public string Key = "";
        /// <summary>JSON text. Empty removes the key.</summary>
        public string Value = "";

        internal override ulong Present() => base.Present()
            | (Has(Key) ? 0x1UL : 0)
            | (Has(Value) ? 0x2UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            Key = reader.String((mask & 0x1) != 0, Key);
            Value = reader.String((mask & 0x2) != 0, Value);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 0x1) != 0) writer.String(Key);
            if ((mask & 0x2) != 0) writer.String(Value);
        }
    }

    /// <summary>One change to one object.</summary>
    public sealed partial class Change : Shape
    {
        /// <summary>Empty for the map&#39;s own properties.</summary>
        public string Object = "";
        public bool HasPosition;
        public Vector Position;
        public bool HasRotation;
        public Vector Rotation;
        public bool HasScale;
        public Vector Scale;
        public ChangeKind Kind;
        /// <summary>Only with Create.</summary>
        public Model Model = new Model();
        public bool HasParent;
        /// <summary>Empty for none.</summary>
        public string Parent = "";
        /// <summary>In a request: the transform is in world space.</summary>
        public bool World;
        public List<Property> Properties = new List<Property>();

        internal override ulong Present() => base.Present()
            | (Has(Object) ? 0x1UL : 0)
            | (HasPosition ? 0x2UL : 0)
            | (HasPosition && Has(Position) ? 0x4UL : 0)
            | (HasRotation ? 0x8UL : 0)
            | (HasRotation && Has(Rotation) ? 0x10UL : 0)
            | (HasScale ? 0x20UL : 0)
            | (HasScale && Has(Scale) ? 0x40UL : 0)
            | (Kind != 0 ? 0x80UL : 0)
            | (Has(Model) ? 0x100UL : 0)
            | (HasParent ? 0x200UL : 0)
            | (HasParent && Has(Parent) ? 0x400UL : 0)
            | (World ? 0x800UL : 0)
            | (Has(Properties) ? 0x1000UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            Object = reader.String((mask & 0x1) != 0, Object);
            HasPosition = (mask & 0x2) != 0;
            Position = (mask & 0x4) != 0 ? reader.Vector() : default(Vector);
            HasRotation = (mask & 0x8) != 0;
            Rotation = (mask & 0x10) != 0 ? reader.Vector() : default(Vector);
            HasScale = (mask & 0x20) != 0;
            Scale = (mask & 0x40) != 0 ? reader.Vector() : default(Vector);
            Kind = (mask & 0x80) != 0 ? (ChangeKind)reader.U32() : default(ChangeKind);
            Model = reader.Struct((mask & 0x100) != 0, Model);
            HasParent = (mask & 0x200) != 0;
            Parent = reader.String((mask & 0x400) != 0, Parent);
            World = (mask & 0x800) != 0;
            Properties = reader.List((mask & 0x1000) != 0, Properties, 2, (r1, item1) => r1.Struct(true, item1));
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 0x1) != 0) writer.String(Object);
            if ((mask & 0x4) != 0) writer.Vector(Position);
            if ((mask & 0x10) != 0) writer.Vector(Rotation);
            if ((mask & 0x40) != 0) writer.Vector(Scale);
            if ((mask & 0x80) != 0) writer.Uint((uint)Kind);
            if ((mask & 0x100) != 0) writer.Struct(Model);
            if ((mask & 0x400) != 0) writer.String(Parent);
            if ((mask & 0x1000) != 0) writer.List(Properties, (w1, item1) => w1.Struct(item1));
        }
    }

    /// <summary>A live object, whole.</summary>
    public sealed partial class SceneObject : Shape
    {
        public string Object = "";
        public Vector Position;
        public Vector Rotation;
        /// <summary>An index into the frame&#39;s Models.</summary>
        public uint Model;
        /// <summary>Of its creation, by its creator&#39;s clock, less that of the object before it in the frame.</summary>
        public long Time;
        public bool HasScale;
        public Vector Scale;
        /// <summary>Its creator: an index into the frame&#39;s Users.</summary>
        public uint User;
        public string Parent = "";
        public List<Property> Properties = new List<Property>();

        internal override ulong Present() => base.Present()
            | (Has(Object) ? 0x1UL : 0)
            | (Has(Position) ? 0x2UL : 0)
            | (Has(Rotation) ? 0x4UL : 0)
            | (Model != 0 ? 0x8UL : 0)
            | (Time != 0 ? 0x10UL : 0)
            | (HasScale ? 0x20UL : 0)
            | (HasScale && Has(Scale) ? 0x40UL : 0)
            | (User != 0 ? 0x80UL : 0)
            | (Has(Parent) ? 0x100UL : 0)
            | (Has(Properties) ? 0x200UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            Object = reader.String((mask & 0x1) != 0, Object);
            Position = (mask & 0x2) != 0 ? reader.Vector() : default(Vector);
            Rotation = (mask & 0x4) != 0 ? reader.Vector() : default(Vector);
            Model = (mask & 0x8) != 0 ? reader.U32() : default(uint);
            Time = (mask & 0x10) != 0 ? reader.I64() : default(long);
            HasScale = (mask & 0x20) != 0;
            Scale = (mask & 0x40) != 0 ? reader.Vector() : default(Vector);
            User = (mask & 0x80) != 0 ? reader.U32() : default(uint);
            Parent = reader.String((mask & 0x100) != 0, Parent);
            Properties = reader.List((mask & 0x200) != 0, Properties, 2, (r1, item1) => r1.Struct(true, item1));
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 0x1) != 0) writer.String(Object);
            if ((mask & 0x2) != 0) writer.Vector(Position);
            if ((mask & 0x4) != 0) writer.Vector(Rotation);
            if ((mask & 0x8) != 0) writer.Uint(Model);
            if ((mask & 0x10) != 0) writer.Int(Time);
            if ((mask & 0x40) != 0) writer.Vector(Scale);
            if ((mask & 0x80) != 0) writer.Uint(User);
            if ((mask & 0x100) != 0) writer.String(Parent);
            if ((mask & 0x200) != 0) writer.List(Properties, (w1, item1) => w1.Struct(item1));
        }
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

    /// <summary>Makes changes, all or none. Players hear their resolved results.</summary>
    public sealed partial class Batch : Command
    {
        public List<Change> Changes = new List<Change>();
        /// <summary>Names the step in the history.</summary>
        public string Label = "";
        /// <summary>Set only by the server: this ends the user&#39;s drag.</summary>
        public bool Drop;

        public override ushort Id => 16;
        public override bool Logged => true;
        public override void Dispatch(Handler handler) => handler.OnBatch(this);

        internal override ulong Present() => base.Present()
            | (Has(Changes) ? 0x8UL : 0)
            | (Has(Label) ? 0x10UL : 0)
            | (Drop ? 0x20UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            base.Read(reader, mask);
            Changes = reader.List((mask & 0x8) != 0, Changes, 2, (r1, item1) => r1.Struct(true, item1));
            Label = reader.String((mask & 0x10) != 0, Label);
            Drop = (mask & 0x20) != 0;
        }

        internal override void Write(Writer writer, ulong mask)
        {
            base.Write(writer, mask);
            if ((mask & 0x8) != 0) writer.List(Changes, (w1, item1) => w1.Struct(item1));
            if ((mask & 0x10) != 0) writer.String(Label);
        }
    }

    /// <summary>Locks objects, all or none. Players hear which were added.</summary>
    public sealed partial class Select : Command
    {
        public List<string> Objects = new List<string>();
        /// <summary>Keeps the rest of the selection.</summary>
        public bool Add;

        public override ushort Id => 17;
        public override bool Logged => true;
        public override void Dispatch(Handler handler) => handler.OnSelect(this);

        internal override ulong Present() => base.Present()
            | (Has(Objects) ? 0x8UL : 0)
            | (Add ? 0x10UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            base.Read(reader, mask);
            Objects = reader.List((mask & 0x8) != 0, Objects, 1, (r1, item1) => r1.String(true, item1));
            Add = (mask & 0x10) != 0;
        }

        internal override void Write(Writer writer, ulong mask)
        {
            base.Write(writer, mask);
            if ((mask & 0x8) != 0) writer.List(Objects, (w1, item1) => w1.String(item1));
        }
    }

    /// <summary>Releases locks.</summary>
    public sealed partial class Deselect : Command
    {
        /// <summary>In a request, empty means all.</summary>
        public List<string> Objects = new List<string>();

        public override ushort Id => 18;
        public override bool Logged => true;
        public override void Dispatch(Handler handler) => handler.OnDeselect(this);

        internal override ulong Present() => base.Present()
            | (Has(Objects) ? 0x8UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            base.Read(reader, mask);
            Objects = reader.List((mask & 0x8) != 0, Objects, 1, (r1, item1) => r1.String(true, item1));
        }

        internal override void Write(Writer writer, ulong mask)
        {
            base.Write(writer, mask);
            if ((mask & 0x8) != 0) writer.List(Objects, (w1, item1) => w1.String(item1));
        }
    }

    /// <summary>Gives the whole motion of the selection since the drag began, in world space.</summary>
    public sealed partial class Drag : Command
    {
        /// <summary>Not zero, and new for each drag.</summary>
        public uint Number;
        public Vector Translation;
        public Vector Pivot;
        public Vector Rotation;
        public bool HasScale;
        public Vector Scale;

        public override ushort Id => 19;
        public override bool Logged => true;
        public override void Dispatch(Handler handler) => handler.OnDrag(this);

        internal override ulong Present() => base.Present()
            | (Number != 0 ? 0x8UL : 0)
            | (Has(Translation) ? 0x10UL : 0)
            | (Has(Pivot) ? 0x20UL : 0)
            | (Has(Rotation) ? 0x40UL : 0)
            | (HasScale ? 0x80UL : 0)
            | (HasScale && Has(Scale) ? 0x100UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            base.Read(reader, mask);
            Number = (mask & 0x8) != 0 ? reader.U32() : default(uint);
            Translation = (mask & 0x10) != 0 ? reader.Vector() : default(Vector);
            Pivot = (mask & 0x20) != 0 ? reader.Vector() : default(Vector);
            Rotation = (mask & 0x40) != 0 ? reader.Vector() : default(Vector);
            HasScale = (mask & 0x80) != 0;
            Scale = (mask & 0x100) != 0 ? reader.Vector() : default(Vector);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            base.Write(writer, mask);
            if ((mask & 0x8) != 0) writer.Uint(Number);
            if ((mask & 0x10) != 0) writer.Vector(Translation);
            if ((mask & 0x20) != 0) writer.Vector(Pivot);
            if ((mask & 0x40) != 0) writer.Vector(Rotation);
            if ((mask & 0x100) != 0) writer.Vector(Scale);
        }
    }

    /// <summary>Ends the sender&#39;s drag. Players hear a Batch.</summary>
    public sealed partial class Drop : Command
    {
        /// <summary>Leaves the objects where they were before it.</summary>
        public bool Cancel;

        public override ushort Id => 20;
        public override bool Logged => true;
        public override void Dispatch(Handler handler) => handler.OnDrop(this);

        internal override ulong Present() => base.Present()
            | (Cancel ? 0x8UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            base.Read(reader, mask);
            Cancel = (mask & 0x8) != 0;
        }

        internal override void Write(Writer writer, ulong mask)
        {
            base.Write(writer, mask);
        }
    }

    /// <summary>Copies objects, and selects the copies. Players hear a Batch and a Select.</summary>
    public sealed partial class Duplicate : Command
    {
        /// <summary>Empty for the selection.</summary>
        public List<string> Objects = new List<string>();
        public Vector Offset;

        public override ushort Id => 21;
        public override bool Logged => true;
        public override void Dispatch(Handler handler) => handler.OnDuplicate(this);

        internal override ulong Present() => base.Present()
            | (Has(Objects) ? 0x8UL : 0)
            | (Has(Offset) ? 0x10UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            base.Read(reader, mask);
            Objects = reader.List((mask & 0x8) != 0, Objects, 1, (r1, item1) => r1.String(true, item1));
            Offset = (mask & 0x10) != 0 ? reader.Vector() : default(Vector);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            base.Write(writer, mask);
            if ((mask & 0x8) != 0) writer.List(Objects, (w1, item1) => w1.String(item1));
            if ((mask & 0x10) != 0) writer.Vector(Offset);
        }
    }

    /// <summary>Makes one step of the sender&#39;s edits from here on.</summary>
    public sealed partial class GestureBegin : Command
    {
        public string Label = "";

        public override ushort Id => 22;
        public override bool Logged => true;
        public override void Dispatch(Handler handler) => handler.OnGestureBegin(this);

        internal override ulong Present() => base.Present()
            | (Has(Label) ? 0x8UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            base.Read(reader, mask);
            Label = reader.String((mask & 0x8) != 0, Label);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            base.Write(writer, mask);
            if ((mask & 0x8) != 0) writer.String(Label);
        }
    }

    /// <summary>Ends that step.</summary>
    public sealed partial class GestureEnd : Command
    {
        public override ushort Id => 23;
        public override bool Logged => true;
        public override void Dispatch(Handler handler) => handler.OnGestureEnd(this);
    }

    /// <summary>Sets or removes some of the sender&#39;s own values.</summary>
    public sealed partial class PlayerState : Command
    {
        public List<Property> Values = new List<Property>();

        public override ushort Id => 24;
        public override bool Logged => false;
        public override void Dispatch(Handler handler) => handler.OnPlayerState(this);

        internal override ulong Present() => base.Present()
            | (Has(Values) ? 0x8UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            base.Read(reader, mask);
            Values = reader.List((mask & 0x8) != 0, Values, 2, (r1, item1) => r1.Struct(true, item1));
        }

        internal override void Write(Writer writer, ulong mask)
        {
            base.Write(writer, mask);
            if ((mask & 0x8) != 0) writer.List(Values, (w1, item1) => w1.Struct(item1));
        }
    }

    /// <summary>Passes bytes to other players.</summary>
    public sealed partial class PlayerMessage : Command
    {
        public string Topic = "";
        public ArraySegment<byte> Body = Reader.NoBytes;
        /// <summary>Users. Empty for all others.</summary>
        public List<string> To = new List<string>();
        /// <summary>It may be lost, and is not sent again.</summary>
        public bool Unreliable;

        public override ushort Id => 25;
        public override bool Logged => false;
        public override void Dispatch(Handler handler) => handler.OnPlayerMessage(this);

        internal override ulong Present() => base.Present()
            | (Has(Topic) ? 0x8UL : 0)
            | (Has(Body) ? 0x10UL : 0)
            | (Has(To) ? 0x20UL : 0)
            | (Unreliable ? 0x40UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            base.Read(reader, mask);
            Topic = reader.String((mask & 0x8) != 0, Topic);
            Body = reader.Bytes((mask & 0x10) != 0, Body);
            To = reader.List((mask & 0x20) != 0, To, 1, (r1, item1) => r1.String(true, item1));
            Unreliable = (mask & 0x40) != 0;
        }

        internal override void Write(Writer writer, ulong mask)
        {
            base.Write(writer, mask);
            if ((mask & 0x8) != 0) writer.String(Topic);
            if ((mask & 0x10) != 0) writer.Blob(Body);
            if ((mask & 0x20) != 0) writer.List(To, (w1, item1) => w1.String(item1));
        }
    }

    /// <summary>Changes who may enter the map, and as what.</summary>
    public sealed partial class AccessEdit : Command
    {
        public AccessAction Action;
        /// <summary>A user.</summary>
        public string Target = "";
        public Role Role;
        /// <summary>The end of a ban in Unix milliseconds, or zero for none.</summary>
        public long Until;
        public string Reason = "";

        public override ushort Id => 26;
        public override bool Logged => true;
        public override void Dispatch(Handler handler) => handler.OnAccessEdit(this);

        internal override ulong Present() => base.Present()
            | (Action != 0 ? 0x8UL : 0)
            | (Has(Target) ? 0x10UL : 0)
            | (Role != 0 ? 0x20UL : 0)
            | (Until != 0 ? 0x40UL : 0)
            | (Has(Reason) ? 0x80UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            base.Read(reader, mask);
            Action = (mask & 0x8) != 0 ? (AccessAction)reader.U32() : default(AccessAction);
            Target = reader.String((mask & 0x10) != 0, Target);
            Role = (mask & 0x20) != 0 ? (Role)reader.U32() : default(Role);
            Until = (mask & 0x40) != 0 ? reader.I64() : default(long);
            Reason = reader.String((mask & 0x80) != 0, Reason);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            base.Write(writer, mask);
            if ((mask & 0x8) != 0) writer.Uint((uint)Action);
            if ((mask & 0x10) != 0) writer.String(Target);
            if ((mask & 0x20) != 0) writer.Uint((uint)Role);
            if ((mask & 0x40) != 0) writer.Int(Until);
            if ((mask & 0x80) != 0) writer.String(Reason);
        }
    }

    /// <summary>Opens the scene, or what has changed in it. Apply it whole, at the SceneEnd.</summary>
    public sealed partial class SceneBegin : Packet
    {
        /// <summary>The log position that it leads to.</summary>
        public ulong Seq;
        /// <summary>Objects that it does not name are gone.</summary>
        public bool Reset;
        /// <summary>A MapInit has taken away the saved map.</summary>
        public bool Wiped;
        /// <summary>All of the map&#39;s own.</summary>
        public List<Property> Properties = new List<Property>();

        public override ushort Id => 130;
        public override void Dispatch(Handler handler) => handler.OnSceneBegin(this);

        internal override ulong Present() => base.Present()
            | (Seq != 0 ? 0x1UL : 0)
            | (Reset ? 0x2UL : 0)
            | (Wiped ? 0x4UL : 0)
            | (Has(Properties) ? 0x8UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            Seq = (mask & 0x1) != 0 ? reader.U64() : default(ulong);
            Reset = (mask & 0x2) != 0;
            Wiped = (mask & 0x4) != 0;
            Properties = reader.List((mask & 0x8) != 0, Properties, 2, (r1, item1) => r1.Struct(true, item1));
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 0x1) != 0) writer.Uint(Seq);
            if ((mask & 0x8) != 0) writer.List(Properties, (w1, item1) => w1.Struct(item1));
        }
    }

    /// <summary>Carries objects, parents before their children.</summary>
    public sealed partial class SceneObjects : Packet
    {
        public List<string> Users = new List<string>();
        public List<Model> Models = new List<Model>();
        public List<SceneObject> Objects = new List<SceneObject>();
        public List<string> Deleted = new List<string>();

        public override ushort Id => 131;
        public override void Dispatch(Handler handler) => handler.OnSceneObjects(this);

        internal override ulong Present() => base.Present()
            | (Has(Users) ? 0x1UL : 0)
            | (Has(Models) ? 0x2UL : 0)
            | (Has(Objects) ? 0x4UL : 0)
            | (Has(Deleted) ? 0x8UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            Users = reader.List((mask & 0x1) != 0, Users, 1, (r1, item1) => r1.String(true, item1));
            Models = reader.List((mask & 0x2) != 0, Models, 2, (r1, item1) => r1.Struct(true, item1));
            Objects = reader.List((mask & 0x4) != 0, Objects, 2, (r1, item1) => r1.Struct(true, item1));
            Deleted = reader.List((mask & 0x8) != 0, Deleted, 1, (r1, item1) => r1.String(true, item1));
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 0x1) != 0) writer.List(Users, (w1, item1) => w1.String(item1));
            if ((mask & 0x2) != 0) writer.List(Models, (w1, item1) => w1.Struct(item1));
            if ((mask & 0x4) != 0) writer.List(Objects, (w1, item1) => w1.Struct(item1));
            if ((mask & 0x8) != 0) writer.List(Deleted, (w1, item1) => w1.String(item1));
        }
    }

    /// <summary>Closes the scene. The locks and drags since the SceneBegin are all that there are.</summary>
    public sealed partial class SceneEnd : Packet
    {
        public override ushort Id => 132;
        public override void Dispatch(Handler handler) => handler.OnSceneEnd(this);
    }

    /// <summary>Says who is connecting. A PlayerJoin frame follows it.</summary>
    public sealed partial class Connect : Packet
    {
        /// <summary>The newest that the client speaks.</summary>
        public ushort Version;
        public ulong Capabilities;
        /// <summary>Random, not zero, secret, and kept across reconnects.</summary>
        public ulong Client;
        /// <summary>Starts at 1 and grows with each reconnect.</summary>
        public uint Attempt;
        /// <summary>The branch of the client&#39;s cursor.</summary>
        public ulong Branch;
        /// <summary>The position of the client&#39;s cursor.</summary>
        public ulong Since;
        /// <summary>Whether the client will follow a Close that names another address.</summary>
        public bool Redirectable;

        public override ushort Id => 100;
        public override void Dispatch(Handler handler) => handler.OnConnect(this);

        internal override ulong Present() => base.Present()
            | (Version != 0 ? 0x1UL : 0)
            | (Capabilities != 0 ? 0x2UL : 0)
            | (Client != 0 ? 0x4UL : 0)
            | (Attempt != 0 ? 0x8UL : 0)
            | (Branch != 0 ? 0x10UL : 0)
            | (Since != 0 ? 0x20UL : 0)
            | (Redirectable ? 0x40UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            Version = (mask & 0x1) != 0 ? reader.U16() : default(ushort);
            Capabilities = (mask & 0x2) != 0 ? reader.U64() : default(ulong);
            Client = (mask & 0x4) != 0 ? reader.Fixed64() : default(ulong);
            Attempt = (mask & 0x8) != 0 ? reader.U32() : default(uint);
            Branch = (mask & 0x10) != 0 ? reader.Fixed64() : default(ulong);
            Since = (mask & 0x20) != 0 ? reader.U64() : default(ulong);
            Redirectable = (mask & 0x40) != 0;
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 0x1) != 0) writer.Uint(Version);
            if ((mask & 0x2) != 0) writer.Uint(Capabilities);
            if ((mask & 0x4) != 0) writer.Fixed64(Client);
            if ((mask & 0x8) != 0) writer.Uint(Attempt);
            if ((mask & 0x10) != 0) writer.Fixed64(Branch);
            if ((mask & 0x20) != 0) writer.Uint(Since);
        }
    }

    /// <summary>Asks an address to show that it receives.</summary>
    public sealed partial class Challenge : Packet
    {
        /// <summary>The Nonce of the Open.</summary>
        public ulong Echo;
        public ulong Cookie;
        /// <summary>Where a token is traded for a ticket.</summary>
        public ushort HTTPPort;
        public bool HTTPS;

        public override ushort Id => 101;
        public override void Dispatch(Handler handler) => handler.OnChallenge(this);

        internal override ulong Present() => base.Present()
            | (Echo != 0 ? 0x1UL : 0)
            | (Cookie != 0 ? 0x2UL : 0)
            | (HTTPPort != 0 ? 0x4UL : 0)
            | (HTTPS ? 0x8UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            Echo = (mask & 0x1) != 0 ? reader.Fixed64() : default(ulong);
            Cookie = (mask & 0x2) != 0 ? reader.Fixed64() : default(ulong);
            HTTPPort = (mask & 0x4) != 0 ? reader.U16() : default(ushort);
            HTTPS = (mask & 0x8) != 0;
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 0x1) != 0) writer.Fixed64(Echo);
            if ((mask & 0x2) != 0) writer.Fixed64(Cookie);
            if ((mask & 0x4) != 0) writer.Uint(HTTPPort);
        }
    }

    /// <summary>Opens the connection.</summary>
    public sealed partial class Accept : Packet
    {
        /// <summary>The Nonce of the Open.</summary>
        public ulong Echo;
        public uint Connection;
        /// <summary>Random, so that the connection&#39;s keys are new.</summary>
        public ulong Nonce;

        public override ushort Id => 102;
        public override void Dispatch(Handler handler) => handler.OnAccept(this);

        internal override ulong Present() => base.Present()
            | (Echo != 0 ? 0x1UL : 0)
            | (Connection != 0 ? 0x2UL : 0)
            | (Nonce != 0 ? 0x4UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            Echo = (mask & 0x1) != 0 ? reader.Fixed64() : default(ulong);
            Connection = (mask & 0x2) != 0 ? reader.U32() : default(uint);
            Nonce = (mask & 0x4) != 0 ? reader.Fixed64() : default(ulong);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 0x1) != 0) writer.Fixed64(Echo);
            if ((mask & 0x2) != 0) writer.Uint(Connection);
            if ((mask & 0x4) != 0) writer.Fixed64(Nonce);
        }
    }

    /// <summary>Moves a connection to the address that sends this.</summary>
    public sealed partial class Migrate : Packet
    {
        /// <summary>From the Challenge.</summary>
        public ulong Cookie;
        /// <summary>As in the Connect.</summary>
        public ulong Client;

        public override ushort Id => 103;
        public override void Dispatch(Handler handler) => handler.OnMigrate(this);

        internal override ulong Present() => base.Present()
            | (Cookie != 0 ? 0x1UL : 0)
            | (Client != 0 ? 0x2UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            Cookie = (mask & 0x1) != 0 ? reader.Fixed64() : default(ulong);
            Client = (mask & 0x2) != 0 ? reader.Fixed64() : default(ulong);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 0x1) != 0) writer.Fixed64(Cookie);
            if ((mask & 0x2) != 0) writer.Fixed64(Client);
        }
    }

    /// <summary>Refuses or ends a connection.</summary>
    public sealed partial class Close : Packet
    {
        /// <summary>In the handshake, the Nonce of the Open.</summary>
        public ulong Echo;
        /// <summary>Whether the client should connect again.</summary>
        public bool Retry;
        /// <summary>A fixed word for programs.</summary>
        public string Code = "";
        /// <summary>A sentence for people.</summary>
        public string Reason = "";
        /// <summary>With the code moved, the HOST:PORT of the map&#39;s node.</summary>
        public string Address = "";

        public override ushort Id => 104;
        public override void Dispatch(Handler handler) => handler.OnClose(this);

        internal override ulong Present() => base.Present()
            | (Echo != 0 ? 0x1UL : 0)
            | (Retry ? 0x2UL : 0)
            | (Has(Code) ? 0x4UL : 0)
            | (Has(Reason) ? 0x8UL : 0)
            | (Has(Address) ? 0x10UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            Echo = (mask & 0x1) != 0 ? reader.Fixed64() : default(ulong);
            Retry = (mask & 0x2) != 0;
            Code = reader.String((mask & 0x4) != 0, Code);
            Reason = reader.String((mask & 0x8) != 0, Reason);
            Address = reader.String((mask & 0x10) != 0, Address);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 0x1) != 0) writer.Fixed64(Echo);
            if ((mask & 0x4) != 0) writer.String(Code);
            if ((mask & 0x8) != 0) writer.String(Reason);
            if ((mask & 0x10) != 0) writer.String(Address);
        }
    }

    /// <summary>Asks for a connection over UDP.</summary>
    public sealed partial class Open : Packet
    {
        /// <summary>Random, not zero, and new for each attempt.</summary>
        public ulong Nonce;
        /// <summary>Zero, or the one from the Challenge.</summary>
        public ulong Cookie;
        /// <summary>The cipher suite, or zero without a token.</summary>
        public ushort Suite;
        /// <summary>The token without its last dot and its signature.</summary>
        public string Claims = "";

        public override ushort Id => 105;
        public override void Dispatch(Handler handler) => handler.OnOpen(this);

        internal override ulong Present() => base.Present()
            | (Nonce != 0 ? 0x1UL : 0)
            | (Cookie != 0 ? 0x2UL : 0)
            | (Suite != 0 ? 0x4UL : 0)
            | (Has(Claims) ? 0x8UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            Nonce = (mask & 0x1) != 0 ? reader.Fixed64() : default(ulong);
            Cookie = (mask & 0x2) != 0 ? reader.Fixed64() : default(ulong);
            Suite = (mask & 0x4) != 0 ? reader.U16() : default(ushort);
            Claims = reader.String((mask & 0x8) != 0, Claims);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 0x1) != 0) writer.Fixed64(Nonce);
            if ((mask & 0x2) != 0) writer.Fixed64(Cookie);
            if ((mask & 0x4) != 0) writer.Uint(Suite);
            if ((mask & 0x8) != 0) writer.String(Claims);
        }
    }

    /// <summary>Says which segments have arrived.</summary>
    public sealed partial class Ack : Packet
    {
        /// <summary>Every segment up to this one has.</summary>
        public uint Through;
        /// <summary>Bit i: segment Through+1+i has.</summary>
        public ulong Mask;

        public override ushort Id => 106;
        public override void Dispatch(Handler handler) => handler.OnAck(this);

        internal override ulong Present() => base.Present()
            | (Through != 0 ? 0x1UL : 0)
            | (Mask != 0 ? 0x2UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            Through = (mask & 0x1) != 0 ? reader.U32() : default(uint);
            Mask = (mask & 0x2) != 0 ? reader.U64() : default(ulong);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 0x1) != 0) writer.Uint(Through);
            if ((mask & 0x2) != 0) writer.Uint(Mask);
        }
    }

    /// <summary>Makes the rest of the datagram a part of the reliable stream.</summary>
    public sealed partial class Segment : Packet
    {
        /// <summary>Counts from 1.</summary>
        public uint Number;

        public override ushort Id => 107;
        public override void Dispatch(Handler handler) => handler.OnSegment(this);

        internal override ulong Present() => base.Present()
            | (Number != 0 ? 0x1UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            Number = (mask & 0x1) != 0 ? reader.U32() : default(uint);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 0x1) != 0) writer.Uint(Number);
        }
    }

    /// <summary>A client&#39;s PlayerMove, in short.</summary>
    public sealed partial class Pose : Packet
    {
        /// <summary>Zero.</summary>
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

    /// <summary>Answers the join. An Avatar follows for each other player, in a crowd over time.</summary>
    public sealed partial class Welcome : Packet
    {
        /// <summary>The client&#39;s own slot.</summary>
        public ushort Slot;
        /// <summary>Names the history that the map is on.</summary>
        public ulong Branch;
        /// <summary>The version that this connection speaks.</summary>
        public ushort Version;
        /// <summary>Those that both sides have.</summary>
        public ulong Capabilities;

        public override ushort Id => 111;
        public override void Dispatch(Handler handler) => handler.OnWelcome(this);

        internal override ulong Present() => base.Present()
            | (Slot != 0 ? 0x1UL : 0)
            | (Branch != 0 ? 0x2UL : 0)
            | (Version != 0 ? 0x4UL : 0)
            | (Capabilities != 0 ? 0x8UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            Slot = (mask & 0x1) != 0 ? reader.U16() : default(ushort);
            Branch = (mask & 0x2) != 0 ? reader.Fixed64() : default(ulong);
            Version = (mask & 0x4) != 0 ? reader.U16() : default(ushort);
            Capabilities = (mask & 0x8) != 0 ? reader.U64() : default(ulong);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 0x1) != 0) writer.Uint(Slot);
            if ((mask & 0x2) != 0) writer.Fixed64(Branch);
            if ((mask & 0x4) != 0) writer.Uint(Version);
            if ((mask & 0x8) != 0) writer.Uint(Capabilities);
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
        /// <summary>The object that stood in the way, if any.</summary>
        public string Object = "";
        /// <summary>The user who holds its lock, if any.</summary>
        public string Holder = "";

        public override ushort Id => 114;
        public override void Dispatch(Handler handler) => handler.OnRefusal(this);

        internal override ulong Present() => base.Present()
            | (Serial != 0 ? 0x1UL : 0)
            | (Command != 0 ? 0x2UL : 0)
            | (Has(Code) ? 0x4UL : 0)
            | (Has(Reason) ? 0x8UL : 0)
            | (Has(Object) ? 0x10UL : 0)
            | (Has(Holder) ? 0x20UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            Serial = (mask & 0x1) != 0 ? reader.U64() : default(ulong);
            Command = (mask & 0x2) != 0 ? reader.U16() : default(ushort);
            Code = reader.String((mask & 0x4) != 0, Code);
            Reason = reader.String((mask & 0x8) != 0, Reason);
            Object = reader.String((mask & 0x10) != 0, Object);
            Holder = reader.String((mask & 0x20) != 0, Holder);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 0x1) != 0) writer.Uint(Serial);
            if ((mask & 0x2) != 0) writer.Uint(Command);
            if ((mask & 0x4) != 0) writer.String(Code);
            if ((mask & 0x8) != 0) writer.String(Reason);
            if ((mask & 0x10) != 0) writer.String(Object);
            if ((mask & 0x20) != 0) writer.String(Holder);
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

    /// <summary>Says that the map&#39;s history goes on under another name.</summary>
    public sealed partial class NewBranch : Packet
    {
        public ulong Branch;

        public override ushort Id => 116;
        public override void Dispatch(Handler handler) => handler.OnNewBranch(this);

        internal override ulong Present() => base.Present()
            | (Branch != 0 ? 0x1UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            Branch = (mask & 0x1) != 0 ? reader.Fixed64() : default(ulong);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 0x1) != 0) writer.Fixed64(Branch);
        }
    }

    /// <summary>Gives the poses of any number of avatars.</summary>
    public sealed partial class Poses : Packet
    {
        /// <summary>Grows with each batch.</summary>
        public uint Tick;
        /// <summary>The low 16 bits of the server&#39;s time.</summary>
        public ushort Time;
        /// <summary>The origin of the entries, in centimetres.</summary>
        public int X;
        public int Y;
        public int Z;
        public ArraySegment<byte> Packed = Reader.NoBytes;

        public override ushort Id => 117;
        public override void Dispatch(Handler handler) => handler.OnPoses(this);

        internal override ulong Present() => base.Present()
            | (Tick != 0 ? 0x1UL : 0)
            | (Time != 0 ? 0x2UL : 0)
            | (X != 0 ? 0x4UL : 0)
            | (Y != 0 ? 0x8UL : 0)
            | (Z != 0 ? 0x10UL : 0)
            | (Has(Packed) ? 0x20UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            Tick = (mask & 0x1) != 0 ? reader.U32() : default(uint);
            Time = (mask & 0x2) != 0 ? reader.U16() : default(ushort);
            X = (mask & 0x4) != 0 ? reader.I32() : default(int);
            Y = (mask & 0x8) != 0 ? reader.I32() : default(int);
            Z = (mask & 0x10) != 0 ? reader.I32() : default(int);
            Packed = reader.Bytes((mask & 0x20) != 0, Packed);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 0x1) != 0) writer.Uint(Tick);
            if ((mask & 0x2) != 0) writer.Uint(Time);
            if ((mask & 0x4) != 0) writer.Int(X);
            if ((mask & 0x8) != 0) writer.Int(Y);
            if ((mask & 0x10) != 0) writer.Int(Z);
            if ((mask & 0x20) != 0) writer.Blob(Packed);
        }
    }

    /// <summary>Says where the player&#39;s camera is. Without a position, it is at the avatar.</summary>
    public sealed partial class Look : Packet
    {
        public bool HasPosition;
        public Vector Position;

        public override ushort Id => 118;
        public override void Dispatch(Handler handler) => handler.OnLook(this);

        internal override ulong Present() => base.Present()
            | (HasPosition ? 0x1UL : 0)
            | (HasPosition && Has(Position) ? 0x2UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            HasPosition = (mask & 0x1) != 0;
            Position = (mask & 0x2) != 0 ? reader.Vector() : default(Vector);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 0x2) != 0) writer.Vector(Position);
        }
    }

    /// <summary>Lets the server see loss.</summary>
    public sealed partial class PosesReceived : Packet
    {
        /// <summary>How many Poses frames have come outside the stream on this connection.</summary>
        public uint Count;

        public override ushort Id => 119;
        public override void Dispatch(Handler handler) => handler.OnPosesReceived(this);

        internal override ulong Present() => base.Present()
            | (Count != 0 ? 0x1UL : 0);

        internal override void Read(Reader reader, ulong mask)
        {
            Count = (mask & 0x1) != 0 ? reader.U32() : default(uint);
        }

        internal override void Write(Writer writer, ulong mask)
        {
            if ((mask & 0x1) != 0) writer.Uint(Count);
        }
    }

    /// <summary>Says that every player who was on the map at the Welcome has been named.</summary>
    public sealed partial class RosterEnd : Packet
    {
        public override ushort Id => 120;
        public override void Dispatch(Handler handler) => handler.OnRosterEnd(this);
    }
}
