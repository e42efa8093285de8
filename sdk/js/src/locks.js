import { NO_IDS, addTo, removeFrom } from "./tree.js";

/** Who has selected what. */
export class Locks {
  /** @type {Map<string, string>} */
  holders = new Map();
  /** @type {Map<string, Set<string>>} */
  #held = new Map();
  /** @type {Map<string, ReadonlySet<string>>} */
  #copies = new Map();

  /** @param {string} id */
  get(id) {
    return this.holders.get(id);
  }

  /** Sets or removes an object's holder, and returns who it was. @param {string} id @param {string | undefined} user */
  put(id, user) {
    const before = this.holders.get(id);
    if (before === user) return before;
    if (before) {
      this.holders.delete(id);
      removeFrom(this.#held, before, id);
      this.#copies.delete(before);
    }
    if (user) {
      this.holders.set(id, user);
      addTo(this.#held, user, id);
      this.#copies.delete(user);
    }
    return before;
  }

  /** The set never changes, so it is safe to keep, and to edit while going through it. @param {string} user */
  selection(user) {
    if (!this.#held.has(user)) return NO_IDS;
    const copy = this.#copies.get(user) ?? new Set(this.#held.get(user));
    this.#copies.set(user, copy);
    return copy;
  }
}
