package console_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/internal/testenv"
)

func editTogether(t *testing.T, browser context.Context) {
	site := startSite(t, nil)
	ann := openTab(t, browser, site.URL()).join("ann", "7")
	unity := joinAsText(t, site, "cy", "cy")
	bo := openTab(t, browser, site.URL()).join("bo", "7")
	everyoneShows := func(objects ...string) {
		t.Helper()
		for _, b := range []*tab{ann, bo} {
			b.keeps(objects...)
			b.agreesWith(unity)
		}
	}

	ann.click("#tool-place")
	ann.doubleClick(ann.at(-6, 0), func() { ann.shows(house) })
	ann.click("#assets button:nth-child(2)")
	ann.stroke(0, ann.at(6, 3), ann.at(6, 3).plus(5, 0))
	ann.click("#tool-select")
	everyoneShows(house, tree)

	bo.sees("#watching", "")
	bo.lacks("#dock", "")
	bo.press("Ctrl+a", "Delete")
	bo.holds()
	ann.click("[data-user=bo] button")
	ann.choose("Make a creator")
	bo.sees("#dock", "")

	ann.drag(-6, 0, -2, 5)
	everyoneShows("house -2 5 0", tree)
	bo.sees("#player-list", "holding house")
	bo.tap(6, 3)
	bo.drag(-2, 5, -8, -8)
	bo.sees(".toast", "ann is holding the house")
	bo.holds() // and not the tree again, for the next key to hit
	bo.press("Ctrl+a")
	bo.sees(".toast", "1 object held by ann")
	bo.holds("tree")
	bo.drag(6, 3, 8, -4)
	everyoneShows("house -2 5 0", "tree 8 -4 0")

	ann.stroke(0, ann.handle(0, 0), ann.at(10, 5))
	everyoneShows("house -2 5 90", "tree 8 -4 0")
	ann.press("Ctrl+z", "Ctrl+z")
	everyoneShows(house, "tree 8 -4 0")
	ann.press("Ctrl+Shift+z")
	bo.press("Delete")
	everyoneShows("house -2 5 0")
	bo.click("#undo")
	everyoneShows("house -2 5 0", "tree 8 -4 0")

	bo.press("c")
	bo.write("안녕 ;) <b>")
	bo.press("Enter")
	ann.sees(".unread #tab-chat", "")
	ann.click("#tab-chat")
	ann.sees("#chat-log", "안녕 ;) <b>")

	bo.click("#tools-more")
	bo.choose("Wipe the map")
	bo.choose("Wipe")
	everyoneShows()
}

func editSeveral(t *testing.T, browser context.Context) {
	b := openTab(t, browser, startStreet(t, nil).URL()).join("ann", "7")
	oneStep := func(objects ...string) {
		t.Helper()
		b.keeps(objects...)
		b.press("Ctrl+z")
		b.keeps(house, tree)
	}

	b.tap(-6, 0)
	b.stroke(shift, b.at(6, 3))
	b.holds("house", "tree")
	b.drag(6, 3, 7, 1)
	oneStep("house -5 -2 0", "tree 7 1 0")

	b.press("Escape")
	b.holds()
	b.stroke(shift, b.at(-10, -5), b.at(10, 6))
	b.holds("house", "tree")
	b.stroke(0, b.handle(1, 0), b.handle(1, 0).plus(15*20, 0)) // from 15 m wide to 30
	b.waitFor("view.live.stacked.map((s) => s.width)", "8,4")
	oneStep("house -4 0 0", "tree 20 3 0")

	b.stroke(0, b.handle(1, 1), b.handle(1, 1).plus(15*20, -5.5*20)) // a corner keeps the proportions
	b.waitFor("['1', '2'].map((id) => Object.values(client.scene.world(id).scale))", "8,6,6,4,8,4")
	oneStep("house -4 2 0", "tree 20 8 0")
	b.press("]")
	b.waitFor("view.live.stacked.map((s) => s.width.toFixed(2))", "4.40,2.20")
	oneStep("house -7 0 0", "tree 7 3 0")
	b.press("Alt+[") // as on a German Mac
	b.waitFor("view.live.stacked.map((s) => s.width.toFixed(2))", "3.64,1.82")
	oneStep("house -5 0 0", "tree 5 3 0")

	b.press("Escape", "Ctrl+a")
	b.waitFor("getSelection().toString()", "")
	b.grab(0, b.at(-6, 0), b.at(-6, -2), b.at(-6, -4))
	b.press("r")
	b.shows("house -6 -4 0", "tree 6 -1 0")
	b.press("Escape")
	b.mouse("mouseMoved", b.at(-6, -6), 0)
	b.mouse("mouseReleased", b.at(-6, -6), 0)
	b.keeps(house, tree)

	for i := range 132 { // more than Undo has steps, and half a turn in all
		b.key("keyDown", "r", i > 0)
	}
	b.key("keyUp", "r", false)
	oneStep("house 6 3 180", "tree -6 0 180")

	b.press("Ctrl+d")
	oneStep("house -5 -1 0", house, tree, "tree 7 2 0")
	b.press("Ctrl+a", "Ctrl+c")
	b.mouse("mouseMoved", b.at(0, -5.5), 0)
	b.press("Ctrl+v")
	oneStep("house -6 -7 0", house, "tree 6 -4 0", tree)
	b.press("Ctrl+a", "Ctrl+x")
	b.keeps()
	b.press("Ctrl+v")
	b.keeps("house -6 -7 0", "tree 6 -4 0")
	b.press("Ctrl+z")
	oneStep()

	b.press("Ctrl+a", "Delete")
	oneStep()

	b.press("Ctrl+a", "i")
	b.fill("#position-z", "8")
	b.press("Enter", "Escape")
	oneStep("house -6 8 0", "tree 6 8 0")
	b.click("#toggle-details")

	b.press("Ctrl+a", "Ctrl+g")
	b.sees("#counts", "3 objects")
	oneStep(house, tree)
	b.sees("#counts", "2 objects")
	b.press("Ctrl+a", "Ctrl+g", "Escape")
	b.drag(6, 3, 6, 5)
	b.holds("group")
	oneStep("house -6 2 0", "tree 6 5 0")
	b.tap(6, 3)
	b.holds("tree")
	b.click("#tab-objects")
	b.sees("#outline [aria-selected=true]", "tree") // though its group was folded
	b.click("#outline .fold")
	b.lacks("#outline", "tree")
	b.press("Escape", "Ctrl+a", "Ctrl+Shift+g")
	b.holds("house", "tree")
	b.sees("#counts", "2 objects")
	oneStep(house, tree)
	b.waitFor("['1', '2'].map((id) => client.scene.objects.get(client.scene.parent(id))?.asset)", "group,group")
	b.press("Ctrl+a", "Ctrl+Shift+g")

	b.click("#duplicate")
	for range 3 {
		b.key("keyDown", "Enter", true) // held on the button
	}
	b.keeps("house -5 -1 0", house, tree, "tree 7 2 0")
	bin := b.middle("#delete", "")
	eval[any](b, fmt.Sprintf("(view.camera.carry(view.camera.toPixel({x: -6, z: 0}), {x: %v, y: %v - $('#stage').offsetTop}), true)", bin.X, bin.Y))
	b.doubleClick(bin, func() { b.lacks("#inspector", "") }) // the second click is on the house
	b.keeps(house, tree)
	b.holds()
}

func keyboardAlone(t *testing.T, browser context.Context) {
	site := startStreet(t, testenv.Config{"LockIdle": "1ms"})
	b := openTab(t, browser, site.URL()).join("ann", "7")
	b.press("/", "ArrowDown", " ", "ArrowDown", " ")
	b.holds("house", "tree")
	b.press("Ctrl+z")
	b.sees(".toast", "There is nothing to undo.")
	b.press("/")
	b.write("TRE")
	b.sees("#outline-note", "1 object found")
	b.press("Enter", "ArrowRight", "ArrowRight", "i")
	b.keeps(house, "tree 7 3 0")
	for _, typed := range []string{"1,5", "−2", "3", "10", "20°", "30", "4", "5", "6"} {
		b.write(typed)
		b.press("Tab")
	}
	b.write("name")
	b.press("Tab")
	b.write("Old oak")
	b.press("Enter")
	b.write("light")
	b.press("Tab")
	b.write(`{"on": true}`)
	b.press("Enter")
	b.keeps("Old oak 2 3 20", house)
	site.says("export 7", `"position":[1.5,-2,3],"rotation":[10,20,30],"scale":[4,5,6],"meshCollider":true,"rigidbody":true,"properties":{"light":{"on":true},"name":"Old oak"}`)
	for typed, message := range map[string]string{"1,000": "two ways", "far": "not a number", "1e40": "too large"} {
		b.fill("#position-x", typed)
		b.press("Enter")
		b.sees(".toast", message)
	}

	for typed, message := range map[string]string{"76561198012345679": "too long to keep", "{“on”: true}": "straight quotes", strings.Repeat("[", 40) + strings.Repeat("]", 40): "A value can"} {
		b.fill("#new-key", "odd")
		b.fill("#new-value", typed)
		b.press("Enter")
		b.sees(".toast", message)
	}

	b.fill("#position-z", "-5")
	b.tap(-6, 0) // what was typed is still for the tree
	b.keeps("Old oak 2 -5 20", house)
	b.press("p", "Enter", "v")
	b.keeps("Old oak 2 -5 20", house, "house 0 0 0")

	b.press("Escape", "i")
	b.sees("#inspector", "The map")
	b.write("sky")
	b.press("Tab")
	b.write("dusk")
	b.press("Enter", "Escape", "Escape")
	b.lacks("#inspector", "")
	b.waitFor("client.unconfirmed", "0")
	site.says("export 7", `"properties":{"sky":"dusk"},"objects"`)

	b.tap(-6, 0)
	b.waitFor("client.durable.holder('1')", "ann")
	site.run("roles", "7", "bo", "creator")
	joinAsText(t, site, "bo", "Bob").Do("AssetSelect", "1")
	b.sees(".toast", "Bob (bo) has taken it")
}
