// Moves, turns and resizes the selection, by pointer or by key. All from the start to the drop is one step.

/**
 * @typedef {import("../sdk/index.js").Vector} Vector
 * @typedef {{x?: number, z?: number, turn?: number, scale?: Vector}} Motion  the whole of it, since the start
 */

export class Mover {
  #client;
  #view;
  /** @type {import("../sdk/index.js").Drag | undefined} */
  #drag;
  /** @type {{x: number, z: number, turn: number, factor: number} | undefined} How far keys have taken the drag, if it is theirs. */
  #nudged;

  /** @param {import("../sdk/index.js").Client} client @param {import("../map/view.js").View} view */
  constructor(client, view) {
    this.#client = client;
    this.#view = view;
  }

  get active() {
    return Boolean(this.#drag?.open);
  }

  /** @param {Vector} pivot @returns {(motion: Motion) => void} which does nothing once this drag has ended */
  start(pivot) {
    this.drop();
    const drag = (this.#drag = this.#client.beginDrag(pivot));
    this.#view.moving = true;
    return (motion) => send(drag, motion);
  }

  /** Adds to the open drag, or starts one. @param {Vector} pivot @param {{x?: number, z?: number, turn?: number, factor?: number}} step */
  nudge(pivot, { x = 0, z = 0, turn = 0, factor = 1 }) {
    if (this.active && !this.#nudged) return; // the pointer has it
    if (!this.active) this.start(pivot);
    const before = this.#nudged ?? { x: 0, z: 0, turn: 0, factor: 1 };
    const now = (this.#nudged = { x: before.x + x, z: before.z + z, turn: (before.turn + turn) % 360, factor: before.factor * factor });
    if (this.#drag) send(this.#drag, { ...now, scale: { x: now.factor, y: now.factor, z: now.factor } });
  }

  endNudge() {
    if (this.#nudged) this.drop();
  }

  drop() {
    if (this.active) this.#drag?.drop();
    this.#rest();
  }

  cancel() {
    if (this.active) this.#drag?.cancel();
    this.#rest();
  }

  #rest() {
    this.#nudged = undefined;
    this.#view.moving = false;
    this.#view.redraw();
  }
}

/** @param {import("../sdk/index.js").Drag} drag @param {Motion} motion */
function send(drag, { x = 0, z = 0, turn = 0, scale }) {
  drag.to({ translation: { x, y: 0, z }, rotation: { x: 0, y: turn, z: 0 }, scale });
}
