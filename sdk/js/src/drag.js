import { ONE, ZERO, checked, dragging, same } from "./geometry.js";
import { worldMove } from "./objects.js";

/** @import { Motion, Transform } from "./geometry.js" */
/** @import { Change } from "./objects.js" */
/** @import { Answer, Command } from "./outbox.js" */
/** @import { Vector } from "./protocol.js" */
/** @import { Tree } from "./tree.js" */

/**
 * Moves, turns or scales the objects that were selected when it began.
 * @typedef {object} Drag
 * @property {(motion: Partial<Motion>) => void} to Takes the whole motion since the drag began, in world space.
 * @property {() => Answer} drop
 * @property {() => Answer} cancel
 * @property {boolean} open False once it has ended. Any other edit or change of selection drops it.
 */

/**
 * The user's own drag. Its frames name no objects, and move whatever the server takes to be the selection. So they are
 * sent only while that is certain to be right; otherwise the drag ends as a batch, which names its objects.
 */
export class OwnDrag {
  /** @type {Change[]} Where it has put the objects. Empty until it moves. */
  changes = [];
  #selection;
  #pivot;
  /** @type {[string, Transform][]} */
  #starts;
  #number = crypto.getRandomValues(new Uint32Array(1))[0] || 1;
  /** @type {Motion | undefined} */
  #unsent;
  #firstFrame = 0n;
  #lastFrame = 0n;
  /** The server may have ended it. */
  #broken = false;

  /** @param {Tree} tree @param {ReadonlySet<string>} selection @param {Vector} pivot */
  constructor(tree, selection, pivot) {
    this.#selection = selection;
    this.#pivot = checked(pivot, "a pivot");
    this.#starts = tree.topmost(selection).map((id) => [id, tree.world(id)]);
  }

  /** @param {Partial<Motion>} motion */
  to({ translation = ZERO, rotation = ZERO, scale = ONE }) {
    this.#unsent = { translation: checked(translation, "a translation"), rotation: checked(rotation, "a rotation"), scale: checked(scale, "a scale") };
    const drag = dragging({ pivot: this.#pivot, ...this.#unsent });
    this.changes = this.#starts.map(([id, start]) => worldMove(id, drag(start)));
  }

  /**
   * Returns the members of the frame that is due, if one is and it is safe to send.
   * @param {ReadonlySet<string>} held The selection, as the server has confirmed it.
   * @param {(continues: boolean) => bigint} number
   */
  frame(held, number) {
    const motion = this.#unsent, started = this.#firstFrame > 0n;
    if (!motion || this.#broken || !held.size) return undefined;
    if (!started && (held.size !== this.#selection.size || [...held].some((id) => !this.#selection.has(id)))) return undefined;
    this.#unsent = undefined;
    this.#lastFrame = number(started);
    this.#firstFrame ||= this.#lastFrame;
    return { ...motion, pivot: this.#pivot, hasScale: !same(motion.scale, ONE), number: this.#number, serial: this.#lastFrame };
  }

  /** Says that the connection was lost, or with a serial that a frame was refused. @param {bigint} [serial] */
  interrupt(serial = this.#firstFrame) {
    this.#broken ||= this.#firstFrame > 0n && serial >= this.#firstFrame;
  }

  /** @returns {Command[]} */
  drop() {
    const batch = { changes: this.changes }, common = { guess: batch, edit: true };
    if (!this.changes.length) return [];
    if (this.#unsent || this.#broken) return [{ name: "Batch", members: batch, ...common }];
    return [{ name: "Drop", frame: this.#lastFrame, instead: batch, ...common }];
  }

  /** @returns {Command[]} */
  cancel() {
    if (!this.#firstFrame) return [];
    const back = { changes: this.#starts.map(([id, start]) => worldMove(id, start)) };
    // A server that has ended the drag has stored its last frame.
    if (this.#broken) return [{ name: "Drop", members: { cancel: true } }, { name: "Batch", members: back, guess: back, edit: true }];
    return [{ name: "Drop", members: { cancel: true }, instead: back }];
  }
}
