// Mouse, pen and touch on the map. Tells a tap from a drag from a pinch, and does nothing until it knows.

import { byId } from "../ui/dom.js";
import { toast } from "../ui/toast.js";

/**
 * @typedef {import("../map/camera.js").Pixel} Pixel
 * @typedef {{move: (to: Pixel, shift: boolean) => void, end?: () => void, cancel?: () => void}} Stroke
 * @typedef {{tap?: (shift: boolean) => void, drag?: () => Stroke}} Gesture  without a drag, it pans
 */

/** A press that travels fewer pixels than this is a tap. */
const SLOP = { mouse: 6, finger: 12 };

/** @param {Pixel} a @param {Pixel} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {MouseEvent} event @returns {Pixel} */
const pixelOf = (event) => ({ x: event.offsetX, y: event.offsetY });

export class Pointer {
  #view;
  #gestures;
  #canvas = byId("overlay");
  /** @type {Map<number, Pixel>} */
  #pressed = new Map();
  /** @type {Gesture | undefined} until the press has travelled */
  #undecided;
  /** @type {Stroke | undefined} */
  #stroke;

  /** @param {import("../map/view.js").View} view @param {import("./gestures.js").Gestures} gestures */
  constructor(view, gestures) {
    this.#view = view;
    this.#gestures = gestures;
    this.#canvas.onpointerdown = (event) => this.#press(event);
    this.#canvas.onpointermove = (event) => this.#move(event);
    this.#canvas.onpointerup = this.#canvas.onpointercancel = (event) => this.#lift(event);
    this.#canvas.onpointerleave = () => gestures.hover(undefined);
    this.#canvas.oncontextmenu = (event) => event.preventDefault();
    this.#canvas.onwheel = (event) => {
      event.preventDefault();
      const rate = event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.0015; // a touchpad's pinch comes with ctrlKey
      view.camera.carry(pixelOf(event), pixelOf(event), Math.exp(-event.deltaY * rate));
      view.redraw();
    };
  }

  /** Takes back what the pointer is doing. @returns {boolean} whether it was doing anything */
  cancel() {
    const stroke = this.#stroke;
    this.#stroke = this.#undecided = undefined;
    stroke?.cancel?.();
    return stroke !== undefined;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.#canvas.setPointerCapture(event.pointerId);
    this.#canvas.focus({ preventScroll: true }); // which also commits a half-typed field to the object that it was for
    this.#pressed.set(event.pointerId, pixelOf(event));
    this.cancel();
    if (this.#pressed.size > 1) return;
    this.#undecided = event.button === 0 ? this.#gestures.at(pixelOf(event), event.shiftKey, event.pointerType !== "mouse") : {};
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [from, to] = [this.#pressed.get(event.pointerId), pixelOf(event)];
    this.#gestures.hover(to, from !== undefined);
    if (!from) return;
    if (this.#undecided) {
      if (distance(from, to) < (event.pointerType === "mouse" ? SLOP.mouse : SLOP.finger)) return;
      this.#stroke = this.#undecided.drag?.() ?? this.#pan(from);
      this.#undecided = undefined;
    }
    const other = [...this.#pressed.values()].find((pixel) => pixel !== from);
    if (other) this.#pinch(other, from, to);
    else this.#stroke?.move(to, event.shiftKey);
    this.#pressed.set(event.pointerId, to);
    this.#view.redraw();
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    if (!this.#pressed.delete(event.pointerId)) return;
    if (event.type === "pointercancel") this.cancel();
    const [gesture, stroke] = [this.#undecided, this.#stroke];
    this.#stroke = this.#undecided = undefined;
    try {
      gesture?.tap?.(event.shiftKey);
      stroke?.end?.();
    } catch (error) {
      toast(error); // such as a selection past the limit
    }
  }

  /** @param {Pixel} start @returns {Stroke} */
  #pan(start) {
    let from = start;
    return { move: (to) => this.#view.camera.carry(from, (from = to)) };
  }

  /** @param {Pixel} still @param {Pixel} from @param {Pixel} to */
  #pinch(still, from, to) {
    /** @param {Pixel} pixel */
    const middle = (pixel) => ({ x: (pixel.x + still.x) / 2, y: (pixel.y + still.y) / 2 });
    this.#view.camera.carry(middle(from), middle(to), Math.max(1, distance(still, to)) / Math.max(1, distance(still, from)));
  }
}
