// The frame around the visitor's selection, and its handles.

import { radians, turned } from "./camera.js";

/**
 * @typedef {import("./camera.js").Box} Box
 * @typedef {import("./camera.js").Camera} Camera
 * @typedef {import("./camera.js").Place} Place
 * @typedef {{side: Place, turns: boolean, pixel: import("./camera.js").Pixel}} Handle  side is -1, 0 or 1 on each of the frame's axes
 */

/** In pixels. A frame is never so small that its handles cover what it holds. */
const [MARGIN, LEAST_HALF, STALK, LONG_SIDE] = [6, 22, 26, 40];

/** The smallest box at that turn that holds the others. @param {Box[]} boxes @param {number} turn @returns {Box} */
export function enclose(boxes, turn) {
  let [left, right, near, far] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const box of boxes) {
    const { x, z } = turned(box, -turn);
    const [sin, cos] = [Math.abs(Math.sin(radians(box.turn - turn))), Math.abs(Math.cos(radians(box.turn - turn)))];
    const [dx, dz] = [(box.width * cos + box.depth * sin) / 2, (box.width * sin + box.depth * cos) / 2];
    [left, right, near, far] = [Math.min(left, x - dx), Math.max(right, x + dx), Math.min(near, z - dz), Math.max(far, z + dz)];
  }
  return { ...turned({ x: (left + right) / 2, z: (near + far) / 2 }, turn), turn, width: right - left, depth: far - near };
}

/** A corner, or the middle of a side. @param {Box} box @param {Place} side @returns {Place} */
export function pointOf(box, side) {
  const { x, z } = turned({ x: (side.x * box.width) / 2, z: (side.z * box.depth) / 2 }, box.turn);
  return { x: box.x + x, z: box.z + z };
}

/** The frame as it is drawn. @param {Camera} camera @param {Box} frame @returns {Box} */
export function padded({ zoom }, frame) {
  /** @param {number} size */
  const pad = (size) => Math.max(size + (2 * MARGIN) / zoom, (2 * LEAST_HALF) / zoom);
  return { ...frame, width: pad(frame.width), depth: pad(frame.depth) };
}

/** @param {Camera} camera @param {Box} frame @returns {Handle[]} the one that turns first */
export function handlesOf(camera, frame) {
  const drawn = padded(camera, frame);
  const sides = [-1, 1].flatMap((x) => [-1, 1].map((z) => ({ x, z })));
  // A drag stretches along the world's axes, so only a frame that is square to them has handles on its sides.
  if (frame.turn % 90 === 0 && frame.width * camera.zoom > LONG_SIDE) sides.push({ x: -1, z: 0 }, { x: 1, z: 0 });
  if (frame.turn % 90 === 0 && frame.depth * camera.zoom > LONG_SIDE) sides.push({ x: 0, z: -1 }, { x: 0, z: 1 });
  const ahead = { x: 0, z: 1 + (2 * STALK) / camera.zoom / drawn.depth };
  return [ahead, ...sides].map((side) => ({ side, turns: side === ahead, pixel: camera.toPixel(pointOf(drawn, side)) }));
}
