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

// swing moves the pressed pointer once in each frame, as a mouse does, and ends where it began.
const swing = `$("#overlay").dispatchEvent(new PointerEvent("pointermove", {pointerId: 1, pointerType: "mouse",
	clientX: %v + 100 * Math.sin((i * Math.PI) / 151), clientY: %v + 60 * Math.sin((i * Math.PI) / 75.5)}))`

// BenchmarkFrames shows 10,000 objects and drags 1,000 of them, all in view and then from nearer. It then adds 200 walking players.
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
	eval[any](b, `client.setSelection([...client.scene.objects.keys()].filter((id) => id % 125 < 40 && id < 25 * 125))`)
	b.sees("#inspector", "1,000 objects")
	t.Run("drag", b.dragFrames)
	t.Run("drag-near", func(t *testing.B) {
		eval[any](b, "Object.assign(view.camera, {x: 60, z: 36, zoom: 7})")
		b.dragFrames(t)
		b.press("f")
	})
	t.Run("crowd", func(t *testing.B) {
		for i := range 200 {
			stroll(t, site, i)
		}
		b.sees("#counts", "10,000 objects · 201 players")
		t.Run("watch", b.frames(""))
		t.Run("drag", b.dragFrames)
		t.Run("pan", b.frames("view.camera.x += Math.cos(i / 20)"))
		t.Run("zoom", b.frames("view.camera.zoomBy(i <= 75 ? 1.03 : 1 / 1.03)"))
	})
}

func (b *tab) dragFrames(t *testing.B) {
	from := b.at(60, 36)
	b.grab(0, from, from.plus(10, 0))
	b.waitFor("client.isUnconfirmed('0')", "true")
	b.frames(fmt.Sprintf(swing, from.X, from.Y))(t)
	b.waitFor("Math.abs(client.scene.world('0').position.x) < 0.1", "true") // the selection has followed
	b.mouse("mouseReleased", from, 0)
	b.waitFor("client.unconfirmed", "0")
}

func (b *tab) frames(script string) func(*testing.B) {
	return func(t *testing.B) {
		var gaps []float64
		before := b.busySeconds()
		for t.Loop() {
			gaps = append(gaps, eval[[]float64](b, fmt.Sprintf(frameGaps, script))...)
		}
		slices.Sort(gaps)
		total := 0.0
		for _, gap := range gaps {
			total += gap
		}
		t.ReportMetric(1000*float64(len(gaps))/total, "frames/s")
		t.ReportMetric(1000*(b.busySeconds()-before)/float64(len(gaps)), "cpu-ms/frame")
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
