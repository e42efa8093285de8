package console_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/internal/testenv"
)

func vandalAlone(t *testing.T, browser context.Context) {
	site := startStreet(t, nil)
	vandal(t, browser, site, site)
}

func vandalInCluster(t *testing.T, browser context.Context) {
	mongo, nats := testenv.MongoURL(t), testenv.StartNats(t)
	database := testenv.MongoDatabase(t, mongo)
	node := testenv.Config{"MongoURL": mongo, "MongoDatabase": database, "NatsURL": nats.URL}
	vandal(t, browser, startStreet(t, node), startSite(t, node))
}

// vandal has the players on one node, and the operator on another or the same.
func vandal(t *testing.T, browser context.Context, site, operators site) {
	eve, bo := joinAsText(t, site, "eve", "Admin"), joinAsText(t, site, "bo", "Bob")
	b := openAsOperator(t, browser, operators).join("op", "7")
	manage := func(user, choice string) {
		t.Helper()
		b.click("[data-user=" + user + "] button")
		b.choose(choice)
	}
	actions := func(want string) {
		t.Helper()
		b.waitFor(`$$("#change-list li").map((row) => row.dataset.action)`, want)
	}

	manage("eve", "Make a creator")
	b.sees("[data-user=eve]", "creator")
	b.fill("#new-creator", "bob")
	b.press("Enter")
	b.sees("[data-user=bo]", "creator")
	b.click("#tab-history")
	b.sees("#change-list", "imported") // the slider above it moves the button
	b.click("#name-moment")
	b.write("opening day")
	b.press("Enter")
	b.sees("#moment-list", "opening day")
	create(eve, "skull", "3", "0/0/0")
	eve.Do("MapInit")
	create(bo, "bench", "3", "2/0/2")

	b.sees("[data-action=clear]", "Admin wiped the map")
	b.sees("[data-action=clear]", "user eve")
	b.sees("#change-list", "Admin placed skull")
	b.click("#filters summary")
	b.fill("#filter-object", "#3")
	b.press("Enter")
	actions("create,clear,create")
	b.pick("#filter-action", "create")
	actions("create,create")
	b.fill("#filter-user", "Bob")
	b.press("Tab")
	actions("create")
	b.pick("#filter-until", "2001-01-01T00:00")
	b.sees("#history-note", "No changes found")
	b.click("#filter-clear")

	b.click("[data-action=clear] .icon")
	b.choose("Ban")
	b.fill("dialog [name=reason]", "wiping")
	b.choose("Ban")
	b.sees("#change-list", "The operator banned eve: “wiping”")
	if testenv.DialText(t, site.Addr(), "eve").Try("PlayerJoin", "Admin", "7") {
		t.Error("eve came back")
	}

	b.click("[data-action=clear] .icon")
	b.choose("Take back")
	b.choose("Preview")
	b.shows("bench 2 2 0", house, tree)
	b.sees("#status", "Preview")
	b.click("#apply")
	b.sees("dialog", "2 brought back")
	b.choose("Take back")
	b.sees("#status", "Live")
	b.keeps("bench 2 2 0", house, tree)

	b.click("#moment-list button")
	b.shows(house, tree)
	b.click("#apply")
	b.sees("dialog", "1 removed")
	create(bo, "lamp", "4", "3/0/3")
	b.sees("dialog", "1 change by Bob (bo) made while you were previewing")
	b.sees("dialog", "2 removed")
	b.press("Escape", "Escape", "p")
	b.sees("#palette", "")
	b.click("#moment-list button")
	b.click("#apply")
	b.doubleClick(b.middle("dialog button", "Restore"), func() { b.sees("#dock", "") })
	b.keeps(house, tree)

	site.run("ban", "--everywhere", "mallory")
	b.click("#tab-people")
	b.sees("#ban-list", "mallory")
	b.doubleClick(b.middle("#ban-list button", ""), func() { b.lacks("#ban-list", "eve") })
	joinAsText(t, site, "eve", "Admin")
	b.sees("#player-list", "eve")
	b.click("[data-user=bo] button")
	b.doubleClick(b.middle("dialog button", "Kick"), func() { b.lacks("#player-list", "Bob") })
	b.sees("#player-list", "eve")
	b.sees("#ban-list", "mallory")
	b.keeps(house, tree)
}

func longHistory(t *testing.T, browser context.Context) {
	site := startSite(t, nil)
	builder := joinAsText(t, site, "bo", strings.Repeat("W", 30))
	for i := range 120 {
		create(builder, "crate", fmt.Sprint(i), fmt.Sprintf("%d/0/5000", 5000+i%10))
	}
	builder.Do("MapInit")
	b := openAsOperator(t, browser, site).join("op", "7")
	lines := func(want string) {
		t.Helper()
		b.waitFor(`$$("#change-list [data-action=create]").length`, want)
	}
	b.click("#tab-history")
	b.sees("[data-action=clear]", "wiped the map")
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
}
