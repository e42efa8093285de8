// The two canvases. The ground holds the resting objects and is painted only when they or the
// camera change. The overlay holds what moves: locked objects and avatars.

import { Camera } from "./camera.js";
import { byId } from "./dom.js";
import { drawGrid, drawObjects } from "./draw-objects.js";
import { drawAvatar, drawLock, glide } from "./draw-people.js";
import { World } from "./world.js";

const GLIDE_MS = 70;
/** On a map with this many objects, a moving camera slides the painted ground for a while before it is painted again. */
const LARGE_MAP = 2000;
const SLIDE_MS = 120;

export class View {
  camera = new Camera();
  live = new World();
  /** @type {World | undefined} A past moment, shown in place of the live world. */
  preview;
  /** @type {import("./world.js").MapObject | undefined} The visitor's own move, ahead of the server's word. */
  draft;
  user = "";
  #ground = penOf("ground");
  #overlay = penOf("overlay");
  #groundShows = "";
  /** Where the camera was, and when, as the ground was painted. */
  #groundTaken = { x: 0, z: 0, zoom: 1, at: 0 };
  #requested = false;
  #paintedAt = 0;

  constructor() {
    new ResizeObserver(() => this.#resize()).observe(byId("stage"));
    matchMedia("(prefers-color-scheme: dark)").onchange = () => this.show(this.preview);
  }

  get world() {
    return this.preview ?? this.live;
  }

  /** @param {World | undefined} preview */
  show(preview) {
    this.preview = preview;
    this.#groundShows = "";
    this.redraw();
  }

  /** An object as it is drawn. @param {string | undefined} id */
  object(id) {
    return this.draft && this.draft.id === id && !this.preview ? this.draft : this.world.objects.get(id ?? "");
  }

  /** The topmost object under a pixel. @param {import("./camera.js").Pixel} pixel */
  objectAt(pixel) {
    return this.object(this.world.stacked.findLast((object) => this.camera.touches(object, pixel))?.id);
  }

  fit() {
    this.#resize();
    this.camera.fit(this.world.stacked);
    this.redraw();
  }

  redraw() {
    if (this.#requested) return;
    this.#requested = true;
    requestAnimationFrame((now) => {
      this.#requested = false;
      this.#paint(now);
    });
  }

  #resize() {
    const { clientWidth: width, clientHeight: height } = byId("stage");
    Object.assign(this.camera, { width, height });
    for (const pen of [this.#ground, this.#overlay]) {
      pen.canvas.width = Math.round(width * devicePixelRatio);
      pen.canvas.height = Math.round(height * devicePixelRatio);
      pen.scale(devicePixelRatio, devicePixelRatio);
    }
    this.#groundShows = "";
    this.#paint(performance.now()); // at once, or the cleared canvases would flash
  }

  /** @param {number} now */
  #paint(now) {
    const { camera, world } = this;
    const shows = [world.revision, world.census, this.draft?.id].join();
    const { x, z, zoom, at } = this.#groundTaken;
    const cameraMoved = x !== camera.x || z !== camera.z || zoom !== camera.zoom;
    const due = world.objects.size < LARGE_MAP || performance.now() - at > SLIDE_MS;
    if (shows !== this.#groundShows || (cameraMoved && due)) this.#paintGround();
    else if (cameraMoved) this.#slideGround();
    this.#groundShows = shows;
    this.#paintOverlay(1 - Math.exp(-Math.max(0, Math.min(now - this.#paintedAt, 50)) / GLIDE_MS));
    this.#paintedAt = now;
  }

  #paintGround() {
    const { camera, world } = this;
    const drafted = this.preview ? undefined : this.draft?.id;
    const resting = world.stacked.filter((object) => !world.locks.has(object.id) && object.id !== drafted);
    this.#ground.clearRect(0, 0, camera.width, camera.height);
    drawGrid(this.#ground, camera, getComputedStyle(document.body).getPropertyValue("--grid"));
    drawObjects(this.#ground, camera, resting);
    this.#ground.canvas.style.transform = "";
    this.#groundTaken = { x: camera.x, z: camera.z, zoom: camera.zoom, at: performance.now() };
  }

  #slideGround() {
    const { camera } = this;
    const { x, y } = camera.toPixel(this.#groundTaken);
    const scale = camera.zoom / this.#groundTaken.zoom;
    this.#ground.canvas.style.transform = `translate(${x - camera.width / 2}px, ${y - camera.height / 2}px) scale(${scale})`;
    this.redraw();
  }

  /** @param {number} share how far avatars glide */
  #paintOverlay(share) {
    const { camera, world } = this;
    const pen = this.#overlay;
    pen.clearRect(0, 0, camera.width, camera.height);
    const lifted = new Map(world.locks);
    if (this.draft && !this.preview) lifted.set(this.draft.id, this.user);
    for (const [id, holder] of lifted) {
      const object = this.object(id);
      if (!object) continue;
      pen.globalAlpha = 0.88; // what lies on a large object still shows
      drawObjects(pen, camera, [object]);
      pen.globalAlpha = 1;
      drawLock(pen, camera, object, holder, holder === this.user);
    }
    for (const avatar of world.avatars.values()) {
      if (glide(avatar, share)) this.redraw();
      if (avatar.user !== this.user) drawAvatar(pen, camera, avatar);
    }
  }
}

/** @param {string} id */
function penOf(id) {
  return /** @type {CanvasRenderingContext2D} */ (/** @type {HTMLCanvasElement} */ (byId(id)).getContext("2d"));
}
