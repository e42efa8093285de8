/** @import { Transform } from "./geometry.js" */
/** @import { Vector } from "./protocol.js" */

/** A glide outlasts the gap between two samples, so that one which is a little late causes no stop. */
const STRETCH = 1.5;
const USUAL_GAP_MS = 100, MAX_GAP_MS = 1000;
const MAX_METRES = 20, MAX_DEGREES = 90;

/** @type {(from: number, to: number) => number} */
const shortWay = (from, to) => to - from - 360 * Math.round((to - from) / 360);
/** @type {(from: number, to: number) => number} */
const straight = (from, to) => to - from;

/** @type {(from: Vector, to: Vector, way: typeof straight, part: number) => Vector} */
const between = (from, to, way, part) =>
  ({ x: from.x + way(from.x, to.x) * part, y: from.y + way(from.y, to.y) * part, z: from.z + way(from.z, to.z) * part });

/** @type {(from: Vector, to: Vector, way: typeof straight) => number[]} */
const lengths = (from, to, way) => [way(from.x, to.x), way(from.y, to.y), way(from.z, to.z)].map(Math.abs);

/** Smooths samples of a transform. It ends exactly on the newest, and never goes beyond it. */
export class Glide {
  #from;
  #to;
  #start = 0;
  #duration = 0;
  #time;

  /** @param {Transform} first @param {number} [time] When it was sampled. */
  constructor(first, time = NaN) {
    this.#from = this.#to = first;
    this.#time = time;
  }

  /**
   * @param {Transform} sample
   * @param {number} time When it was sampled, in milliseconds by its sender's clock. The low 16 bits are enough.
   * @param {number} now By the local clock.
   */
  add(sample, time, now) {
    const from = this.at(now), gap = (time - this.#time) & 0xffff;
    const jumps = Math.hypot(...lengths(from.position, sample.position, straight)) > MAX_METRES ||
      Math.max(...lengths(from.rotation, sample.rotation, shortWay)) > MAX_DEGREES;
    this.#from = from;
    this.#to = sample;
    this.#start = now;
    this.#duration = jumps ? 0 : STRETCH * (gap > 0 && gap <= MAX_GAP_MS ? gap : USUAL_GAP_MS);
    this.#time = time;
  }

  /** @param {number} now */
  moving(now) {
    return this.#duration > 0 && now < this.#start + this.#duration;
  }

  /** @param {number} now @returns {Transform} */
  at(now) {
    const from = this.#from, to = this.#to;
    if (!this.moving(now)) return to;
    const part = Math.max(0, now - this.#start) / this.#duration;
    return {
      position: between(from.position, to.position, straight, part),
      rotation: between(from.rotation, to.rotation, shortWay, part),
      scale: between(from.scale, to.scale, straight, part),
    };
  }
}
