package console_test

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/mapweave/mapweave/internal/testenv"
)

// startBrowser returns the context from which tabs are opened.
func startBrowser(t testing.TB) context.Context {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.Need(t, "chromium")), chromedp.DisableGPU, chromedp.WindowSize(1280, 800),
		chromedp.WSURLReadTimeout(testenv.Patience), chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(release)
	browser, stop := chromedp.NewContext(allocator)
	t.Cleanup(stop)
	if err := chromedp.Do(browser); err != nil {
		t.Fatal(err)
	}
	return browser
}

// tab drives the console as a person would. An exception or a breach of the content policy fails the test.
type tab struct {
	t   testing.TB
	ctx context.Context
}

func openTab(t testing.TB, browser context.Context, url string) *tab {
	ctx, closeTab := chromedp.NewContext(browser)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	messages, watched := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(watched)
		for message, err := range messages {
			if err == nil && (message.IsException() || message.Source == "security") {
				t.Errorf("the browser complains: %v", message)
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		<-watched
	})
	b := &tab{t, ctx}
	b.do(chromedp.Navigate(url))
	return b
}

func run[T any](b *tab, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, testenv.Patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		b.t.Fatal(err)
	}
	return result
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if _, err := chromedp.Call(b.ctx, page.BringToFront, cdp.Empty{}); err != nil {
		b.t.Fatal(err)
	}
	run(b, chromedp.Steps(steps...))
}

// eval runs a JavaScript expression, which may use the console's view, and $ for querySelector.
func eval[T any](b *tab, expression string) T {
	b.t.Helper()
	script := `import("/main.js").then(async ({workspace: {view}}) => { const $ = (s) => document.querySelector(s); return ` + expression + `; })`
	return run(b, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
}

// waitFor waits until the expression's text is as wanted.
func (b *tab) waitFor(expression, want string) {
	b.t.Helper()
	b.do()
	for deadline := time.Now().Add(testenv.Patience); ; time.Sleep(20 * time.Millisecond) {
		got := eval[string](b, "String("+expression+")")
		if got == want {
			return
		}
		if time.Now().After(deadline) {
			b.t.Fatalf("%s is %q, want %q. The page says:\n%s", expression, got, want, eval[string](b, "document.body.innerText"))
		}
	}
}

func (b *tab) sees(selector, text string) {
	b.t.Helper()
	b.waitFor(fmt.Sprintf("$(%[1]q)?.checkVisibility() && $(%[1]q).textContent.includes(%q)", selector, text), "true")
}

func (b *tab) click(selector string) {
	b.t.Helper()
	b.waitFor(fmt.Sprintf("$(%[1]q)?.checkVisibility() && !$(%[1]q).disabled", selector), "true")
	at := eval[pixel](b, fmt.Sprintf("((r) => ({x: r.x + r.width / 2, y: r.y + r.height / 2}))($(%q).getBoundingClientRect())", selector))
	b.do(chromedp.MouseClickXY(at.X, at.Y))
}

func (b *tab) fill(selector, text string) {
	b.t.Helper()
	b.sees(selector, "")
	eval[string](b, fmt.Sprintf("$(%q).value = %q", selector, text))
}

func (b *tab) join(name, mapID string) {
	b.t.Helper()
	b.fill("#join-map", mapID)
	b.fill("#join-name", name)
	b.click("#join-submit")
	b.sees("#status", "Live")
}

type pixel struct{ X, Y float64 }

// at finds a place on the map in the window.
func (b *tab) at(x, z float64) pixel {
	b.t.Helper()
	return eval[pixel](b, fmt.Sprintf("((p) => ({x: p.x, y: p.y + $('#stage').offsetTop}))(view.camera.toPixel({x: %v, z: %v}))", x, z))
}

func (b *tab) tap(x, z float64) {
	b.t.Helper()
	at := b.at(x, z)
	b.do(chromedp.MouseClickXY(at.X, at.Y))
}

func (b *tab) drag(fromX, fromZ, toX, toZ float64) {
	b.t.Helper()
	from, to := b.at(fromX, fromZ), b.at(toX, toZ)
	b.do(chromedp.DragAndDropXY(from.X, from.Y, to.X, to.Y, 5))
}

// shows waits until the map on the screen is these objects, each "asset x z turn" in whole numbers, sorted.
func (b *tab) shows(objects ...string) {
	b.t.Helper()
	b.waitFor(`[...view.world.objects.values()].map((o) => [o.asset, ...[o.position.x, o.position.z, o.rotation.y].map(Math.round)].join(" ")).sort()`,
		strings.Join(objects, ","))
}
