// Paints the other players and their names.

import { radians } from "./camera.js";
import { colourOf } from "./looks.js";

/**
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {import("./camera.js").Camera} Camera
 */

const MAX_BADGES = 2000;
const MAX_NAME = 20;
/** A badge's avatar is at (CENTRE, CENTRE), and its name to the right. */
const CENTRE = 12;

/** @param {Pen} pen @param {Camera} camera @param {import("../sdk/index.js").Player} player */
export function drawAvatar(pen, camera, { user, nickname, pose }) {
  if (!pose) return;
  const { x, y } = camera.toPixel(pose.position);
  if (x < -200 || y < -CENTRE || x > camera.width + CENTRE || y > camera.height + CENTRE) return;
  const heading = radians(pose.rotation.y);
  pen.beginPath();
  for (const [turn, reach] of [[-0.7, 7], [0, 13], [0.7, 7]]) {
    pen.lineTo(x + reach * Math.sin(heading + turn), y - reach * Math.cos(heading + turn));
  }
  pen.fillStyle = colourOf(user);
  pen.fill();
  const badge = badgeOf(user, nickname || user);
  /** Whole device pixels keep the text sharp. @param {number} at */
  const snapped = (at) => Math.round((at - CENTRE) * devicePixelRatio) / devicePixelRatio;
  pen.drawImage(badge, snapped(x), snapped(y), badge.width / devicePixelRatio, badge.height / devicePixelRatio);
}

/** @type {Map<string, OffscreenCanvas>} Text is costly to draw, so each name is drawn once. */
const badges = new Map();

/** @param {string} user @param {string} name */
function badgeOf(user, name) {
  const key = `${devicePixelRatio};${colourOf(user)};${name}`;
  if (badges.size > MAX_BADGES) badges.clear();
  const badge = badges.get(key) ?? drawBadge(colourOf(user), name);
  badges.set(key, badge);
  return badge;
}

/** @param {string} colour @param {string} name */
function drawBadge(colour, name) {
  const letters = [...name];
  const text = letters.length > MAX_NAME ? `${letters.slice(0, MAX_NAME - 1).join("")}…` : name;
  const font = `600 11px ${getComputedStyle(document.body).fontFamily}`;
  const badge = new OffscreenCanvas(1, 2 * CENTRE * devicePixelRatio);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (badge.getContext("2d"));
  pen.font = font;
  const [left, width] = [2 * CENTRE + 2, pen.measureText(text).width + 12];
  badge.width = Math.ceil((left + width) * devicePixelRatio); // resets the pen
  pen.scale(devicePixelRatio, devicePixelRatio);

  pen.fillStyle = colour;
  pen.strokeStyle = "#fff";
  pen.lineWidth = 2;
  pen.arc(CENTRE, CENTRE, 6.5, 0, 2 * Math.PI);
  pen.fill();
  pen.stroke();
  pen.beginPath();
  pen.roundRect(left, CENTRE - 9, width, 18, 9);
  pen.fill();
  pen.font = font;
  pen.fillStyle = "#fff";
  pen.fillText(text, left + 6, CENTRE + 4);
  return badge;
}
