// The lower canvas: the grid and the objects at rest. It is painted only when they or the camera change.

import { drawGrid, drawShapes } from "./draw-objects.js";

/** On a map with this many objects, a moving camera slides the painted ground for a while before it is painted again. */
const LARGE_MAP = 2000;
const SLIDE_MS = 120;

export class Ground {
  #pen;
  /** @type {{picture: import("./picture.js").Picture, revision: number, x: number, z: number, zoom: number, at: number} | undefined} */
  #painted;

  /** @param {CanvasRenderingContext2D} pen */
  constructor(pen) {
    this.#pen = pen;
  }

  spoil() {
    this.#painted = undefined;
  }

  /**
   * @param {import("./camera.js").Camera} camera
   * @param {import("./picture.js").Picture} picture
   * @param {string} gridColour
   * @returns {boolean} whether it is still to be painted
   */
  show(camera, picture, gridColour) {
    const [pen, painted] = [this.#pen, this.#painted];
    if (painted?.picture === picture && painted.revision === picture.revision) {
      if (painted.x === camera.x && painted.z === camera.z && painted.zoom === camera.zoom) return this.#slide("");
      if (picture.shapes.size >= LARGE_MAP && performance.now() - painted.at < SLIDE_MS) {
        const { x, y } = camera.toPixel(painted);
        return this.#slide(`translate(${x - camera.width / 2}px, ${y - camera.height / 2}px) scale(${camera.zoom / painted.zoom})`);
      }
    }
    pen.clearRect(0, 0, camera.width, camera.height);
    drawGrid(pen, camera, gridColour);
    drawShapes(pen, camera, picture.layers.get("") ?? []);
    this.#painted = { picture, revision: picture.revision, x: camera.x, z: camera.z, zoom: camera.zoom, at: performance.now() };
    return this.#slide("");
  }

  /** @param {string} transform */
  #slide(transform) {
    this.#pen.canvas.style.transform = transform;
    return transform !== "";
  }
}
