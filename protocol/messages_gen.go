// Code generated from schema.xml by internal/gen. DO NOT EDIT.

package protocol

// Version is the version of the binary protocol.
const Version = 1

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
	IDConnect       ID = 100
	IDChallenge     ID = 101
	IDAccept        ID = 102
	IDMigrate       ID = 103
	IDClose         ID = 104
	IDData          ID = 105
	IDMoves         ID = 106
	IDPose          ID = 110
	IDWelcome       ID = 111
	IDAvatar        ID = 112
	IDRights        ID = 113
	IDRefusal       ID = 114
	IDDone          ID = 115
)

// Decode reads a frame's body, and gives an *Unknown for an unknown id. It does not validate.
func Decode(id ID, body []byte) (Packet, error) {
	var p Packet
	switch id {
	case IDPlayerJoin:
		p = new(PlayerJoin)
	case IDPlayerLeave:
		p = new(PlayerLeave)
	case IDPlayerMove:
		p = new(PlayerMove)
	case IDPlayerJump:
		p = new(PlayerJump)
	case IDMapReady:
		p = new(MapReady)
	case IDAssetCreate:
		p = new(AssetCreate)
	case IDAssetSelect:
		p = new(AssetSelect)
	case IDAssetDeselect:
		p = new(AssetDeselect)
	case IDAssetMove:
		p = new(AssetMove)
	case IDAssetDelete:
		p = new(AssetDelete)
	case IDMapInit:
		p = new(MapInit)
	case IDManagerEdit:
		p = new(ManagerEdit)
	case IDPing:
		p = new(Ping)
	case IDUndo:
		p = new(Undo)
	case IDRedo:
		p = new(Redo)
	case IDConnect:
		p = new(Connect)
	case IDChallenge:
		p = new(Challenge)
	case IDAccept:
		p = new(Accept)
	case IDMigrate:
		p = new(Migrate)
	case IDClose:
		p = new(Close)
	case IDData:
		p = new(Data)
	case IDMoves:
		p = new(Moves)
	case IDPose:
		p = new(Pose)
	case IDWelcome:
		p = new(Welcome)
	case IDAvatar:
		p = new(Avatar)
	case IDRights:
		p = new(Rights)
	case IDRefusal:
		p = new(Refusal)
	case IDDone:
		p = new(Done)
	default:
		p = &Unknown{Frame: id}
	}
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
	case IDData:
		return "Data"
	case IDMoves:
		return "Moves"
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
	}
	return "Unknown"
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

// ID implements Packet.
func (*PlayerJoin) ID() ID { return IDPlayerJoin }

// AppendFrame implements Packet.
func (m *PlayerJoin) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDPlayerJoin)
	dst = m.appendBinary(dst)
	dst = AppendString(dst, m.Nickname)
	dst = AppendString(dst, m.Map)
	dst = AppendBool(dst, m.HasPeer)
	if m.HasPeer {
		dst = AppendString(dst, m.Peer)
	}
	dst = AppendBool(dst, m.HasToken)
	if m.HasToken {
		dst = AppendString(dst, m.Token)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *PlayerJoin) Decode(body []byte) error {
	r := NewReader(body)
	*m = PlayerJoin{Header: readHeader(&r)}
	m.Nickname = r.Str()
	m.Map = r.Str()
	if m.HasPeer = r.Bool(); m.HasPeer {
		m.Peer = r.Str()
	}
	if m.HasToken = r.Bool(); m.HasToken {
		m.Token = r.Str()
	}
	return r.End("PlayerJoin")
}

var specPlayerJoin = Spec{Name: "PlayerJoin", Who: WhoAnyone, Audience: ToEveryone, Logged: true}

// Spec implements Command.
func (*PlayerJoin) Spec() *Spec { return &specPlayerJoin }

// Clone implements Command.
func (m *PlayerJoin) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// Validate implements Command.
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
	if err := checkText(m.Token); err != nil && (m.HasToken) {
		return memberError("Token", err)
	}
	return nil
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
	if m.HasPeer = r.more(); m.HasPeer {
		r.arg("Peer")
		m.Peer = parseString(r)
	}
	if m.HasToken = r.more(); m.HasToken {
		r.arg("Token")
		m.Token = parseString(r)
	}
	return m
}

// PlayerLeave leaves the map.
type PlayerLeave struct {
	Header
}

// ID implements Packet.
func (*PlayerLeave) ID() ID { return IDPlayerLeave }

// AppendFrame implements Packet.
func (m *PlayerLeave) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDPlayerLeave)
	dst = m.appendBinary(dst)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *PlayerLeave) Decode(body []byte) error {
	r := NewReader(body)
	*m = PlayerLeave{Header: readHeader(&r)}
	return r.End("PlayerLeave")
}

var specPlayerLeave = Spec{Name: "PlayerLeave", Who: WhoPlayer, Audience: ToEveryone, Logged: true}

// Spec implements Command.
func (*PlayerLeave) Spec() *Spec { return &specPlayerLeave }

// Clone implements Command.
func (m *PlayerLeave) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// Validate implements Command.
func (m *PlayerLeave) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	return nil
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

// ID implements Packet.
func (*PlayerMove) ID() ID { return IDPlayerMove }

// AppendFrame implements Packet.
func (m *PlayerMove) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDPlayerMove)
	dst = m.appendBinary(dst)
	dst = AppendVector(dst, m.Position)
	dst = AppendVector(dst, m.Rotation)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *PlayerMove) Decode(body []byte) error {
	r := NewReader(body)
	*m = PlayerMove{Header: readHeader(&r)}
	m.Position = r.Vector()
	m.Rotation = r.Vector()
	return r.End("PlayerMove")
}

var specPlayerMove = Spec{Name: "PlayerMove", Who: WhoPlayer, Audience: ToOthers, decimals: 0b11}

// Spec implements Command.
func (*PlayerMove) Spec() *Spec { return &specPlayerMove }

// Clone implements Command.
func (m *PlayerMove) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// Validate implements Command.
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

// ID implements Packet.
func (*PlayerJump) ID() ID { return IDPlayerJump }

// AppendFrame implements Packet.
func (m *PlayerJump) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDPlayerJump)
	dst = m.appendBinary(dst)
	dst = AppendBool(dst, m.HasPose)
	if m.HasPose {
		dst = AppendVector(dst, m.Position)
		dst = AppendVector(dst, m.Rotation)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *PlayerJump) Decode(body []byte) error {
	r := NewReader(body)
	*m = PlayerJump{Header: readHeader(&r)}
	if m.HasPose = r.Bool(); m.HasPose {
		m.Position = r.Vector()
		m.Rotation = r.Vector()
	}
	return r.End("PlayerJump")
}

var specPlayerJump = Spec{Name: "PlayerJump", Who: WhoPlayer, Audience: ToOthers, decimals: 0b11}

// Spec implements Command.
func (*PlayerJump) Spec() *Spec { return &specPlayerJump }

// Clone implements Command.
func (m *PlayerJump) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// Validate implements Command.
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

// AppendText implements Command.
func (m *PlayerJump) AppendText(dst []byte) []byte {
	dst = m.appendText(dst, "PlayerJump")
	if m.HasPose {
		dst = vectorText(append(dst, ';'), m.Position)
		dst = vectorText(append(dst, ';'), m.Rotation)
	}
	return dst
}

func (m *PlayerJump) parse(r *textReader) Command {
	m.Header = r.header()
	if m.HasPose = r.more(); m.HasPose {
		r.arg("Position")
		m.Position = parseVector(r)
		r.arg("Rotation")
		m.Rotation = parseVector(r)
	}
	return m
}

// MapReady asks for the scene, and comes back after it.
type MapReady struct {
	Header
}

// ID implements Packet.
func (*MapReady) ID() ID { return IDMapReady }

// AppendFrame implements Packet.
func (m *MapReady) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDMapReady)
	dst = m.appendBinary(dst)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *MapReady) Decode(body []byte) error {
	r := NewReader(body)
	*m = MapReady{Header: readHeader(&r)}
	return r.End("MapReady")
}

var specMapReady = Spec{Name: "MapReady", Who: WhoPlayer, Audience: ToSender}

// Spec implements Command.
func (*MapReady) Spec() *Spec { return &specMapReady }

// Clone implements Command.
func (m *MapReady) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// Validate implements Command.
func (m *MapReady) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	return nil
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

// ID implements Packet.
func (*AssetCreate) ID() ID { return IDAssetCreate }

// AppendFrame implements Packet.
func (m *AssetCreate) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDAssetCreate)
	dst = m.appendBinary(dst)
	dst = AppendString(dst, m.Asset)
	dst = AppendString(dst, m.Object)
	dst = AppendVector(dst, m.Position)
	dst = AppendVector(dst, m.Rotation)
	dst = AppendVector(dst, m.Scale)
	dst = AppendString(dst, m.Type)
	dst = AppendBool(dst, m.MeshCollider)
	dst = AppendBool(dst, m.Rigidbody)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *AssetCreate) Decode(body []byte) error {
	r := NewReader(body)
	*m = AssetCreate{Header: readHeader(&r)}
	m.Asset = r.Str()
	m.Object = r.Str()
	m.Position = r.Vector()
	m.Rotation = r.Vector()
	m.Scale = r.Vector()
	m.Type = r.Str()
	m.MeshCollider = r.Bool()
	m.Rigidbody = r.Bool()
	return r.End("AssetCreate")
}

var specAssetCreate = Spec{Name: "AssetCreate", Who: WhoCreator, Audience: ToEveryone, Logged: true, Edit: true, decimals: 0b11100}

// Spec implements Command.
func (*AssetCreate) Spec() *Spec { return &specAssetCreate }

// Clone implements Command.
func (m *AssetCreate) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// Validate implements Command.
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

// ID implements Packet.
func (*AssetSelect) ID() ID { return IDAssetSelect }

// AppendFrame implements Packet.
func (m *AssetSelect) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDAssetSelect)
	dst = m.appendBinary(dst)
	dst = AppendString(dst, m.Object)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *AssetSelect) Decode(body []byte) error {
	r := NewReader(body)
	*m = AssetSelect{Header: readHeader(&r)}
	m.Object = r.Str()
	return r.End("AssetSelect")
}

var specAssetSelect = Spec{Name: "AssetSelect", Who: WhoCreator, Audience: ToEveryone, Logged: true}

// Spec implements Command.
func (*AssetSelect) Spec() *Spec { return &specAssetSelect }

// Clone implements Command.
func (m *AssetSelect) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// Validate implements Command.
func (m *AssetSelect) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	if err := CheckID(m.Object); err != nil {
		return memberError("Object", err)
	}
	return nil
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

// ID implements Packet.
func (*AssetDeselect) ID() ID { return IDAssetDeselect }

// AppendFrame implements Packet.
func (m *AssetDeselect) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDAssetDeselect)
	dst = m.appendBinary(dst)
	dst = AppendString(dst, m.Object)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *AssetDeselect) Decode(body []byte) error {
	r := NewReader(body)
	*m = AssetDeselect{Header: readHeader(&r)}
	m.Object = r.Str()
	return r.End("AssetDeselect")
}

var specAssetDeselect = Spec{Name: "AssetDeselect", Who: WhoHolder, Audience: ToEveryone, Logged: true}

// Spec implements Command.
func (*AssetDeselect) Spec() *Spec { return &specAssetDeselect }

// Clone implements Command.
func (m *AssetDeselect) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// Validate implements Command.
func (m *AssetDeselect) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	if err := CheckID(m.Object); err != nil {
		return memberError("Object", err)
	}
	return nil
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

// ID implements Packet.
func (*AssetMove) ID() ID { return IDAssetMove }

// AppendFrame implements Packet.
func (m *AssetMove) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDAssetMove)
	dst = m.appendBinary(dst)
	dst = AppendString(dst, m.Object)
	dst = AppendVector(dst, m.Position)
	dst = AppendVector(dst, m.Rotation)
	dst = AppendVector(dst, m.Scale)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *AssetMove) Decode(body []byte) error {
	r := NewReader(body)
	*m = AssetMove{Header: readHeader(&r)}
	m.Object = r.Str()
	m.Position = r.Vector()
	m.Rotation = r.Vector()
	m.Scale = r.Vector()
	return r.End("AssetMove")
}

var specAssetMove = Spec{Name: "AssetMove", Who: WhoHolder, Audience: ToOthers, Logged: true, Edit: true, decimals: 0b1110}

// Spec implements Command.
func (*AssetMove) Spec() *Spec { return &specAssetMove }

// Clone implements Command.
func (m *AssetMove) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// Validate implements Command.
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

// ID implements Packet.
func (*AssetDelete) ID() ID { return IDAssetDelete }

// AppendFrame implements Packet.
func (m *AssetDelete) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDAssetDelete)
	dst = m.appendBinary(dst)
	dst = AppendString(dst, m.Object)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *AssetDelete) Decode(body []byte) error {
	r := NewReader(body)
	*m = AssetDelete{Header: readHeader(&r)}
	m.Object = r.Str()
	return r.End("AssetDelete")
}

var specAssetDelete = Spec{Name: "AssetDelete", Who: WhoHolder, Audience: ToEveryone, Logged: true, Edit: true}

// Spec implements Command.
func (*AssetDelete) Spec() *Spec { return &specAssetDelete }

// Clone implements Command.
func (m *AssetDelete) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// Validate implements Command.
func (m *AssetDelete) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	if err := CheckID(m.Object); err != nil {
		return memberError("Object", err)
	}
	return nil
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

// ID implements Packet.
func (*MapInit) ID() ID { return IDMapInit }

// AppendFrame implements Packet.
func (m *MapInit) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDMapInit)
	dst = m.appendBinary(dst)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *MapInit) Decode(body []byte) error {
	r := NewReader(body)
	*m = MapInit{Header: readHeader(&r)}
	return r.End("MapInit")
}

var specMapInit = Spec{Name: "MapInit", Who: WhoCreator, Audience: ToEveryone, Logged: true, Edit: true}

// Spec implements Command.
func (*MapInit) Spec() *Spec { return &specMapInit }

// Clone implements Command.
func (m *MapInit) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// Validate implements Command.
func (m *MapInit) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	return nil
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

// ID implements Packet.
func (*ManagerEdit) ID() ID { return IDManagerEdit }

// AppendFrame implements Packet.
func (m *ManagerEdit) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDManagerEdit)
	dst = m.appendBinary(dst)
	dst = AppendString(dst, m.Target)
	dst = AppendString(dst, m.Action)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *ManagerEdit) Decode(body []byte) error {
	r := NewReader(body)
	*m = ManagerEdit{Header: readHeader(&r)}
	m.Target = r.Str()
	m.Action = r.Str()
	return r.End("ManagerEdit")
}

var specManagerEdit = Spec{Name: "ManagerEdit", Who: WhoAdmin, Audience: ToEveryone, Logged: true, Edit: true}

// Spec implements Command.
func (*ManagerEdit) Spec() *Spec { return &specManagerEdit }

// Clone implements Command.
func (m *ManagerEdit) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// Validate implements Command.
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

// ID implements Packet.
func (*Ping) ID() ID { return IDPing }

// AppendFrame implements Packet.
func (m *Ping) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDPing)
	dst = m.appendBinary(dst)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Ping) Decode(body []byte) error {
	r := NewReader(body)
	*m = Ping{Header: readHeader(&r)}
	return r.End("Ping")
}

var specPing = Spec{Name: "Ping", Who: WhoServer, Audience: ToSender}

// Spec implements Command.
func (*Ping) Spec() *Spec { return &specPing }

// Clone implements Command.
func (m *Ping) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// Validate implements Command.
func (m *Ping) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	return nil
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

// ID implements Packet.
func (*Undo) ID() ID { return IDUndo }

// AppendFrame implements Packet.
func (m *Undo) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDUndo)
	dst = m.appendBinary(dst)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Undo) Decode(body []byte) error {
	r := NewReader(body)
	*m = Undo{Header: readHeader(&r)}
	return r.End("Undo")
}

var specUndo = Spec{Name: "Undo", Who: WhoCreator, Audience: ToSender, Logged: true, Edit: true}

// Spec implements Command.
func (*Undo) Spec() *Spec { return &specUndo }

// Clone implements Command.
func (m *Undo) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// Validate implements Command.
func (m *Undo) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	return nil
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

// ID implements Packet.
func (*Redo) ID() ID { return IDRedo }

// AppendFrame implements Packet.
func (m *Redo) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDRedo)
	dst = m.appendBinary(dst)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Redo) Decode(body []byte) error {
	r := NewReader(body)
	*m = Redo{Header: readHeader(&r)}
	return r.End("Redo")
}

var specRedo = Spec{Name: "Redo", Who: WhoCreator, Audience: ToSender, Logged: true, Edit: true}

// Spec implements Command.
func (*Redo) Spec() *Spec { return &specRedo }

// Clone implements Command.
func (m *Redo) Clone() Command {
	c := *m
	c.Text = ""
	return &c
}

// Validate implements Command.
func (m *Redo) Validate() error {
	if m.Time < 0 {
		return memberError("Time", errTime)
	}
	return nil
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

// Connect asks for a connection. A PlayerJoin frame follows it.
type Connect struct {
	Version uint16
	Client  uint64 // Random, not zero, secret, and kept across reconnects.
	Attempt uint32 // Starts at 1 and grows with each reconnect.
	Cookie  uint64 // Zero, or the one from the Challenge.
	Origin  int64  // Zero, or the one from the Welcome that Since belongs to.
	Since   uint64 // The client's cursor: it has the scene up to this log position.
}

// ID implements Packet.
func (*Connect) ID() ID { return IDConnect }

// AppendFrame implements Packet.
func (m *Connect) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDConnect)
	dst = AppendU16(dst, m.Version)
	dst = AppendU64(dst, m.Client)
	dst = AppendU32(dst, m.Attempt)
	dst = AppendU64(dst, m.Cookie)
	dst = AppendI64(dst, m.Origin)
	dst = AppendU64(dst, m.Since)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Connect) Decode(body []byte) error {
	r := NewReader(body)
	*m = Connect{}
	m.Version = r.U16()
	m.Client = r.U64()
	m.Attempt = r.U32()
	m.Cookie = r.U64()
	m.Origin = r.I64()
	m.Since = r.U64()
	return r.End("Connect")
}

// Challenge asks an address to show that it receives.
type Challenge struct {
	Echo   uint64 // The Client of a Connect, or the Connection of a Data.
	Cookie uint64
}

// ID implements Packet.
func (*Challenge) ID() ID { return IDChallenge }

// AppendFrame implements Packet.
func (m *Challenge) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDChallenge)
	dst = AppendU64(dst, m.Echo)
	dst = AppendU64(dst, m.Cookie)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Challenge) Decode(body []byte) error {
	r := NewReader(body)
	*m = Challenge{}
	m.Echo = r.U64()
	m.Cookie = r.U64()
	return r.End("Challenge")
}

// Accept opens the connection.
type Accept struct {
	Client     uint64
	Attempt    uint32
	Connection uint64
	Tag        uint32 // Marks the Moves datagrams of this map.
}

// ID implements Packet.
func (*Accept) ID() ID { return IDAccept }

// AppendFrame implements Packet.
func (m *Accept) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDAccept)
	dst = AppendU64(dst, m.Client)
	dst = AppendU32(dst, m.Attempt)
	dst = AppendU64(dst, m.Connection)
	dst = AppendU32(dst, m.Tag)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Accept) Decode(body []byte) error {
	r := NewReader(body)
	*m = Accept{}
	m.Client = r.U64()
	m.Attempt = r.U32()
	m.Connection = r.U64()
	m.Tag = r.U32()
	return r.End("Accept")
}

// Migrate moves a connection to the address that sends this.
type Migrate struct {
	Connection uint64
	Cookie     uint64
}

// ID implements Packet.
func (*Migrate) ID() ID { return IDMigrate }

// AppendFrame implements Packet.
func (m *Migrate) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDMigrate)
	dst = AppendU64(dst, m.Connection)
	dst = AppendU64(dst, m.Cookie)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Migrate) Decode(body []byte) error {
	r := NewReader(body)
	*m = Migrate{}
	m.Connection = r.U64()
	m.Cookie = r.U64()
	return r.End("Migrate")
}

// Close refuses or ends a connection.
type Close struct {
	Echo   uint64 // The Client of a Connect, or the Connection.
	Retry  bool   // Whether the client should connect again.
	Reason string
}

// ID implements Packet.
func (*Close) ID() ID { return IDClose }

// AppendFrame implements Packet.
func (m *Close) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDClose)
	dst = AppendU64(dst, m.Echo)
	dst = AppendBool(dst, m.Retry)
	dst = AppendString(dst, m.Reason)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Close) Decode(body []byte) error {
	r := NewReader(body)
	*m = Close{}
	m.Echo = r.U64()
	m.Retry = r.Bool()
	m.Reason = r.Str()
	return r.End("Close")
}

// Data acknowledges segments, and carries the frames that follow it.
type Data struct {
	Connection uint64
	Ack        uint32 // Every segment up to this one has arrived.
	Mask       uint64 // Bit i: segment Ack+1+i has arrived.
	Segment    uint32 // Counts from 1. Zero: the frames are moves, and are not sent again.
}

// ID implements Packet.
func (*Data) ID() ID { return IDData }

// AppendFrame implements Packet.
func (m *Data) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDData)
	dst = AppendU64(dst, m.Connection)
	dst = AppendU32(dst, m.Ack)
	dst = AppendU64(dst, m.Mask)
	dst = AppendU32(dst, m.Segment)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Data) Decode(body []byte) error {
	r := NewReader(body)
	*m = Data{}
	m.Connection = r.U64()
	m.Ack = r.U32()
	m.Mask = r.U64()
	m.Segment = r.U32()
	return r.End("Data")
}

// Moves carries Pose and AssetMove frames, the same bytes for all players of a map.
type Moves struct {
	Tag  uint32
	Tick uint32 // Grows with each batch.
}

// ID implements Packet.
func (*Moves) ID() ID { return IDMoves }

// AppendFrame implements Packet.
func (m *Moves) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDMoves)
	dst = AppendU32(dst, m.Tag)
	dst = AppendU32(dst, m.Tick)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Moves) Decode(body []byte) error {
	r := NewReader(body)
	*m = Moves{}
	m.Tag = r.U32()
	m.Tick = r.U32()
	return r.End("Moves")
}

// Pose playerMove in 32 bytes.
type Pose struct {
	Slot     uint16 // The avatar's slot. The server ignores a client's value.
	Stamp    uint16 // The low 16 bits of the sender's time.
	Position Vector
	Rotation Vector
}

// ID implements Packet.
func (*Pose) ID() ID { return IDPose }

// AppendFrame implements Packet.
func (m *Pose) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDPose)
	dst = AppendU16(dst, m.Slot)
	dst = AppendU16(dst, m.Stamp)
	dst = AppendVector(dst, m.Position)
	dst = AppendVector(dst, m.Rotation)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Pose) Decode(body []byte) error {
	r := NewReader(body)
	*m = Pose{}
	m.Slot = r.U16()
	m.Stamp = r.U16()
	m.Position = r.Vector()
	m.Rotation = r.Vector()
	return r.End("Pose")
}

// Welcome answers the join. An Avatar follows for each other player.
type Welcome struct {
	Slot   uint16 // The client's own slot.
	Origin int64  // Identifies the map's log.
}

// ID implements Packet.
func (*Welcome) ID() ID { return IDWelcome }

// AppendFrame implements Packet.
func (m *Welcome) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDWelcome)
	dst = AppendU16(dst, m.Slot)
	dst = AppendI64(dst, m.Origin)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Welcome) Decode(body []byte) error {
	r := NewReader(body)
	*m = Welcome{}
	m.Slot = r.U16()
	m.Origin = r.I64()
	return r.End("Welcome")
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

// ID implements Packet.
func (*Avatar) ID() ID { return IDAvatar }

// AppendFrame implements Packet.
func (m *Avatar) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDAvatar)
	dst = AppendU16(dst, m.Slot)
	dst = AppendString(dst, m.User)
	dst = AppendString(dst, m.Nickname)
	dst = AppendBool(dst, m.HasPose)
	if m.HasPose {
		dst = AppendVector(dst, m.Position)
		dst = AppendVector(dst, m.Rotation)
	}
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Avatar) Decode(body []byte) error {
	r := NewReader(body)
	*m = Avatar{}
	m.Slot = r.U16()
	m.User = r.Str()
	m.Nickname = r.Str()
	if m.HasPose = r.Bool(); m.HasPose {
		m.Position = r.Vector()
		m.Rotation = r.Vector()
	}
	return r.End("Avatar")
}

// Rights says what the client may do, after the Welcome and on each change.
type Rights struct {
	Creator bool
	Admin   bool
}

// ID implements Packet.
func (*Rights) ID() ID { return IDRights }

// AppendFrame implements Packet.
func (m *Rights) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDRights)
	dst = AppendBool(dst, m.Creator)
	dst = AppendBool(dst, m.Admin)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Rights) Decode(body []byte) error {
	r := NewReader(body)
	*m = Rights{}
	m.Creator = r.Bool()
	m.Admin = r.Bool()
	return r.End("Rights")
}

// Refusal says why a command changed nothing.
type Refusal struct {
	Serial  uint64
	Command uint16 // The id of the refused frame.
	Code    string // A fixed word for programs.
	Reason  string // A sentence for people.
}

// ID implements Packet.
func (*Refusal) ID() ID { return IDRefusal }

// AppendFrame implements Packet.
func (m *Refusal) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDRefusal)
	dst = AppendU64(dst, m.Serial)
	dst = AppendU16(dst, m.Command)
	dst = AppendString(dst, m.Code)
	dst = AppendString(dst, m.Reason)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Refusal) Decode(body []byte) error {
	r := NewReader(body)
	*m = Refusal{}
	m.Serial = r.U64()
	m.Command = r.U16()
	m.Code = r.Str()
	m.Reason = r.Str()
	return r.End("Refusal")
}

// Done every command up to this serial is durable or refused.
type Done struct {
	Serial uint64
}

// ID implements Packet.
func (*Done) ID() ID { return IDDone }

// AppendFrame implements Packet.
func (m *Done) AppendFrame(dst []byte) []byte {
	start := len(dst)
	dst = BeginFrame(dst, IDDone)
	dst = AppendU64(dst, m.Serial)
	return EndFrame(dst, start)
}

// Decode implements Packet.
func (m *Done) Decode(body []byte) error {
	r := NewReader(body)
	*m = Done{}
	m.Serial = r.U64()
	return r.End("Done")
}
