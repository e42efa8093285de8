/**
 * @template T
 * @typedef {{get(id: string): T | undefined, put(id: string, value: T | undefined): T | undefined}} Table
 */

/**
 * Keeps one table as a copy of another with guesses laid over it. Its work follows what changes, not the tables' size.
 * @template T
 */
export class Layer {
  #base;
  #copy;
  /** @type {string[]} Where the base has changed. */
  #behind = [];
  /** @type {Set<string>} */
  #guessed = new Set();
  /** @type {Map<string, T | undefined> | undefined} What each changed entry was, once somebody wants to know. */
  #before;

  /** @param {Table<T>} base @param {Table<T>} copy */
  constructor(base, copy) {
    this.#base = base;
    this.#copy = copy;
  }

  /** How many changes of the base await a reset. */
  get lag() {
    return this.#behind.length;
  }

  /** @param {string} id */
  baseChanged(id) {
    this.#behind.push(id);
  }

  /** @param {string} id @param {T | undefined} value */
  guess(id, value) {
    this.#guessed.add(id);
    this.#put(id, value);
  }

  /** Takes all guesses back, and catches up with the base. */
  reset() {
    for (const id of this.#guessed) this.#put(id, this.#base.get(id));
    for (const id of this.#behind) this.#put(id, this.#base.get(id));
    this.#guessed.clear();
    this.#behind = [];
  }

  /** Returns what the entries that were written since the last call had been. The first call starts the record. */
  takeHistory() {
    const before = this.#before ?? new Map();
    this.#before = new Map();
    return before;
  }

  /** @param {string} id @param {T | undefined} value */
  #put(id, value) {
    const was = this.#copy.put(id, value);
    if (this.#before && was !== value && !this.#before.has(id)) this.#before.set(id, was);
  }
}
