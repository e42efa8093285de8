package e2e

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/must"
	"github.com/mapweave/mapweave/internal/testenv"
)

// The default takes two records. Memory is held to its limit only with as many as a map may have.
var importObjects = flag.Int("import.objects", 16_000, "objects in the large import")

const mostObjects, maxImportMB = 500_000, 310

// importThrough holds what a player on the node then gets against the file, and the peak memory of all nodes against the limit.
func (d deployment) importThrough(others ...deployment) {
	lines := make([]string, *importObjects)
	for i := range lines {
		lines[i] = fmt.Sprintf(`{"id":"%d","asset":"model%d","type":"Object","position":[%d.25,0,%d.5]}`, i, i%50, i%300, i/300)
	}
	file := filepath.Join(d.t.TempDir(), "scene.json")
	noError(d.t, os.WriteFile(file, []byte(`{"version":1,"objects":[`+strings.Join(lines, ",")+"]}"), 0o600))
	started := time.Now()
	d.command(true, fmt.Sprint(len(lines), " created"), "import", "7", file)
	took := time.Since(started)
	ann := must.Get(client.Dial(d.t.Context(), client.Options{Addresses: []string{d.Addr()}, User: "ann", Map: "7", StayOnNode: true}))
	defer ann.Close()
	objects := ann.Scene().Objects
	for i := range lines {
		if o := objects[fmt.Sprint(i)]; o.Asset != fmt.Sprint("model", i%50) || o.Position != (client.Vector{X: float32(i%300) + 0.25, Z: float32(i/300) + 0.5}) {
			d.t.Fatalf("object %d is %+v", i, o)
		}
	}
	for _, node := range append(others, d) {
		peak := peakMB(node.PID())
		if d.t.Logf("%.1f s, and a peak of %d MiB", took.Seconds(), peak); len(lines) == mostObjects && peak > maxImportMB {
			d.t.Fail()
		}
	}
}

func TestALargeImport(t *testing.T) {
	t.Parallel()
	t.Run("embedded", func(t *testing.T) { deploy(t, embedded(t.TempDir())).importThrough() })
	t.Run("MongoDB", func(t *testing.T) { deploy(t, inMongo(t, testenv.MongoURL(t))).importThrough() })
	t.Run("not through the owner", func(t *testing.T) {
		r := startRig(t)
		r.nodes[0].joined("first", "7")
		owner := r.owners()["7"]
		r.nodes[(owner+1)%3].importThrough(r.nodes[owner])
	})
}
