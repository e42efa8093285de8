// The map on the screen. Above the ground is an overlay with what moves: locked objects, marks and avatars.

import { byId } from "../ui/dom.js";
import { Camera } from "./camera.js";
import { drawFrame, drawLasso, drawOutlines } from "./draw-marks.js";
import { drawShapes, leave } from "./draw-objects.js";
import { drawAvatar } from "./draw-people.js";
import { enclose } from "./frame.js";
import { Ground } from "./ground.js";
import { colourOf } from "./looks.js";
import { Picture } from "./picture.js";

/** @typedef {import("./camera.js").Box} Box */

export class View {
  camera = new Camera();
  /** @type {Picture | undefined} Another moment, shown in place of the live map. */
  preview;
  /** @type {Box | undefined} */
  lasso;
  /** While the visitor moves the selection, it needs neither handles nor the mark of a pending edit. */
  moving = false;
  /** @type {Set<string>} The objects with edits that the server has not confirmed. */
  pending = new Set();
  #client;
  #pens = [penOf("ground"), penOf("overlay")];
  #ground = new Ground(this.#pens[0]);
  #colours = { grid: "", accent: "", warn: "" };
  #request = 0;

  /** @param {import("../sdk/index.js").Client} client @param {AbortSignal} signal */
  constructor(client, signal) {
    this.#client = client;
    this.live = new Picture(client.scene);
    const resizing = new ResizeObserver(() => this.#resize());
    resizing.observe(byId("stage"));
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#resize(), { signal });
    const stop = client.on("change", ({ objects, locks }) => {
      this.live.update(objects, locks.size > 0);
      for (const id of objects) this.pending.add(id);
      for (const id of this.pending) if (!client.isUnconfirmed(id)) this.pending.delete(id);
      this.redraw();
    });
    signal.addEventListener("abort", () => {
      stop();
      resizing.disconnect();
      cancelAnimationFrame(this.#request);
    });
  }

  get picture() {
    return this.preview ?? this.live;
  }

  /** The box around the selection, turned with it if it is one object or group. */
  get frame() {
    const [held, selection] = [this.live.layers.get(this.#client.user), this.#client.selection];
    const only = selection.size === 1 ? this.live.shapes.get([...selection][0]) : undefined;
    return held && enclose(held, only?.turn ?? 0);
  }

  /** Keeps the camera, unless it would show nothing. @param {Picture | undefined} preview */
  show(preview) {
    this.preview = preview;
    const { stacked } = this.picture;
    if (stacked.length > 0 && !stacked.some((shape) => this.camera.sees(shape))) this.fit();
    this.redraw();
  }

  /** The topmost object at a place. @param {import("./camera.js").Place} place */
  objectAt(place) {
    return this.live.stacked.findLast((shape) => this.camera.touches(shape, place))?.id;
  }

  fit() {
    this.#resize();
    this.camera.fit(this.picture.stacked);
    this.redraw();
  }

  /** Brings an object to the middle, unless it is well in view. @param {string} id */
  reveal(id) {
    const [shape, { camera }] = [this.picture.shapes.get(id), this];
    if (!shape) return;
    const { x, y } = camera.toPixel(shape);
    if (Math.max(Math.abs(x / camera.width - 0.5), Math.abs(y / camera.height - 0.5)) > 0.35) Object.assign(camera, { x: shape.x, z: shape.z });
    this.redraw();
  }

  redraw() {
    this.#request ||= requestAnimationFrame((now) => {
      const glides = this.#client.animate(now);
      this.#request = 0;
      if (this.#paint() || glides) this.redraw();
    });
  }

  #resize() {
    const { clientWidth: width, clientHeight: height } = byId("stage");
    Object.assign(this.camera, { width, height });
    for (const pen of this.#pens) {
      pen.canvas.width = Math.round(width * devicePixelRatio);
      pen.canvas.height = Math.round(height * devicePixelRatio);
      leave(pen);
    }
    const style = getComputedStyle(document.body);
    const [grid, accent, warn] = ["--grid", "--accent", "--warn"].map((name) => style.getPropertyValue(name));
    this.#colours = { grid, accent, warn };
    this.#ground.spoil();
    this.#paint(); // at once, or the cleared canvases would flash
  }

  /** @returns {boolean} whether it needs another frame */
  #paint() {
    const { camera, picture } = this;
    const [pen, { grid, accent, warn }] = [this.#pens[1], this.#colours];
    pen.clearRect(0, 0, camera.width, camera.height);
    for (const [holder, shapes] of picture.layers) {
      if (!holder) continue;
      drawOutlines(pen, camera, shapes, holder === this.#client.user ? accent : colourOf(holder));
      pen.globalAlpha = 0.88; // what lies on a large object still shows
      drawShapes(pen, camera, shapes);
      pen.globalAlpha = 1;
    }
    if (!this.preview) {
      const frame = !this.moving && this.frame;
      const pending = this.moving ? [] : [...this.pending].flatMap((id) => picture.shapes.get(id) ?? []);
      drawOutlines(pen, camera, pending, warn, [5, 4]);
      if (frame) drawFrame(pen, camera, frame, accent);
      if (this.lasso) drawLasso(pen, camera, this.lasso, accent);
      for (const player of this.#client.players.values()) drawAvatar(pen, camera, player);
    }
    return this.#ground.show(camera, picture, grid);
  }
}

/** @param {string} id */
function penOf(id) {
  return /** @type {CanvasRenderingContext2D} */ (/** @type {HTMLCanvasElement} */ (byId(id)).getContext("2d"));
}
