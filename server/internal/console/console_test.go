package console_test

import (
	"context"
	"fmt"
	"maps"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/mapweave/mapweave/internal/auth"
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/internal/webtest"
)

func TestConsole(t *testing.T) {
	browser := startBrowser(t)
	for name, test := range map[string]func(*testing.T, context.Context){
		"two tabs and a UDP client edit together": editTogether,
		"names stay text":                         namesStayText,
		"a token joins, and a bare link does not": tokensAndLinks,
		"a restart loses no edit":                 survivesRestart,
		"a silent socket is replaced":             survivesSilence,
		"fingers pan, pinch and drag":             touch,
	} {
		t.Run(name, func(t *testing.T) { test(t, browser) })
	}
}

// unityScene folds a text client's datagrams as the Unity client does, into each object's position and rotation.
func unityScene(datagrams []string) map[string][6]float32 {
	scene := map[string][6]float32{}
	pose := func(vectors []string) (numbers [6]float32) {
		for i, text := range strings.Split(strings.Join(vectors, "/"), "/") {
			number, _ := strconv.ParseFloat(text, 32)
			numbers[i] = float32(number)
		}
		return numbers
	}
	for _, datagram := range datagrams {
		command, rest, _ := strings.Cut(datagram, "$")
		f := strings.Split(rest, ";")
		has := func(id string) bool { _, ok := scene[id]; return ok }
		switch {
		case command == "AssetCreate" && !has(f[3]):
			scene[f[3]] = pose(f[4:6])
		case command == "AssetMove" && has(f[2]):
			scene[f[2]] = pose(f[3:5])
		case command == "AssetDelete":
			delete(scene, f[2])
		case command == "MapInit":
			clear(scene)
		}
	}
	return scene
}

func (b *tab) agreesWith(unity *testenv.TextClient) {
	b.t.Helper()
	testenv.Eventually(b.t, "the same scene in the tab and over UDP", func() bool {
		return maps.Equal(unityScene(unity.Received()), eval[map[string][6]float32](b,
			`Object.fromEntries([...view.live.objects].map(([id, {position: p, rotation: r}]) => [id, [p.x, p.y, p.z, r.x, r.y, r.z]]))`))
	})
}

func editTogether(t *testing.T, browser context.Context) {
	site := webtest.Start(t)
	ann := openTab(t, browser, site.URL+"/#admin="+site.Token)
	ann.sees("#map-note", "No maps yet")
	ann.waitFor("location.href", site.URL+"/")
	ann.join("ann", "7")
	unity := testenv.DialText(t, site.UDP, "cy")
	unity.Join("7")
	unity.Do("MapReady")
	bo := openTab(t, browser, site.URL)
	bo.join("bo", "7")
	everyoneShows := func(objects ...string) {
		t.Helper()
		for _, b := range []*tab{ann, bo} {
			b.shows(objects...)
			b.agreesWith(unity)
		}
	}

	ann.click("#tool-place")
	ann.tap(-6, 0)
	ann.click("#assets button:nth-child(2)")
	ann.tap(6, 3)
	ann.click("#tool-select")
	everyoneShows("house -6 0 0", "tree 6 3 0")

	bo.tap(-6, 0)
	bo.sees("#toast", "creators")
	ann.fill("#new-creator", "bo")
	ann.click("#add-creator button")
	bo.sees("#creator-list", "bo")

	ann.drag(-6, 0, -2, 5)
	everyoneShows("house -2 5 0", "tree 6 3 0")
	bo.sees("#player-list", "holding house")
	bo.drag(-2, 5, -8, -8)
	bo.sees("#toast", "holds the object")
	bo.drag(6, 3, 8, -4)
	everyoneShows("house -2 5 0", "tree 8 -4 0")

	ann.drag(-2, 7.5, 10, 5) // by the handle
	everyoneShows("house -2 5 90", "tree 8 -4 0")
	ann.do(chromedp.KeyEvent("zz", chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	everyoneShows("house -6 0 0", "tree 8 -4 0")
	ann.do(chromedp.KeyEvent("z", chromedp.KeyModifiers(chromedp.ModifierCtrl, chromedp.ModifierShift)))
	everyoneShows("house -2 5 0", "tree 8 -4 0")
	bo.do(chromedp.KeyEvent(kb.Delete))
	everyoneShows("house -2 5 0")
	bo.click("#undo")
	everyoneShows("house -2 5 0", "tree 8 -4 0")

	bo.click("#wipe")
	bo.click("#wipe-now")
	everyoneShows()
	ann.click("#tab-history")
	ann.sees("#change-list", "bo wiped the map")
	ann.click("#slider")
	ann.sees("#previewing", "object")
	ann.click("#to-live")
	ann.shows()
	ann.click("[data-action=clear] .small")
	ann.shows("house -2 5 0", "tree 8 -4 0")
	bo.shows()
	ann.click("#restore")
	ann.sees("#toast", "2 brought back")
	everyoneShows("house -2 5 0", "tree 8 -4 0")

	ann.click("#tab-people")
	ann.click("#player-list li:nth-child(3) button")
	bo.sees("#join-error", "the")
}

func namesStayText(t *testing.T, browser context.Context) {
	const markup = `<img src=x onerror=alert(1)>`
	site := webtest.Start(t)
	other := testenv.DialText(t, site.UDP, markup+"user")
	other.Do("PlayerJoin", markup+"nick", markup+"map")
	other.Send("PlayerMove", "1/0/1", "0/0/0")
	other.Do("AssetCreate", markup+"asset", "1", "0/0/0", "0/0/0", "1/1/1", "Object", "True", "True")
	other.Do("AssetSelect", "1")

	b := openTab(t, browser, site.URL)
	b.fill("#credential", "a-wrong-credential")
	b.click("#sign-in button")
	b.sees("#sign-in-error", "wrong")
	b.fill("#credential", site.Token)
	b.click("#sign-in button")
	b.sees("#map-list", markup+"map")
	b.click("#map-list button")
	b.sees("#map-name", markup+"map")
	b.sees("#player-list", markup+"nick"+markup+"user · holding "+markup+"asset")
	b.sees("#creator-list", markup+"user")
	b.click("#promote")
	b.click("#tab-history")
	b.sees("#change-list", markup+"nick placed "+markup+"asset")
	b.sees("#change-list", "a creator")
	b.waitFor(`$("img[src=x]")`, "null")
}

func tokensAndLinks(t *testing.T, browser context.Context) {
	secret := strings.Repeat("s", 32)
	site := webtest.Start(t, func(c *config.Config) { c.TokenSecret = secret })
	b := openTab(t, browser, site.URL+"/#map=42")
	b.waitFor(`[$("#join-map").value, $("#workspace").hidden, $("#join-error").textContent]`, "42,true,")
	b.click("#join-submit")
	b.sees("#join-error", "token")

	token, err := auth.Mint(secret, "안나", "42", time.Hour)
	if err != nil {
		t.Fatal(err)
	}
	b.click("#join summary")
	b.fill("#join-token", token)
	b.join("Anna", "42")
	b.sees("#creator-list", "안나")
	b.do(chromedp.Reload())
	b.sees("#status", "Live")
}

func survivesRestart(t *testing.T, browser context.Context) {
	site := webtest.Start(t)
	b := openTab(t, browser, site.URL)
	b.join("ann", "7")
	b.click("#tool-place")
	b.tap(1, 1)
	b.shows("house 1 1 0")
	site.Restart(func() {
		b.sees("#status", "Reconnecting")
		b.tap(5, 5)
	})
	b.sees("#status", "Live")
	b.shows("house 1 1 0", "house 5 5 0")
	if objects := site.Objects("7"); strings.Count(objects, "house") != 2 {
		t.Errorf("the server has %s", objects)
	}
}

func survivesSilence(t *testing.T, browser context.Context) {
	site := webtest.Start(t)
	b := openTab(t, browser, site.URL)
	b.join("ann", "7")
	// From its next send, the socket stays open but carries nothing.
	eval[string](b, `String(((send) => WebSocket.prototype.send = function () {
		WebSocket.prototype.send = send;
		this.send = this.onmessage = () => {};
	})(WebSocket.prototype.send))`)
	b.click("#tool-place")
	b.tap(1, 1)
	testenv.Eventually(t, "the edit on the server", func() bool { return strings.Contains(site.Objects("7"), "house") })
	b.shows("house 1 1 0")
}

// swipe moves each finger from its first pixel to its second.
func (b *tab) swipe(fingers ...[2]pixel) {
	b.t.Helper()
	for step, kind := range []input.DispatchTouchEventType{"touchStart", "touchMove", "touchEnd"} {
		points := []*input.TouchPoint{}
		for id := 0; id < len(fingers) && step < 2; id++ {
			points = append(points, &input.TouchPoint{X: fingers[id][step].X, Y: fingers[id][step].Y, ID: new(float64(id))})
		}
		if _, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points}); err != nil {
			b.t.Fatal(err)
		}
	}
}

func touch(t *testing.T, browser context.Context) {
	site := webtest.Start(t)
	b := openTab(t, browser, site.URL)
	b.do(chromedp.EmulateViewport(390, 800, chromedp.EmulateMobile, chromedp.EmulateTouch), chromedp.Reload())
	b.join("ann", "7")
	b.waitFor("document.documentElement.scrollWidth", "390")
	b.click("#tool-place")
	b.swipe([2]pixel{b.at(0, 5), b.at(0, 5)})
	b.click("#tool-select")
	b.shows("house 0 5 0")
	b.swipe([2]pixel{b.at(0, 5), b.at(3, 7)})
	b.shows("house 3 7 0")

	zoom := eval[float64](b, "view.camera.zoom")
	b.swipe([2]pixel{b.at(-4, -2), b.at(-1, -2)})
	b.waitFor("Math.round(view.camera.x)", "-3")
	b.swipe([2]pixel{{150, 500}, {100, 500}}, [2]pixel{{250, 500}, {300, 500}})
	b.waitFor("Math.round(view.camera.zoom)", fmt.Sprint(2*zoom))
}
