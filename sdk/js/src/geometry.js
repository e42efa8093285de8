// Transforms in Unity's conventions: left-handed, Y up, metres and degrees, rotating about Z, then X, then Y.

import { anglesOf, inverse, matrixOf, mirrored, mirrors, product, stretch, times, turned } from "./rotation.js";

/** @import { Vector } from "./protocol.js" */
/** @typedef {{position: Vector, rotation: Vector, scale: Vector}} Transform */
/** @typedef {{translation: Vector, rotation: Vector, scale: Vector}} Motion Scale and rotate about a pivot, then translate. */

const MAX_FLOAT = 3.4028234663852886e38;

/** @type {Vector} */
export const ZERO = Object.freeze({ x: 0, y: 0, z: 0 });
/** @type {Vector} */
export const ONE = Object.freeze({ x: 1, y: 1, z: 1 });
/** @type {Transform} */
export const IDENTITY = Object.freeze({ position: ZERO, rotation: ZERO, scale: ONE });

/** @type {(a: Vector, b: Vector) => boolean} */
export const same = (a, b) => a.x === b.x && a.y === b.y && a.z === b.z;
/** @type {(a: Vector, b: Vector) => Vector} */
export const plus = (a, b) => ({ x: a.x + b.x, y: a.y + b.y, z: a.z + b.z });
/** @type {(a: Vector, b: Vector) => Vector} */
const minus = (a, b) => ({ x: a.x - b.x, y: a.y - b.y, z: a.z - b.z });
/** @type {(a: Vector, b: Vector) => Vector} */
const over = (a, b) => ({ x: a.x / b.x, y: a.y / b.y, z: a.z / b.z });

/** @type {(value: number) => number} */
const float = (value) => Math.fround(Math.min(Math.max(value, -MAX_FLOAT), MAX_FLOAT)) || 0;
/** @type {(v: Vector) => Vector} */
const narrow = (v) => ({ x: float(v.x), y: float(v.y), z: float(v.z) });

/**
 * Copies a caller's vector, rounded as the server will store it.
 * @param {Vector} v
 * @param {string} name
 */
export function checked(v, name) {
  if (Number.isFinite(v?.x) && Number.isFinite(v.y) && Number.isFinite(v.z)) return narrow(v);
  throw new TypeError(`${name} needs finite numbers for x, y and z`);
}

/**
 * Returns a function that takes a transform out of a space, whose own origin is at pivot.
 * @type {(space: Transform, pivot: Vector) => (child: Transform) => Transform}
 */
const outOf = ({ position, rotation, scale }, pivot) => {
  const turn = matrixOf(rotation), turns = !same(rotation, ZERO) || mirrors(scale), scales = !same(scale, ONE);
  /** @type {{from: Vector, to: Vector, size: Vector} | undefined} Objects in a row often face one way, and angles cost the most. */
  let last;
  return (child) => {
    if ((turns || scales) && !(last && same(last.from, child.rotation))) {
      const from = child.rotation, own = matrixOf(from);
      last = { from, to: turns ? anglesOf(product(turn, mirrored(own, scale))) : from, size: stretch(own, scale) };
    }
    return {
      position: narrow(plus(position, turned(turn, times(scale, minus(child.position, pivot))))),
      rotation: last?.to ?? child.rotation,
      scale: last && scales ? narrow(times(last.size, child.scale)) : child.scale,
    };
  };
};

/** The world transform of a child, from its parent's and its own local one. @type {(parent: Transform, local: Transform) => Transform} */
export const compose = (parent, local) => outOf(parent, ZERO)(local);

/** Is `dragged` for many objects. @type {(drag: Motion & {pivot: Vector}) => (world: Transform) => Transform} */
export const dragging = ({ pivot, translation, rotation, scale }) => {
  // A plain translation must not pick up the rounding of a far pivot.
  const about = same(rotation, ZERO) && same(scale, ONE) ? ZERO : pivot;
  return outOf({ position: plus(about, translation), rotation, scale }, about);
};

/** Where a drag puts an object that stood at world when it began. @type {(world: Transform, drag: Motion & {pivot: Vector}) => Transform} */
export const dragged = (world, drag) => dragging(drag)(world);

/** The inverse of compose. There is none if the parent's scale is zero on an axis. @type {(parent: Transform, world: Transform) => Transform | undefined} */
export const toLocal = ({ position, rotation, scale }, world) => {
  if (!scale.x || !scale.y || !scale.z) return undefined;
  const back = inverse(matrixOf(rotation)), own = mirrored(product(back, matrixOf(world.rotation)), scale);
  return {
    position: narrow(over(turned(back, minus(world.position, position)), scale)),
    rotation: same(rotation, ZERO) && !mirrors(scale) ? world.rotation : anglesOf(own),
    scale: narrow(over(world.scale, stretch(own, scale))),
  };
};

/**
 * Is toLocal for a child that stays under its parent: the parts that need not change keep their exact values.
 * @type {(parent: Transform, local: Transform, world: Transform) => Transform | undefined}
 */
export const moved = (parent, local, world) => {
  if (parent === IDENTITY) return world;
  const was = compose(parent, local), result = toLocal(parent, world);
  if (result && same(was.position, world.position)) result.position = local.position;
  if (result && same(was.rotation, world.rotation)) {
    result.rotation = local.rotation;
    if (same(was.scale, world.scale)) result.scale = local.scale;
  }
  return result;
};
