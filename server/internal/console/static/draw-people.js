// Paints what people do: their locks, avatars and names.

import { radians } from "./camera.js";
import { enter } from "./draw-objects.js";
import { colourOf } from "./looks.js";

/**
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {import("./camera.js").Camera} Camera
 * @typedef {import("./world.js").Avatar} Avatar
 */

const MAX_BADGES = 2000;
const MAX_NAME = 20;
/** A badge's avatar is at (CENTRE, CENTRE), and its name to the right. */
const CENTRE = 12;

/** @param {Pen} pen @param {Camera} camera @param {import("./world.js").MapObject} object @param {string} holder @param {boolean} own */
export function drawLock(pen, camera, object, holder, own) {
  const [width, depth] = [object.scale.x, object.scale.z].map((size) => Math.abs(size) * camera.zoom + 8);
  pen.save();
  enter(pen, camera, object);
  pen.strokeStyle = colourOf(holder);
  pen.lineWidth = 2.5;
  pen.beginPath();
  pen.roundRect(-width / 2, -depth / 2, width, depth, 5);
  if (own) {
    pen.moveTo(0, -depth / 2);
    pen.lineTo(0, -camera.handleReach(object));
  }
  pen.stroke();
  if (own) {
    pen.beginPath();
    pen.arc(0, -camera.handleReach(object), 6, 0, 2 * Math.PI);
    pen.fillStyle = "#fff";
    pen.fill();
    pen.stroke();
  }
  pen.restore();
}

/**
 * Eases the avatar towards its latest pose, which comes only ten times a second.
 * @param {Avatar} avatar
 * @param {number} share of the way to go
 * @returns {boolean} whether it has further to go
 */
export function glide(avatar, share) {
  if (!avatar.spot) return false;
  const shown = (avatar.shown ??= { ...avatar.spot });
  const [dx, dz, turn] = [avatar.spot.x - shown.x, avatar.spot.z - shown.z, radians(avatar.spot.heading - shown.heading)];
  shown.x += dx * share;
  shown.z += dz * share;
  shown.heading += (Math.atan2(Math.sin(turn), Math.cos(turn)) / radians(1)) * share;
  return Math.hypot(dx, dz, Math.sin(turn / 2)) > 0.005;
}

/** @param {Pen} pen @param {Camera} camera @param {Avatar} avatar */
export function drawAvatar(pen, camera, { user, nickname, shown }) {
  if (!shown) return;
  const { x, y } = camera.toPixel(shown);
  if (x < -200 || y < -CENTRE || x > camera.width + CENTRE || y > camera.height + CENTRE) return;
  const heading = radians(shown.heading);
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
