package console_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/mapweave/mapweave/internal/demo"
	"github.com/mapweave/mapweave/internal/webtest"
)

var screenshots = flag.String("screenshots", "", "save pictures of the console in this folder")

func startDemo(t *testing.T) *webtest.Site {
	site := webtest.Start(t)
	ctx, stop := context.WithCancel(context.Background())
	ready := make(chan error, 2)
	var bots sync.WaitGroup
	bots.Go(func() { ready <- demo.Run(ctx, site.UDP, func() { ready <- nil }) })
	t.Cleanup(func() {
		stop()
		bots.Wait()
	})
	if err := <-ready; err != nil {
		t.Fatal(err)
	}
	return site
}

// TestScreenshots is for a person to look at. laptop-light-history.png is the README's picture.
func TestScreenshots(t *testing.T) {
	if *screenshots == "" {
		t.Skip("it needs -screenshots FOLDER")
	}
	b := openAsOperator(t, startBrowser(t), startDemo(t))
	for _, screen := range []struct {
		name          string
		width, height int64
	}{{"laptop", 1280, 760}, {"phone", 390, 760}, {"landscape", 800, 360}} {
		options := []chromedp.EmulateViewportOption{chromedp.EmulateScale(1.5)}
		if screen.name != "laptop" {
			options = append(options, chromedp.EmulateMobile, chromedp.EmulateTouch)
		}
		b.do(chromedp.EmulateViewport(screen.width, screen.height, options...))
		shoot := func(scene string) {
			for _, scheme := range []string{"dark", "light"} {
				call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
				eval[float64](b, "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
				name := filepath.Join(*screenshots, fmt.Sprintf("%s-%s-%s.png", screen.name, scheme, scene))
				if err := os.WriteFile(name, run(b, chromedp.CaptureScreenshot()), 0o600); err != nil {
					t.Fatal(err)
				}
			}
		}
		b.sees("#map-list", "Map")
		shoot("home")
		b.join("ann", demo.Map)
		b.press("f")
		eval[any](b, `client.setSelection(["14", "15", "16"])`)
		b.press("ArrowUp", "ArrowDown", "p", "Ctrl+c")
		b.sees(".toast", "Copied")
		shoot("place")
		b.press("v", "/")
		shoot("objects")
		eval[any](b, `(await import("/ui/toast.js")).toast("") ?? $("#tab-history").click() ?? true`)
		b.click("#toggle-details")
		b.sees("#change-list", "ann moved")
		if screen.name == "laptop" {
			eval[any](b, "(view.fit(), view.camera.zoomBy(0.94), view.camera.x -= 4.5, view.camera.z += 2)")
		}
		shoot("history")
		b.click("#toggle-details")
		b.click("#change-list .words")
		b.sees("#previewing", "")
		b.click("#filters summary")
		shoot("preview")
		b.click("#tab-people")
		b.sees("[data-user=host]", "owner")
		shoot("people")
		b.click("[data-user=rover] button")
		shoot("menu")
		b.choose("Ban")
		shoot("ban")
		b.choose("Cancel")
		b.click("#leave")
	}
}
