// Paints the grid and the objects. Pens work in CSS pixels.

import { radians } from "./camera.js";
import { lookOf } from "./looks.js";

/**
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {import("./camera.js").Camera} Camera
 * @typedef {import("./world.js").MapObject} MapObject
 */

/** Below this many pixels an object is a plain rectangle, which is many times cheaper. */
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

/** @param {Pen} pen @param {Camera} camera @param {MapObject[]} objects */
export function drawObjects(pen, camera, objects) {
  const visible = objects.filter((object) => inView(camera, object));
  let colour = "";
  for (const object of visible) {
    const look = lookOf(object.asset);
    if (look.colour !== colour) pen.fillStyle = colour = look.colour;
    const width = Math.max(1.5, Math.abs(object.scale.x) * camera.zoom);
    const depth = Math.max(1.5, Math.abs(object.scale.z) * camera.zoom);
    if (width < SPECK && depth < SPECK) {
      const { x, y } = camera.toPixel(object.position);
      pen.fillRect(x - width / 2, y - depth / 2, width, depth);
      continue;
    }
    pen.save();
    enter(pen, camera, object);
    if (visible.length > CROWD) pen.fillRect(-width / 2, -depth / 2, width, depth);
    else drawShape(pen, look.shape, width, depth);
    pen.restore();
  }
}

/** Puts the pen at the object's centre, with its front upwards. @param {Pen} pen @param {Camera} camera @param {MapObject} object */
export function enter(pen, camera, object) {
  const { x, y } = camera.toPixel(object.position);
  pen.translate(x, y);
  pen.rotate(radians(object.rotation.y));
}

/** @param {Camera} camera @param {MapObject} object */
function inView(camera, { position, scale }) {
  const reach = (Math.abs(scale.x) + Math.abs(scale.z)) / 2;
  return (
    Math.abs(position.x - camera.x) - reach < camera.width / 2 / camera.zoom &&
    Math.abs(position.z - camera.z) - reach < camera.height / 2 / camera.zoom
  );
}

/** @param {Pen} pen @param {import("./looks.js").Look["shape"]} shape @param {number} width @param {number} depth */
function drawShape(pen, shape, width, depth) {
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
