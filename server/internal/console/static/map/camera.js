// The view from above: x runs right and z up, and a positive turn about y is clockwise, as in Unity.

/**
 * @typedef {{x: number, y: number}} Pixel
 * @typedef {{x: number, z: number}} Place
 * @typedef {Place & {turn: number, width: number, depth: number}} Box  a rectangle on the ground, turned in degrees
 */

const MIN_ZOOM = 0.02;
const MAX_ZOOM = 400;

/** @param {number} degrees */
export const radians = (degrees) => (degrees * Math.PI) / 180;

/** The turn about y, in degrees, that faces from one place to another. @param {Place} from @param {Place} to */
export const bearing = (from, to) => (Math.atan2(to.x - from.x, to.z - from.z) / radians(1) + 360) % 360;

/** Turns an offset clockwise. @param {Place} offset @param {number} degrees @returns {Place} */
export function turned({ x, z }, degrees) {
  const [sin, cos] = [Math.sin(radians(degrees)), Math.cos(radians(degrees))];
  return { x: x * cos + z * sin, z: z * cos - x * sin };
}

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

  /** Frames the boxes, leaving out the farthest hundredth: one stray must not shrink the rest to a dot. @param {Box[]} boxes */
  fit(boxes) {
    if (boxes.length === 0) return void Object.assign(this, { x: 0, z: 0, zoom: 24 });
    const strays = Math.floor(boxes.length / 200);
    /** @param {"x" | "z"} axis @param {"width" | "depth"} size */
    const extent = (axis, size) => {
      /** @param {number} side */
      const edges = (side) => Float64Array.from(boxes, (box) => box[axis] + (side * box[size]) / 2).sort();
      const [low, high] = [edges(-1)[strays], edges(1)[boxes.length - 1 - strays]];
      return { middle: (low + high) / 2, span: high - low };
    };
    const [x, z] = [extent("x", "width"), extent("z", "depth")];
    const zoom = limited(Math.min((this.width - 48) / x.span, Math.max(this.height - 150, this.height / 2) / z.span), 40);
    Object.assign(this, { x: x.middle, z: z.middle - 20 / zoom, zoom });
  }

  /** Whether any of the box may be in view. @param {Box} box */
  sees({ x, z, width, depth }) {
    const reach = (width + depth) / 2;
    return Math.abs(x - this.x) - reach < this.width / 2 / this.zoom && Math.abs(z - this.z) - reach < this.height / 2 / this.zoom;
  }

  /** Whether the place is on the box, or within a few pixels of a small one. @param {Box} box @param {Place} place */
  touches(box, place) {
    const [offset, least] = [{ x: place.x - box.x, z: place.z - box.z }, 8 / this.zoom];
    if (Math.abs(offset.x) > box.width + box.depth + 2 * least) return false; // most, and without a sine
    const { x, z } = turned(offset, -box.turn);
    return Math.abs(x) <= Math.max(least, box.width / 2) && Math.abs(z) <= Math.max(least, box.depth / 2);
  }
}
