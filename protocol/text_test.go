package protocol

import (
	"errors"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func mustParse(t testing.TB, line string) Command {
	t.Helper()
	c, err := ParseText(line)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return c
}

func TestTrimText(t *testing.T) {
	longest := "A$a;" + strings.Repeat("1", MaxText-4)
	for datagram, want := range map[string]any{
		"A$a;1\r\n": "A$a;1", "A$a;1;\x00\n": "A$a;1", "A$a;1;;": "A$a;1;", "A$a;": "A$a", longest: longest,
		longest + "1": ErrTooLong, "A$\xff;1": ErrNotUTF8,
		"": ErrNoEnvelope, "hello": ErrNoEnvelope, "A$a": ErrNoEnvelope, "A;a$1": ErrNoEnvelope,
	} {
		if line, err := TrimText([]byte(datagram)); want != any(line) && want != any(err) {
			t.Errorf("%.20q: got %.20q, %v", datagram, line, err)
		}
	}
}

var refusedLines = map[string]string{
	"Teleport$ann;2":                                     ErrUnknownCommand.Error(),
	"Pose$ann;2":                                         ErrUnknownCommand.Error(),
	"PlayerJump$ann":                                     "Time is missing",
	"PlayerJump$ann;soon":                                "Time is not",
	"PlayerJump$ann;-1":                                  "Time is not",
	"PlayerJump$ann;+1":                                  "Time is not",
	"PlayerJump$ann;9223372036854775808":                 "Time is not",
	"PlayerJump$;1":                                      "User is empty",
	"PlayerJump$a$b;1":                                   "User holds",
	"PlayerJump$ann;2;1/0/2":                             "Rotation is missing",
	"PlayerMove$ann;2;1/0/2;0/0/0;s":                     "there are too many",
	"PlayerMove$ann;2;1/0;0/0/0":                         "Position is not",
	"PlayerMove$ann;2;1/0/2/3;0/0/0":                     "Position is not",
	"PlayerMove$ann;2;0/0/0;NaN/0/2":                     "Rotation is not",
	"PlayerMove$ann;2;1E+39/0/2;0/0/0":                   "Position is not",
	"AssetCreate$a;2;c;1;1/0/2;0/0/0;1/1/1;T;Yes;False":  "MeshCollider is not",
	"AssetCreate$a;2;c;1;1/0/2;0/0/0;1/1/1;T;True;Falſe": "Rigidbody is not",
	"AssetSelect$ann;2;":                                 "Object is empty",
	"AssetSelect$ann;2;4\u00852":                         "Object holds",
	"AssetSelect$ann;2;\xff":                             "Object is not UTF-8",
	"AssetSelect$ann;2;" + strings.Repeat("가", 43):       "Object is longer",
	"ManagerEdit$ann;2;bo;Promote":                       "Action is not Add or Delete",
	"ManagerEdit$ann;2;@server;Add":                      "Target starts with '@'",
	"PlayerJoin$ann;1;Ann;7;;s3cret$":                    "Token holds",
	"PlayerJoin$ann;1;Ann;7;;s3cret;s3cret":              "there are too many",
}

func TestRefusalsNameTheMember(t *testing.T) {
	for line, want := range refusedLines {
		if c, err := ParseText(line); c != nil || !strings.HasPrefix(err.Error(), want) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
}

var acceptedLines = map[string]Command{
	"PlayerJoin$민수;1;;7":    &PlayerJoin{Header: Header{User: "민수", Time: 1}, Map: "7"},
	"PlayerJoin$a;1;A;7;":   &PlayerJoin{Header: Header{User: "a", Time: 1}, Nickname: "A", Map: "7", HasPeer: true},
	"PlayerJoin$a;1;;7;;t":  &PlayerJoin{Header: Header{User: "a", Time: 1}, Map: "7", HasPeer: true, HasToken: true, Token: "t"},
	"MapInit$@server;00012": &MapInit{Header: Header{User: ServerUser, Time: 12}},
	"AssetCreate$a;4;\uFFFD;41;1E-05/-0/3.402823E+38;0/0/0;1/1/1;Tile;true;FALSE": &AssetCreate{
		Header: Header{User: "a", Time: 4}, Asset: "\uFFFD", Object: "41", Type: "Tile", MeshCollider: true,
		Position: Vector{1e-5, 0, 3.402823e38}, Scale: Vector{1, 1, 1},
	},
}

func TestAcceptedTextIsKeptAsItCame(t *testing.T) {
	for line, want := range acceptedLines {
		if c := mustParse(t, line); Text(c) != line || !reflect.DeepEqual(c.Clone(), want) {
			t.Errorf("%s gave %+v", line, c)
		}
	}
}

func TestATokenWithoutAPeerKeepsItsPosition(t *testing.T) {
	if got := Text(&PlayerJoin{Header: Header{User: "a"}, Map: "7", HasToken: true, Token: "t"}); got != "PlayerJoin$a;0;;7;;t" {
		t.Error(got)
	}
}

func TestDecimalMarksChangeInVectorsOnly(t *testing.T) {
	const commas, points = "AssetMove$a,b.c;1;4,2.0;1,5/0/-2,25;0/0/0;1,5E-05/1/1", "AssetMove$a,b.c;1;4,2.0;1.5/0/-2.25;0/0/0;1.5E-05/1/1"
	c := mustParse(t, commas)
	if Text(c) != points || Text(c.Clone()) != points || !c.Head().Comma || mustParse(t, points).Head().Comma {
		t.Errorf("got %+v", c)
	}
	for _, c := range []Command{c, c.Clone()} {
		if got := string(AppendCommas([]byte(";;;0.5 "), c)); got != ";;;0.5 "+commas {
			t.Errorf("got %s", got)
		}
	}
}

func TestValidateAppliesTextRulesToBinaryValues(t *testing.T) {
	for _, c := range []Command{
		&MapInit{Header: Header{Time: -1}},
		&AssetSelect{Object: "4;2"},
		&PlayerMove{Position: Vector{Y: float32(math.NaN())}},
		&PlayerJump{HasPose: true, Rotation: Vector{X: float32(math.Inf(1)), Z: float32(math.Inf(-1))}},
		&PlayerJoin{Map: "7", HasToken: true, Token: strings.Repeat("x", 16<<10+1)},
	} {
		if c.Validate() == nil {
			t.Errorf("%+v is valid", c)
		}
	}
}

type selectOnly struct{ Handler }

func (selectOnly) AssetSelect(m *AssetSelect) error { return errors.New(m.Object) }
func (selectOnly) Default(p Packet) error           { return errors.New("default " + p.ID().String()) }

func TestDispatch(t *testing.T) {
	for p, want := range map[Packet]string{
		&AssetSelect{Object: "42"}: "42", &Ping{}: "default Ping", &Ack{}: "default Ack", &Unknown{Frame: 998}: "default Unknown",
	} {
		if got := Dispatch(selectOnly{}, p).Error(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestFloatsAreLaidOutAsInCSharp(t *testing.T) {
	for _, s := range strings.Fields("0 -0 -0.5 0.1 0.0001 9.9E-05 1E-05 1E-45 10000000 123456790 1E+09 3.4028235E+38") {
		if v, _, _ := parseDecimal(s); string(floatText(nil, v)) != s {
			t.Errorf("float %s became %s", s, floatText(nil, v))
		}
	}
}

var decimalGrammar = regexp.MustCompile(`^-?\d+([.,]\d+)?([eE][+-]?\d+)?$`)

func checkDecimal(t rapid.TB, s string) {
	want, err := strconv.ParseFloat(strings.Replace(s, ",", ".", 1), 32)
	got, comma, ok := parseDecimal(s)
	if ok != (err == nil && decimalGrammar.MatchString(s)) || ok && (math.Float32bits(got) != math.Float32bits(float32(want)) || comma != strings.Contains(s, ",")) {
		t.Fatalf("%q: got %v, %v, want %v", s, got, ok, want)
	}
}

func TestShortDecimalsRoundAsStrconvDoes(t *testing.T) {
	numbers := rapid.SliceOfN(rapid.StringMatching(`-?\d{1,5}([.,]0{0,6}\d{1,6})?`), 30, 30)
	rapid.Check(t, func(t *rapid.T) {
		for _, s := range numbers.Draw(t, "numbers") {
			checkDecimal(t, s)
		}
	})
}

func FuzzDecimal(f *testing.F) {
	for _, s := range strings.Split("|-|+1|.5|5.|1,5e3|1.2.3|1e|1e+|1_0| 1|0x1p2|Infinity|1E+39|1E-99|16777217|4294967297|-0,0", "|") {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) { checkDecimal(t, s) })
}

func FuzzText(f *testing.F) {
	for line := range refusedLines {
		f.Add([]byte(line))
	}
	for line := range acceptedLines {
		f.Add([]byte(line))
	}
	f.Fuzz(func(t *testing.T, datagram []byte) {
		line, _ := TrimText(datagram)
		c, err := ParseText(line)
		if err != nil {
			return
		}
		binary, err := decodeFirst(c.AppendFrame(nil))
		if err != nil {
			t.Fatal(err)
		}
		for _, form := range []string{Text(c), Text(binary.(Command)), string(AppendCommas(nil, c))} {
			if got := mustParse(t, form); Text(got.Clone()) != Text(c.Clone()) {
				t.Fatalf("%q and %q differ", line, form)
			}
		}
	})
}

const moveLine = "AssetMove$ann;1732684329123;42;12.34567/0/-103.25;0/271.4839/1.5E-05;1/1/1"

func TestHotPathsAllocateOnlyTheMessage(t *testing.T) {
	move, pose := mustParse(t, moveLine), new(Pose)
	buf, body := make([]byte, 0, MaxDatagram), pose.AppendFrame(nil)[2:]
	if n := testing.AllocsPerRun(100, func() {
		c, _ := ParseText(moveLine)
		buf = c.AppendFrame(AppendCommas(move.AppendText(buf[:0]), move))
		_ = pose.Decode(body)
	}); n != 1 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkParseText(b *testing.B) {
	for b.Loop() {
		_, _ = ParseText(moveLine)
	}
}

func BenchmarkAppendText(b *testing.B) {
	c, buf := mustParse(b, moveLine), make([]byte, 0, MaxText)
	for b.Loop() {
		c.AppendText(buf)
	}
}
