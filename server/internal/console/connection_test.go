package console_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/mapweave/mapweave/internal/testenv"
)

func slowLink(t *testing.T, browser context.Context) {
	link := startLink(t, startStreet(t, nil).URL())
	b := openTab(t, browser, link.URL).join("ann", "7")
	link.slow(400 * time.Millisecond)
	b.tap(-6, 0)
	b.waitFor("client.durable.holder('1')", "ann")
	link.hold(func() {
		b.tap(6, 3)
		b.press("r")
		b.shows(house, "tree 6 3 15")
	})
	b.keeps(house, "tree 6 3 15")

	b.tap(-6, 0)
	b.click("#tool-place")
	b.click("#assets button:nth-child(5)")
	b.tap(0, -4)
	b.press("r")
	b.shows(house, "tree 6 3 15", "wall 0 -4 15")
	b.press("Delete")
	b.keeps(house, "tree 6 3 15")

	b.press("v")
	b.drag(6, 3, 8, 5)
	b.drag(-6, 0, -4, 0)
	b.keeps("house -4 0 0", "tree 8 5 15")
}

func slowModeration(t *testing.T, browser context.Context) {
	site := startStreet(t, nil)
	site.run("roles", "7", "eve", "creator")
	joinAsText(t, site, "eve", "Eve").Do("MapInit")
	link := startLink(t, site.URL())
	b := openTab(t, browser, link.URL+"/#admin="+site.credential()).join("op", "7")
	link.slow(400 * time.Millisecond)
	b.click("#tab-history")

	face := b.middle("[data-action=clear] .icon", "")
	link.hold(func() {
		b.stroke(0, face)
		b.stroke(0, face) // since nothing seems to happen
	})
	b.choose("Ban")
	b.doubleClick(b.middle("dialog form button", "Ban"), func() {})
	b.sees("#change-list", "banned eve")
	b.lacks("dialog", "")

	b.click("[data-action=clear] .small")
	apply, other := b.middle("#apply", ""), b.middle("[data-action=clear] .words", "")
	link.hold(func() {
		b.stroke(0, apply)
		b.stroke(0, apply)
		b.stroke(0, other) // must not put another moment behind the question
		b.waitFor(`$$("dialog button:enabled").map((e) => e.textContent)`, "Cancel")
	})
	b.sees("dialog", "2 brought back")
	b.shows(house, tree)
	restore := b.middle("dialog button", "Restore")
	link.hold(func() {
		b.stroke(0, restore)
		b.stroke(0, restore)
	})
	b.sees("#status", "Live")
	b.lacks("dialog", "")
	b.keeps(house, tree)
	b.mouse("mouseMoved", b.at(0, 0), 0)
	b.listsActions("restore,ban,clear,role,hand-over,import")
}

func moderationAcrossOutage(t *testing.T, browser context.Context) {
	site := startStreet(t, nil)
	site.run("roles", "7", "eve", "creator")
	joinAsText(t, site, "eve", "Eve").Do("MapInit")
	b := openAsOperator(t, browser, site).join("op", "7")
	secondTry := func(verb string) {
		t.Helper()
		b.middle("dialog form button", verb)
		site.Kill()
		b.choose(verb)
		b.sees("dialog .error", "does not answer")
		site.Start()
		b.choose(verb)
		b.lacks("dialog", "")
	}

	b.click("#tab-history")
	b.click("[data-action=clear] .icon")
	b.choose("Ban")
	secondTry("Ban")
	b.sees("#change-list", "banned eve")

	b.click("[data-action=clear] .small")
	b.shows(house, tree)
	site.Kill()
	b.click("#apply")
	b.sees(".toast", "does not answer")
	b.lacks("dialog", "")
	site.Start()
	b.click("#apply")
	secondTry("Restore")
	b.sees("#status", "Live")
	b.keeps(house, tree)
	b.listsActions("restore,ban,clear,role,hand-over,import")
}

// An interruption takes the server away, and brings it back.
type interruption struct{ begin, end func(*testenv.Server) }

var (
	stop  = interruption{func(s *testenv.Server) { s.Stop() }, (*testenv.Server).Start}
	kill  = interruption{(*testenv.Server).Kill, (*testenv.Server).Start}
	pause = interruption{(*testenv.Server).Pause, (*testenv.Server).Resume}
)

func (i interruption) losesNoEdit(t *testing.T, browser context.Context) {
	site := startStreet(t, nil)
	b := openTab(t, browser, site.URL()).join("ann", "7")
	b.tap(-6, 0)
	b.waitFor("client.durable.holder('1')", "ann")
	i.begin(site.Server)
	b.drag(6, 3, 8, 5)
	b.shows(house, "tree 8 5 0")
	b.press("Delete", "p")
	b.sees("#status", "Reconnecting")
	b.tap(2, -4)
	b.shows(house, "house 2 -4 0")
	b.press("Ctrl+z")
	b.sees(".toast", "once the connection is back")
	b.sees("#status", "3 unsent")
	b.lacks("#counts", "player")
	b.waitFor("[...view.pending].flatMap((id) => view.live.shapes.get(id)?.x ?? [])", "2")

	for _, leave := range []string{"history.back()", "$('#leave').click()"} {
		eval[string](b, "String("+leave+")")
		b.sees("dialog", "3 edits")
		b.choose("Cancel")
		b.waitFor("location.hash", "#map=7")
	}
	warning := run(b, chromedp.WaitEvent(page.JavascriptDialogOpening, func(page.EventJavascriptDialogOpening) bool { return true },
		chromedp.Evaluate[int]("setTimeout(() => location.reload())")))
	if warning.Type != "beforeunload" {
		t.Errorf("a reload opened %+v", warning)
	}
	call(b, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{})

	i.end(site.Server)
	b.keeps(house, "house 2 -4 0")
	if stored := site.assets(); !slices.Equal(stored, []string{"house", "house"}) {
		t.Errorf("the server has %s", stored)
	}
}
