// What a tap or a drag means, given the tool and what is under it.

import { bearing } from "../map/camera.js";
import { handlesOf } from "../map/frame.js";
import { isRepeat } from "../ui/clicks.js";
import { byId } from "../ui/dom.js";
import { soon } from "../ui/timing.js";
import { distance } from "./pointer.js";
import { onGrid, resizing, shifting, turning } from "./motions.js";

/**
 * @typedef {import("../map/camera.js").Pixel} Pixel
 * @typedef {import("../map/camera.js").Place} Place
 * @typedef {import("./pointer.js").Stroke} Stroke
 */

const POSE_MS = 100;
const HANDLE_REACH = { mouse: 9, finger: 15 };

export class Gestures {
  /** @type {Place | undefined} Where the pointer is, while it is on the map. */
  pointed;
  #view;
  #editor;
  #posed = { x: 0, z: 0 };
  #poseSoon = soon(POSE_MS, () => this.#pose());

  /** @param {import("../map/view.js").View} view @param {import("./editor.js").Editor} editor */
  constructor(view, editor) {
    this.#view = view;
    this.#editor = editor;
  }

  /** @param {Pixel} pixel @param {boolean} shift @param {boolean} finger @returns {import("./pointer.js").Gesture} */
  at(pixel, shift, finger) {
    const [editor, place] = [this.#editor, this.#view.camera.toPlace(pixel)];
    const { selection, tool } = editor;
    if (!editor.enabled) return {};
    if (tool === "place") return { tap: (shifted) => isRepeat() || editor.place(onGrid(place, editor.snaps !== shifted)) };

    const [frame, handle, id] = [this.#view.frame, this.#handleAt(pixel, finger), this.#view.objectAt(place)];
    const adds = shift || tool === "several";
    const tap = () => (id ? selection.click(id, adds) : adds || selection.set([]));
    if (frame && handle?.turns) return { drag: () => this.#move(turning(selection.pivot, frame, place)) };
    if (frame && handle) return { tap, drag: () => this.#move(resizing(selection.pivot, frame, handle.side, place)) };
    if (id && (tool === "select" || selection.holding(id))) return { tap, drag: () => this.#carry(id, place) };
    return adds ? { tap, drag: () => this.#lasso(place) } : { tap };
  }

  /** The visitor's avatar follows the pointer. @param {Pixel | undefined} pixel @param {boolean} [pressed] */
  hover(pixel, pressed) {
    this.pointed = pixel && this.#view.camera.toPlace(pixel);
    if (!this.#view.preview) this.#poseSoon();
    if (pixel && !pressed) byId("overlay").style.cursor = this.#cursorAt(pixel);
  }

  /** @param {Pixel} pixel */
  #cursorAt(pixel) {
    const { enabled, tool } = this.#editor;
    if (!enabled) return "grab";
    if (tool !== "place" && (this.#handleAt(pixel, false) || this.#view.objectAt(this.#view.camera.toPlace(pixel)))) return "pointer";
    return tool === "select" ? "grab" : "crosshair";
  }

  #pose() {
    const [from, to] = [this.#posed, this.pointed];
    if (!to) return;
    this.#editor.client.move({ ...to, y: 0 }, { x: 0, y: bearing(from, to), z: 0 });
    this.#posed = to;
  }

  /** @param {Pixel} pixel @param {boolean} finger */
  #handleAt(pixel, finger) {
    const { frame, camera } = this.#view;
    const near = (frame ? handlesOf(camera, frame) : []).filter((handle) => distance(handle.pixel, pixel) <= HANDLE_REACH[finger ? "finger" : "mouse"]);
    return near.sort((a, b) => distance(a.pixel, pixel) - distance(b.pixel, pixel)).at(0);
  }

  /** @param {string} id @param {Place} start */
  #carry(id, start) {
    const { selection } = this.#editor;
    if (!selection.holding(id)) selection.click(id, false);
    return this.#move(shifting(this.#view.live.shapes.get(id) ?? start, start));
  }

  /** @param {import("./motions.js").Course} course @returns {Stroke} */
  #move({ pivot, to }) {
    const { mover } = this.#editor;
    const follow = mover.start(pivot);
    return {
      move: (pixel, shift) => follow(to(this.#view.camera.toPlace(pixel), this.#editor.snaps !== shift)),
      end: () => mover.drop(),
      cancel: () => mover.cancel(),
    };
  }

  /** Selects the objects whose middle is in the box. @param {Place} start @returns {Stroke} */
  #lasso(start) {
    const view = this.#view;
    const cancel = () => {
      view.lasso = undefined;
      view.redraw();
    };
    return {
      move: (pixel) => {
        const { x, z } = view.camera.toPlace(pixel);
        view.lasso = { x: (x + start.x) / 2, z: (z + start.z) / 2, turn: 0, width: Math.abs(x - start.x), depth: Math.abs(z - start.z) };
      },
      end: () => {
        const box = view.lasso;
        cancel();
        if (box) this.#editor.selection.addFree(view.live.stacked.filter((shape) => view.camera.touches(box, shape)).map(({ id }) => id));
      },
      cancel,
    };
  }
}
