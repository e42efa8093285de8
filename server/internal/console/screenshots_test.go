package console_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/mapweave/mapweave/internal/demo"
	"github.com/mapweave/mapweave/internal/testenv"
)

var screenshots = flag.String("screenshots", "", "save pictures of the console in this folder")

// TestScreenshots is for a person to look at. laptop-history-light.png is the README's picture.
func TestScreenshots(t *testing.T) {
	if *screenshots == "" {
		t.Skip("only on request: -screenshots FOLDER")
	}
	browser := startBrowser(t)
	for name, size := range map[string][2]int64{"laptop": {1280, 760}, "phone": {390, 760}, "landscape": {800, 360}} {
		t.Run(name, func(t *testing.T) {
			server, link := startDemo(t)
			b := openTab(t, browser, strings.Replace(link, "map=1&", "", 1))
			options := []chromedp.EmulateViewportOption{chromedp.EmulateScale(1.5)}
			if name != "laptop" {
				options = append(options, chromedp.EmulateMobile, chromedp.EmulateTouch)
			}
			b.do(chromedp.EmulateViewport(size[0], size[1], options...))
			tour(b, server, func(scene string) { b.shoot(name + "-" + scene) })
		})
	}
}

func (b *tab) shoot(name string) {
	for _, scheme := range []string{"dark", "light"} {
		call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
		eval[float64](b, "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
		if err := os.WriteFile(filepath.Join(*screenshots, name+"-"+scheme+".png"), run(b, chromedp.CaptureScreenshot()), 0o600); err != nil {
			b.t.Fatal(err)
		}
	}
}

func tour(b *tab, server *testenv.Process, shoot func(scene string)) {
	b.sees("#map-list", "Map")
	shoot("home")
	b.join("ann", demo.Map)
	eval[any](b, `client.setSelection(["14", "15", "16"])`)
	b.press("f", "ArrowUp", "ArrowDown", "p", "Ctrl+c")
	b.sees(".toast", "Copied")
	shoot("place")
	b.press("v", "/")
	shoot("objects")
	b.click("#tab-history")
	b.click("#toggle-details")
	b.sees("#change-list", "ann moved")
	b.lacks(".toast", "")
	eval[any](b, "(view.fit(), view.camera.zoomBy(0.94), view.camera.x -= 4.5, view.camera.z += 2)")
	shoot("history")
	b.click("#toggle-details")
	b.click("#change-list .words")
	b.sees("#previewing", "")
	shoot("preview")
	b.click("#tab-people")
	b.click("[data-user=rover] button")
	shoot("menu")
	b.choose("Ban")
	shoot("ban")
	b.press("Escape", "Escape", "c")
	b.write("Shall we move the pond a little to the east?")
	b.press("Enter", "Escape")
	server.Kill()
	b.sees("#status", "Reconnecting")
	b.press("p", "Enter", "v", "Escape")
	b.sees("#status", "unsent")
	shoot("offline")
}
