/** @template {Record<string, unknown>} Events The value that comes with each name. */
export class Emitter {
  /** @type {Map<keyof Events, Set<(value: any) => void>>} */
  #listeners = new Map();

  /** @template {keyof Events} Name @param {Name} name @param {(value: Events[Name]) => void} listener */
  on(name, listener) {
    const listeners = this.#listeners.get(name) ?? new Set();
    this.#listeners.set(name, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  /** @param {keyof Events} name */
  has(name) {
    return !!this.#listeners.get(name)?.size;
  }

  /** @template {keyof Events} Name @param {Name} name @param {Events[Name]} value */
  emit(name, value) {
    for (const listener of [...(this.#listeners.get(name) ?? [])]) {
      try {
        listener(value);
      } catch (error) {
        // It is thrown elsewhere, so that the rest of the server's message is not lost.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}
