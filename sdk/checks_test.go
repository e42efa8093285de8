package sdk_test

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/geometry"
	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/protocol"
)

// checks is testdata/Checks.cs, compiled.
type checks string

func (c checks) run(t *testing.T, input string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), testenv.Need(t, "mono"), append([]string{string(c)}, args...)...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), t.Output()
	out, err := cmd.Output()
	check(t, err)
	return strings.TrimSpace(string(out))
}

func number(t *testing.T, text string) float64 {
	t.Helper()
	n, err := strconv.ParseFloat(text, 64)
	check(t, err)
	return n
}

func TestParts(t *testing.T) {
	c := checks(compile(t, "testdata/Checks.cs", "testdata/Garbage.cs", "testdata/Hostile.cs", "testdata/RandomEditor.cs", "testdata/Stage.cs"))
	t.Run("the vector of RFC 9605", c.sealsAsTheRFC)
	t.Run("geometry", c.agreesOnGeometry)
	t.Run("packed poses", c.unpacksAsGoDoes)
	t.Run("HMAC", c.agreesOnHMAC)
	t.Run("a crowd", c.allocatesNothingInACrowd)
	t.Run("smoothing", func(t *testing.T) {
		if got := c.run(t, "", "smoothing"); got != "False 2/0/0 0/0/0 2/1/1\nFalse 4/0/0 0/20/0 3/1/1\nTrue 8/0/0 0/60/0 5/1/1" {
			t.Error(got)
		}
	})
	t.Run("prediction", func(t *testing.T) {
		if held := number(t, c.run(t, "", "predict", testenv.StartServer(t, nil).Addr())); held < 100 {
			t.Errorf("only %v rounds went without a refusal", held)
		}
	})
	t.Run("a hostile server", func(t *testing.T) {
		if reached := number(t, c.run(t, "", "hostile")); reached < 1000 {
			t.Errorf("only %v clients came as far as an object", reached)
		}
	})
}

func (c checks) sealsAsTheRFC(t *testing.T) {
	var vectors []struct {
		Header, Metadata, PT, CT string
		Key                      string `json:"base_key"`
	}
	data, err := os.ReadFile("../internal/seal/testdata/rfc9605.json")
	check(t, err)
	check(t, json.Unmarshal(data, &vectors))
	if v := vectors[0]; c.run(t, "", "seal", v.Key, v.Metadata, v.Header, v.PT) != v.CT {
		t.Error("the ciphertext differs")
	}
}

func (c checks) agreesOnGeometry(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	var input strings.Builder
	draw := func(size float32, special ...float32) protocol.Vector {
		v, plain := [3]float32{}, random.IntN(2) == 0
		for i := range v {
			if v[i] = (random.Float32()*2 - 1) * size; plain {
				v[i] = special[random.IntN(len(special))]
			}
			fmt.Fprintf(&input, "%.9g ", v[i])
		}
		return protocol.Vector{X: v[0], Y: v[1], Z: v[2]}
	}
	transform := func() geometry.Transform {
		return geometry.Transform{Position: draw(100, 0, 1), Rotation: draw(400, 0, 0, 0, 90, -180), Scale: draw(3, 1, 1, 1, 1, -1, 2, 0)}
	}
	var want []float32
	for range 2000 {
		a, b := transform(), transform()
		drag := &protocol.Drag{Translation: a.Position, Rotation: a.Rotation, HasScale: true, Scale: a.Scale, Pivot: draw(100, 0)}
		input.WriteString("0\n")
		local, ok := geometry.Local(a, b)
		if !ok {
			local = geometry.Identity
		}
		for _, result := range []geometry.Transform{geometry.Compose(a, b), local, geometry.Dragged(b, drag)} {
			for _, v := range []protocol.Vector{result.Position, result.Rotation, result.Scale} {
				want = append(want, v.X, v.Y, v.Z)
			}
		}
	}
	got := strings.Fields(c.run(t, input.String(), "geometry"))
	for i, w := range want {
		if off := math.Abs(number(t, got[i]) - float64(w)); !(off <= 1e-6*max(1, math.Abs(float64(w)))) {
			t.Fatalf("case %d, number %d: got %s, want %v", i/27, i%27, got[i], w)
		}
	}
}

func (c checks) unpacksAsGoDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	part := func(size float32) float32 { return (random.Float32()*2 - 1) * size * float32(random.IntN(2)) }
	vector := func(size float32) protocol.Vector {
		return protocol.Vector{X: part(size), Y: part(size), Z: part(size)}
	}
	const now = 1 << 20 // whose low bits are zero, so that ages wrap
	var w protocol.PoseWriter
	w.Begin(1, now, new(protocol.PackPose(protocol.Vector{X: -7, Z: 900}, protocol.Vector{}, now, false)))
	for range 1000 {
		size := float32(math.Pow10(random.IntN(8)))
		w.Add(uint16(random.Uint32()), new(protocol.PackPose(vector(size), vector(400), now-random.Int64N(300), random.IntN(9) == 0)))
	}
	var want strings.Builder
	check(t, w.Each(func(p *protocol.UnpackedPose) {
		fmt.Fprint(&want, "\n", p.Slot, w.Time-uint16(p.Age))
		for _, f := range []float32{p.Position.X, p.Position.Y, p.Position.Z, p.Rotation.X, p.Rotation.Y, p.Rotation.Z} {
			fmt.Fprint(&want, " ", int32(math.Float32bits(f)))
		}
	}))
	if got := "\n" + c.run(t, fmt.Sprintf("%x\n", w.AppendFrame(nil)), "packed"); got != want.String() {
		t.Errorf("got %.300s\nwant %.300s", got, &want)
	}
}

// Lists grow to their size in the first rounds, so it is the best round that must be free of garbage.
func (c checks) allocatesNothingInACrowd(t *testing.T) {
	const avatars = "300"
	server, token := startServer(t, true)
	server.Begin("load", "--addr", server.Addr(), "--protocol", "binary", "--first-map", mapID, "--players", avatars, "--observers", "1", "--duration", "2m")
	for _, threaded := range []string{"true", "false"} {
		rounds := strings.Fields(c.run(t, "", "poses", server.Addr(), token("ann"), avatars, threaded))
		if t.Logf("with a thread %s: %s bytes in rounds of 3,000 poses", threaded, rounds); !slices.Contains(rounds, "0") {
			t.Error("poses allocate")
		}
	}
}

func (c checks) agreesOnHMAC(t *testing.T) {
	var input, want strings.Builder
	add := func(key, message []byte, mac string) {
		fmt.Fprintf(&input, "%x %x\n", key, message)
		fmt.Fprintln(&want, mac, mac)
	}
	// Cases 1 to 3 of RFC 4231.
	add(bytes.Repeat([]byte{0x0b}, 20), []byte("Hi There"), "b0344c61d8db38535ca8afceaf0bf12b881dc200c9833da726e9376c2e32cff7")
	add([]byte("Jefe"), []byte("what do ya want for nothing?"), "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843")
	add(bytes.Repeat([]byte{0xaa}, 20), bytes.Repeat([]byte{0xdd}, 50), "773ea91e36800e46854db8ebd09181a72959098b3ef8c122d9635514ced565fe")
	random := rand.NewChaCha8([32]byte{})
	for size := range 1500 {
		key, message := make([]byte, 1+size%64), make([]byte, size)
		_, _ = random.Read(key)
		_, _ = random.Read(message)
		mac := hmac.New(sha256.New, key)
		mac.Write(message)
		add(key, message, hex.EncodeToString(mac.Sum(nil)))
	}
	if got := c.run(t, input.String(), "mac") + "\n"; got != want.String() {
		t.Errorf("got %.400s\nwant %.400s", got, &want)
	}
}
