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
	call(b, page.BringToFront, cdp.Empty{})
	run(b, chromedp.Steps(steps...))
}

func call[P, R any](b *tab, command cdp.Command[P, R], params P) R {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, testenv.Patience)
	defer cancel()
	result, err := chromedp.Call(ctx, command, params)
	if err != nil {
		b.t.Fatal(err)
	}
	return result
}

// eval runs a JavaScript expression, which may use the open map's view and client, and $ and $$ to find elements.
func eval[T any](b *tab, expression string) T {
	b.t.Helper()
	script := `import(document.scripts[0].src).then(async ({workspace: {view, client} = {}}) => {
		const [$, $$] = [(s) => document.querySelector(s), (s) => [...document.querySelectorAll(s)]];
		return ` + expression + `;
	})`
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
			b.t.Fatalf("%s is %q, want %q. The page says:\n%.1500s", expression, got, want, eval[string](b, "document.body.innerText"))
		}
	}
}

// visible is an expression for the first visible element that matches and holds the text.
func visible(selector, text string) string {
	return fmt.Sprintf("$$(%q).find((e) => e.checkVisibility() && e.textContent.includes(%q))", selector, text)
}

func (b *tab) sees(selector, text string) {
	b.t.Helper()
	b.waitFor("Boolean("+visible(selector, text)+")", "true")
}

func (b *tab) lacks(selector, text string) {
	b.t.Helper()
	b.waitFor("Boolean("+visible(selector, text)+")", "false")
}

// shows waits until the map on the screen is these objects, each "name x z turn" in whole numbers, sorted.
func (b *tab) shows(objects ...string) {
	b.t.Helper()
	b.waitFor(`view.picture.stacked.map((s) => [s.label, Math.round(s.x), Math.round(s.z), Math.round(s.turn) % 360].join(" ")).sort()`, strings.Join(objects, ","))
}

// keeps is shows, once the server has answered every edit.
func (b *tab) keeps(objects ...string) {
	b.t.Helper()
	b.waitFor("client.unconfirmed", "0")
	b.shows(objects...)
}

// holds waits until the selection is the objects with these assets, sorted.
func (b *tab) holds(assets ...string) {
	b.t.Helper()
	b.waitFor("[...client.selection].map((id) => client.scene.objects.get(id).asset).sort()", strings.Join(assets, ","))
}

// listsActions waits until History's lines are of these kinds, newest first.
func (b *tab) listsActions(actions string) {
	b.t.Helper()
	b.waitFor(`$$("#change-list li").map((row) => row.dataset.action)`, actions)
}
