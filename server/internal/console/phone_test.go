package console_test

import (
	"context"
	"testing"

	"github.com/chromedp/chromedp"
)

func (b *tab) resize(width, height int64) {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(width, height, chromedp.EmulateMobile, chromedp.EmulateTouch))
}

// fitsFingers checks the width of the page and the size of the controls.
func (b *tab) fitsFingers() {
	b.t.Helper()
	b.waitFor("document.documentElement.scrollWidth - innerWidth", "0")
	b.waitFor(`$$("button, input, select, summary").filter((e) => e.checkVisibility() && Math.min(e.offsetWidth, e.offsetHeight) < 44).map((e) => e.id || e.textContent)`, "")
}

// isUsable also checks that nothing above the map covers anything else or all of it.
func (b *tab) isUsable() {
	b.t.Helper()
	b.fitsFingers()
	b.waitFor(`((boxes) => boxes.flatMap(([name, a], i) => boxes.slice(0, i)
		.filter(([, b]) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom).map(([other]) => name + " covers " + other))
	)($$("#stage :is(.float, .toast)").filter((e) => e.checkVisibility()).map((e) => [e.id || e.className, e.getBoundingClientRect()]))`, "")
	b.waitFor(`Math.min(view.camera.width, view.camera.height) > 300`, "true")
}

func phone(t *testing.T, browser context.Context) {
	site := startStreet(t, nil)
	joinAsText(t, site, "bo", "Bob")
	b := openAsOperator(t, browser, site)
	b.resize(390, 800)
	b.sees("#map-list", "Map 7")
	b.fitsFingers()
	b.join("ann", "7")
	b.swipe(b.at(6, 3), b.at(6, 3).plus(5, 5)) // before snapping, which would put it back
	b.holds("tree")
	b.waitFor("[view.frame.x, view.frame.z]", "6,3")

	b.click("#tool-place")
	b.click("#snap")
	b.swipe(b.at(0.3, -4.2), b.at(0.3, -4.2).plus(5, 0))
	b.waitFor("view.frame && [view.frame.x, view.frame.z]", "0,-4")
	b.click("#tool-select")
	b.swipe(b.at(6, 3), b.at(3.3, 6.8))
	b.waitFor("[view.frame.x, view.frame.z]", "3,7")

	from := b.at(-6, 0)
	b.touch("touchStart", from)
	b.touch("touchMove", from.plus(0, 30))
	b.touch("touchStart", from.plus(0, 30), from.plus(100, 30))
	b.touch("touchMove", from.plus(-50, 30), from.plus(150, 30))
	b.touch("touchEnd")
	b.waitFor("Math.round(view.camera.zoom)", "40")
	b.keeps(house, "house 0 -4 0", "tree 3 7 0")

	eval[any](b, "Object.assign(view.camera, {x: 0, z: 0, zoom: 15})")
	b.click("#tool-several")
	b.swipe(b.at(11, 10), b.at(-10, -8))
	b.holds("house", "house", "tree")

	b.click("#tool-place")
	usableWithToast := func() {
		t.Helper()
		b.press("Ctrl+c")
		b.sees(".toast", "Copied 3 objects")
		b.isUsable()
	}
	for _, size := range [][2]int64{{390, 800}, {800, 390}} {
		b.resize(size[0], size[1])
		usableWithToast()
		b.click("#toggle-panel")
		for _, name := range []string{"objects", "chat", "history", "people"} {
			b.click("#tab-" + name)
			usableWithToast()
		}
		b.click("#toggle-details")
		usableWithToast()
		b.click("#toggle-details")
		b.click("#tab-history")
		b.click("#change-list .words")
		b.sees("#previewing", "")
		b.isUsable()
		b.click("#to-live")
		b.click("#tab-people")
		b.click("#toggle-panel")
	}
	b.click("#toggle-panel")
	b.click("[data-user=bo] button")
	const fits = `$("dialog[open]").scrollHeight - $("dialog[open]").clientHeight`
	b.waitFor(fits, "0")
	b.choose("Ban")
	b.sees("dialog", "How long")
	b.waitFor(fits, "0")
	b.isUsable()
}
