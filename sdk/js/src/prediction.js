import { Layer } from "./layer.js";
import { Locks } from "./locks.js";
import { sameObject, samePlace } from "./objects.js";
import { ChangeKind } from "./protocol.js";
import { Replica } from "./replica.js";
import { resolve } from "./resolve.js";
import { Tree } from "./tree.js";

/** @import { Change, MapObject } from "./objects.js" */
/**
 * What a command is expected to do. The server tells of a command's effects before it confirms the command, so a guess
 * must do no harm where it has already come true.
 * @typedef {{changes?: Change[], clear?: boolean, release?: string[] | "all", select?: string[]}} Guess
 */

/** A replica that nobody reads is caught up with after this many changes, so that their list stays short. */
const MAX_LAG = 1 << 18;

/** The durable scene, and a copy with the guesses laid over it. The copy is rebuilt only when it is read. */
export class Prediction {
  #shown = { tree: new Tree(), locks: new Locks() };
  replica = new Replica({ object: (id) => this.#behind(this.#objects, id), lock: (id) => this.#behind(this.#locks, id) });
  /** @type {Layer<MapObject>} */
  #objects = new Layer(this.replica.tree, this.#shown.tree);
  /** @type {Layer<string>} */
  #locks = new Layer(this.replica.locks, this.#shown.locks);
  #stale = false;
  #user;
  #guesses;

  /** @param {string} user @param {() => Iterable<Guess>} guesses All that stand, in order. */
  constructor(user, guesses) {
    this.#user = user;
    this.#guesses = guesses;
  }

  /** Says that the guesses have changed, other than by `extend`. */
  invalidate() {
    this.#stale = true;
  }

  /** Takes a guess that has been added at the end. @param {Guess} guess */
  extend(guess) {
    if (!this.#stale) this.#play(guess);
  }

  current() {
    if (this.#stale) {
      this.#stale = false;
      this.#objects.reset();
      this.#locks.reset();
      for (const guess of this.#guesses()) this.#play(guess);
    }
    return this.#shown;
  }

  /** Names the objects and locks that differ from the last call. The first call names none. */
  takeChanges() {
    const { tree, locks } = this.current();
    const objects = /** @type {Set<string>} */ (new Set()), moved = [];
    for (const [id, was] of this.#objects.takeHistory()) {
      const now = tree.get(id);
      if (was === now) continue;
      if (was && now && sameObject(was, now)) {
        tree.put(id, was); // so that an unchanged object stays identical
        continue;
      }
      objects.add(id);
      if (was && now && tree.children(id).size && !samePlace(was, now)) moved.push(id);
    }
    for (const id of tree.withDescendants(moved)) objects.add(id);
    const relocked = [...this.#locks.takeHistory()].filter(([id, was]) => locks.get(id) !== was);
    return { objects, locks: new Set(relocked.map(([id]) => id)) };
  }

  /** @param {Layer<any>} layer @param {string} id */
  #behind(layer, id) {
    layer.baseChanged(id);
    if (layer.lag > MAX_LAG) layer.reset();
    this.#stale = true;
  }

  /** @param {Guess} guess */
  #play({ changes = [], clear, release = [], select = [] }) {
    const { tree, locks } = this.#shown, user = this.#user;
    if (clear) this.#remove(["", ...tree.objects.keys()]);
    for (const change of changes) {
      if (change.kind !== ChangeKind.Delete) {
        const object = resolve(tree, change, user);
        if (object) this.#objects.guess(object.id, object);
      } else if (tree.objects.has(change.object)) {
        this.#remove(tree.withDescendants([change.object]));
      }
    }
    for (const id of release === "all" ? locks.selection(user) : release) if (locks.get(id) === user) this.#locks.guess(id, undefined);
    for (const id of select) if (tree.objects.has(id)) this.#locks.guess(id, user);
  }

  /** @param {Iterable<string>} ids */
  #remove(ids) {
    for (const id of ids) {
      this.#objects.guess(id, undefined);
      this.#locks.guess(id, undefined);
    }
  }
}
