// The view from above: x runs right and z up, and a positive turn about y is clockwise, as in Unity.

/**
 * @typedef {{x: number, y: number}} Pixel
 * @typedef {{x: number, z: number}} Place
 * @typedef {import("./world.js").Transform} Transform
 */

const MIN_ZOOM = 0.02;
const MAX_ZOOM = 400;
const HANDLE_GAP = 24;

/** @param {number} degrees */
export const radians = (degrees) => (degrees * Math.PI) / 180;

/** The turn about y, in degrees, that faces from one place to another. @param {Place} from @param {Place} to */
export const bearing = (from, to) => (Math.atan2(to.x - from.x, to.z - from.z) / radians(1) + 360) % 360;

/** @param {number} zoom @param {number} most */
const limited = (zoom, most) => Math.max(MIN_ZOOM, Math.min(zoom, most));

export class Camera {
  x = 0;
  z = 0;
  /** Pixels per metre. */
  zoom = 24;
  width = 0;
  height = 0;

  /** @param {Place} place @returns {Pixel} */
  toPixel({ x, z }) {
    return { x: this.width / 2 + (x - this.x) * this.zoom, y: this.height / 2 - (z - this.z) * this.zoom };
  }

  /** @param {Pixel} pixel @returns {Place} */
  toPlace({ x, y }) {
    return { x: this.x + (x - this.width / 2) / this.zoom, z: this.z - (y - this.height / 2) / this.zoom };
  }

  /** Zooms, and brings what was under one pixel to another. @param {Pixel} from @param {Pixel} to */
  carry(from, to, factor = 1) {
    const held = this.toPlace(from);
    this.zoom = limited(this.zoom * factor, MAX_ZOOM);
    const reached = this.toPlace(to);
    this.x += held.x - reached.x;
    this.z += held.z - reached.z;
  }

  /** @param {number} factor */
  zoomBy(factor) {
    this.zoom = limited(this.zoom * factor, MAX_ZOOM);
  }

  /** Frames the objects, leaving out the farthest hundredth: one stray must not shrink the rest to a dot. @param {Transform[]} objects */
  fit(objects) {
    if (objects.length === 0) return void Object.assign(this, { x: 0, z: 0, zoom: 24 });
    const strays = Math.floor(objects.length / 200);
    const [x, z] = /** @type {const} */ (["x", "z"]).map((axis) => {
      /** @param {number} side */
      const edges = (side) => Float64Array.from(objects, (o) => o.position[axis] + (side * Math.abs(o.scale[axis])) / 2).sort();
      const [low, high] = [edges(-1)[strays], edges(1)[objects.length - 1 - strays]];
      return { middle: (low + high) / 2, span: high - low };
    });
    const zoom = limited(Math.min((this.width - 48) / x.span, (this.height - 150) / z.span), 40);
    Object.assign(this, { x: x.middle, z: z.middle - 20 / zoom, zoom });
  }

  /** Whether the pixel is on the object, or near enough to a small one. @param {Transform} object @param {Pixel} pixel */
  touches({ position, rotation, scale }, pixel) {
    const centre = this.toPixel(position);
    const [dx, dy, turn] = [pixel.x - centre.x, pixel.y - centre.y, radians(rotation.y)];
    /** @param {number} offset @param {number} size */
    const within = (offset, size) => Math.abs(offset) <= Math.max(8, (Math.abs(size) * this.zoom) / 2);
    return within(dx * Math.cos(turn) + dy * Math.sin(turn), scale.x) && within(dy * Math.cos(turn) - dx * Math.sin(turn), scale.z);
  }

  /** How far ahead of an object's centre its turning handle is, in pixels. @param {Transform} object */
  handleReach({ scale }) {
    return (Math.abs(scale.z) * this.zoom) / 2 + HANDLE_GAP;
  }

  /** @param {Transform} object @param {Pixel} pixel */
  touchesHandle(object, pixel) {
    const centre = this.toPixel(object.position);
    const [reach, turn] = [this.handleReach(object), radians(object.rotation.y)];
    return Math.hypot(centre.x + reach * Math.sin(turn) - pixel.x, centre.y - reach * Math.cos(turn) - pixel.y) <= 14;
  }
}
