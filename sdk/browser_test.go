package sdk_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/mapweave/mapweave/internal/testenv"
)

// site serves a folder, and starts a browser and a server that lets its pages in.
func site(t *testing.T, dir string) (server *testenv.Server, open func(path string) tab) {
	files := httptest.NewServer(http.FileServer(http.Dir(dir)))
	t.Cleanup(files.Close)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testenv.Need(t, "chromium")), chromedp.WindowSize(1000, 700),
		chromedp.WSURLReadTimeout(testenv.Patience), chromedp.Flag("enable-unsafe-swiftshader", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(release)
	browser, stop := chromedp.NewContext(allocator)
	t.Cleanup(stop)
	check(t, chromedp.Do(browser))
	return testenv.StartServer(t, testenv.Config{"AllowedOrigins": []string{files.URL}}), func(path string) tab {
		ctx, closeTab := chromedp.NewContext(browser)
		t.Cleanup(closeTab)
		check(t, chromedp.Do(ctx, chromedp.Navigate(files.URL+path)))
		return tab{t: t, ctx: ctx, module: "{}"}
	}
}

type tab struct {
	t      *testing.T
	ctx    context.Context
	module string // whose exports expressions may use
}

func (b tab) eval(expression string) string {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, page.BringToFront, cdp.Empty{})
	check(b.t, err)
	script := `(async ({client, view, camera}) => { const $ = (s) => document.querySelector(s); await new Promise(requestAnimationFrame); return String(` + expression + `); })`
	got, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("Promise.resolve("+b.module+").then"+script, chromedp.EvalAwaitPromise))
	check(b.t, err)
	return got
}

func (b tab) waitFor(expression, want string) {
	b.t.Helper()
	for deadline := time.Now().Add(testenv.Patience); b.eval(expression) != want; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("%s is %q, want %q. The page says: %s", expression, b.eval(expression), want, b.eval("document.body.innerText"))
		}
	}
}

// mouse presses where an expression says, moves right by some pixels, and lets go.
func (b tab) mouse(where string, right float64) {
	b.t.Helper()
	var x, y float64
	_, err := fmt.Sscanf(b.eval(where), "%g,%g", &x, &y)
	check(b.t, err)
	left := chromedp.ButtonLeft
	check(b.t, chromedp.Do(b.ctx, chromedp.MouseEvent("mouseMoved", x, y), chromedp.MouseEvent("mousePressed", x, y, left, chromedp.ClickCount(1)),
		chromedp.MouseEvent("mouseMoved", x+right, y, left), chromedp.MouseEvent("mouseReleased", x+right, y, left, chromedp.ClickCount(1))))
}

func TestTheExampleInTwoTabs(t *testing.T) {
	if _, err := os.Stat("js/example/node_modules/three"); err != nil {
		testenv.Lack(t, "three.js is missing: run npm ci in sdk/js/example")
	}
	server, open := site(t, "js")
	join := func(user string) tab {
		b := open("/example/?user=" + user + "&url=" + server.URL())
		b.module = `import("/example/main.js")`
		b.waitFor("client.status", "online")
		return b
	}
	ann, bo := join("ann"), join("bo")
	ann.waitFor("[...view.avatars.keys()]", "bo")
	ann.eval(`["#invite", "#add", "#add"].forEach((button) => $(button).click())`)
	bo.waitFor("[view.boxes.size, client.scene.locks.size]", "2,1")

	const boxes = "[...view.boxes.values()]"
	const first = `((p, r) => [r.x + r.width * (1 + p.x) / 2, r.y + r.height * (1 - p.y) / 2])(` + boxes + `[0].position.clone().project(camera), $("canvas").getBoundingClientRect())`
	ann.mouse(first, 0)
	ann.eval(`$("nav [aria-pressed=false]").dispatchEvent(new MouseEvent("click", {shiftKey: true}))`)
	ann.eval(`$("#attach").click(), $("#colour").value = "#00ff00", $("#colour").onchange(), $("nav button").click()`)
	bo.waitFor(boxes+".map((box) => box.material.color.getHexString() + !!client.scene.parent(box.name))", "00ff00false,00ff00true")

	ann.mouse(first, 120) // the middle of the gizmo
	bo.waitFor("(([a, b]) => [a.position.x > 1, (b.position.x - a.position.x).toFixed(2)])("+boxes+")", "true,1.50")
	bo.mouse(first, 0)
	bo.waitFor(`[$("#notice").value.includes("ann"), client.selection.size]`, "true,0")
	ann.eval(`$("#undo").click()`)
	bo.waitFor(boxes+".map((box) => box.position.x)", "0,1.5")
}

func TestTheTutorial(t *testing.T) {
	dir := installJS(t)
	server, open := site(t, dir)
	write(t, filepath.Join(dir, "index.html"), codeIn(t, "../docs/tutorial.md", "html"))
	write(t, filepath.Join(dir, "boxes.js"), strings.Replace(codeIn(t, "../docs/tutorial.md", "js"), "http://localhost:8060", server.URL(), 1))
	const status, places = `$("#status").textContent`, `[...document.querySelectorAll("rect")].map((box) => Math.round(box.x.baseVal.value + 1))`
	at := func(x int) string {
		return fmt.Sprintf(`(({x, y}) => [x + 20 * %d, y + 100])($("svg").getBoundingClientRect())`, x)
	}
	ann := open("/?user=ann")
	ann.waitFor(status, "online, 0 unsaved")
	bo := open("/?user=bo")
	bo.waitFor(status, "online, 0 unsaved")
	ann.mouse(at(3), 0)
	bo.waitFor(places, "3")
	bo.mouse(at(3), 100)
	ann.waitFor(places, "8")
	bo.waitFor(status, "online, 0 unsaved")

	server.Kill()
	ann.mouse(at(15), 0)
	ann.waitFor(status, "reconnecting, 1 unsaved")
	server.Start()
	bo.waitFor(places, "8,15")
	bo.eval(`onkeydown({key: "z"})`)
	ann.waitFor(places, "3,15")
}
