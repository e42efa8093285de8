// Paints what marks objects: locks, the selection's frame, and the box that selects.

import { drawEach, enter, leave } from "./draw-objects.js";
import { handlesOf, padded, pointOf } from "./frame.js";

/**
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {import("./camera.js").Camera} Camera
 * @typedef {import("./camera.js").Box} Box
 */

/**
 * In a crowd, or around a speck, an outline is a filled rectangle.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {import("./picture.js").Shape[]} shapes
 * @param {string} colour
 * @param {number[]} [dashes]
 */
export function drawOutlines(pen, camera, shapes, colour, dashes = []) {
  pen.strokeStyle = colour;
  pen.lineWidth = 2;
  pen.setLineDash(dashes);
  drawEach(pen, camera, shapes, 4, () => colour, (_, width, depth) => {
    pen.beginPath();
    pen.roundRect(-width / 2, -depth / 2, width, depth, 4);
    pen.stroke();
  });
  pen.setLineDash([]);
}

/** @param {Pen} pen @param {Camera} camera @param {Box} frame @param {string} colour */
export function drawFrame(pen, camera, frame, colour) {
  const [drawn, handles] = [padded(camera, frame), handlesOf(camera, frame)];
  const front = camera.toPixel(pointOf(drawn, { x: 0, z: 1 }));
  pen.strokeStyle = colour;
  pen.lineWidth = 1;
  trace(pen, camera, drawn);
  pen.moveTo(front.x, front.y);
  pen.lineTo(handles[0].pixel.x, handles[0].pixel.y);
  pen.stroke();
  pen.fillStyle = "#fff";
  pen.lineWidth = 1.5;
  for (const { pixel, turns } of handles) {
    const half = turns ? 6 : 4;
    pen.beginPath();
    pen.roundRect(pixel.x - half, pixel.y - half, 2 * half, 2 * half, turns ? half : 2);
    pen.fill();
    pen.stroke();
  }
}

/** @param {Pen} pen @param {Camera} camera @param {Box} box @param {string} colour */
export function drawLasso(pen, camera, box, colour) {
  trace(pen, camera, box);
  pen.strokeStyle = pen.fillStyle = colour;
  pen.lineWidth = 1;
  pen.stroke();
  pen.globalAlpha = 0.12;
  pen.fill();
  pen.globalAlpha = 1;
}

/** Begins a path around the box. @param {Pen} pen @param {Camera} camera @param {Box} box */
function trace(pen, camera, box) {
  const [width, depth] = [box.width * camera.zoom, box.depth * camera.zoom];
  enter(pen, camera, box);
  pen.beginPath();
  pen.rect(-width / 2, -depth / 2, width, depth);
  leave(pen);
}
