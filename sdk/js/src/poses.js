import { Reader } from "./protocol.js";

/** @import { Pose } from "./players.js" */
/** @import { Poses } from "./protocol.js" */

const LEVEL = 0, TILTED = 2, EXACT = 3;
const LONG_AGE = 127;

/**
 * Calls `take` for each entry of a frame, with the low 16 bits of its time on the server's clock.
 * @param {Poses} frame
 * @param {(slot: number, pose: Pose, time: number) => void} take
 */
export function unpackPoses({ time, x, y, z, packed }, take) {
  const r = new Reader(packed), short = () => r.view.getUint16(r.take(2), true);
  /** @type {(kind: number, yaw: number) => Pose} */
  const rounded = (kind, yaw) => {
    const dx = r.i32(), dz = r.i32(), dy = kind === LEVEL ? 0 : r.i32(), tilt = () => (kind === TILTED ? (short() * 360) / 0x10000 : 0);
    return { position: { x: (x + dx) / 100, y: (y + dy) / 100, z: (z + dz) / 100 }, rotation: { x: tilt(), y: (yaw * 360) / 512, z: tilt() } };
  };
  for (let slot = 0; r.at < r.end; ) {
    const head = r.u32(), kind = head & 3, step = head >>> 2, yawAndAge = short();
    const age = yawAndAge >> 9 === LONG_AGE ? r.u32() : yawAndAge >> 9;
    const pose = kind === EXACT ? { position: r.vector(), rotation: r.vector() } : rounded(kind, yawAndAge & 511);
    take((slot += (step >>> 1) ^ -(step & 1)), pose, (time - age) & 0xffff);
  }
}
