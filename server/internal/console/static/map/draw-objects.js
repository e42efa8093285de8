// Paints the grid and the objects. Pens work in CSS pixels.

import { radians } from "./camera.js";

/**
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {import("./camera.js").Camera} Camera
 * @typedef {import("./picture.js").Shape} Shape
 */

/** Below this many pixels an object is an upright rectangle, which is many times cheaper. */
const SPECK = 7;
/** With more than this many in view, objects lose their shading. */
const CROWD = 600;

/** @param {Pen} pen @param {Camera} camera @param {string} colour */
export function drawGrid(pen, camera, colour) {
  const step = 5 ** Math.ceil(Math.log(18 / camera.zoom) / Math.log(5)) * camera.zoom;
  const origin = camera.toPixel({ x: 0, z: 0 });
  pen.fillStyle = colour;
  for (let x = origin.x % step; x < camera.width; x += step) pen.fillRect(Math.round(x), 0, 1, camera.height);
  for (let y = origin.y % step; y < camera.height; y += step) pen.fillRect(0, Math.round(y), camera.width, 1);
}

/** @param {Pen} pen @param {Camera} camera @param {Shape[]} shapes */
export function drawShapes(pen, camera, shapes) {
  drawEach(pen, camera, shapes, 0, ({ look }) => look.colour, ({ look }, width, depth) => drawShaded(pen, look.shape, width, depth));
}

/**
 * Draws the shapes that are in view: in detail if they are large and few, and else as rectangles.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Shape[]} shapes
 * @param {number} margin the pixels to add to a width and a depth
 * @param {(shape: Shape) => string} colourOf
 * @param {(shape: Shape, width: number, depth: number) => void} inDetail
 */
export function drawEach(pen, camera, shapes, margin, colourOf, inDetail) {
  const [visible, ratio] = [shapes.filter((shape) => camera.sees(shape)), devicePixelRatio];
  /** Whole device pixels need no blending. @param {number} pixels */
  const whole = (pixels) => Math.round(pixels * ratio) / ratio;
  let [colour, entered] = ["", false];
  for (const shape of visible) {
    if (colourOf(shape) !== colour) pen.fillStyle = colour = colourOf(shape);
    const width = Math.max(1.5, shape.width * camera.zoom) + margin;
    const depth = Math.max(1.5, shape.depth * camera.zoom) + margin;
    if (Math.max(width, depth) < SPECK + margin) {
      if (entered) leave(pen);
      entered = false;
      const { x, y } = camera.toPixel(shape);
      pen.fillRect(whole(x - width / 2), whole(y - depth / 2), whole(width), whole(depth));
      continue;
    }
    enter(pen, camera, shape);
    entered = true;
    if (visible.length > CROWD) {
      pen.fillRect(-width / 2, -depth / 2, width, depth);
    } else {
      inDetail(shape, width, depth);
      colour = "";
    }
  }
  leave(pen);
}

/** Puts the pen at the box's centre, with its front upwards. @param {Pen} pen @param {Camera} camera @param {import("./camera.js").Box} box */
export function enter(pen, camera, box) {
  const [{ x, y }, ratio] = [camera.toPixel(box), devicePixelRatio];
  const [sin, cos] = [Math.sin(radians(box.turn)) * ratio, Math.cos(radians(box.turn)) * ratio];
  pen.setTransform(cos, sin, -sin, cos, x * ratio, y * ratio);
}

/** Puts the pen back. @param {Pen} pen */
export const leave = (pen) => pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);

/** @param {Pen} pen @param {import("./looks.js").Look["shape"]} shape @param {number} width @param {number} depth */
function drawShaded(pen, shape, width, depth) {
  const [left, top, least] = [-width / 2, -depth / 2, Math.min(width, depth)];
  const corner = least * (shape === "flat" ? 0.3 : 0.12);
  pen.beginPath();
  if (shape === "disc") pen.ellipse(0, 0, width / 2, depth / 2, 0, 0, 2 * Math.PI);
  else pen.roundRect(left, top, width, depth, corner);
  pen.fill();
  if (shape === "flat") return;
  pen.strokeStyle = "#0003";
  pen.lineWidth = 1;
  pen.stroke();

  pen.beginPath();
  if (shape === "disc") pen.ellipse(-width * 0.08, -depth * 0.1, width * 0.28, depth * 0.28, 0, 0, 2 * Math.PI);
  else if (shape === "roof") pen.roundRect(left, top, width, depth / 2, [corner, corner, 0, 0]);
  else pen.roundRect(left + least * 0.2, top + least * 0.2, width - least * 0.4, depth - least * 0.4, corner / 2);
  pen.fillStyle = "#fff3";
  pen.fill();
}
