// Paints what marks objects: locks, the selection's frame, and the box that selects.

import { CROWD, SPECK, enter, leave } from "./draw-objects.js";
import { handlesOf, padded, pointOf } from "./frame.js";

/**
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {import("./camera.js").Camera} Camera
 * @typedef {import("./camera.js").Box} Box
 */

/** Goes beneath the objects, since in a crowd it is a filled halo, which is many times cheaper. @param {Pen} pen @param {Camera} camera @param {Box[]} boxes @param {string} colour */
export function drawOutlines(pen, camera, boxes, colour) {
  const visible = boxes.filter((box) => camera.sees(box));
  pen.strokeStyle = pen.fillStyle = colour;
  pen.lineWidth = 2;
  for (const box of visible) {
    const [width, depth] = enter(pen, camera, box);
    if (visible.length > CROWD || Math.max(width, depth) < SPECK) {
      pen.fillRect(-width / 2 - 1.5, -depth / 2 - 1.5, width + 3, depth + 3);
    } else {
      pen.beginPath();
      pen.roundRect(-width / 2 - 2.5, -depth / 2 - 2.5, width + 5, depth + 5, 4);
      pen.stroke();
    }
  }
  leave(pen);
}

/** Marks what the server has not confirmed. @param {Pen} pen @param {Camera} camera @param {Box[]} boxes @param {string} colour */
export function drawPending(pen, camera, boxes, colour) {
  pen.setLineDash([5, 4]);
  drawOutlines(pen, camera, boxes.filter((box) => camera.sees(box)).slice(0, CROWD), colour);
  pen.setLineDash([]);
}

/** @param {Pen} pen @param {Camera} camera @param {Box} frame @param {string} colour */
export function drawFrame(pen, camera, frame, colour) {
  const [drawn, handles] = [padded(camera, frame), handlesOf(camera, frame)];
  const front = camera.toPixel(pointOf(drawn, { x: 0, z: 1 }));
  pen.strokeStyle = colour;
  pen.lineWidth = 1;
  const [width, depth] = enter(pen, camera, drawn);
  pen.strokeRect(-width / 2, -depth / 2, width, depth);
  leave(pen);
  pen.beginPath();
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
  const [width, depth] = enter(pen, camera, box);
  pen.strokeStyle = pen.fillStyle = colour;
  pen.lineWidth = 1;
  pen.strokeRect(-width / 2, -depth / 2, width, depth);
  pen.globalAlpha = 0.12;
  pen.fillRect(-width / 2, -depth / 2, width, depth);
  pen.globalAlpha = 1;
  leave(pen);
}
