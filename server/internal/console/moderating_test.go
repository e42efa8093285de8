package console_test

import (
	"context"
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
	players := startStreet(t, node)
	b := vandal(t, browser, players, startSite(t, node))

	players.Kill()
	b.press("v")
	b.tap(6, 3)
	b.press("Delete")
	b.keeps(house)
	b.sees("#ban-list", "mallory")
	b.click("#tab-history")
	b.sees("#change-list", "op deleted tree")
}

// vandal has the players on one node, and the operator on another or the same.
func vandal(t *testing.T, browser context.Context, site, operators site) *tab {
	eve, bo := joinAsText(t, site, "eve", "Admin"), joinAsText(t, site, "bo", "Bob")
	b := openAsOperator(t, browser, operators).join("op", "7")
	manage := func(user, choice string) {
		t.Helper()
		b.click("[data-user=" + user + "] button")
		b.choose(choice)
	}

	manage("eve", "Make a creator")
	b.sees("[data-user=eve]", "creator")
	b.fill("#new-creator", "bob")
	b.press("Enter")
	b.sees("[data-user=bo]", "creator")
	b.click("#tab-history")
	b.click("#name-moment")
	b.write("opening day")
	b.press("Enter")
	b.sees("#moment-list", "opening day")
	b.listsActions("role,role,hand-over,import")
	create(eve, "skull", "3", "0/0/0")
	eve.Do("MapInit")
	create(bo, "bench", "3", "2/0/2")

	b.sees("[data-action=clear]", "Admin wiped the map")
	b.sees("[data-action=clear]", "user eve")
	b.sees("#change-list", "Admin placed skull")
	b.sees("#change-list", "user eve · #3")
	b.click("#filters summary")
	b.fill("#filter-object", "#3")
	b.press("Enter")
	b.listsActions("create,clear,create")
	b.pick("#filter-action", "create")
	b.listsActions("create,create")
	b.fill("#filter-user", "Bob")
	b.press("Tab")
	b.listsActions("create")
	for field, times := range map[string][]string{"#filter-since": {"2999", "2001"}, "#filter-until": {"2001", "2999"}} {
		b.pick(field, times[0]+"-01-01T00:00")
		b.sees("#history-note", "No changes found")
		b.pick(field, times[1]+"-01-01T00:00")
		b.listsActions("create")
	}
	b.pick("#filter-since", "")
	b.fill("#filter-since", "")
	b.press("ArrowUp") // only the month
	b.fill("#filter-object", "3")
	b.sees("#history-note", "both the date and the time")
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
	site.batch(`{"changes": [{"op": "update", "properties": {"sky": "dusk"}}]}`)
	b.sees("dialog", "2 changes by The operator and Bob (bo) made while")
	b.press("Escape", "Escape", "p")
	b.sees("#palette", "")
	b.click("#moment-list button")
	b.click("#apply")
	b.doubleClick(b.middle("dialog button", "Restore"), func() { b.sees("#dock", "") })
	b.keeps(house, tree)

	b.click("#moment-list .icon")
	b.choose("Forget")
	b.lacks("#moment-list", "opening day")
	site.says("moments 7 --json", "[]")

	joinAsText(t, site, "mallory", "mallory")
	b.click("#tab-people")
	manage("mallory", "Ban")
	b.pick("dialog [name=place]", "server")
	b.pick("dialog [name=span]", "")
	b.choose("Ban")
	b.sees("#ban-list", "malloryEverywhere · For good")
	b.lacks("#player-list", "mallory")
	if testenv.DialText(t, site.Addr(), "mallory").Try("PlayerJoin", "mallory", "8") {
		t.Error("mallory entered another map")
	}
	b.doubleClick(b.middle("#ban-list button", ""), func() { b.lacks("#ban-list", "eve") })
	joinAsText(t, site, "eve", "Admin")
	b.sees("#player-list", "eve")
	b.click("[data-user=bo] button")
	b.doubleClick(b.middle("dialog button", "Kick"), func() { b.lacks("#player-list", "Bob") })
	b.sees("#player-list", "eve")
	b.sees("#ban-list", "mallory")
	b.keeps(house, tree)
	return b
}

// managePeople shows what the person sees whom an operator deals with.
func managePeople(t *testing.T, browser context.Context) {
	site := startStreet(t, nil)
	op := openAsOperator(t, browser, site).join("op", "7")
	ann := openTab(t, browser, site.URL()).join("ann", "7")
	manage := func(choices ...string) {
		t.Helper()
		op.click("[data-user=ann] button")
		for _, choice := range choices {
			op.choose(choice)
		}
	}

	bo := joinAsText(t, site, "bo", "Bob")
	ann.sees("#player-list", "Bob")
	for typed, message := range map[string]string{" ": "The user id is empty.", "a;b": "The user id holds"} {
		ann.fill("#new-creator", typed)
		ann.press("Enter")
		ann.sees(".toast", message)
	}
	ann.fill("#new-creator", "Bob")
	ann.press("Enter")
	ann.sees("[data-user=bo]", "creator")
	ann.click("#tool-place") // so that a stray click would show
	button := ann.middle("[data-user=bo] button", "")
	ann.grab(0, button)
	bo.Do("AssetSelect", "2") // which changes his row under the press
	create(bo, "bench", "3", "2/0/2")
	ann.sees("#counts", "3 objects")
	ann.mouse("mouseReleased", button, 0)
	ann.doubleClick(ann.middle("dialog button", "Make a viewer"), func() { ann.lacks("[data-user=bo]", "creator") })
	ann.keeps("bench 2 2 0", house, tree)

	ann.press("v")
	ann.tap(-6, 0)
	op.sees("[data-user=ann]", "holding house")
	op.sees("[data-user=ann]", "owner")
	manage("Make a viewer", "Demote")
	ann.sees("#watching", "")
	ann.lacks("#dock, #inspector, #add-creator", "")
	manage("Kick")
	ann.sees("#join-error", "You were removed")
	ann.join("ann", "7")
	op.waitFor(`$$("#player-list li").map((row) => row.dataset.user)`, "op,bo,ann")
	manage("Ban")
	op.fill("dialog [name=reason]", "shouting")
	op.choose("Ban")
	ann.sees("#join-error", "shouting")
	ann.waitFor(`/\dT\d/.test($("#join-error").textContent)`, "false") // the end is in local time
}
