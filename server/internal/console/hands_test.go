package console_test

import (
	"fmt"
	"strings"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

const (
	alt   = 1
	ctrl  = 2
	shift = 8
)

type pixel struct{ X, Y float64 }

func (p pixel) plus(dx, dy float64) pixel { return pixel{p.X + dx, p.Y + dy} }

// inWindow turns an expression for a pixel of the map into one of the window.
func (b *tab) inWindow(expression string) pixel {
	b.t.Helper()
	return eval[pixel](b, "((p) => ({x: p.x, y: p.y + $('#stage').offsetTop}))("+expression+")")
}

func (b *tab) at(x, z float64) pixel {
	b.t.Helper()
	return b.inWindow(fmt.Sprintf("view.camera.toPixel({x: %v, z: %v})", x, z))
}

// handle finds the selection's handle on a side, or with no side the one that turns it.
func (b *tab) handle(x, z int) pixel {
	b.t.Helper()
	return b.inWindow(fmt.Sprintf(`(await import(new URL("map/frame.js", document.scripts[0].src))).handlesOf(view.camera, view.frame)
		.find(({side, turns}) => %[1]d || %[2]d ? side.x === %[1]d && side.z === %[2]d : turns).pixel`, x, z))
}

// middle scrolls to a control, and waits until a click would reach it.
func (b *tab) middle(selector, text string) pixel {
	b.t.Helper()
	b.waitFor(`((e) => {
		if (!e || e.disabled) return false;
		e.scrollIntoView({block: "nearest"});
		const r = e.getBoundingClientRect();
		globalThis.middle = {x: r.x + r.width / 2, y: r.y + r.height / 2};
		return e.contains(document.elementFromPoint(middle.x, middle.y));
	})(`+visible(selector, text)+")", "true")
	return eval[pixel](b, "middle")
}

func (b *tab) mouse(kind input.DispatchMouseEventType, at pixel, modifiers int64) {
	b.t.Helper()
	call(b, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: kind, X: at.X, Y: at.Y, Button: "left", ClickCount: 1, Modifiers: modifiers})
}

// grab presses and moves. It comes from elsewhere, so that it is never the second half of a double click.
func (b *tab) grab(modifiers int64, path ...pixel) {
	b.t.Helper()
	b.do(chromedp.MouseEvent("mouseMoved", 1, 1))
	b.mouse("mousePressed", path[0], modifiers)
	for _, at := range path[1:] {
		b.mouse("mouseMoved", at, modifiers)
	}
}

func (b *tab) stroke(modifiers int64, path ...pixel) {
	b.t.Helper()
	b.grab(modifiers, path...)
	b.mouse("mouseReleased", path[len(path)-1], modifiers)
}

func (b *tab) tap(x, z float64) {
	b.t.Helper()
	b.stroke(0, b.at(x, z))
}

func (b *tab) drag(fromX, fromZ, toX, toZ float64) {
	b.t.Helper()
	b.stroke(0, b.at(fromX, fromZ), b.at((fromX+toX)/2, (fromZ+toZ)/2), b.at(toX, toZ))
}

func (b *tab) click(selector string) {
	b.t.Helper()
	b.stroke(0, b.middle(selector, ""))
}

// choose clicks a button of the open menu or question.
func (b *tab) choose(label string) {
	b.t.Helper()
	b.stroke(0, b.middle("dialog button", label))
}

// doubleClick dates its clicks a fifth of a second apart, however long the page takes to change between them.
func (b *tab) doubleClick(at pixel, between func()) {
	b.t.Helper()
	b.do(chromedp.MouseEvent("mouseMoved", 1, 1))
	start := float64(time.Now().UnixMilli()) / 1000
	for i, pause := range []func(){between, func() {}} {
		for _, kind := range []input.DispatchMouseEventType{"mousePressed", "mouseReleased"} {
			call(b, input.DispatchMouseEvent, input.DispatchMouseEventParams{
				Type: kind, X: at.X, Y: at.Y, Button: "left", ClickCount: int64(i + 1), Timestamp: input.TimeSinceEpoch(start + 0.2*float64(i)),
			})
		}
		pause()
	}
}

// key sends one event of a key such as "r" or "Ctrl+Shift+z".
func (b *tab) key(kind input.DispatchKeyEventType, chord string, repeats bool) {
	b.t.Helper()
	parts := strings.Split(chord, "+")
	event := input.DispatchKeyEventParams{Type: kind, Key: parts[len(parts)-1], Code: parts[len(parts)-1], AutoRepeat: &repeats}
	for _, modifier := range parts[:len(parts)-1] {
		event.Modifiers |= map[string]int64{"Alt": alt, "Ctrl": ctrl, "Shift": shift}[modifier]
	}
	event.WindowsVirtualKeyCode = map[string]int64{"Enter": 13, "Escape": 27, "Tab": 9, "ArrowUp": 38, "a": 65}[event.Key]
	if event.Key == "Enter" && kind == "keyDown" {
		event.Text = "\r"
	}
	call(b, input.DispatchKeyEvent, event)
}

func (b *tab) press(chords ...string) {
	b.t.Helper()
	b.do()
	for _, chord := range chords {
		b.key("keyDown", chord, false)
		b.key("keyUp", chord, false)
	}
}

func (b *tab) write(text string) {
	b.t.Helper()
	call(b, input.InsertText, input.InsertTextParams{Text: text})
}

// fill replaces a field's text.
func (b *tab) fill(selector, text string) {
	b.t.Helper()
	b.sees(selector, "")
	eval[bool](b, fmt.Sprintf("($(%[1]q).focus(), $(%[1]q).select(), true)", selector))
	b.write(text)
}

// pick sets a list or a date, which a headless browser cannot unfold.
func (b *tab) pick(selector, value string) {
	b.t.Helper()
	b.sees(selector, "")
	eval[bool](b, fmt.Sprintf(`Object.assign($(%q), {value: %q}).dispatchEvent(new Event("change", {bubbles: true}))`, selector, value))
}

// touch puts fingers at the pixels, or moves them there. With none, it lifts them.
func (b *tab) touch(kind input.DispatchTouchEventType, fingers ...pixel) {
	b.t.Helper()
	points := []*input.TouchPoint{}
	for id, at := range fingers {
		points = append(points, &input.TouchPoint{X: at.X, Y: at.Y, ID: new(float64(id))})
	}
	call(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
}

func (b *tab) swipe(from, to pixel) {
	b.t.Helper()
	b.touch("touchStart", from)
	b.touch("touchMove", to)
	b.touch("touchEnd")
}
