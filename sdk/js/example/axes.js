// Mapweave is left-handed and three.js right-handed, so each is the other with Z flipped.

import { Euler, MathUtils } from "three";

/** @import { Transform, Vector } from "mapweave" */
/** @import { Object3D } from "three" */

const { degToRad, radToDeg } = MathUtils;

/** Converts a position, either way. @type {(v: Vector) => Vector} */
export const flipped = ({ x, y, z }) => ({ x, y, z: -z });

/** @param {Object3D} node @param {Omit<Transform, "scale"> & {scale?: Vector}} transform */
export function place(node, { position, rotation, scale }) {
  node.position.copy(flipped(position));
  node.rotation.set(degToRad(-rotation.x), degToRad(-rotation.y), degToRad(rotation.z), "YXZ");
  if (scale) node.scale.copy(scale);
}

/** @param {Object3D} node @returns {Vector} */
export function rotationOf(node) {
  const { x, y, z } = new Euler().setFromQuaternion(node.quaternion, "YXZ");
  return { x: radToDeg(-x), y: radToDeg(-y), z: radToDeg(z) };
}
