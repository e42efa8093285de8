package console_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"

	"github.com/mapweave/mapweave/client"
)

// frameGaps does something before each of 150 frames, and returns the milliseconds between them.
const frameGaps = `new Promise((done) => {
	const times = [];
	const frame = (now) => {
		const i = times.push(now);
		%s;
		view.redraw();
		if (i > 150) done(times.slice(1).map((time, j) => time - times[j]));
		else requestAnimationFrame(frame);
	};
	requestAnimationFrame(frame);
})`

// dragStep selects 1,000 objects, and then moves and turns them in each frame.
const dragStep = `if (i === 1) {
	client.setSelection([...client.scene.objects.keys()].slice(0, 1000));
	globalThis.drag = client.beginDrag({x: 180, y: 0, z: 12});
}
view.moving = i <= 150;
drag.to({translation: {x: 0, y: 0, z: 40 * Math.sin((i * Math.PI) / 151)}, rotation: {x: 0, y: 10 * Math.sin((i * Math.PI) / 151), z: 0}});
if (i > 150) drag.drop()`

// BenchmarkFrames shows 10,000 objects, and then also 200 walking players.
func BenchmarkFrames(t *testing.B) {
	site := startSite(t, nil)
	objects := make([]string, 10_000)
	for i := range objects {
		objects[i] = fmt.Sprintf(`{"id":"%d","asset":%q,"type":"Object","position":[%d,0,%d],"rotation":[0,%d,0],"scale":[2,2,2]}`,
			i, []string{"tree", "house", "crate", "rock", "chair"}[i*i%7%5], 3*(i%125), 3*(i/125), i%90)
	}
	site.furnish(objects...)

	b := openTab(t, startBrowser(t), site.URL()).join("ann", "7")
	b.press("f")
	call(b, performance.Enable, performance.EnableParams{TimeDomain: "threadTicks"})
	t.Run("drag", b.frames(dragStep))
	t.Run("crowd", func(t *testing.B) {
		for i := range 200 {
			stroll(t, site, i)
		}
		b.sees("#counts", "10,000 objects · 201 players")
		t.Run("watch", b.frames(""))
		t.Run("drag", b.frames(dragStep))
		t.Run("pan", b.frames("view.camera.x += Math.cos(i / 20)"))
		t.Run("zoom", b.frames("view.camera.zoomBy(i <= 75 ? 1.03 : 1 / 1.03)"))
	})
}

func (b *tab) frames(script string) func(*testing.B) {
	return func(t *testing.B) {
		var gaps []float64
		before := b.busySeconds()
		for t.Loop() {
			gaps = append(gaps, eval[[]float64](b, fmt.Sprintf(frameGaps, script))...)
		}
		slices.Sort(gaps)
		t.ReportMetric(1000*(b.busySeconds()-before)/float64(len(gaps)), "cpu-ms/frame")
		t.ReportMetric(gaps[len(gaps)/2], "p50-ms/frame")
		t.ReportMetric(gaps[len(gaps)*95/100], "p95-ms/frame")
	}
}

// busySeconds is the CPU time that the page's main thread has used.
func (b *tab) busySeconds() float64 {
	result := call(b, performance.GetMetrics, cdp.Empty{})
	return result.Metrics[slices.IndexFunc(result.Metrics, func(m *performance.Metric) bool { return m.Name == "TaskDuration" })].Value
}

// stroll walks a player in a circle, with ten moves a second.
func stroll(t testing.TB, site site, n int) {
	player, err := client.Dial(t.Context(), client.Options{
		Addresses: []string{site.Addr()}, User: fmt.Sprint("player-", n), Map: "7", NoScene: true, DeferReady: true,
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = player.Close() })
	go func() {
		for turn := 0.0; ; turn += 0.1 {
			x, z := float64(n%20*18)+8*math.Sin(turn), float64(n/20*24)+8*math.Cos(turn)
			if player.Move(client.Vector{X: float32(x), Z: float32(z)}, client.Vector{}) != nil {
				return
			}
			time.Sleep(100 * time.Millisecond)
		}
	}()
}
