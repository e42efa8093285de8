// Turns the visitor's intentions into commands, and shows a move before the server confirms it.

import { bearing } from "./camera.js";
import { stepOf } from "./connection.js";
import { soon, toast } from "./dom.js";
import { ASSETS } from "./looks.js";

/**
 * @typedef {import("./camera.js").Place} Place
 * @typedef {import("./world.js").MapObject} MapObject
 */

const POSE_MS = 100;

export class Editor {
  /** @type {import("./connection.js").Connection | undefined} */
  connection;
  /** The asset that a click places, or nothing while selecting. */
  placing = "";
  #view;
  #draftSerial = 0n;
  #grabbedStep = 0n;
  #refusedStep = -1n;
  /** @type {Place} */
  #pointer = { x: 0, z: 0 };
  #posed = this.#pointer;
  #poseSoon = soon(POSE_MS, () => this.#pose());

  /** @param {import("./view.js").View} view */
  constructor(view) {
    this.#view = view;
  }

  /** @param {import("./connection.js").Connection | undefined} connection */
  attach(connection) {
    this.connection = connection;
    this.#view.draft = undefined;
    this.#refusedStep = -1n;
  }

  get selected() {
    return this.#view.object(this.#view.live.heldBy(this.#view.user));
  }

  /** @param {import("./connection.js").Name} name @param {import("./connection.js").Frame} [members] */
  command(name, members) {
    return this.connection?.command(name, members) ?? 0n;
  }

  /** @param {Place} place */
  place({ x, z }) {
    const [sx, sy, sz] = ASSETS.get(this.placing)?.size ?? [1, 1, 1];
    this.command("AssetCreate", {
      asset: this.placing,
      // Unity clients read ids as int32, and pick their own below 1,000,000.
      object: String(1_000_000 + Math.floor(Math.random() * 2_000_000_000)),
      position: { x, y: 0, z },
      rotation: { x: 0, y: 0, z: 0 },
      scale: { x: sx, y: sy, z: sz },
      type: "Object",
      meshCollider: true,
      rigidbody: true,
    });
  }

  /** Asks for the lock, even if it is already held: that starts a new step for Undo. @param {MapObject} object */
  grab(object) {
    this.#grabbedStep = stepOf(this.command("AssetSelect", { object: object.id }));
  }

  /** Moves the object that was last grabbed. @param {MapObject} moved */
  move(moved) {
    const { live, user } = this.#view;
    if (this.#grabbedStep === this.#refusedStep || (live.locks.get(moved.id) ?? user) !== user) return;
    const { id: object, position, rotation, scale } = moved;
    this.#draftSerial = this.command("AssetMove", { object, position, rotation, scale });
    this.#view.draft = moved;
    this.#view.redraw();
  }

  /** Moves and turns the selection, as one step. @param {number} dx @param {number} dz @param {number} degrees */
  nudge(dx, dz, degrees) {
    const object = this.selected;
    if (!object) return;
    const { position, rotation } = object;
    this.grab(object);
    this.move({
      ...object,
      position: { ...position, x: position.x + dx, z: position.z + dz },
      rotation: { ...rotation, y: (rotation.y + degrees + 360) % 360 },
    });
  }

  /** @param {"AssetDeselect" | "AssetDelete"} command */
  release(command) {
    if (this.selected) this.command(command, { object: this.selected.id });
  }

  /** The visitor's avatar follows the pointer. @param {Place} place */
  pointAt(place) {
    this.#pointer = place;
    this.#poseSoon();
  }

  #pose() {
    const [from, to] = [this.#posed, this.#pointer];
    this.connection?.pose({ position: { ...to, y: 0 }, rotation: { x: 0, y: bearing(from, to), z: 0 } });
    this.#posed = to;
  }

  /** @param {import("./connection.js").Frame} frame */
  settle(frame) {
    if (frame.name === "Done" && frame.serial >= this.#draftSerial) this.#view.draft = undefined;
    if (frame.name !== "Refusal") return;
    const step = stepOf(frame.serial);
    // The moves that follow a refused select are refused too, for a reason that says less.
    if (step !== this.#refusedStep) toast(frame.reason);
    this.#refusedStep = step;
    if (step === stepOf(this.#draftSerial)) this.#view.draft = undefined;
  }
}
