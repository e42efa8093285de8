// Rotations as matrices, which unlike quaternions hold right angles exactly.

/** @import { Vector } from "./protocol.js" */
/** @typedef {[Vector, Vector, Vector]} Matrix By rows. */

const RADIANS = Math.PI / 180;

/** @type {(a: Vector, b: Vector) => number} */
const dot = (a, b) => a.x * b.x + a.y * b.y + a.z * b.z;

/** @type {(a: Vector, b: Vector) => Vector} */
export const times = (a, b) => ({ x: a.x * b.x, y: a.y * b.y, z: a.z * b.z });

/** Counts zero as positive. @type {(v: Vector) => Vector} */
const signs = (v) => ({ x: v.x < 0 ? -1 : 1, y: v.y < 0 ? -1 : 1, z: v.z < 0 ? -1 : 1 });

/** @type {(wave: (radians: number) => number, degrees: number) => number} */
const exactly = (wave, degrees) => {
  const value = wave((degrees % 360) * RADIANS);
  return degrees % 90 === 0 ? Math.round(value) : value;
};

/** Returns Ry * Rx * Rz. @type {(degrees: Vector) => Matrix} */
export const matrixOf = ({ x, y, z }) => {
  const sx = exactly(Math.sin, x), sy = exactly(Math.sin, y), sz = exactly(Math.sin, z);
  const cx = exactly(Math.cos, x), cy = exactly(Math.cos, y), cz = exactly(Math.cos, z);
  return [
    { x: cy * cz + sy * sx * sz, y: sy * sx * cz - cy * sz, z: sy * cx },
    { x: cx * sz, y: cx * cz, z: -sx },
    { x: cy * sx * sz - sy * cz, y: sy * sz + cy * sx * cz, z: cy * cx },
  ];
};

/** Lies in [0, 360), and takes the last rounding errors of a zero for zero. @param {number} radians */
function degreesOf(radians) {
  const angle = Math.round((radians / RADIANS) * 1e9) / 1e9;
  return Math.fround(angle < 0 ? angle + 360 : angle) % 360 || 0;
}

/** The inverse of matrixOf. Looking straight up or down, Y takes the turn. @type {(m: Matrix) => Vector} */
export const anglesOf = (m) => {
  const level = Math.sqrt(m[1].x ** 2 + m[1].y ** 2), x = degreesOf(Math.atan2(-m[1].z, level));
  if (level < 1e-9) return { x, y: degreesOf(Math.atan2(-m[2].x, m[0].x)), z: 0 };
  return { x, y: degreesOf(Math.atan2(m[0].z, m[2].z)), z: degreesOf(Math.atan2(m[1].x, m[1].y)) };
};

/** @type {(m: Matrix, v: Vector) => Vector} */
export const turned = (m, v) => ({ x: dot(m[0], v), y: dot(m[1], v), z: dot(m[2], v) });

/** @type {(m: Matrix) => Matrix} */
export const inverse = ([a, b, c]) => [{ x: a.x, y: b.x, z: c.x }, { x: a.y, y: b.y, z: c.y }, { x: a.z, y: b.z, z: c.z }];

/** The rotation that does first and then second. @type {(second: Matrix, first: Matrix) => Matrix} */
export const product = (second, first) => {
  const columns = inverse(first);
  return [turned(columns, second[0]), turned(columns, second[1]), turned(columns, second[2])];
};

/** @type {(scale: Vector) => boolean} */
export const mirrors = (scale) => scale.x < 0 || scale.y < 0 || scale.z < 0;

/** The rotation as it looks with the scale's negative axes flipped. @type {(m: Matrix, scale: Vector) => Matrix} */
export const mirrored = (m, scale) => {
  if (!mirrors(scale)) return m;
  const s = signs(scale);
  const row = (/** @type {Vector} */ v, /** @type {number} */ sign) => times(times(v, s), { x: sign, y: sign, z: sign });
  return [row(m[0], s.x), row(m[1], s.y), row(m[2], s.z)];
};

/** What a parent's scale does to the length of each axis of a turned child. @type {(m: Matrix, scale: Vector) => Vector} */
export const stretch = (m, scale) => {
  if (scale.x === scale.y && scale.y === scale.z) return scale;
  const [x, y, z] = inverse(m).map((axis) => times(axis, scale)).map((axis) => Math.sqrt(dot(axis, axis)));
  return times({ x, y, z }, signs(scale));
};
