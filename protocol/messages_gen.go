// Code generated from schema.xml by internal/gen. DO NOT EDIT.

package protocol

import "strconv"

// Version is the version of the binary protocol.
const Version = 2

// MaxChanges: The most changes in a batch that a client sends.
const MaxChanges = 20000

// MaxBatchBytes: The most bytes in a batch that a client sends, counting 56 for each change beside its text.
const MaxBatchBytes = 4194304

// MaxSelection: The most objects in a selection.
const MaxSelection = 20000

// MaxDepth: The most objects from a root down to a leaf.
const MaxDepth = 64

// MaxPropertyBytes: The most bytes in the keys and values of one object.
const MaxPropertyBytes = 65536

// MaxPropertyKeys: The most properties of one object.
const MaxPropertyKeys = 1024

// MaxPropertyChanges: The most keys that one change sets or removes.
const MaxPropertyChanges = 2048

// MaxStateBytes: The most bytes in the keys and values of a player's state.
const MaxStateBytes = 4096

// MaxStateKeys: The most keys in a player's state.
const MaxStateKeys = 64

// MaxMessageBytes: The most bytes in the body of a PlayerMessage.
const MaxMessageBytes = 16384

// MaxUnreliableBytes: The most bytes in the topic and body of an unreliable PlayerMessage.
const MaxUnreliableBytes = 900

// MaxReceivers: The most users that a PlayerMessage names.
const MaxReceivers = 256

// MaxReason: The most bytes in the reason for a ban.
const MaxReason = 800

// MaxRequest: The most bytes in a frame that a client sends.
const MaxRequest = 8388608

// The ids of the frames.
const (
	IDPlayerJoin    ID = 1
	IDPlayerLeave   ID = 2
	IDPlayerMove    ID = 3
	IDPlayerJump    ID = 4
	IDMapReady      ID = 5
	IDAssetCreate   ID = 6
	IDAssetSelect   ID = 7
	IDAssetDeselect ID = 8
	IDAssetMove     ID = 9
	IDAssetDelete   ID = 10
	IDMapInit       ID = 11
	IDManagerEdit   ID = 12
	IDPing          ID = 13
	IDUndo          ID = 14
	IDRedo          ID = 15
	IDBatch         ID = 16
	IDSelect        ID = 17
	IDDeselect      ID = 18
	IDDrag          ID = 19
	IDDrop          ID = 20
	IDDuplicate     ID = 21
	IDGestureBegin  ID = 22
	IDGestureEnd    ID = 23
	IDPlayerState   ID = 24
	IDPlayerMessage ID = 25
	IDAccessEdit    ID = 26
	IDSceneBegin    ID = 130
	IDSceneObjects  ID = 131
	IDSceneEnd      ID = 132
	IDConnect       ID = 100
	IDChallenge     ID = 101
	IDAccept        ID = 102
	IDMigrate       ID = 103
	IDClose         ID = 104
	IDOpen          ID = 105
	IDAck           ID = 106
	IDSegment       ID = 107
	IDPose          ID = 110
	IDWelcome       ID = 111
	IDAvatar        ID = 112
	IDRights        ID = 113
	IDRefusal       ID = 114
	IDDone          ID = 115
	IDNewBranch     ID = 116
	IDPoses         ID = 117
	IDLook          ID = 118
	IDPosesReceived ID = 119
	IDRosterEnd     ID = 120
)

func newPacket(id ID) Packet {
	switch id {
	case IDPlayerJoin:
		return new(PlayerJoin)
	case IDPlayerLeave:
		return new(PlayerLeave)
	case IDPlayerMove:
		return new(PlayerMove)
	case IDPlayerJump:
		return new(PlayerJump)
	case IDMapReady:
		return new(MapReady)
	case IDAssetCreate:
		return new(AssetCreate)
	case IDAssetSelect:
		return new(AssetSelect)
	case IDAssetDeselect:
		return new(AssetDeselect)
	case IDAssetMove:
		return new(AssetMove)
	case IDAssetDelete:
		return new(AssetDelete)
	case IDMapInit:
		return new(MapInit)
	case IDManagerEdit:
		return new(ManagerEdit)
	case IDPing:
		return new(Ping)
	case IDUndo:
		return new(Undo)
	case IDRedo:
		return new(Redo)
	case IDBatch:
		return new(Batch)
	case IDSelect:
		return new(Select)
	case IDDeselect:
		return new(Deselect)
	case IDDrag:
		return new(Drag)
	case IDDrop:
		return new(Drop)
	case IDDuplicate:
		return new(Duplicate)
	case IDGestureBegin:
		return new(GestureBegin)
	case IDGestureEnd:
		return new(GestureEnd)
	case IDPlayerState:
		return new(PlayerState)
	case IDPlayerMessage:
		return new(PlayerMessage)
	case IDAccessEdit:
		return new(AccessEdit)
	case IDSceneBegin:
		return new(SceneBegin)
	case IDSceneObjects:
		return new(SceneObjects)
	case IDSceneEnd:
		return new(SceneEnd)
	case IDConnect:
		return new(Connect)
	case IDChallenge:
		return new(Challenge)
	case IDAccept:
		return new(Accept)
	case IDMigrate:
		return new(Migrate)
	case IDClose:
		return new(Close)
	case IDOpen:
		return new(Open)
	case IDAck:
		return new(Ack)
	case IDSegment:
		return new(Segment)
	case IDPose:
		return new(Pose)
	case IDWelcome:
		return new(Welcome)
	case IDAvatar:
		return new(Avatar)
	case IDRights:
		return new(Rights)
	case IDRefusal:
		return new(Refusal)
	case IDDone:
		return new(Done)
	case IDNewBranch:
		return new(NewBranch)
	case IDPoses:
		return new(Poses)
	case IDLook:
		return new(Look)
	case IDPosesReceived:
		return new(PosesReceived)
	case IDRosterEnd:
		return new(RosterEnd)
	}
	return &Unknown{Frame: id}
}

// Decode reads a frame's body, and gives an *Unknown for an unknown id. It does not validate.
func Decode(id ID, body []byte) (Packet, error) {
	p := newPacket(id)
	if err := p.Decode(body); err != nil {
		return nil, err
	}
	return p, nil
}

// String gives the name of the message, or "Unknown".
func (id ID) String() string {
	switch id {
	case IDPlayerJoin:
		return "PlayerJoin"
	case IDPlayerLeave:
		return "PlayerLeave"
	case IDPlayerMove:
		return "PlayerMove"
	case IDPlayerJump:
		return "PlayerJump"
	case IDMapReady:
		return "MapReady"
	case IDAssetCreate:
		return "AssetCreate"
	case IDAssetSelect:
		return "AssetSelect"
	case IDAssetDeselect:
		return "AssetDeselect"
	case IDAssetMove:
		return "AssetMove"
	case IDAssetDelete:
		return "AssetDelete"
	case IDMapInit:
		return "MapInit"
	case IDManagerEdit:
		return "ManagerEdit"
	case IDPing:
		return "Ping"
	case IDUndo:
		return "Undo"
	case IDRedo:
		return "Redo"
	case IDBatch:
		return "Batch"
	case IDSelect:
		return "Select"
	case IDDeselect:
		return "Deselect"
	case IDDrag:
		return "Drag"
	case IDDrop:
		return "Drop"
	case IDDuplicate:
		return "Duplicate"
	case IDGestureBegin:
		return "GestureBegin"
	case IDGestureEnd:
		return "GestureEnd"
	case IDPlayerState:
		return "PlayerState"
	case IDPlayerMessage:
		return "PlayerMessage"
	case IDAccessEdit:
		return "AccessEdit"
	case IDSceneBegin:
		return "SceneBegin"
	case IDSceneObjects:
		return "SceneObjects"
	case IDSceneEnd:
		return "SceneEnd"
	case IDConnect:
		return "Connect"
	case IDChallenge:
		return "Challenge"
	case IDAccept:
		return "Accept"
	case IDMigrate:
		return "Migrate"
	case IDClose:
		return "Close"
	case IDOpen:
		return "Open"
	case IDAck:
		return "Ack"
	case IDSegment:
		return "Segment"
	case IDPose:
		return "Pose"
	case IDWelcome:
		return "Welcome"
	case IDAvatar:
		return "Avatar"
	case IDRights:
		return "Rights"
	case IDRefusal:
		return "Refusal"
	case IDDone:
		return "Done"
	case IDNewBranch:
		return "NewBranch"
	case IDPoses:
		return "Poses"
	case IDLook:
		return "Look"
	case IDPosesReceived:
		return "PosesReceived"
	case IDRosterEnd:
		return "RosterEnd"
	}
	return "Unknown"
}

// DecodeRequest is Decode for a sender who is not trusted. It refuses a list that exceeds its max before it
// allocates one. With an error it still returns what it could read, so that a command can be refused by its serial.
func DecodeRequest(id ID, body []byte) (Packet, error) {
	r := Reader{rest: body, limited: true}
	p := newPacket(id)
	switch m := p.(type) { // static calls keep r on the stack
	case *PlayerJoin:
		m.read(&r)
	case *PlayerLeave:
		m.read(&r)
	case *PlayerMove:
		m.read(&r)
	case *PlayerJump:
		m.read(&r)
	case *MapReady:
		m.read(&r)
	case *AssetCreate:
		m.read(&r)
	case *AssetSelect:
		m.read(&r)
	case *AssetDeselect:
		m.read(&r)
	case *AssetMove:
		m.read(&r)
	case *AssetDelete:
		m.read(&r)
	case *MapInit:
		m.read(&r)
	case *ManagerEdit:
		m.read(&r)
	case *Ping:
		m.read(&r)
	case *Undo:
		m.read(&r)
	case *Redo:
		m.read(&r)
	case *Batch:
		m.read(&r)
	case *Select:
		m.read(&r)
	case *Deselect:
		m.read(&r)
	case *Drag:
		m.read(&r)
	case *Drop:
		m.read(&r)
	case *Duplicate:
		m.read(&r)
	case *GestureBegin:
		m.read(&r)
	case *GestureEnd:
		m.read(&r)
	case *PlayerState:
		m.read(&r)
	case *PlayerMessage:
		m.read(&r)
	case *AccessEdit:
		m.read(&r)
	case *SceneBegin:
		m.read(&r)
	case *SceneObjects:
		m.read(&r)
	case *SceneEnd:
		m.read(&r)
	case *Connect:
		m.read(&r)
	case *Challenge:
		m.read(&r)
	case *Accept:
		m.read(&r)
	case *Migrate:
		m.read(&r)
	case *Close:
		m.read(&r)
	case *Open:
		m.read(&r)
	case *Ack:
		m.read(&r)
	case *Segment:
		m.read(&r)
	case *Pose:
		m.read(&r)
	case *Welcome:
		m.read(&r)
	case *Avatar:
		m.read(&r)
	case *Rights:
		m.read(&r)
	case *Refusal:
		m.read(&r)
	case *Done:
		m.read(&r)
	case *NewBranch:
		m.read(&r)
	case *Poses:
		m.read(&r)
	case *Look:
		m.read(&r)
	case *PosesReceived:
		m.read(&r)
	case *RosterEnd:
		m.read(&r)
	default:
		return p, p.Decode(body)
	}
	return p, r.End(id.String())
}

// Handler has a method for each command that a client may send.
type Handler interface {
	PlayerJoin(*PlayerJoin) error
	PlayerLeave(*PlayerLeave) error
	PlayerMove(*PlayerMove) error
	PlayerJump(*PlayerJump) error
	MapReady(*MapReady) error
	AssetCreate(*AssetCreate) error
	AssetSelect(*AssetSelect) error
	AssetDeselect(*AssetDeselect) error
	AssetMove(*AssetMove) error
	AssetDelete(*AssetDelete) error
	MapInit(*MapInit) error
	ManagerEdit(*ManagerEdit) error
	Undo(*Undo) error
	Redo(*Redo) error
	Batch(*Batch) error
	Select(*Select) error
	Deselect(*Deselect) error
	Drag(*Drag) error
	Drop(*Drop) error
	Duplicate(*Duplicate) error
	GestureBegin(*GestureBegin) error
	GestureEnd(*GestureEnd) error
	PlayerState(*PlayerState) error
	PlayerMessage(*PlayerMessage) error
	AccessEdit(*AccessEdit) error
	// Default gets every other packet.
	Default(Packet) error
}

// Dispatch calls the method of h that handles p.
func Dispatch(h Handler, p Packet) error {
	switch m := p.(type) {
	case *PlayerJoin:
		return h.PlayerJoin(m)
	case *PlayerLeave:
		return h.PlayerLeave(m)
	case *PlayerMove:
		return h.PlayerMove(m)
	case *PlayerJump:
		return h.PlayerJump(m)
	case *MapReady:
		return h.MapReady(m)
	case *AssetCreate:
		return h.AssetCreate(m)
	case *AssetSelect:
		return h.AssetSelect(m)
	case *AssetDeselect:
		return h.AssetDeselect(m)
	case *AssetMove:
		return h.AssetMove(m)
	case *AssetDelete:
		return h.AssetDelete(m)
	case *MapInit:
		return h.MapInit(m)
	case *ManagerEdit:
		return h.ManagerEdit(m)
	case *Undo:
		return h.Undo(m)
	case *Redo:
		return h.Redo(m)
	case *Batch:
		return h.Batch(m)
	case *Select:
		return h.Select(m)
	case *Deselect:
		return h.Deselect(m)
	case *Drag:
		return h.Drag(m)
	case *Drop:
		return h.Drop(m)
	case *Duplicate:
		return h.Duplicate(m)
	case *GestureBegin:
		return h.GestureBegin(m)
	case *GestureEnd:
		return h.GestureEnd(m)
	case *PlayerState:
		return h.PlayerState(m)
	case *PlayerMessage:
		return h.PlayerMessage(m)
	case *AccessEdit:
		return h.AccessEdit(m)
	default:
		return h.Default(m)
	}
}

// parseCommand returns nil for an unknown name. Its calls are static, which keeps r on the stack.
func parseCommand(name string, r *textReader) Command {
	switch name {
	case "PlayerJoin":
		return new(PlayerJoin).parse(r)
	case "PlayerLeave":
		return new(PlayerLeave).parse(r)
	case "PlayerMove":
		return new(PlayerMove).parse(r)
	case "PlayerJump":
		return new(PlayerJump).parse(r)
	case "MapReady":
		return new(MapReady).parse(r)
	case "AssetCreate":
		return new(AssetCreate).parse(r)
	case "AssetSelect":
		return new(AssetSelect).parse(r)
	case "AssetDeselect":
		return new(AssetDeselect).parse(r)
	case "AssetMove":
		return new(AssetMove).parse(r)
	case "AssetDelete":
		return new(AssetDelete).parse(r)
	case "MapInit":
		return new(MapInit).parse(r)
	case "ManagerEdit":
		return new(ManagerEdit).parse(r)
	case "Ping":
		return new(Ping).parse(r)
	case "Undo":
		return new(Undo).parse(r)
	case "Redo":
		return new(Redo).parse(r)
	}
	return nil
}

// ChangeKind what a Change does.
type ChangeKind uint32

// The values of ChangeKind. A later release may send others.
const (
	ChangeUpdate ChangeKind = 0 // Sets the parts that are given.
	ChangeCreate ChangeKind = 1 // Makes the object. A missing position or rotation is zero, and a missing scale is one.
	ChangeDelete ChangeKind = 2 // Deletes the object and, in a request, its subtree.
)

func (v ChangeKind) word() string {
	switch v {
	case ChangeUpdate:
		return "update"
	case ChangeCreate:
		return "create"
	case ChangeDelete:
		return "delete"
	}
	return ""
}

// Known says whether this release has the value.
func (v ChangeKind) Known() bool { return v.word() != "" }

// String gives a fixed word, or the number of an unknown value.
func (v ChangeKind) String() string {
	if v.Known() {
		return v.word()
	}
	return strconv.FormatUint(uint64(v), 10)
}

// Role what a user may do on a map.
type Role uint32

// The values of Role. A later release may send others.
const (
	RoleNone    Role = 0 // No role is given.
	RoleViewer  Role = 1 // Watches.
	RoleCreator Role = 2 // Also edits.
	RoleAdmin   Role = 3 // Also changes others' rights.
)

func (v Role) word() string {
	switch v {
	case RoleNone:
		return "none"
	case RoleViewer:
		return "viewer"
	case RoleCreator:
		return "creator"
	case RoleAdmin:
		return "admin"
	}
	return ""
}

// Known says whether this release has the value.
func (v Role) Known() bool { return v.word() != "" }

// String gives a fixed word, or the number of an unknown value.
func (v Role) String() string {
	if v.Known() {
		return v.word()
	}
	return strconv.FormatUint(uint64(v), 10)
}

// AccessAction what an AccessEdit does. A map's admin may ask for the first three, and only an operator for the rest.
type AccessAction uint32

// The values of AccessAction. A later release may send others.
const (
	AccessSetRole     AccessAction = 0 // Gives the target the role.
	AccessBan         AccessAction = 1 // Keeps the target out.
	AccessUnban       AccessAction = 2 // Lifts the target's ban.
	AccessHandOver    AccessAction = 3 // Makes the target, or nobody, the owner.
	AccessMakePrivate AccessAction = 4 // Lets in only those who have a role.
	AccessMakePublic  AccessAction = 5 // Lets everyone watch.
	AccessDelete      AccessAction = 6 // Closes the map for good.
	AccessExpire      AccessAction = 7 // Closes it if people have only visited it.
)

func (v AccessAction) word() string {
	switch v {
	case AccessSetRole:
		return "set_role"
	case AccessBan:
		return "ban"
	case AccessUnban:
		return "unban"
	case AccessHandOver:
		return "hand_over"
	case AccessMakePrivate:
		return "make_private"
	case AccessMakePublic:
		return "make_public"
	case AccessDelete:
		return "delete"
	case AccessExpire:
		return "expire"
	}
	return ""
}

// Known says whether this release has the value.
func (v AccessAction) Known() bool { return v.word() != "" }

// String gives a fixed word, or the number of an unknown value.
func (v AccessAction) String() string {
	if v.Known() {
		return v.word()
	}
	return strconv.FormatUint(uint64(v), 10)
}

// Model what an object is. It is empty if only the map server's saved map says.
type Model struct {
	Asset        string
	Type         string
	MeshCollider bool
	Rigidbody    bool
}

func (m *Model) mask() (mask uint64) {
	mask |= Bit(len(m.Asset) != 0, 0x1)
	mask |= Bit(len(m.Type) != 0, 0x2)
	mask |= Bit(m.MeshCollider, 0x4)
	mask |= Bit(m.Rigidbody, 0x8)
	return mask
}

// IsZero says whether no member would be written.
func (m *Model) IsZero() bool { return m.mask() == 0 }

// AppendStruct appends the size, the mask and the members.
func (m *Model) AppendStruct(dst []byte) []byte {
	start := len(dst)
	dst = append(dst, 0)
	mask := m.mask()
	dst = AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = AppendString(dst, m.Asset)
	}
	if mask&0x2 != 0 {
		dst = AppendString(dst, m.Type)
	}
	return EndFrame(dst, start)
}

// ReadStruct is the inverse of AppendStruct.
func (m *Model) ReadStruct(r *Reader) {
	after := r.Enter()
	mask := r.Mask()
	*m = Model{}
	if mask&0x1 != 0 {
		m.Asset = r.Str("")
	}
	if mask&0x2 != 0 {
		m.Type = r.Str("")
	}
	m.MeshCollider = mask&0x4 != 0
	m.Rigidbody = mask&0x8 != 0
	r.Leave(after)
}

// Validate checks the members against the schema.
func (m *Model) Validate() error {
	if err := checkLabel(m.Asset); err != nil {
		return memberError("Asset", err)
	}
	if err := checkLabel(m.Type); err != nil {
		return memberError("Type", err)
	}
	return nil
}

// Property a value by key.
type Property struct {
	Key   string
	Value string // JSON text. Empty removes the key.
}

func (m *Property) mask() (mask uint64) {
	mask |= Bit(len(m.Key) != 0, 0x1)
	mask |= Bit(len(m.Value) != 0, 0x2)
	return mask
}

// IsZero says whether no member would be written.
func (m *Property) IsZero() bool { return m.mask() == 0 }

// AppendStruct appends the size, the mask and the members.
func (m *Property) AppendStruct(dst []byte) []byte {
	start := len(dst)
	dst = append(dst, 0)
	mask := m.mask()
	dst = AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = AppendString(dst, m.Key)
	}
	if mask&0x2 != 0 {
		dst = AppendString(dst, m.Value)
	}
	return EndFrame(dst, start)
}

// ReadStruct is the inverse of AppendStruct.
func (m *Property) ReadStruct(r *Reader) {
	after := r.Enter()
	mask := r.Mask()
	*m = Property{}
	if mask&0x1 != 0 {
		m.Key = r.Str("")
	}
	if mask&0x2 != 0 {
		m.Value = r.Str("")
	}
	r.Leave(after)
}

// Validate checks the members against the schema.
func (m *Property) Validate() error {
	if err := checkUTF8(m.Key); err != nil {
		return memberError("Key", err)
	}
	if err := checkUTF8(m.Value); err != nil {
		return memberError("Value", err)
	}
	return nil
}

// Change one change to one object.
type Change struct {
	Object      string // Empty for the map's own properties.
	HasPosition bool
	Position    Vector
	HasRotation bool
	Rotation    Vector
	HasScale    bool
	Scale       Vector
	Kind        ChangeKind
	Model       Model // Only with Create.
	HasParent   bool
	Parent      string // Empty for none.
	World       bool   // In a request: the transform is in world space.
	Properties  []Property
}

func (m *Change) mask() (mask uint64) {
	mask |= Bit(len(m.Object) != 0, 0x1)
	mask |= Bit(m.HasPosition, 0x2)
	mask |= Bit(m.HasPosition && HasVector(m.Position), 0x4)
	mask |= Bit(m.HasRotation, 0x8)
	mask |= Bit(m.HasRotation && HasVector(m.Rotation), 0x10)
	mask |= Bit(m.HasScale, 0x20)
	mask |= Bit(m.HasScale && HasVector(m.Scale), 0x40)
	mask |= Bit(m.Kind != 0, 0x80)
	mask |= Bit(!m.Model.IsZero(), 0x100)
	mask |= Bit(m.HasParent, 0x200)
	mask |= Bit(m.HasParent && len(m.Parent) != 0, 0x400)
	mask |= Bit(m.World, 0x800)
	mask |= Bit(len(m.Properties) != 0, 0x1000)
	return mask
}

// IsZero says whether no member would be written.
func (m *Change) IsZero() bool { return m.mask() == 0 }

// AppendStruct appends the size, the mask and the members.
func (m *Change) AppendStruct(dst []byte) []byte {
	start := len(dst)
	dst = append(dst, 0)
	mask := m.mask()
	dst = AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = AppendString(dst, m.Object)
	}
	if mask&0x4 != 0 {
		dst = AppendVector(dst, m.Position)
	}
	if mask&0x10 != 0 {
		dst = AppendVector(dst, m.Rotation)
	}
	if mask&0x40 != 0 {
		dst = AppendVector(dst, m.Scale)
	}
	if mask&0x80 != 0 {
		dst = AppendUint(dst, m.Kind)
	}
	if mask&0x100 != 0 {
		dst = m.Model.AppendStruct(dst)
	}
	if mask&0x400 != 0 {
		dst = AppendString(dst, m.Parent)
	}
	if mask&0x1000 != 0 {
		dst = AppendList(dst, m.Properties, func(dst []byte, v Property) []byte { return v.AppendStruct(dst) })
	}
	return EndFrame(dst, start)
}

// ReadStruct is the inverse of AppendStruct.
func (m *Change) ReadStruct(r *Reader) {
	after := r.Enter()
	mask := r.Mask()
	*m = Change{}
	if mask&0x1 != 0 {
		m.Object = r.Str("")
	}
	m.HasPosition = mask&0x2 != 0
	if mask&0x4 != 0 {
		m.Position = r.Vector()
	}
	m.HasRotation = mask&0x8 != 0
	if mask&0x10 != 0 {
		m.Rotation = r.Vector()
	}
	m.HasScale = mask&0x20 != 0
	if mask&0x40 != 0 {
		m.Scale = r.Vector()
	}
	if mask&0x80 != 0 {
		m.Kind = ChangeKind(r.Uint(1<<32 - 1))
	}
	if mask&0x100 != 0 {
		m.Model.ReadStruct(r)
	}
	m.HasParent = mask&0x200 != 0
	if mask&0x400 != 0 {
		m.Parent = r.Str("")
	}
	m.World = mask&0x800 != 0
	if mask&0x1000 != 0 {
		m.Properties = ReadList(r, 2, 2048, func() (v Property) { v.ReadStruct(r); return v })
	}
	r.Leave(after)
}

// Validate checks the members against the schema.
func (m *Change) Validate() error {
	if err := checkLabel(m.Object); err != nil {
		return memberError("Object", err)
	}
	if err := checkVector(m.Position); err != nil && (m.HasPosition) {
		return memberError("Position", err)
	}
	if err := checkVector(m.Rotation); err != nil && (m.HasRotation) {
		return memberError("Rotation", err)
	}
	if err := checkVector(m.Scale); err != nil && (m.HasScale) {
		return memberError("Scale", err)
	}
	if err := checkKnown(m.Kind.Known()); err != nil {
		return memberError("Kind", err)
	}
	if err := checkStruct(&m.Model); err != nil {
		return memberError("Model", err)
	}
	if err := checkLabel(m.Parent); err != nil && (m.HasParent) {
		return memberError("Parent", err)
	}
	if err := checkMax(len(m.Properties), 2048); err != nil {
		return memberError("Properties", err)
	}
	if err := checkEach(m.Properties, func(v *Property) error { return (*v).Validate() }); err != nil {
		return memberError("Properties", err)
	}
	return nil
}

// SceneObject a live object, whole.
type SceneObject struct {
	Object     string
	Position   Vector
	Rotation   Vector
	Model      uint32 // An index into the frame's Models.
	Time       int64  // Of its creation, by its creator's clock, less that of the object before it in the frame.
	HasScale   bool
	Scale      Vector
	User       uint32 // Its creator: an index into the frame's Users.
	Parent     string
	Properties []Property
}

func (m *SceneObject) mask() (mask uint64) {
	mask |= Bit(len(m.Object) != 0, 0x1)
	mask |= Bit(HasVector(m.Position), 0x2)
	mask |= Bit(HasVector(m.Rotation), 0x4)
	mask |= Bit(m.Model != 0, 0x8)
	mask |= Bit(m.Time != 0, 0x10)
	mask |= Bit(m.HasScale, 0x20)
	mask |= Bit(m.HasScale && HasVector(m.Scale), 0x40)
	mask |= Bit(m.User != 0, 0x80)
	mask |= Bit(len(m.Parent) != 0, 0x100)
	mask |= Bit(len(m.Properties) != 0, 0x200)
	return mask
}

// IsZero says whether no member would be written.
func (m *SceneObject) IsZero() bool { return m.mask() == 0 }

// AppendStruct appends the size, the mask and the members.
func (m *SceneObject) AppendStruct(dst []byte) []byte {
	start := len(dst)
	dst = append(dst, 0)
	mask := m.mask()
	dst = AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = AppendString(dst, m.Object)
	}
	if mask&0x2 != 0 {
		dst = AppendVector(dst, m.Position)
	}
	if mask&0x4 != 0 {
		dst = AppendVector(dst, m.Rotation)
	}
	if mask&0x8 != 0 {
		dst = AppendUint(dst, m.Model)
	}
	if mask&0x10 != 0 {
		dst = AppendInt(dst, m.Time)
	}
	if mask&0x40 != 0 {
		dst = AppendVector(dst, m.Scale)
	}
	if mask&0x80 != 0 {
		dst = AppendUint(dst, m.User)
	}
	if mask&0x100 != 0 {
		dst = AppendString(dst, m.Parent)
	}
	if mask&0x200 != 0 {
		dst = AppendList(dst, m.Properties, func(dst []byte, v Property) []byte { return v.AppendStruct(dst) })
	}
	return EndFrame(dst, start)
}

// ReadStruct is the inverse of AppendStruct.
func (m *SceneObject) ReadStruct(r *Reader) {
	after := r.Enter()
	mask := r.Mask()
	*m = SceneObject{}
	if mask&0x1 != 0 {
		m.Object = r.Str("")
	}
	if mask&0x2 != 0 {
		m.Position = r.Vector()
	}
	if mask&0x4 != 0 {
		m.Rotation = r.Vector()
	}
	if mask&0x8 != 0 {
		m.Model = uint32(r.Uint(1<<32 - 1))
	}
	if mask&0x10 != 0 {
		m.Time = int64(r.Int(1<<64 - 1))
	}
	m.HasScale = mask&0x20 != 0
	if mask&0x40 != 0 {
		m.Scale = r.Vector()
	}
	if mask&0x80 != 0 {
		m.User = uint32(r.Uint(1<<32 - 1))
	}
	if mask&0x100 != 0 {
		m.Parent = r.Str("")
	}
	if mask&0x200 != 0 {
		m.Properties = ReadList(r, 2, 0, func() (v Property) { v.ReadStruct(r); return v })
	}
	r.Leave(after)
}

// Validate checks the members against the schema.
func (m *SceneObject) Validate() error {
	if err := checkUTF8(m.Object); err != nil {
		return memberError("Object", err)
	}
	if err := checkVector(m.Position); err != nil {
		return memberError("Position", err)
	}
	if err := checkVector(m.Rotation); err != nil {
		return memberError("Rotation", err)
	}
	if err := checkVector(m.Scale); err != nil && (m.HasScale) {
		return memberError("Scale", err)
	}
	if err := checkUTF8(m.Parent); err != nil {
		return memberError("Parent", err)
	}
	if err := checkEach(m.Properties, func(v *Property) error { return (*v).Validate() }); err != nil {
		return memberError("Properties", err)
	}
	return nil
}

// PlayerJoin enters a map.
type PlayerJoin struct {
	Header
	Nickname string
	Map      string
	HasPeer  bool
	Peer     string // The address of the client's own file server.
	HasToken bool
	Token    string // A JWT. It is never echoed, relayed or logged.
}

func (m *PlayerJoin) mask() (mask uint64) {
	mask |= Bit(len(m.Nickname) != 0, 0x8)
	mask |= Bit(len(m.Map) != 0, 0x10)
	mask |= Bit(m.HasPeer, 0x20)
	mask |= Bit(m.HasPeer && len(m.Peer) != 0, 0x40)
	mask |= Bit(m.HasToken, 0x80)
	mask |= Bit(m.HasToken && len(m.Token) != 0, 0x100)
	return mask
}

// ID implements Packet.
func (*PlayerJoin) ID() ID { return IDPlayerJoin }

// AppendFrame implements Packet.
func (m *PlayerJoin) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDPlayerJoin)
	mask := m.mask()
	dst = m.appendBinary(dst, mask)
	if mask&0x8 != 0 {
		dst = AppendString(dst, m.Nickname)
	}
	if mask&0x10 != 0 {
		dst = AppendString(dst, m.Map)
	}
	if mask&0x40 != 0 {
		dst = AppendString(dst, m.Peer)
	}
	if mask&0x100 != 0 {
		dst = AppendString(dst, m.Token)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *PlayerJoin) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("PlayerJoin")
}

func (m *PlayerJoin) read(r *Reader) {
	mask := r.Mask()
	old := *m
	*m = PlayerJoin{Header: readHeader(r, mask, m.User)}
	if mask&0x8 != 0 {
		m.Nickname = r.Str(old.Nickname)
	}
	if mask&0x10 != 0 {
		m.Map = r.Str(old.Map)
	}
	m.HasPeer = mask&0x20 != 0
	if mask&0x40 != 0 {
		m.Peer = r.Str(old.Peer)
	}
	m.HasToken = mask&0x80 != 0
	if mask&0x100 != 0 {
		m.Token = r.Str(old.Token)
	}
}

// Validate checks the members against the schema.
func (m *PlayerJoin) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	if err := checkLabel(m.Nickname); err != nil {
		return memberError("Nickname", err)
	}
	if err := CheckID(m.Map); err != nil {
		return memberError("Map", err)
	}
	if err := checkLabel(m.Peer); err != nil && (m.HasPeer || m.HasToken) {
		return memberError("Peer", err)
	}
	if err := checkMax(len(m.Token), 16384); err != nil && (m.HasToken) {
		return memberError("Token", err)
	}
	if err := checkArgument(m.Token); err != nil && (m.HasToken) {
		return memberError("Token", err)
	}
	return nil
}

var specPlayerJoin = Spec{Name: "PlayerJoin", Who: WhoAnyone, Audience: ToEveryone, Logged: true, Text: true}

// Spec implements Command.
func (*PlayerJoin) Spec() *Spec { return &specPlayerJoin }

// Clone implements Command.
func (m *PlayerJoin) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// AppendText implements Command.
func (m *PlayerJoin) AppendText(dst []byte) []byte {
	dst = m.appendText(dst, "PlayerJoin")
	dst = stringText(append(dst, ';'), m.Nickname)
	dst = stringText(append(dst, ';'), m.Map)
	if m.HasPeer || m.HasToken {
		dst = stringText(append(dst, ';'), m.Peer)
	}
	if m.HasToken {
		dst = stringText(append(dst, ';'), m.Token)
	}
	return dst
}

func (m *PlayerJoin) parse(r *textReader) Command {
	m.Header = r.header()
	r.arg("Nickname")
	m.Nickname = parseString(r)
	r.arg("Map")
	m.Map = parseString(r)
	m.HasPeer = r.more()
	if m.HasPeer {
		r.arg("Peer")
		m.Peer = parseString(r)
	}
	m.HasToken = r.more()
	if m.HasToken {
		r.arg("Token")
		m.Token = parseString(r)
	}
	return m
}

// PlayerLeave leaves the map.
type PlayerLeave struct {
	Header
}

func (m *PlayerLeave) mask() (mask uint64) {
	return mask
}

// ID implements Packet.
func (*PlayerLeave) ID() ID { return IDPlayerLeave }

// AppendFrame implements Packet.
func (m *PlayerLeave) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDPlayerLeave)
	mask := m.mask()
	dst = m.appendBinary(dst, mask)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *PlayerLeave) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("PlayerLeave")
}

func (m *PlayerLeave) read(r *Reader) {
	mask := r.Mask()
	*m = PlayerLeave{Header: readHeader(r, mask, m.User)}
}

// Validate checks the members against the schema.
func (m *PlayerLeave) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	return nil
}

var specPlayerLeave = Spec{Name: "PlayerLeave", Who: WhoPlayer, Audience: ToEveryone, Logged: true, Text: true}

// Spec implements Command.
func (*PlayerLeave) Spec() *Spec { return &specPlayerLeave }

// Clone implements Command.
func (m *PlayerLeave) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// AppendText implements Command.
func (m *PlayerLeave) AppendText(dst []byte) []byte {
	dst = m.appendText(dst, "PlayerLeave")
	return dst
}

func (m *PlayerLeave) parse(r *textReader) Command {
	m.Header = r.header()
	return m
}

// PlayerMove moves the sender's avatar.
type PlayerMove struct {
	Header
	Position Vector
	Rotation Vector
}

func (m *PlayerMove) mask() (mask uint64) {
	mask |= Bit(HasVector(m.Position), 0x8)
	mask |= Bit(HasVector(m.Rotation), 0x10)
	return mask
}

// ID implements Packet.
func (*PlayerMove) ID() ID { return IDPlayerMove }

// AppendFrame implements Packet.
func (m *PlayerMove) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDPlayerMove)
	mask := m.mask()
	dst = m.appendBinary(dst, mask)
	if mask&0x8 != 0 {
		dst = AppendVector(dst, m.Position)
	}
	if mask&0x10 != 0 {
		dst = AppendVector(dst, m.Rotation)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *PlayerMove) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("PlayerMove")
}

func (m *PlayerMove) read(r *Reader) {
	mask := r.Mask()
	*m = PlayerMove{Header: readHeader(r, mask, m.User)}
	if mask&0x8 != 0 {
		m.Position = r.Vector()
	}
	if mask&0x10 != 0 {
		m.Rotation = r.Vector()
	}
}

// Validate checks the members against the schema.
func (m *PlayerMove) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	if err := checkVector(m.Position); err != nil {
		return memberError("Position", err)
	}
	if err := checkVector(m.Rotation); err != nil {
		return memberError("Rotation", err)
	}
	return nil
}

var specPlayerMove = Spec{Name: "PlayerMove", Who: WhoPlayer, Audience: ToOthers, Text: true, decimals: 0b11}

// Spec implements Command.
func (*PlayerMove) Spec() *Spec { return &specPlayerMove }

// Clone implements Command.
func (m *PlayerMove) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// AppendText implements Command.
func (m *PlayerMove) AppendText(dst []byte) []byte {
	dst = m.appendText(dst, "PlayerMove")
	dst = vectorText(append(dst, ';'), m.Position)
	dst = vectorText(append(dst, ';'), m.Rotation)
	return dst
}

func (m *PlayerMove) parse(r *textReader) Command {
	m.Header = r.header()
	r.arg("Position")
	m.Position = parseVector(r)
	r.arg("Rotation")
	m.Rotation = parseVector(r)
	return m
}

// PlayerJump makes the sender's avatar jump.
type PlayerJump struct {
	Header
	HasPose  bool
	Position Vector
	Rotation Vector
}

func (m *PlayerJump) mask() (mask uint64) {
	mask |= Bit(m.HasPose, 0x8)
	mask |= Bit(m.HasPose && HasVector(m.Position), 0x10)
	mask |= Bit(m.HasPose && HasVector(m.Rotation), 0x20)
	return mask
}

// ID implements Packet.
func (*PlayerJump) ID() ID { return IDPlayerJump }

// AppendFrame implements Packet.
func (m *PlayerJump) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDPlayerJump)
	mask := m.mask()
	dst = m.appendBinary(dst, mask)
	if mask&0x10 != 0 {
		dst = AppendVector(dst, m.Position)
	}
	if mask&0x20 != 0 {
		dst = AppendVector(dst, m.Rotation)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *PlayerJump) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("PlayerJump")
}

func (m *PlayerJump) read(r *Reader) {
	mask := r.Mask()
	*m = PlayerJump{Header: readHeader(r, mask, m.User)}
	m.HasPose = mask&0x8 != 0
	if mask&0x10 != 0 {
		m.Position = r.Vector()
	}
	if mask&0x20 != 0 {
		m.Rotation = r.Vector()
	}
}

// Validate checks the members against the schema.
func (m *PlayerJump) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	if err := checkVector(m.Position); err != nil && (m.HasPose) {
		return memberError("Position", err)
	}
	if err := checkVector(m.Rotation); err != nil && (m.HasPose) {
		return memberError("Rotation", err)
	}
	return nil
}

var specPlayerJump = Spec{Name: "PlayerJump", Who: WhoPlayer, Audience: ToOthers, Text: true, decimals: 0b11}

// Spec implements Command.
func (*PlayerJump) Spec() *Spec { return &specPlayerJump }

// Clone implements Command.
func (m *PlayerJump) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// AppendText implements Command.
func (m *PlayerJump) AppendText(dst []byte) []byte {
	dst = m.appendText(dst, "PlayerJump")
	if m.HasPose {
		dst = vectorText(append(dst, ';'), m.Position)
	}
	if m.HasPose {
		dst = vectorText(append(dst, ';'), m.Rotation)
	}
	return dst
}

func (m *PlayerJump) parse(r *textReader) Command {
	m.Header = r.header()
	m.HasPose = r.more()
	if m.HasPose {
		r.arg("Position")
		m.Position = parseVector(r)
	}
	if m.HasPose {
		r.arg("Rotation")
		m.Rotation = parseVector(r)
	}
	return m
}

// MapReady asks for the scene, and comes back after it.
type MapReady struct {
	Header
}

func (m *MapReady) mask() (mask uint64) {
	return mask
}

// ID implements Packet.
func (*MapReady) ID() ID { return IDMapReady }

// AppendFrame implements Packet.
func (m *MapReady) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDMapReady)
	mask := m.mask()
	dst = m.appendBinary(dst, mask)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *MapReady) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("MapReady")
}

func (m *MapReady) read(r *Reader) {
	mask := r.Mask()
	*m = MapReady{Header: readHeader(r, mask, m.User)}
}

// Validate checks the members against the schema.
func (m *MapReady) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	return nil
}

var specMapReady = Spec{Name: "MapReady", Who: WhoPlayer, Audience: ToSender, Text: true}

// Spec implements Command.
func (*MapReady) Spec() *Spec { return &specMapReady }

// Clone implements Command.
func (m *MapReady) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// AppendText implements Command.
func (m *MapReady) AppendText(dst []byte) []byte {
	dst = m.appendText(dst, "MapReady")
	return dst
}

func (m *MapReady) parse(r *textReader) Command {
	m.Header = r.header()
	return m
}

// AssetCreate places an object.
type AssetCreate struct {
	Header
	Asset        string
	Object       string
	Position     Vector
	Rotation     Vector
	Scale        Vector
	Type         string
	MeshCollider bool
	Rigidbody    bool
}

func (m *AssetCreate) mask() (mask uint64) {
	mask |= Bit(len(m.Asset) != 0, 0x8)
	mask |= Bit(len(m.Object) != 0, 0x10)
	mask |= Bit(HasVector(m.Position), 0x20)
	mask |= Bit(HasVector(m.Rotation), 0x40)
	mask |= Bit(HasVector(m.Scale), 0x80)
	mask |= Bit(len(m.Type) != 0, 0x100)
	mask |= Bit(m.MeshCollider, 0x200)
	mask |= Bit(m.Rigidbody, 0x400)
	return mask
}

// ID implements Packet.
func (*AssetCreate) ID() ID { return IDAssetCreate }

// AppendFrame implements Packet.
func (m *AssetCreate) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDAssetCreate)
	mask := m.mask()
	dst = m.appendBinary(dst, mask)
	if mask&0x8 != 0 {
		dst = AppendString(dst, m.Asset)
	}
	if mask&0x10 != 0 {
		dst = AppendString(dst, m.Object)
	}
	if mask&0x20 != 0 {
		dst = AppendVector(dst, m.Position)
	}
	if mask&0x40 != 0 {
		dst = AppendVector(dst, m.Rotation)
	}
	if mask&0x80 != 0 {
		dst = AppendVector(dst, m.Scale)
	}
	if mask&0x100 != 0 {
		dst = AppendString(dst, m.Type)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *AssetCreate) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("AssetCreate")
}

func (m *AssetCreate) read(r *Reader) {
	mask := r.Mask()
	old := *m
	*m = AssetCreate{Header: readHeader(r, mask, m.User)}
	if mask&0x8 != 0 {
		m.Asset = r.Str(old.Asset)
	}
	if mask&0x10 != 0 {
		m.Object = r.Str(old.Object)
	}
	if mask&0x20 != 0 {
		m.Position = r.Vector()
	}
	if mask&0x40 != 0 {
		m.Rotation = r.Vector()
	}
	if mask&0x80 != 0 {
		m.Scale = r.Vector()
	}
	if mask&0x100 != 0 {
		m.Type = r.Str(old.Type)
	}
	m.MeshCollider = mask&0x200 != 0
	m.Rigidbody = mask&0x400 != 0
}

// Validate checks the members against the schema.
func (m *AssetCreate) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	if err := CheckID(m.Asset); err != nil {
		return memberError("Asset", err)
	}
	if err := CheckID(m.Object); err != nil {
		return memberError("Object", err)
	}
	if err := checkVector(m.Position); err != nil {
		return memberError("Position", err)
	}
	if err := checkVector(m.Rotation); err != nil {
		return memberError("Rotation", err)
	}
	if err := checkVector(m.Scale); err != nil {
		return memberError("Scale", err)
	}
	if err := CheckID(m.Type); err != nil {
		return memberError("Type", err)
	}
	return nil
}

var specAssetCreate = Spec{Name: "AssetCreate", Who: WhoCreator, Audience: ToEveryone, Logged: true, Edit: true, Text: true, decimals: 0b11100}

// Spec implements Command.
func (*AssetCreate) Spec() *Spec { return &specAssetCreate }

// Clone implements Command.
func (m *AssetCreate) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// AppendText implements Command.
func (m *AssetCreate) AppendText(dst []byte) []byte {
	dst = m.appendText(dst, "AssetCreate")
	dst = stringText(append(dst, ';'), m.Asset)
	dst = stringText(append(dst, ';'), m.Object)
	dst = vectorText(append(dst, ';'), m.Position)
	dst = vectorText(append(dst, ';'), m.Rotation)
	dst = vectorText(append(dst, ';'), m.Scale)
	dst = stringText(append(dst, ';'), m.Type)
	dst = boolText(append(dst, ';'), m.MeshCollider)
	dst = boolText(append(dst, ';'), m.Rigidbody)
	return dst
}

func (m *AssetCreate) parse(r *textReader) Command {
	m.Header = r.header()
	r.arg("Asset")
	m.Asset = parseString(r)
	r.arg("Object")
	m.Object = parseString(r)
	r.arg("Position")
	m.Position = parseVector(r)
	r.arg("Rotation")
	m.Rotation = parseVector(r)
	r.arg("Scale")
	m.Scale = parseVector(r)
	r.arg("Type")
	m.Type = parseString(r)
	r.arg("MeshCollider")
	m.MeshCollider = parseBool(r)
	r.arg("Rigidbody")
	m.Rigidbody = parseBool(r)
	return m
}

// AssetSelect takes an object's lock.
type AssetSelect struct {
	Header
	Object string
}

func (m *AssetSelect) mask() (mask uint64) {
	mask |= Bit(len(m.Object) != 0, 0x8)
	return mask
}

// ID implements Packet.
func (*AssetSelect) ID() ID { return IDAssetSelect }

// AppendFrame implements Packet.
func (m *AssetSelect) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDAssetSelect)
	mask := m.mask()
	dst = m.appendBinary(dst, mask)
	if mask&0x8 != 0 {
		dst = AppendString(dst, m.Object)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *AssetSelect) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("AssetSelect")
}

func (m *AssetSelect) read(r *Reader) {
	mask := r.Mask()
	old := *m
	*m = AssetSelect{Header: readHeader(r, mask, m.User)}
	if mask&0x8 != 0 {
		m.Object = r.Str(old.Object)
	}
}

// Validate checks the members against the schema.
func (m *AssetSelect) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	if err := CheckID(m.Object); err != nil {
		return memberError("Object", err)
	}
	return nil
}

var specAssetSelect = Spec{Name: "AssetSelect", Who: WhoCreator, Audience: ToEveryone, Logged: true, Text: true}

// Spec implements Command.
func (*AssetSelect) Spec() *Spec { return &specAssetSelect }

// Clone implements Command.
func (m *AssetSelect) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// AppendText implements Command.
func (m *AssetSelect) AppendText(dst []byte) []byte {
	dst = m.appendText(dst, "AssetSelect")
	dst = stringText(append(dst, ';'), m.Object)
	return dst
}

func (m *AssetSelect) parse(r *textReader) Command {
	m.Header = r.header()
	r.arg("Object")
	m.Object = parseString(r)
	return m
}

// AssetDeselect releases an object's lock.
type AssetDeselect struct {
	Header
	Object string
}

func (m *AssetDeselect) mask() (mask uint64) {
	mask |= Bit(len(m.Object) != 0, 0x8)
	return mask
}

// ID implements Packet.
func (*AssetDeselect) ID() ID { return IDAssetDeselect }

// AppendFrame implements Packet.
func (m *AssetDeselect) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDAssetDeselect)
	mask := m.mask()
	dst = m.appendBinary(dst, mask)
	if mask&0x8 != 0 {
		dst = AppendString(dst, m.Object)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *AssetDeselect) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("AssetDeselect")
}

func (m *AssetDeselect) read(r *Reader) {
	mask := r.Mask()
	old := *m
	*m = AssetDeselect{Header: readHeader(r, mask, m.User)}
	if mask&0x8 != 0 {
		m.Object = r.Str(old.Object)
	}
}

// Validate checks the members against the schema.
func (m *AssetDeselect) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	if err := CheckID(m.Object); err != nil {
		return memberError("Object", err)
	}
	return nil
}

var specAssetDeselect = Spec{Name: "AssetDeselect", Who: WhoHolder, Audience: ToEveryone, Logged: true, Text: true}

// Spec implements Command.
func (*AssetDeselect) Spec() *Spec { return &specAssetDeselect }

// Clone implements Command.
func (m *AssetDeselect) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// AppendText implements Command.
func (m *AssetDeselect) AppendText(dst []byte) []byte {
	dst = m.appendText(dst, "AssetDeselect")
	dst = stringText(append(dst, ';'), m.Object)
	return dst
}

func (m *AssetDeselect) parse(r *textReader) Command {
	m.Header = r.header()
	r.arg("Object")
	m.Object = parseString(r)
	return m
}

// AssetMove moves, turns or scales an object.
type AssetMove struct {
	Header
	Object   string
	Position Vector
	Rotation Vector
	Scale    Vector
}

func (m *AssetMove) mask() (mask uint64) {
	mask |= Bit(len(m.Object) != 0, 0x8)
	mask |= Bit(HasVector(m.Position), 0x10)
	mask |= Bit(HasVector(m.Rotation), 0x20)
	mask |= Bit(HasVector(m.Scale), 0x40)
	return mask
}

// ID implements Packet.
func (*AssetMove) ID() ID { return IDAssetMove }

// AppendFrame implements Packet.
func (m *AssetMove) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDAssetMove)
	mask := m.mask()
	dst = m.appendBinary(dst, mask)
	if mask&0x8 != 0 {
		dst = AppendString(dst, m.Object)
	}
	if mask&0x10 != 0 {
		dst = AppendVector(dst, m.Position)
	}
	if mask&0x20 != 0 {
		dst = AppendVector(dst, m.Rotation)
	}
	if mask&0x40 != 0 {
		dst = AppendVector(dst, m.Scale)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *AssetMove) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("AssetMove")
}

func (m *AssetMove) read(r *Reader) {
	mask := r.Mask()
	old := *m
	*m = AssetMove{Header: readHeader(r, mask, m.User)}
	if mask&0x8 != 0 {
		m.Object = r.Str(old.Object)
	}
	if mask&0x10 != 0 {
		m.Position = r.Vector()
	}
	if mask&0x20 != 0 {
		m.Rotation = r.Vector()
	}
	if mask&0x40 != 0 {
		m.Scale = r.Vector()
	}
}

// Validate checks the members against the schema.
func (m *AssetMove) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	if err := CheckID(m.Object); err != nil {
		return memberError("Object", err)
	}
	if err := checkVector(m.Position); err != nil {
		return memberError("Position", err)
	}
	if err := checkVector(m.Rotation); err != nil {
		return memberError("Rotation", err)
	}
	if err := checkVector(m.Scale); err != nil {
		return memberError("Scale", err)
	}
	return nil
}

var specAssetMove = Spec{Name: "AssetMove", Who: WhoHolder, Audience: ToOthers, Logged: true, Edit: true, Text: true, decimals: 0b1110}

// Spec implements Command.
func (*AssetMove) Spec() *Spec { return &specAssetMove }

// Clone implements Command.
func (m *AssetMove) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// AppendText implements Command.
func (m *AssetMove) AppendText(dst []byte) []byte {
	dst = m.appendText(dst, "AssetMove")
	dst = stringText(append(dst, ';'), m.Object)
	dst = vectorText(append(dst, ';'), m.Position)
	dst = vectorText(append(dst, ';'), m.Rotation)
	dst = vectorText(append(dst, ';'), m.Scale)
	return dst
}

func (m *AssetMove) parse(r *textReader) Command {
	m.Header = r.header()
	r.arg("Object")
	m.Object = parseString(r)
	r.arg("Position")
	m.Position = parseVector(r)
	r.arg("Rotation")
	m.Rotation = parseVector(r)
	r.arg("Scale")
	m.Scale = parseVector(r)
	return m
}

// AssetDelete deletes an object, and with it the lock.
type AssetDelete struct {
	Header
	Object string
}

func (m *AssetDelete) mask() (mask uint64) {
	mask |= Bit(len(m.Object) != 0, 0x8)
	return mask
}

// ID implements Packet.
func (*AssetDelete) ID() ID { return IDAssetDelete }

// AppendFrame implements Packet.
func (m *AssetDelete) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDAssetDelete)
	mask := m.mask()
	dst = m.appendBinary(dst, mask)
	if mask&0x8 != 0 {
		dst = AppendString(dst, m.Object)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *AssetDelete) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("AssetDelete")
}

func (m *AssetDelete) read(r *Reader) {
	mask := r.Mask()
	old := *m
	*m = AssetDelete{Header: readHeader(r, mask, m.User)}
	if mask&0x8 != 0 {
		m.Object = r.Str(old.Object)
	}
}

// Validate checks the members against the schema.
func (m *AssetDelete) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	if err := CheckID(m.Object); err != nil {
		return memberError("Object", err)
	}
	return nil
}

var specAssetDelete = Spec{Name: "AssetDelete", Who: WhoHolder, Audience: ToEveryone, Logged: true, Edit: true, Text: true}

// Spec implements Command.
func (*AssetDelete) Spec() *Spec { return &specAssetDelete }

// Clone implements Command.
func (m *AssetDelete) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// AppendText implements Command.
func (m *AssetDelete) AppendText(dst []byte) []byte {
	dst = m.appendText(dst, "AssetDelete")
	dst = stringText(append(dst, ';'), m.Object)
	return dst
}

func (m *AssetDelete) parse(r *textReader) Command {
	m.Header = r.header()
	r.arg("Object")
	m.Object = parseString(r)
	return m
}

// MapInit clears the map.
type MapInit struct {
	Header
}

func (m *MapInit) mask() (mask uint64) {
	return mask
}

// ID implements Packet.
func (*MapInit) ID() ID { return IDMapInit }

// AppendFrame implements Packet.
func (m *MapInit) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDMapInit)
	mask := m.mask()
	dst = m.appendBinary(dst, mask)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *MapInit) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("MapInit")
}

func (m *MapInit) read(r *Reader) {
	mask := r.Mask()
	*m = MapInit{Header: readHeader(r, mask, m.User)}
}

// Validate checks the members against the schema.
func (m *MapInit) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	return nil
}

var specMapInit = Spec{Name: "MapInit", Who: WhoCreator, Audience: ToEveryone, Logged: true, Edit: true, Text: true}

// Spec implements Command.
func (*MapInit) Spec() *Spec { return &specMapInit }

// Clone implements Command.
func (m *MapInit) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// AppendText implements Command.
func (m *MapInit) AppendText(dst []byte) []byte {
	dst = m.appendText(dst, "MapInit")
	return dst
}

func (m *MapInit) parse(r *textReader) Command {
	m.Header = r.header()
	return m
}

// ManagerEdit adds or removes a creator.
type ManagerEdit struct {
	Header
	Target string
	Action string
}

func (m *ManagerEdit) mask() (mask uint64) {
	mask |= Bit(len(m.Target) != 0, 0x8)
	mask |= Bit(len(m.Action) != 0, 0x10)
	return mask
}

// ID implements Packet.
func (*ManagerEdit) ID() ID { return IDManagerEdit }

// AppendFrame implements Packet.
func (m *ManagerEdit) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDManagerEdit)
	mask := m.mask()
	dst = m.appendBinary(dst, mask)
	if mask&0x8 != 0 {
		dst = AppendString(dst, m.Target)
	}
	if mask&0x10 != 0 {
		dst = AppendString(dst, m.Action)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *ManagerEdit) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("ManagerEdit")
}

func (m *ManagerEdit) read(r *Reader) {
	mask := r.Mask()
	old := *m
	*m = ManagerEdit{Header: readHeader(r, mask, m.User)}
	if mask&0x8 != 0 {
		m.Target = r.Str(old.Target)
	}
	if mask&0x10 != 0 {
		m.Action = r.Str(old.Action)
	}
}

// Validate checks the members against the schema.
func (m *ManagerEdit) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	if err := CheckUser(m.Target); err != nil {
		return memberError("Target", err)
	}
	if err := checkOneOf(m.Action, "Add", "Delete"); err != nil {
		return memberError("Action", err)
	}
	return nil
}

var specManagerEdit = Spec{Name: "ManagerEdit", Who: WhoAdmin, Audience: ToEveryone, Logged: true, Edit: true, Text: true}

// Spec implements Command.
func (*ManagerEdit) Spec() *Spec { return &specManagerEdit }

// Clone implements Command.
func (m *ManagerEdit) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// AppendText implements Command.
func (m *ManagerEdit) AppendText(dst []byte) []byte {
	dst = m.appendText(dst, "ManagerEdit")
	dst = stringText(append(dst, ';'), m.Target)
	dst = stringText(append(dst, ';'), m.Action)
	return dst
}

func (m *ManagerEdit) parse(r *textReader) Command {
	m.Header = r.header()
	r.arg("Target")
	m.Target = parseString(r)
	r.arg("Action")
	m.Action = parseString(r)
	return m
}

// Ping keeps a quiet client's NAT mapping open.
type Ping struct {
	Header
}

func (m *Ping) mask() (mask uint64) {
	return mask
}

// ID implements Packet.
func (*Ping) ID() ID { return IDPing }

// AppendFrame implements Packet.
func (m *Ping) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDPing)
	mask := m.mask()
	dst = m.appendBinary(dst, mask)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Ping) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("Ping")
}

func (m *Ping) read(r *Reader) {
	mask := r.Mask()
	*m = Ping{Header: readHeader(r, mask, m.User)}
}

// Validate checks the members against the schema.
func (m *Ping) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	return nil
}

var specPing = Spec{Name: "Ping", Who: WhoServer, Audience: ToSender, Text: true}

// Spec implements Command.
func (*Ping) Spec() *Spec { return &specPing }

// Clone implements Command.
func (m *Ping) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// AppendText implements Command.
func (m *Ping) AppendText(dst []byte) []byte {
	dst = m.appendText(dst, "Ping")
	return dst
}

func (m *Ping) parse(r *textReader) Command {
	m.Header = r.header()
	return m
}

// Undo takes back the sender's last step.
type Undo struct {
	Header
}

func (m *Undo) mask() (mask uint64) {
	return mask
}

// ID implements Packet.
func (*Undo) ID() ID { return IDUndo }

// AppendFrame implements Packet.
func (m *Undo) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDUndo)
	mask := m.mask()
	dst = m.appendBinary(dst, mask)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Undo) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("Undo")
}

func (m *Undo) read(r *Reader) {
	mask := r.Mask()
	*m = Undo{Header: readHeader(r, mask, m.User)}
}

// Validate checks the members against the schema.
func (m *Undo) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	return nil
}

var specUndo = Spec{Name: "Undo", Who: WhoCreator, Audience: ToSender, Logged: true, Edit: true, Text: true}

// Spec implements Command.
func (*Undo) Spec() *Spec { return &specUndo }

// Clone implements Command.
func (m *Undo) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// AppendText implements Command.
func (m *Undo) AppendText(dst []byte) []byte {
	dst = m.appendText(dst, "Undo")
	return dst
}

func (m *Undo) parse(r *textReader) Command {
	m.Header = r.header()
	return m
}

// Redo repeats the step that the sender last took back.
type Redo struct {
	Header
}

func (m *Redo) mask() (mask uint64) {
	return mask
}

// ID implements Packet.
func (*Redo) ID() ID { return IDRedo }

// AppendFrame implements Packet.
func (m *Redo) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDRedo)
	mask := m.mask()
	dst = m.appendBinary(dst, mask)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Redo) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("Redo")
}

func (m *Redo) read(r *Reader) {
	mask := r.Mask()
	*m = Redo{Header: readHeader(r, mask, m.User)}
}

// Validate checks the members against the schema.
func (m *Redo) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	return nil
}

var specRedo = Spec{Name: "Redo", Who: WhoCreator, Audience: ToSender, Logged: true, Edit: true, Text: true}

// Spec implements Command.
func (*Redo) Spec() *Spec { return &specRedo }

// Clone implements Command.
func (m *Redo) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// AppendText implements Command.
func (m *Redo) AppendText(dst []byte) []byte {
	dst = m.appendText(dst, "Redo")
	return dst
}

func (m *Redo) parse(r *textReader) Command {
	m.Header = r.header()
	return m
}

// Batch makes changes, all or none. Players hear their resolved results.
type Batch struct {
	Header
	Changes []Change
	Label   string // Names the step in the history.
	Drop    bool   // Set only by the server: this ends the user's drag.
}

func (m *Batch) mask() (mask uint64) {
	mask |= Bit(len(m.Changes) != 0, 0x8)
	mask |= Bit(len(m.Label) != 0, 0x10)
	mask |= Bit(m.Drop, 0x20)
	return mask
}

// ID implements Packet.
func (*Batch) ID() ID { return IDBatch }

// AppendFrame implements Packet.
func (m *Batch) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDBatch)
	mask := m.mask()
	dst = m.appendBinary(dst, mask)
	if mask&0x8 != 0 {
		dst = AppendList(dst, m.Changes, func(dst []byte, v Change) []byte { return v.AppendStruct(dst) })
	}
	if mask&0x10 != 0 {
		dst = AppendString(dst, m.Label)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Batch) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("Batch")
}

func (m *Batch) read(r *Reader) {
	mask := r.Mask()
	old := *m
	*m = Batch{Header: readHeader(r, mask, m.User)}
	if mask&0x8 != 0 {
		m.Changes = ReadList(r, 2, 20000, func() (v Change) { v.ReadStruct(r); return v })
	}
	if mask&0x10 != 0 {
		m.Label = r.Str(old.Label)
	}
	m.Drop = mask&0x20 != 0
}

// Validate checks the members against the schema.
func (m *Batch) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	if err := checkMax(len(m.Changes), 20000); err != nil {
		return memberError("Changes", err)
	}
	if err := checkEach(m.Changes, func(v *Change) error { return (*v).Validate() }); err != nil {
		return memberError("Changes", err)
	}
	if err := checkMax(len(m.Label), 128); err != nil {
		return memberError("Label", err)
	}
	if err := checkUTF8(m.Label); err != nil {
		return memberError("Label", err)
	}
	return nil
}

var specBatch = Spec{Name: "Batch", Who: WhoCreator, Audience: ToEveryone, Logged: true, Edit: true}

// Spec implements Command.
func (*Batch) Spec() *Spec { return &specBatch }

// Clone implements Command.
func (m *Batch) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// AppendText implements Command.
func (m *Batch) AppendText(dst []byte) []byte {
	return dst
}

// Select locks objects, all or none. Players hear which were added.
type Select struct {
	Header
	Objects []string
	Add     bool // Keeps the rest of the selection.
}

func (m *Select) mask() (mask uint64) {
	mask |= Bit(len(m.Objects) != 0, 0x8)
	mask |= Bit(m.Add, 0x10)
	return mask
}

// ID implements Packet.
func (*Select) ID() ID { return IDSelect }

// AppendFrame implements Packet.
func (m *Select) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDSelect)
	mask := m.mask()
	dst = m.appendBinary(dst, mask)
	if mask&0x8 != 0 {
		dst = AppendList(dst, m.Objects, func(dst []byte, v string) []byte { return AppendString(dst, v) })
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Select) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("Select")
}

func (m *Select) read(r *Reader) {
	mask := r.Mask()
	*m = Select{Header: readHeader(r, mask, m.User)}
	if mask&0x8 != 0 {
		m.Objects = ReadList(r, 1, 20000, func() (v string) { v = r.Str(""); return v })
	}
	m.Add = mask&0x10 != 0
}

// Validate checks the members against the schema.
func (m *Select) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	if err := checkMax(len(m.Objects), 20000); err != nil {
		return memberError("Objects", err)
	}
	if err := checkEach(m.Objects, func(v *string) error { return checkUTF8((*v)) }); err != nil {
		return memberError("Objects", err)
	}
	return nil
}

var specSelect = Spec{Name: "Select", Who: WhoCreator, Audience: ToEveryone, Logged: true}

// Spec implements Command.
func (*Select) Spec() *Spec { return &specSelect }

// Clone implements Command.
func (m *Select) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// AppendText implements Command.
func (m *Select) AppendText(dst []byte) []byte {
	return dst
}

// Deselect releases locks.
type Deselect struct {
	Header
	Objects []string // In a request, empty means all.
}

func (m *Deselect) mask() (mask uint64) {
	mask |= Bit(len(m.Objects) != 0, 0x8)
	return mask
}

// ID implements Packet.
func (*Deselect) ID() ID { return IDDeselect }

// AppendFrame implements Packet.
func (m *Deselect) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDDeselect)
	mask := m.mask()
	dst = m.appendBinary(dst, mask)
	if mask&0x8 != 0 {
		dst = AppendList(dst, m.Objects, func(dst []byte, v string) []byte { return AppendString(dst, v) })
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Deselect) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("Deselect")
}

func (m *Deselect) read(r *Reader) {
	mask := r.Mask()
	*m = Deselect{Header: readHeader(r, mask, m.User)}
	if mask&0x8 != 0 {
		m.Objects = ReadList(r, 1, 20000, func() (v string) { v = r.Str(""); return v })
	}
}

// Validate checks the members against the schema.
func (m *Deselect) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	if err := checkMax(len(m.Objects), 20000); err != nil {
		return memberError("Objects", err)
	}
	if err := checkEach(m.Objects, func(v *string) error { return checkUTF8((*v)) }); err != nil {
		return memberError("Objects", err)
	}
	return nil
}

var specDeselect = Spec{Name: "Deselect", Who: WhoPlayer, Audience: ToEveryone, Logged: true}

// Spec implements Command.
func (*Deselect) Spec() *Spec { return &specDeselect }

// Clone implements Command.
func (m *Deselect) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// AppendText implements Command.
func (m *Deselect) AppendText(dst []byte) []byte {
	return dst
}

// Drag gives the whole motion of the selection since the drag began, in world space.
type Drag struct {
	Header
	Number      uint32 // Not zero, and new for each drag.
	Translation Vector
	Pivot       Vector
	Rotation    Vector
	HasScale    bool
	Scale       Vector
}

func (m *Drag) mask() (mask uint64) {
	mask |= Bit(m.Number != 0, 0x8)
	mask |= Bit(HasVector(m.Translation), 0x10)
	mask |= Bit(HasVector(m.Pivot), 0x20)
	mask |= Bit(HasVector(m.Rotation), 0x40)
	mask |= Bit(m.HasScale, 0x80)
	mask |= Bit(m.HasScale && HasVector(m.Scale), 0x100)
	return mask
}

// ID implements Packet.
func (*Drag) ID() ID { return IDDrag }

// AppendFrame implements Packet.
func (m *Drag) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDDrag)
	mask := m.mask()
	dst = m.appendBinary(dst, mask)
	if mask&0x8 != 0 {
		dst = AppendUint(dst, m.Number)
	}
	if mask&0x10 != 0 {
		dst = AppendVector(dst, m.Translation)
	}
	if mask&0x20 != 0 {
		dst = AppendVector(dst, m.Pivot)
	}
	if mask&0x40 != 0 {
		dst = AppendVector(dst, m.Rotation)
	}
	if mask&0x100 != 0 {
		dst = AppendVector(dst, m.Scale)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Drag) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("Drag")
}

func (m *Drag) read(r *Reader) {
	mask := r.Mask()
	*m = Drag{Header: readHeader(r, mask, m.User)}
	if mask&0x8 != 0 {
		m.Number = uint32(r.Uint(1<<32 - 1))
	}
	if mask&0x10 != 0 {
		m.Translation = r.Vector()
	}
	if mask&0x20 != 0 {
		m.Pivot = r.Vector()
	}
	if mask&0x40 != 0 {
		m.Rotation = r.Vector()
	}
	m.HasScale = mask&0x80 != 0
	if mask&0x100 != 0 {
		m.Scale = r.Vector()
	}
}

// Validate checks the members against the schema.
func (m *Drag) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	if err := checkVector(m.Translation); err != nil {
		return memberError("Translation", err)
	}
	if err := checkVector(m.Pivot); err != nil {
		return memberError("Pivot", err)
	}
	if err := checkVector(m.Rotation); err != nil {
		return memberError("Rotation", err)
	}
	if err := checkVector(m.Scale); err != nil && (m.HasScale) {
		return memberError("Scale", err)
	}
	return nil
}

var specDrag = Spec{Name: "Drag", Who: WhoHolder, Audience: ToOthers, Logged: true, Edit: true}

// Spec implements Command.
func (*Drag) Spec() *Spec { return &specDrag }

// Clone implements Command.
func (m *Drag) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// AppendText implements Command.
func (m *Drag) AppendText(dst []byte) []byte {
	return dst
}

// Drop ends the sender's drag. Players hear a Batch.
type Drop struct {
	Header
	Cancel bool // Leaves the objects where they were before it.
}

func (m *Drop) mask() (mask uint64) {
	mask |= Bit(m.Cancel, 0x8)
	return mask
}

// ID implements Packet.
func (*Drop) ID() ID { return IDDrop }

// AppendFrame implements Packet.
func (m *Drop) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDDrop)
	mask := m.mask()
	dst = m.appendBinary(dst, mask)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Drop) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("Drop")
}

func (m *Drop) read(r *Reader) {
	mask := r.Mask()
	*m = Drop{Header: readHeader(r, mask, m.User)}
	m.Cancel = mask&0x8 != 0
}

// Validate checks the members against the schema.
func (m *Drop) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	return nil
}

var specDrop = Spec{Name: "Drop", Who: WhoPlayer, Audience: ToEveryone, Logged: true, Edit: true}

// Spec implements Command.
func (*Drop) Spec() *Spec { return &specDrop }

// Clone implements Command.
func (m *Drop) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// AppendText implements Command.
func (m *Drop) AppendText(dst []byte) []byte {
	return dst
}

// Duplicate copies objects, and selects the copies. Players hear a Batch and a Select.
type Duplicate struct {
	Header
	Objects []string // Empty for the selection.
	Offset  Vector
}

func (m *Duplicate) mask() (mask uint64) {
	mask |= Bit(len(m.Objects) != 0, 0x8)
	mask |= Bit(HasVector(m.Offset), 0x10)
	return mask
}

// ID implements Packet.
func (*Duplicate) ID() ID { return IDDuplicate }

// AppendFrame implements Packet.
func (m *Duplicate) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDDuplicate)
	mask := m.mask()
	dst = m.appendBinary(dst, mask)
	if mask&0x8 != 0 {
		dst = AppendList(dst, m.Objects, func(dst []byte, v string) []byte { return AppendString(dst, v) })
	}
	if mask&0x10 != 0 {
		dst = AppendVector(dst, m.Offset)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Duplicate) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("Duplicate")
}

func (m *Duplicate) read(r *Reader) {
	mask := r.Mask()
	*m = Duplicate{Header: readHeader(r, mask, m.User)}
	if mask&0x8 != 0 {
		m.Objects = ReadList(r, 1, 20000, func() (v string) { v = r.Str(""); return v })
	}
	if mask&0x10 != 0 {
		m.Offset = r.Vector()
	}
}

// Validate checks the members against the schema.
func (m *Duplicate) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	if err := checkMax(len(m.Objects), 20000); err != nil {
		return memberError("Objects", err)
	}
	if err := checkEach(m.Objects, func(v *string) error { return checkUTF8((*v)) }); err != nil {
		return memberError("Objects", err)
	}
	if err := checkVector(m.Offset); err != nil {
		return memberError("Offset", err)
	}
	return nil
}

var specDuplicate = Spec{Name: "Duplicate", Who: WhoCreator, Audience: ToEveryone, Logged: true, Edit: true}

// Spec implements Command.
func (*Duplicate) Spec() *Spec { return &specDuplicate }

// Clone implements Command.
func (m *Duplicate) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// AppendText implements Command.
func (m *Duplicate) AppendText(dst []byte) []byte {
	return dst
}

// GestureBegin makes one step of the sender's edits from here on.
type GestureBegin struct {
	Header
	Label string
}

func (m *GestureBegin) mask() (mask uint64) {
	mask |= Bit(len(m.Label) != 0, 0x8)
	return mask
}

// ID implements Packet.
func (*GestureBegin) ID() ID { return IDGestureBegin }

// AppendFrame implements Packet.
func (m *GestureBegin) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDGestureBegin)
	mask := m.mask()
	dst = m.appendBinary(dst, mask)
	if mask&0x8 != 0 {
		dst = AppendString(dst, m.Label)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *GestureBegin) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("GestureBegin")
}

func (m *GestureBegin) read(r *Reader) {
	mask := r.Mask()
	old := *m
	*m = GestureBegin{Header: readHeader(r, mask, m.User)}
	if mask&0x8 != 0 {
		m.Label = r.Str(old.Label)
	}
}

// Validate checks the members against the schema.
func (m *GestureBegin) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	if err := checkMax(len(m.Label), 128); err != nil {
		return memberError("Label", err)
	}
	if err := checkUTF8(m.Label); err != nil {
		return memberError("Label", err)
	}
	return nil
}

var specGestureBegin = Spec{Name: "GestureBegin", Who: WhoCreator, Audience: ToSender, Logged: true}

// Spec implements Command.
func (*GestureBegin) Spec() *Spec { return &specGestureBegin }

// Clone implements Command.
func (m *GestureBegin) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// AppendText implements Command.
func (m *GestureBegin) AppendText(dst []byte) []byte {
	return dst
}

// GestureEnd ends that step.
type GestureEnd struct {
	Header
}

func (m *GestureEnd) mask() (mask uint64) {
	return mask
}

// ID implements Packet.
func (*GestureEnd) ID() ID { return IDGestureEnd }

// AppendFrame implements Packet.
func (m *GestureEnd) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDGestureEnd)
	mask := m.mask()
	dst = m.appendBinary(dst, mask)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *GestureEnd) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("GestureEnd")
}

func (m *GestureEnd) read(r *Reader) {
	mask := r.Mask()
	*m = GestureEnd{Header: readHeader(r, mask, m.User)}
}

// Validate checks the members against the schema.
func (m *GestureEnd) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	return nil
}

var specGestureEnd = Spec{Name: "GestureEnd", Who: WhoCreator, Audience: ToSender, Logged: true}

// Spec implements Command.
func (*GestureEnd) Spec() *Spec { return &specGestureEnd }

// Clone implements Command.
func (m *GestureEnd) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// AppendText implements Command.
func (m *GestureEnd) AppendText(dst []byte) []byte {
	return dst
}

// PlayerState sets or removes some of the sender's own values.
type PlayerState struct {
	Header
	Values []Property
}

func (m *PlayerState) mask() (mask uint64) {
	mask |= Bit(len(m.Values) != 0, 0x8)
	return mask
}

// ID implements Packet.
func (*PlayerState) ID() ID { return IDPlayerState }

// AppendFrame implements Packet.
func (m *PlayerState) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDPlayerState)
	mask := m.mask()
	dst = m.appendBinary(dst, mask)
	if mask&0x8 != 0 {
		dst = AppendList(dst, m.Values, func(dst []byte, v Property) []byte { return v.AppendStruct(dst) })
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *PlayerState) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("PlayerState")
}

func (m *PlayerState) read(r *Reader) {
	mask := r.Mask()
	*m = PlayerState{Header: readHeader(r, mask, m.User)}
	if mask&0x8 != 0 {
		m.Values = ReadList(r, 2, 128, func() (v Property) { v.ReadStruct(r); return v })
	}
}

// Validate checks the members against the schema.
func (m *PlayerState) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	if err := checkMax(len(m.Values), 128); err != nil {
		return memberError("Values", err)
	}
	if err := checkEach(m.Values, func(v *Property) error { return (*v).Validate() }); err != nil {
		return memberError("Values", err)
	}
	return nil
}

var specPlayerState = Spec{Name: "PlayerState", Who: WhoPlayer, Audience: ToOthers}

// Spec implements Command.
func (*PlayerState) Spec() *Spec { return &specPlayerState }

// Clone implements Command.
func (m *PlayerState) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// AppendText implements Command.
func (m *PlayerState) AppendText(dst []byte) []byte {
	return dst
}

// PlayerMessage passes bytes to other players.
type PlayerMessage struct {
	Header
	Topic      string
	Body       []byte
	To         []string // Users. Empty for all others.
	Unreliable bool     // It may be lost, and is not sent again.
}

func (m *PlayerMessage) mask() (mask uint64) {
	mask |= Bit(len(m.Topic) != 0, 0x8)
	mask |= Bit(len(m.Body) != 0, 0x10)
	mask |= Bit(len(m.To) != 0, 0x20)
	mask |= Bit(m.Unreliable, 0x40)
	return mask
}

// ID implements Packet.
func (*PlayerMessage) ID() ID { return IDPlayerMessage }

// AppendFrame implements Packet.
func (m *PlayerMessage) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDPlayerMessage)
	mask := m.mask()
	dst = m.appendBinary(dst, mask)
	if mask&0x8 != 0 {
		dst = AppendString(dst, m.Topic)
	}
	if mask&0x10 != 0 {
		dst = AppendBytes(dst, m.Body)
	}
	if mask&0x20 != 0 {
		dst = AppendList(dst, m.To, func(dst []byte, v string) []byte { return AppendString(dst, v) })
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *PlayerMessage) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("PlayerMessage")
}

func (m *PlayerMessage) read(r *Reader) {
	mask := r.Mask()
	old := *m
	*m = PlayerMessage{Header: readHeader(r, mask, m.User)}
	if mask&0x8 != 0 {
		m.Topic = r.Str(old.Topic)
	}
	if mask&0x10 != 0 {
		m.Body = r.Bytes()
	}
	if mask&0x20 != 0 {
		m.To = ReadList(r, 1, 256, func() (v string) { v = r.Str(""); return v })
	}
	m.Unreliable = mask&0x40 != 0
}

// Validate checks the members against the schema.
func (m *PlayerMessage) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	if err := checkMax(len(m.Topic), 128); err != nil {
		return memberError("Topic", err)
	}
	if err := checkUTF8(m.Topic); err != nil {
		return memberError("Topic", err)
	}
	if err := checkMax(len(m.Body), 16384); err != nil {
		return memberError("Body", err)
	}
	if err := checkMax(len(m.To), 256); err != nil {
		return memberError("To", err)
	}
	if err := checkEach(m.To, func(v *string) error { return checkUTF8((*v)) }); err != nil {
		return memberError("To", err)
	}
	return nil
}

var specPlayerMessage = Spec{Name: "PlayerMessage", Who: WhoPlayer, Audience: ToOthers}

// Spec implements Command.
func (*PlayerMessage) Spec() *Spec { return &specPlayerMessage }

// Clone implements Command.
func (m *PlayerMessage) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// AppendText implements Command.
func (m *PlayerMessage) AppendText(dst []byte) []byte {
	return dst
}

// AccessEdit changes who may enter the map, and as what.
type AccessEdit struct {
	Header
	Action AccessAction
	Target string // A user.
	Role   Role
	Until  int64 // The end of a ban in Unix milliseconds, or zero for none.
	Reason string
}

func (m *AccessEdit) mask() (mask uint64) {
	mask |= Bit(m.Action != 0, 0x8)
	mask |= Bit(len(m.Target) != 0, 0x10)
	mask |= Bit(m.Role != 0, 0x20)
	mask |= Bit(m.Until != 0, 0x40)
	mask |= Bit(len(m.Reason) != 0, 0x80)
	return mask
}

// ID implements Packet.
func (*AccessEdit) ID() ID { return IDAccessEdit }

// AppendFrame implements Packet.
func (m *AccessEdit) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDAccessEdit)
	mask := m.mask()
	dst = m.appendBinary(dst, mask)
	if mask&0x8 != 0 {
		dst = AppendUint(dst, m.Action)
	}
	if mask&0x10 != 0 {
		dst = AppendString(dst, m.Target)
	}
	if mask&0x20 != 0 {
		dst = AppendUint(dst, m.Role)
	}
	if mask&0x40 != 0 {
		dst = AppendInt(dst, m.Until)
	}
	if mask&0x80 != 0 {
		dst = AppendString(dst, m.Reason)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *AccessEdit) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("AccessEdit")
}

func (m *AccessEdit) read(r *Reader) {
	mask := r.Mask()
	old := *m
	*m = AccessEdit{Header: readHeader(r, mask, m.User)}
	if mask&0x8 != 0 {
		m.Action = AccessAction(r.Uint(1<<32 - 1))
	}
	if mask&0x10 != 0 {
		m.Target = r.Str(old.Target)
	}
	if mask&0x20 != 0 {
		m.Role = Role(r.Uint(1<<32 - 1))
	}
	if mask&0x40 != 0 {
		m.Until = int64(r.Int(1<<64 - 1))
	}
	if mask&0x80 != 0 {
		m.Reason = r.Str(old.Reason)
	}
}

// Validate checks the members against the schema.
func (m *AccessEdit) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	if err := checkKnown(m.Action.Known()); err != nil {
		return memberError("Action", err)
	}
	if err := checkLabel(m.Target); err != nil {
		return memberError("Target", err)
	}
	if err := checkKnown(m.Role.Known()); err != nil {
		return memberError("Role", err)
	}
	if err := checkMax(len(m.Reason), 800); err != nil {
		return memberError("Reason", err)
	}
	if err := checkUTF8(m.Reason); err != nil {
		return memberError("Reason", err)
	}
	return nil
}

var specAccessEdit = Spec{Name: "AccessEdit", Who: WhoAdmin, Audience: ToSender, Logged: true, Edit: true}

// Spec implements Command.
func (*AccessEdit) Spec() *Spec { return &specAccessEdit }

// Clone implements Command.
func (m *AccessEdit) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// AppendText implements Command.
func (m *AccessEdit) AppendText(dst []byte) []byte {
	return dst
}

// SceneBegin opens the scene, or what has changed in it. Apply it whole, at the SceneEnd.
type SceneBegin struct {
	Seq        uint64     // The log position that it leads to.
	Reset      bool       // Objects that it does not name are gone.
	Wiped      bool       // A MapInit has taken away the saved map.
	Properties []Property // All of the map's own.
}

func (m *SceneBegin) mask() (mask uint64) {
	mask |= Bit(m.Seq != 0, 0x1)
	mask |= Bit(m.Reset, 0x2)
	mask |= Bit(m.Wiped, 0x4)
	mask |= Bit(len(m.Properties) != 0, 0x8)
	return mask
}

// ID implements Packet.
func (*SceneBegin) ID() ID { return IDSceneBegin }

// AppendFrame implements Packet.
func (m *SceneBegin) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDSceneBegin)
	mask := m.mask()
	dst = AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = AppendUint(dst, m.Seq)
	}
	if mask&0x8 != 0 {
		dst = AppendList(dst, m.Properties, func(dst []byte, v Property) []byte { return v.AppendStruct(dst) })
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *SceneBegin) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("SceneBegin")
}

func (m *SceneBegin) read(r *Reader) {
	mask := r.Mask()
	*m = SceneBegin{}
	if mask&0x1 != 0 {
		m.Seq = uint64(r.Uint(1<<64 - 1))
	}
	m.Reset = mask&0x2 != 0
	m.Wiped = mask&0x4 != 0
	if mask&0x8 != 0 {
		m.Properties = ReadList(r, 2, 0, func() (v Property) { v.ReadStruct(r); return v })
	}
}

// SceneObjects carries objects, parents before their children.
type SceneObjects struct {
	Users   []string
	Models  []Model
	Objects []SceneObject
	Deleted []string
}

func (m *SceneObjects) mask() (mask uint64) {
	mask |= Bit(len(m.Users) != 0, 0x1)
	mask |= Bit(len(m.Models) != 0, 0x2)
	mask |= Bit(len(m.Objects) != 0, 0x4)
	mask |= Bit(len(m.Deleted) != 0, 0x8)
	return mask
}

// ID implements Packet.
func (*SceneObjects) ID() ID { return IDSceneObjects }

// AppendFrame implements Packet.
func (m *SceneObjects) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDSceneObjects)
	mask := m.mask()
	dst = AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = AppendList(dst, m.Users, func(dst []byte, v string) []byte { return AppendString(dst, v) })
	}
	if mask&0x2 != 0 {
		dst = AppendList(dst, m.Models, func(dst []byte, v Model) []byte { return v.AppendStruct(dst) })
	}
	if mask&0x4 != 0 {
		dst = AppendList(dst, m.Objects, func(dst []byte, v SceneObject) []byte { return v.AppendStruct(dst) })
	}
	if mask&0x8 != 0 {
		dst = AppendList(dst, m.Deleted, func(dst []byte, v string) []byte { return AppendString(dst, v) })
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *SceneObjects) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("SceneObjects")
}

func (m *SceneObjects) read(r *Reader) {
	mask := r.Mask()
	*m = SceneObjects{}
	if mask&0x1 != 0 {
		m.Users = ReadList(r, 1, 0, func() (v string) { v = r.Str(""); return v })
	}
	if mask&0x2 != 0 {
		m.Models = ReadList(r, 2, 0, func() (v Model) { v.ReadStruct(r); return v })
	}
	if mask&0x4 != 0 {
		m.Objects = ReadList(r, 2, 0, func() (v SceneObject) { v.ReadStruct(r); return v })
	}
	if mask&0x8 != 0 {
		m.Deleted = ReadList(r, 1, 0, func() (v string) { v = r.Str(""); return v })
	}
}

// SceneEnd closes the scene. The locks and drags since the SceneBegin are all that there are.
type SceneEnd struct {
}

func (m *SceneEnd) mask() (mask uint64) {
	return mask
}

// ID implements Packet.
func (*SceneEnd) ID() ID { return IDSceneEnd }

// AppendFrame implements Packet.
func (m *SceneEnd) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDSceneEnd)
	mask := m.mask()
	dst = AppendUint(dst, mask)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *SceneEnd) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("SceneEnd")
}

func (m *SceneEnd) read(r *Reader) {
	r.Mask()
	*m = SceneEnd{}
}

// Connect says who is connecting. A PlayerJoin frame follows it.
type Connect struct {
	Version      uint16 // The newest that the client speaks.
	Capabilities uint64
	Client       uint64 // Random, not zero, secret, and kept across reconnects.
	Attempt      uint32 // Starts at 1 and grows with each reconnect.
	Branch       uint64 // The branch of the client's cursor.
	Since        uint64 // The position of the client's cursor.
	Redirectable bool   // Whether the client will follow a Close that names another address.
}

func (m *Connect) mask() (mask uint64) {
	mask |= Bit(m.Version != 0, 0x1)
	mask |= Bit(m.Capabilities != 0, 0x2)
	mask |= Bit(m.Client != 0, 0x4)
	mask |= Bit(m.Attempt != 0, 0x8)
	mask |= Bit(m.Branch != 0, 0x10)
	mask |= Bit(m.Since != 0, 0x20)
	mask |= Bit(m.Redirectable, 0x40)
	return mask
}

// ID implements Packet.
func (*Connect) ID() ID { return IDConnect }

// AppendFrame implements Packet.
func (m *Connect) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDConnect)
	mask := m.mask()
	dst = AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = AppendUint(dst, m.Version)
	}
	if mask&0x2 != 0 {
		dst = AppendUint(dst, m.Capabilities)
	}
	if mask&0x4 != 0 {
		dst = AppendFixed64(dst, m.Client)
	}
	if mask&0x8 != 0 {
		dst = AppendUint(dst, m.Attempt)
	}
	if mask&0x10 != 0 {
		dst = AppendFixed64(dst, m.Branch)
	}
	if mask&0x20 != 0 {
		dst = AppendUint(dst, m.Since)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Connect) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("Connect")
}

func (m *Connect) read(r *Reader) {
	mask := r.Mask()
	*m = Connect{}
	if mask&0x1 != 0 {
		m.Version = uint16(r.Uint(1<<16 - 1))
	}
	if mask&0x2 != 0 {
		m.Capabilities = uint64(r.Uint(1<<64 - 1))
	}
	if mask&0x4 != 0 {
		m.Client = r.Fixed64()
	}
	if mask&0x8 != 0 {
		m.Attempt = uint32(r.Uint(1<<32 - 1))
	}
	if mask&0x10 != 0 {
		m.Branch = r.Fixed64()
	}
	if mask&0x20 != 0 {
		m.Since = uint64(r.Uint(1<<64 - 1))
	}
	m.Redirectable = mask&0x40 != 0
}

// Challenge asks an address to show that it receives.
type Challenge struct {
	Echo     uint64 // The Nonce of the Open.
	Cookie   uint64
	HTTPPort uint16 // Where a token is traded for a ticket.
	HTTPS    bool
}

func (m *Challenge) mask() (mask uint64) {
	mask |= Bit(m.Echo != 0, 0x1)
	mask |= Bit(m.Cookie != 0, 0x2)
	mask |= Bit(m.HTTPPort != 0, 0x4)
	mask |= Bit(m.HTTPS, 0x8)
	return mask
}

// ID implements Packet.
func (*Challenge) ID() ID { return IDChallenge }

// AppendFrame implements Packet.
func (m *Challenge) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDChallenge)
	mask := m.mask()
	dst = AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = AppendFixed64(dst, m.Echo)
	}
	if mask&0x2 != 0 {
		dst = AppendFixed64(dst, m.Cookie)
	}
	if mask&0x4 != 0 {
		dst = AppendUint(dst, m.HTTPPort)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Challenge) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("Challenge")
}

func (m *Challenge) read(r *Reader) {
	mask := r.Mask()
	*m = Challenge{}
	if mask&0x1 != 0 {
		m.Echo = r.Fixed64()
	}
	if mask&0x2 != 0 {
		m.Cookie = r.Fixed64()
	}
	if mask&0x4 != 0 {
		m.HTTPPort = uint16(r.Uint(1<<16 - 1))
	}
	m.HTTPS = mask&0x8 != 0
}

// Accept opens the connection.
type Accept struct {
	Echo       uint64 // The Nonce of the Open.
	Connection uint32
	Nonce      uint64 // Random, so that the connection's keys are new.
}

func (m *Accept) mask() (mask uint64) {
	mask |= Bit(m.Echo != 0, 0x1)
	mask |= Bit(m.Connection != 0, 0x2)
	mask |= Bit(m.Nonce != 0, 0x4)
	return mask
}

// ID implements Packet.
func (*Accept) ID() ID { return IDAccept }

// AppendFrame implements Packet.
func (m *Accept) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDAccept)
	mask := m.mask()
	dst = AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = AppendFixed64(dst, m.Echo)
	}
	if mask&0x2 != 0 {
		dst = AppendUint(dst, m.Connection)
	}
	if mask&0x4 != 0 {
		dst = AppendFixed64(dst, m.Nonce)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Accept) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("Accept")
}

func (m *Accept) read(r *Reader) {
	mask := r.Mask()
	*m = Accept{}
	if mask&0x1 != 0 {
		m.Echo = r.Fixed64()
	}
	if mask&0x2 != 0 {
		m.Connection = uint32(r.Uint(1<<32 - 1))
	}
	if mask&0x4 != 0 {
		m.Nonce = r.Fixed64()
	}
}

// Migrate moves a connection to the address that sends this.
type Migrate struct {
	Cookie uint64 // From the Challenge.
	Client uint64 // As in the Connect.
}

func (m *Migrate) mask() (mask uint64) {
	mask |= Bit(m.Cookie != 0, 0x1)
	mask |= Bit(m.Client != 0, 0x2)
	return mask
}

// ID implements Packet.
func (*Migrate) ID() ID { return IDMigrate }

// AppendFrame implements Packet.
func (m *Migrate) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDMigrate)
	mask := m.mask()
	dst = AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = AppendFixed64(dst, m.Cookie)
	}
	if mask&0x2 != 0 {
		dst = AppendFixed64(dst, m.Client)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Migrate) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("Migrate")
}

func (m *Migrate) read(r *Reader) {
	mask := r.Mask()
	*m = Migrate{}
	if mask&0x1 != 0 {
		m.Cookie = r.Fixed64()
	}
	if mask&0x2 != 0 {
		m.Client = r.Fixed64()
	}
}

// Close refuses or ends a connection.
type Close struct {
	Echo    uint64 // In the handshake, the Nonce of the Open.
	Retry   bool   // Whether the client should connect again.
	Code    string // A fixed word for programs.
	Reason  string // A sentence for people.
	Address string // With the code moved, the HOST:PORT of the map's node.
}

func (m *Close) mask() (mask uint64) {
	mask |= Bit(m.Echo != 0, 0x1)
	mask |= Bit(m.Retry, 0x2)
	mask |= Bit(len(m.Code) != 0, 0x4)
	mask |= Bit(len(m.Reason) != 0, 0x8)
	mask |= Bit(len(m.Address) != 0, 0x10)
	return mask
}

// ID implements Packet.
func (*Close) ID() ID { return IDClose }

// AppendFrame implements Packet.
func (m *Close) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDClose)
	mask := m.mask()
	dst = AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = AppendFixed64(dst, m.Echo)
	}
	if mask&0x4 != 0 {
		dst = AppendString(dst, m.Code)
	}
	if mask&0x8 != 0 {
		dst = AppendString(dst, m.Reason)
	}
	if mask&0x10 != 0 {
		dst = AppendString(dst, m.Address)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Close) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("Close")
}

func (m *Close) read(r *Reader) {
	mask := r.Mask()
	old := *m
	*m = Close{}
	if mask&0x1 != 0 {
		m.Echo = r.Fixed64()
	}
	m.Retry = mask&0x2 != 0
	if mask&0x4 != 0 {
		m.Code = r.Str(old.Code)
	}
	if mask&0x8 != 0 {
		m.Reason = r.Str(old.Reason)
	}
	if mask&0x10 != 0 {
		m.Address = r.Str(old.Address)
	}
}

// Open asks for a connection over UDP.
type Open struct {
	Nonce  uint64 // Random, not zero, and new for each attempt.
	Cookie uint64 // Zero, or the one from the Challenge.
	Suite  uint16 // The cipher suite, or zero without a token.
	Claims string // The token without its last dot and its signature.
}

func (m *Open) mask() (mask uint64) {
	mask |= Bit(m.Nonce != 0, 0x1)
	mask |= Bit(m.Cookie != 0, 0x2)
	mask |= Bit(m.Suite != 0, 0x4)
	mask |= Bit(len(m.Claims) != 0, 0x8)
	return mask
}

// ID implements Packet.
func (*Open) ID() ID { return IDOpen }

// AppendFrame implements Packet.
func (m *Open) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDOpen)
	mask := m.mask()
	dst = AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = AppendFixed64(dst, m.Nonce)
	}
	if mask&0x2 != 0 {
		dst = AppendFixed64(dst, m.Cookie)
	}
	if mask&0x4 != 0 {
		dst = AppendUint(dst, m.Suite)
	}
	if mask&0x8 != 0 {
		dst = AppendString(dst, m.Claims)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Open) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("Open")
}

func (m *Open) read(r *Reader) {
	mask := r.Mask()
	old := *m
	*m = Open{}
	if mask&0x1 != 0 {
		m.Nonce = r.Fixed64()
	}
	if mask&0x2 != 0 {
		m.Cookie = r.Fixed64()
	}
	if mask&0x4 != 0 {
		m.Suite = uint16(r.Uint(1<<16 - 1))
	}
	if mask&0x8 != 0 {
		m.Claims = r.Str(old.Claims)
	}
}

// Ack says which segments have arrived.
type Ack struct {
	Through uint32 // Every segment up to this one has.
	Mask    uint64 // Bit i: segment Through+1+i has.
}

func (m *Ack) mask() (mask uint64) {
	mask |= Bit(m.Through != 0, 0x1)
	mask |= Bit(m.Mask != 0, 0x2)
	return mask
}

// ID implements Packet.
func (*Ack) ID() ID { return IDAck }

// AppendFrame implements Packet.
func (m *Ack) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDAck)
	mask := m.mask()
	dst = AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = AppendUint(dst, m.Through)
	}
	if mask&0x2 != 0 {
		dst = AppendUint(dst, m.Mask)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Ack) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("Ack")
}

func (m *Ack) read(r *Reader) {
	mask := r.Mask()
	*m = Ack{}
	if mask&0x1 != 0 {
		m.Through = uint32(r.Uint(1<<32 - 1))
	}
	if mask&0x2 != 0 {
		m.Mask = uint64(r.Uint(1<<64 - 1))
	}
}

// Segment makes the rest of the datagram a part of the reliable stream.
type Segment struct {
	Number uint32 // Counts from 1.
}

func (m *Segment) mask() (mask uint64) {
	mask |= Bit(m.Number != 0, 0x1)
	return mask
}

// ID implements Packet.
func (*Segment) ID() ID { return IDSegment }

// AppendFrame implements Packet.
func (m *Segment) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDSegment)
	mask := m.mask()
	dst = AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = AppendUint(dst, m.Number)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Segment) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("Segment")
}

func (m *Segment) read(r *Reader) {
	mask := r.Mask()
	*m = Segment{}
	if mask&0x1 != 0 {
		m.Number = uint32(r.Uint(1<<32 - 1))
	}
}

// Pose a client's PlayerMove, in short.
type Pose struct {
	Slot     uint16 // Zero.
	Stamp    uint16 // The low 16 bits of the sender's time.
	Position Vector
	Rotation Vector
}

func (m *Pose) mask() (mask uint64) {
	mask |= Bit(m.Slot != 0, 0x1)
	mask |= Bit(m.Stamp != 0, 0x2)
	mask |= Bit(HasVector(m.Position), 0x4)
	mask |= Bit(HasVector(m.Rotation), 0x8)
	return mask
}

// ID implements Packet.
func (*Pose) ID() ID { return IDPose }

// AppendFrame implements Packet.
func (m *Pose) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDPose)
	mask := m.mask()
	dst = AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = AppendUint(dst, m.Slot)
	}
	if mask&0x2 != 0 {
		dst = AppendUint(dst, m.Stamp)
	}
	if mask&0x4 != 0 {
		dst = AppendVector(dst, m.Position)
	}
	if mask&0x8 != 0 {
		dst = AppendVector(dst, m.Rotation)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Pose) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("Pose")
}

func (m *Pose) read(r *Reader) {
	mask := r.Mask()
	*m = Pose{}
	if mask&0x1 != 0 {
		m.Slot = uint16(r.Uint(1<<16 - 1))
	}
	if mask&0x2 != 0 {
		m.Stamp = uint16(r.Uint(1<<16 - 1))
	}
	if mask&0x4 != 0 {
		m.Position = r.Vector()
	}
	if mask&0x8 != 0 {
		m.Rotation = r.Vector()
	}
}

// Welcome answers the join. An Avatar follows for each other player, in a crowd over time.
type Welcome struct {
	Slot         uint16 // The client's own slot.
	Branch       uint64 // Names the history that the map is on.
	Version      uint16 // The version that this connection speaks.
	Capabilities uint64 // Those that both sides have.
}

func (m *Welcome) mask() (mask uint64) {
	mask |= Bit(m.Slot != 0, 0x1)
	mask |= Bit(m.Branch != 0, 0x2)
	mask |= Bit(m.Version != 0, 0x4)
	mask |= Bit(m.Capabilities != 0, 0x8)
	return mask
}

// ID implements Packet.
func (*Welcome) ID() ID { return IDWelcome }

// AppendFrame implements Packet.
func (m *Welcome) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDWelcome)
	mask := m.mask()
	dst = AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = AppendUint(dst, m.Slot)
	}
	if mask&0x2 != 0 {
		dst = AppendFixed64(dst, m.Branch)
	}
	if mask&0x4 != 0 {
		dst = AppendUint(dst, m.Version)
	}
	if mask&0x8 != 0 {
		dst = AppendUint(dst, m.Capabilities)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Welcome) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("Welcome")
}

func (m *Welcome) read(r *Reader) {
	mask := r.Mask()
	*m = Welcome{}
	if mask&0x1 != 0 {
		m.Slot = uint16(r.Uint(1<<16 - 1))
	}
	if mask&0x2 != 0 {
		m.Branch = r.Fixed64()
	}
	if mask&0x4 != 0 {
		m.Version = uint16(r.Uint(1<<16 - 1))
	}
	if mask&0x8 != 0 {
		m.Capabilities = uint64(r.Uint(1<<64 - 1))
	}
}

// Avatar names a player who is on the map, or has just joined.
type Avatar struct {
	Slot     uint16
	User     string
	Nickname string
	HasPose  bool
	Position Vector
	Rotation Vector
}

func (m *Avatar) mask() (mask uint64) {
	mask |= Bit(m.Slot != 0, 0x1)
	mask |= Bit(len(m.User) != 0, 0x2)
	mask |= Bit(len(m.Nickname) != 0, 0x4)
	mask |= Bit(m.HasPose, 0x8)
	mask |= Bit(m.HasPose && HasVector(m.Position), 0x10)
	mask |= Bit(m.HasPose && HasVector(m.Rotation), 0x20)
	return mask
}

// ID implements Packet.
func (*Avatar) ID() ID { return IDAvatar }

// AppendFrame implements Packet.
func (m *Avatar) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDAvatar)
	mask := m.mask()
	dst = AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = AppendUint(dst, m.Slot)
	}
	if mask&0x2 != 0 {
		dst = AppendString(dst, m.User)
	}
	if mask&0x4 != 0 {
		dst = AppendString(dst, m.Nickname)
	}
	if mask&0x10 != 0 {
		dst = AppendVector(dst, m.Position)
	}
	if mask&0x20 != 0 {
		dst = AppendVector(dst, m.Rotation)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Avatar) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("Avatar")
}

func (m *Avatar) read(r *Reader) {
	mask := r.Mask()
	old := *m
	*m = Avatar{}
	if mask&0x1 != 0 {
		m.Slot = uint16(r.Uint(1<<16 - 1))
	}
	if mask&0x2 != 0 {
		m.User = r.Str(old.User)
	}
	if mask&0x4 != 0 {
		m.Nickname = r.Str(old.Nickname)
	}
	m.HasPose = mask&0x8 != 0
	if mask&0x10 != 0 {
		m.Position = r.Vector()
	}
	if mask&0x20 != 0 {
		m.Rotation = r.Vector()
	}
}

// Rights says what the client may do, after the Welcome and on each change.
type Rights struct {
	Creator bool
	Admin   bool
}

func (m *Rights) mask() (mask uint64) {
	mask |= Bit(m.Creator, 0x1)
	mask |= Bit(m.Admin, 0x2)
	return mask
}

// ID implements Packet.
func (*Rights) ID() ID { return IDRights }

// AppendFrame implements Packet.
func (m *Rights) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDRights)
	mask := m.mask()
	dst = AppendUint(dst, mask)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Rights) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("Rights")
}

func (m *Rights) read(r *Reader) {
	mask := r.Mask()
	*m = Rights{}
	m.Creator = mask&0x1 != 0
	m.Admin = mask&0x2 != 0
}

// Refusal says why a command changed nothing.
type Refusal struct {
	Serial  uint64
	Command uint16 // The id of the refused frame.
	Code    string // A fixed word for programs.
	Reason  string // A sentence for people.
	Object  string // The object that stood in the way, if any.
	Holder  string // The user who holds its lock, if any.
}

func (m *Refusal) mask() (mask uint64) {
	mask |= Bit(m.Serial != 0, 0x1)
	mask |= Bit(m.Command != 0, 0x2)
	mask |= Bit(len(m.Code) != 0, 0x4)
	mask |= Bit(len(m.Reason) != 0, 0x8)
	mask |= Bit(len(m.Object) != 0, 0x10)
	mask |= Bit(len(m.Holder) != 0, 0x20)
	return mask
}

// ID implements Packet.
func (*Refusal) ID() ID { return IDRefusal }

// AppendFrame implements Packet.
func (m *Refusal) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDRefusal)
	mask := m.mask()
	dst = AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = AppendUint(dst, m.Serial)
	}
	if mask&0x2 != 0 {
		dst = AppendUint(dst, m.Command)
	}
	if mask&0x4 != 0 {
		dst = AppendString(dst, m.Code)
	}
	if mask&0x8 != 0 {
		dst = AppendString(dst, m.Reason)
	}
	if mask&0x10 != 0 {
		dst = AppendString(dst, m.Object)
	}
	if mask&0x20 != 0 {
		dst = AppendString(dst, m.Holder)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Refusal) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("Refusal")
}

func (m *Refusal) read(r *Reader) {
	mask := r.Mask()
	old := *m
	*m = Refusal{}
	if mask&0x1 != 0 {
		m.Serial = uint64(r.Uint(1<<64 - 1))
	}
	if mask&0x2 != 0 {
		m.Command = uint16(r.Uint(1<<16 - 1))
	}
	if mask&0x4 != 0 {
		m.Code = r.Str(old.Code)
	}
	if mask&0x8 != 0 {
		m.Reason = r.Str(old.Reason)
	}
	if mask&0x10 != 0 {
		m.Object = r.Str(old.Object)
	}
	if mask&0x20 != 0 {
		m.Holder = r.Str(old.Holder)
	}
}

// Done every command up to this serial is durable or refused.
type Done struct {
	Serial uint64
}

func (m *Done) mask() (mask uint64) {
	mask |= Bit(m.Serial != 0, 0x1)
	return mask
}

// ID implements Packet.
func (*Done) ID() ID { return IDDone }

// AppendFrame implements Packet.
func (m *Done) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDDone)
	mask := m.mask()
	dst = AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = AppendUint(dst, m.Serial)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Done) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("Done")
}

func (m *Done) read(r *Reader) {
	mask := r.Mask()
	*m = Done{}
	if mask&0x1 != 0 {
		m.Serial = uint64(r.Uint(1<<64 - 1))
	}
}

// NewBranch says that the map's history goes on under another name.
type NewBranch struct {
	Branch uint64
}

func (m *NewBranch) mask() (mask uint64) {
	mask |= Bit(m.Branch != 0, 0x1)
	return mask
}

// ID implements Packet.
func (*NewBranch) ID() ID { return IDNewBranch }

// AppendFrame implements Packet.
func (m *NewBranch) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDNewBranch)
	mask := m.mask()
	dst = AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = AppendFixed64(dst, m.Branch)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *NewBranch) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("NewBranch")
}

func (m *NewBranch) read(r *Reader) {
	mask := r.Mask()
	*m = NewBranch{}
	if mask&0x1 != 0 {
		m.Branch = r.Fixed64()
	}
}

// Poses gives the poses of any number of avatars.
type Poses struct {
	Tick   uint32 // Grows with each batch.
	Time   uint16 // The low 16 bits of the server's time.
	X      int32  // The origin of the entries, in centimetres.
	Y      int32
	Z      int32
	Packed []byte
}

func (m *Poses) mask() (mask uint64) {
	mask |= Bit(m.Tick != 0, 0x1)
	mask |= Bit(m.Time != 0, 0x2)
	mask |= Bit(m.X != 0, 0x4)
	mask |= Bit(m.Y != 0, 0x8)
	mask |= Bit(m.Z != 0, 0x10)
	mask |= Bit(len(m.Packed) != 0, 0x20)
	return mask
}

// ID implements Packet.
func (*Poses) ID() ID { return IDPoses }

// AppendFrame implements Packet.
func (m *Poses) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDPoses)
	mask := m.mask()
	dst = AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = AppendUint(dst, m.Tick)
	}
	if mask&0x2 != 0 {
		dst = AppendUint(dst, m.Time)
	}
	if mask&0x4 != 0 {
		dst = AppendInt(dst, m.X)
	}
	if mask&0x8 != 0 {
		dst = AppendInt(dst, m.Y)
	}
	if mask&0x10 != 0 {
		dst = AppendInt(dst, m.Z)
	}
	if mask&0x20 != 0 {
		dst = AppendBytes(dst, m.Packed)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Poses) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("Poses")
}

func (m *Poses) read(r *Reader) {
	mask := r.Mask()
	*m = Poses{}
	if mask&0x1 != 0 {
		m.Tick = uint32(r.Uint(1<<32 - 1))
	}
	if mask&0x2 != 0 {
		m.Time = uint16(r.Uint(1<<16 - 1))
	}
	if mask&0x4 != 0 {
		m.X = int32(r.Int(1<<32 - 1))
	}
	if mask&0x8 != 0 {
		m.Y = int32(r.Int(1<<32 - 1))
	}
	if mask&0x10 != 0 {
		m.Z = int32(r.Int(1<<32 - 1))
	}
	if mask&0x20 != 0 {
		m.Packed = r.Bytes()
	}
}

// Validate checks the members against the schema.
func (m *Poses) Validate() error {
	if err := checkMax(len(m.Packed), 8388608); err != nil {
		return memberError("Packed", err)
	}
	return nil
}

// Look says where the player's camera is. Without a position, it is at the avatar.
type Look struct {
	HasPosition bool
	Position    Vector
}

func (m *Look) mask() (mask uint64) {
	mask |= Bit(m.HasPosition, 0x1)
	mask |= Bit(m.HasPosition && HasVector(m.Position), 0x2)
	return mask
}

// ID implements Packet.
func (*Look) ID() ID { return IDLook }

// AppendFrame implements Packet.
func (m *Look) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDLook)
	mask := m.mask()
	dst = AppendUint(dst, mask)
	if mask&0x2 != 0 {
		dst = AppendVector(dst, m.Position)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Look) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("Look")
}

func (m *Look) read(r *Reader) {
	mask := r.Mask()
	*m = Look{}
	m.HasPosition = mask&0x1 != 0
	if mask&0x2 != 0 {
		m.Position = r.Vector()
	}
}

// PosesReceived lets the server see loss.
type PosesReceived struct {
	Count uint32 // How many Poses frames have come outside the stream on this connection.
}

func (m *PosesReceived) mask() (mask uint64) {
	mask |= Bit(m.Count != 0, 0x1)
	return mask
}

// ID implements Packet.
func (*PosesReceived) ID() ID { return IDPosesReceived }

// AppendFrame implements Packet.
func (m *PosesReceived) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDPosesReceived)
	mask := m.mask()
	dst = AppendUint(dst, mask)
	if mask&0x1 != 0 {
		dst = AppendUint(dst, m.Count)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *PosesReceived) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("PosesReceived")
}

func (m *PosesReceived) read(r *Reader) {
	mask := r.Mask()
	*m = PosesReceived{}
	if mask&0x1 != 0 {
		m.Count = uint32(r.Uint(1<<32 - 1))
	}
}

// RosterEnd says that every player who was on the map at the Welcome has been named.
type RosterEnd struct {
}

func (m *RosterEnd) mask() (mask uint64) {
	return mask
}

// ID implements Packet.
func (*RosterEnd) ID() ID { return IDRosterEnd }

// AppendFrame implements Packet.
func (m *RosterEnd) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDRosterEnd)
	mask := m.mask()
	dst = AppendUint(dst, mask)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *RosterEnd) Decode(body []byte) error {
	r := NewReader(body)
	m.read(&r)
	return r.End("RosterEnd")
}

func (m *RosterEnd) read(r *Reader) {
	r.Mask()
	*m = RosterEnd{}
}
