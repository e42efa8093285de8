package console_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
)

func longHistory(t *testing.T, browser context.Context) {
	site := startSite(t, nil)
	builder := joinAsText(t, site, "bo", strings.Repeat("W", 30))
	for i := range 120 {
		create(builder, "crate", fmt.Sprint(i), fmt.Sprintf("%d/0/5000", 5000+i%10))
	}
	builder.Do("MapInit")
	link := startLink(t, site.URL())
	b := openTab(t, browser, link.URL+"/#map=7&admin="+site.credential())
	b.sees("#status", "Live")
	lines := func(want string) {
		t.Helper()
		b.waitFor(`$$("#change-list [data-action=create]").length`, want)
	}
	var before pixel
	link.hold(func() {
		b.click("#tab-history")
		b.sees("#history-note", "Loading")
		before = b.middle("#name-moment", "")
	})
	b.sees("[data-action=clear]", "wiped the map")
	if after := b.middle("#name-moment", ""); after != before {
		t.Errorf("as the lines came, a button moved from %v to %v", before, after)
	}
	b.waitFor(`$$("#change-list .words, #change-list .words span").some((e) => e.scrollWidth > e.clientWidth)`, "false")
	b.click("#older")
	lines("99")
	b.click("#older")
	lines("120")

	eval[int](b, `$("#history").scrollTop = 5`)
	for i := range 60 { // more than a page
		create(builder, "rock", fmt.Sprint(200+i), "0/0/0")
	}
	b.sees("#newer", "60 new changes")
	b.click("#newer")
	lines("180")

	b.mouse("mouseMoved", b.middle("#change-list li", ""), 0)
	builder.Do("AssetSelect", "200")
	builder.Do("AssetDelete", "200")
	b.sees("#newer", "1 new change") // and not another line under the pointer
	b.mouse("mouseMoved", b.at(0, 0), 0)
	b.sees("#change-list", "deleted rock")

	b.click("[data-action=clear] .small")
	b.sees("#previewing", "120 objects")
	b.waitFor("view.preview.stacked.every((shape) => view.camera.sees(shape))", "true")
	b.lacks("#dock", "")
	b.press("Escape")
	b.sees("#status", "Live")
	b.click("#slider")
	b.click("#to-live")
	b.sees("#status", "Live")
	lines("180")

	site.Kill()
	b.sees("#history-note", "does not answer")
	site.Start()
	b.press("p", "Enter")
	b.waitFor("client.unconfirmed", "0")
	eval[int](b, `$("#history").scrollTop = 0`)
	lines("181")
}
