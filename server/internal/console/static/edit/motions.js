// The arithmetic of dragging: from where the pointer is to how the selection moves.

import { bearing } from "../map/camera.js";
import { pointOf } from "../map/frame.js";

/**
 * @typedef {import("../map/camera.js").Box} Box
 * @typedef {import("../map/camera.js").Place} Place
 * @typedef {import("./mover.js").Vector} Vector
 * @typedef {{pivot: Vector, to: (place: Place, snap: boolean) => import("./mover.js").Motion}} Course
 */

/** A selection never shrinks to nothing, from which no drag could bring it back. */
const LEAST_FACTOR = 0.02;

/** @param {number} value @param {number} step */
const rounded = (value, step) => Math.round(value / step) * step + 0; // adding zero turns -0 into 0

/** To the metre or the centimetre. @param {Place} place @param {boolean} snap @returns {Place} */
export const onGrid = ({ x, z }, snap) => ({ x: rounded(x, snap ? 1 : 0.01), z: rounded(z, snap ? 1 : 0.01) });

/** Snapping puts the grabbed object on the grid. @param {Place} grabbed @param {Place} start @returns {Course} */
export const shifting = ({ x, z }, start) => ({
  pivot: { x, y: 0, z },
  to(place, snap) {
    const reached = onGrid({ x: x + place.x - start.x, z: z + place.z - start.z }, snap);
    return { x: reached.x - x, z: reached.z - z };
  },
});

/** @param {Vector} pivot @param {Box} frame @param {Place} start @returns {Course} */
export const turning = (pivot, frame, start) => ({
  pivot,
  to: (place, snap) => ({ turn: rounded(frame.turn + bearing(pivot, place) - bearing(pivot, start), snap ? 15 : 1) - frame.turn }),
});

/**
 * A corner keeps the proportions, and a side stretches. The opposite one stays where it is.
 * @param {Vector} middle
 * @param {Box} frame
 * @param {Place} side
 * @param {Place} start
 * @returns {Course}
 */
export function resizing(middle, frame, side, start) {
  const [held, anchor] = [pointOf(frame, side), pointOf(frame, { x: -side.x, z: -side.z })];
  const span = { x: held.x - anchor.x, z: held.z - anchor.z };
  const size = Math.max(Math.abs(side.x) * frame.width, Math.abs(side.z) * frame.depth);
  return {
    pivot: { ...middle, ...anchor },
    to(place, snap) {
      if (size === 0) return {};
      const pulled = 1 + ((place.x - start.x) * span.x + (place.z - start.z) * span.z) / (span.x ** 2 + span.z ** 2);
      const factor = Math.max(LEAST_FACTOR, (snap ? Math.max(1, rounded(pulled * size, 1)) : rounded(pulled * size, 0.01)) / size);
      if (side.x && side.z) return { scale: { x: factor, y: factor, z: factor } };
      return { scale: { x: 1, y: 1, z: 1, [Math.abs(span.x) > Math.abs(span.z) ? "x" : "z"]: factor } };
    },
  };
}
