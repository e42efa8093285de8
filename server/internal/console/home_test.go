package console_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"github.com/mapweave/mapweave/internal/testenv"
)

func firstScreen(t *testing.T, browser context.Context) {
	site := startSite(t, nil)
	var guest string
	t.Run("a guest starts a map", func(t *testing.T) {
		b := openTab(t, browser, site.URL())
		b.waitFor(`$("#join-name").value.startsWith("guest-")`, "true")
		guest = eval[string](b, `$("#join-name").value`)
		for name, message := range map[string]string{"a;b": "name holds", "@server": "name starts with", strings.Repeat("안", 43): "name is longer", " ": "name is empty"} {
			b.fill("#join-name", name)
			b.press("Enter")
			b.sees("#join-error", message)
		}
		b.join(guest, "7")
		eval[string](b, "String(history.back())")
		b.sees("#join", "")
		eval[string](b, "String(history.forward())")
		b.sees("#status", "Live")
	})
	b := openTab(t, browser, site.URL())
	b.waitFor(`$("#join-name").value`, guest)
	b.click("#join-submit")
	b.sees("#player-list", "owner")
	b.click("#leave")

	for credential, message := range map[string]string{"“" + site.credential() + "”": "none has: “", "a-wrong-credential": "wrong"} {
		b.fill("#credential", credential)
		b.press("Enter")
		b.sees("#sign-in-error", message)
	}
	b.fill("#credential", site.credential())
	b.press("Enter")
	b.sees("#map-list", "Map 7")
	for _, i := range []interruption{pause, kill} {
		b.sees("#load", "Players0")
		i.begin(site.Server)
		b.sees("#outage", "does not answer")
		b.waitFor(`/\d/.test($("#load").textContent) || /object|player/.test($("#map-list").textContent)`, "false")
		i.end(site.Server)
		b.lacks("#outage", "")
	}
}

func manageMaps(t *testing.T, browser context.Context) {
	site := startStreet(t, nil)
	b := openAsOperator(t, browser, site)
	b.waitFor("location.href", site.URL()+"/")
	listed := func(ids string) {
		t.Helper()
		b.waitFor(`$$("#map-list li").map((row) => row.dataset.map)`, ids)
	}
	manage := func(id, choice string) {
		t.Helper()
		b.click("[data-map='" + id + "'] .icon")
		b.choose(choice)
	}

	b.click("#new-map")
	b.fill("dialog [name=map]", "7")
	b.choose("Create")
	b.sees("dialog .error", "already")
	b.fill("dialog [name=map]", "10")
	b.fill("dialog [name=name]", "Town Plaza")
	b.choose("Create")
	manage("7", "Copy")
	b.fill("dialog [name=map]", "2")
	b.choose("Copy")
	listed("2,7,10")
	manage("2", "Hand over")
	b.fill("dialog [name=owner]", "bo")
	b.choose("Hand over")
	b.lacks("dialog", "")
	site.says("maps set 2 --json", `"owner":"bo"`)

	manage("2", "Name and privacy")
	b.pick("dialog [name=private]", "true")
	b.choose("Save")
	b.lacks("dialog", "")
	site.says("maps set 2 --json", `"private":true`)
	if testenv.DialText(t, site.Addr(), "cy").Try("PlayerJoin", "cy", "2") {
		t.Error("a stranger entered the private map")
	}
	b.join("op", "2").sees("#dock", "")
	b.click("#leave")
	site.says("maps set 2 --json", `"owner":"bo"`)

	folder := t.TempDir()
	call(b, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder})
	manage("2", "Export")
	testenv.Eventually(t, "the exported file", func() bool {
		file, _ := os.ReadFile(filepath.Join(folder, "map-2.json"))
		return strings.Contains(string(file), "house")
	})

	manage("2", "Delete")
	b.choose("Delete")
	b.sees("dialog .error", "not “2”")
	b.fill("dialog [name=confirm]", "2")
	b.choose("Delete")
	listed("7,10")
	b.fill("#map-filter", "pLAZA")
	listed("10")
}

func tokens(t *testing.T, browser context.Context) {
	site := startSite(t, testenv.Config{"TokenSecret": strings.Repeat("s", 32)})
	operator := openTab(t, browser, site.URL()+"/#map=42&admin="+site.credential())
	operator.sees("#dock", "")

	b := openTab(t, browser, site.URL()+"/#map=42")
	b.waitFor(`[$("#join-map").value, $("#workspace").hidden, $("#join-error").textContent]`, "42,true,")
	b.click("#join-submit")
	b.sees("#join-error", "needs a token")
	b.click("#join summary")
	b.fill("#join-token", site.run("token", "안나", "--map", "42"))
	b.join("Anna", "42")
	b.do(chromedp.Reload())
	b.sees("#player-list [data-user=안나]", "owner") // though the operator came first
}

func visitDemo(t *testing.T, browser context.Context) {
	_, link := startDemo(t)
	b := openTab(t, browser, link)
	b.sees("#counts", "106 objects · 5 players")
	b.press("p", "Enter")
	b.sees("#counts", "107 objects")
	b.click("#tab-history")
	b.sees("#change-list", "placed house")
	b.click("#leave")
	b.sees("#map-list", "107 objects")
}

func namesStayText(t *testing.T, browser context.Context) {
	const markup = `<img src=x onerror=alert(1)>`
	site := startSite(t, nil)
	other := testenv.DialText(t, site.Addr(), markup+"user")
	other.Do("PlayerJoin", markup+"nick", markup+"map")
	other.Send("PlayerMove", "1/0/1", "0/0/0")
	create(other, markup+"asset", "1", "0/0/0")
	other.Do("AssetSelect", "1")

	b := openAsOperator(t, browser, site)
	b.sees("#map-list", markup+"map")
	b.click("#map-list button")
	b.sees("#map-name", markup+"map")
	b.sees("#player-list", markup+"nick"+markup+"user · holding "+markup+"asset")
	b.click("#tab-objects")
	b.click("#outline .row")
	b.sees(".toast", "holding the "+markup+"asset")
	b.click("#tab-history")
	b.sees("#change-list", markup+"nick placed "+markup+"asset")
	b.click("#change-list .icon")
	b.sees("dialog", markup+"user")
	b.waitFor(`$("img[src=x]")`, "null")
}
