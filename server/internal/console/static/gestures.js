// Mouse, pen and touch on the map: pan, zoom, pinch, place, drag and turn.

import { bearing } from "./camera.js";
import { byId } from "./dom.js";

/**
 * @typedef {import("./camera.js").Pixel} Pixel
 * @typedef {import("./world.js").MapObject} MapObject
 * @typedef {{move: (from: Pixel, to: Pixel, snap: boolean) => void, tap?: (snap: boolean) => void}} Gesture
 */

/** A press that travels fewer pixels than this is a tap. */
const SLOP = 4;

/** @param {number} value @param {number} step */
const rounded = (value, step) => Math.round(value / step) * step;

/** @param {Pixel} a @param {Pixel} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {MouseEvent} event @returns {Pixel} */
const pixelOf = (event) => ({ x: event.offsetX, y: event.offsetY });

export class Gestures {
  #view;
  #editor;
  #canvas = byId("overlay");
  /** @type {Map<number, Pixel>} */
  #pressed = new Map();
  /** @type {Gesture | undefined} */
  #gesture;
  #travelled = false;

  /** @param {import("./view.js").View} view @param {import("./editor.js").Editor} editor */
  constructor(view, editor) {
    this.#view = view;
    this.#editor = editor;
    this.#canvas.onpointerdown = (event) => this.#press(event);
    this.#canvas.onpointermove = (event) => this.#move(event);
    this.#canvas.onpointerup = this.#canvas.onpointercancel = (event) => this.#lift(event);
    this.#canvas.oncontextmenu = (event) => event.preventDefault();
    this.#canvas.onwheel = (event) => {
      event.preventDefault();
      const rate = event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.0015; // a touchpad's pinch comes with ctrlKey
      view.camera.carry(pixelOf(event), pixelOf(event), Math.exp(-event.deltaY * rate));
      view.redraw();
    };
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.#canvas.setPointerCapture(event.pointerId);
    this.#pressed.set(event.pointerId, pixelOf(event));
    this.#travelled = this.#pressed.size > 1;
    const onlyLooks = this.#travelled || event.button !== 0 || this.#view.preview;
    this.#gesture = onlyLooks ? this.#pan() : this.#choose(pixelOf(event));
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [from, to] = [this.#pressed.get(event.pointerId), pixelOf(event)];
    if (!this.#view.preview) this.#editor.pointAt(this.#view.camera.toPlace(to));
    if (!from) return this.#hover(to);
    this.#travelled ||= distance(from, to) >= SLOP;
    if (!this.#travelled) return;
    const other = [...this.#pressed.values()].find((pixel) => pixel !== from);
    if (other) this.#pinch(other, from, to);
    else this.#gesture?.move(from, to, event.shiftKey);
    this.#pressed.set(event.pointerId, to);
    this.#view.redraw();
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    const wasPressed = this.#pressed.delete(event.pointerId);
    if (wasPressed && !this.#travelled && event.type === "pointerup") this.#gesture?.tap?.(event.shiftKey);
  }

  /** @param {Pixel} pixel */
  #hover(pixel) {
    const overObject = this.#turnable(pixel) || this.#view.objectAt(pixel);
    const cursor = this.#editor.placing ? "crosshair" : overObject ? "pointer" : "grab";
    this.#canvas.style.cursor = this.#view.preview ? "grab" : cursor;
  }

  /** @param {Pixel} pixel */
  #turnable(pixel) {
    const { selected } = this.#editor;
    return selected && this.#view.camera.touchesHandle(selected, pixel) ? selected : undefined;
  }

  /** @param {Pixel} pixel @returns {Gesture} */
  #choose(pixel) {
    const editor = this.#editor;
    const place = this.#view.camera.toPlace(pixel);
    if (editor.placing) return this.#pan((snap) => editor.place(onGrid(place, snap)));
    const turned = this.#turnable(pixel);
    if (turned) return this.#turn(turned);
    const object = this.#view.objectAt(pixel);
    if (!object) return this.#pan(() => editor.release("AssetDeselect"));
    // A watcher pans across objects. A tap still asks, and so hears why not.
    return this.#view.live.rights.creator ? this.#drag(object, place) : this.#pan(() => editor.grab(object));
  }

  /** @param {Gesture["tap"]} [tap] @returns {Gesture} */
  #pan(tap) {
    return { move: (from, to) => this.#view.camera.carry(from, to), tap };
  }

  /** @param {Pixel} still @param {Pixel} from @param {Pixel} to */
  #pinch(still, from, to) {
    /** @param {Pixel} pixel */
    const middle = (pixel) => ({ x: (pixel.x + still.x) / 2, y: (pixel.y + still.y) / 2 });
    this.#view.camera.carry(middle(from), middle(to), Math.max(1, distance(still, to)) / Math.max(1, distance(still, from)));
  }

  /** @param {MapObject} grabbed @param {import("./camera.js").Place} start @returns {Gesture} */
  #drag(grabbed, start) {
    const object = { ...grabbed };
    this.#editor.grab(object);
    return {
      move: (_, to, snap) => {
        const { x, z } = this.#view.camera.toPlace(to);
        const place = onGrid({ x: object.position.x + x - start.x, z: object.position.z + z - start.z }, snap);
        this.#editor.move({ ...object, position: { ...object.position, ...place } });
      },
    };
  }

  /** @param {MapObject} object @returns {Gesture} */
  #turn(object) {
    this.#editor.grab(object);
    return {
      move: (_, to, snap) => {
        const degrees = bearing(object.position, this.#view.camera.toPlace(to));
        this.#editor.move({ ...object, rotation: { ...object.rotation, y: rounded(degrees, snap ? 15 : 1) % 360 } });
      },
    };
  }
}

/** @param {import("./camera.js").Place} place @param {boolean} snap */
function onGrid({ x, z }, snap) {
  const step = snap ? 1 : 0.01;
  return { x: rounded(x, step) + 0, z: rounded(z, step) + 0 }; // adding zero turns -0 into 0
}
