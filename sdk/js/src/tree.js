import { IDENTITY, compose } from "./geometry.js";
import { BLANK } from "./objects.js";

/** @import { Transform } from "./geometry.js" */
/** @import { MapObject } from "./objects.js" */

/** @type {ReadonlySet<string>} */
export const NO_IDS = new Set();

/**
 * Objects, their children and their places in the world. The id "" is the map itself.
 * No walk towards a root takes more steps than there are objects, as damaged frames could make a cycle.
 */
export class Tree {
  /** @type {Map<string, MapObject>} */
  objects = new Map();
  #map = BLANK;
  /** @type {Map<string, Set<string>>} */
  #children = new Map();
  /** @type {Map<string, Transform>} Those that have been asked for, with their ancestors. */
  #worlds = new Map();

  /** @param {string} id */
  get(id) {
    return id ? this.objects.get(id) : this.#map;
  }

  /**
   * Sets or removes one object, and returns what it was. The caller leaves no orphan and no cycle in the end.
   * @param {string} id
   * @param {MapObject | undefined} object
   */
  put(id, object) {
    const before = this.get(id);
    if (before === object) return before;
    if (!id) this.#map = object ?? BLANK;
    else if (object) this.objects.set(id, object);
    else this.objects.delete(id);
    if (before?.parent !== object?.parent) {
      if (before?.parent) removeFrom(this.#children, before.parent, id);
      if (object?.parent) addTo(this.#children, object.parent, id);
    }
    if (before && this.#worlds.delete(id) && this.#children.has(id)) this.#forgetBelow(id);
    return before;
  }

  /** @param {string} id */
  #forgetBelow(id) {
    for (let stack = [id], next; (next = stack.pop()); ) {
      for (const child of this.children(next)) if (this.#worlds.delete(child)) stack.push(child);
    }
  }

  /** @param {string} id @returns {ReadonlySet<string>} */
  children(id) {
    return this.#children.get(id) ?? NO_IDS;
  }

  /** It is IDENTITY itself only for an id that names no object. @param {string} id @returns {Transform} */
  world(id) {
    let world = id ? this.#worlds.get(id) : IDENTITY;
    if (world) return world;
    const unknown = [];
    for (let o = this.objects.get(id); o; o = o.parent && !(world = this.#worlds.get(o.parent)) ? this.objects.get(o.parent) : undefined) {
      if (unknown.push(o) > this.objects.size) break;
    }
    for (let o; (o = unknown.pop()); this.#worlds.set(o.id, world)) {
      world = world ? compose(world, o) : { position: o.position, rotation: o.rotation, scale: o.scale };
    }
    return world ?? IDENTITY;
  }

  /** Whether the object or one of its ancestors passes the test. @param {string} id @param {(id: string) => boolean} test */
  within(id, test) {
    for (let left = this.objects.size; id && left >= 0; left--, id = this.objects.get(id)?.parent ?? "") if (test(id)) return true;
    return false;
  }

  /** Those of the objects that are not inside another of them. @param {ReadonlySet<string>} ids */
  topmost(ids) {
    const listed = (/** @type {string} */ id) => ids.has(id);
    return [...ids].filter((id) => {
      const object = this.objects.get(id);
      return object && !this.within(object.parent, listed);
    });
  }

  /** The ids, and then their descendants, each after its parent. @param {Iterable<string>} ids */
  withDescendants(ids) {
    const all = new Set(ids);
    if (this.#children.size) for (const id of all) for (const child of this.children(id)) all.add(child);
    return all;
  }
}

/** @param {Map<string, Set<string>>} groups @param {string} key @param {string} id */
export function addTo(groups, key, id) {
  const group = groups.get(key);
  if (group) group.add(id);
  else groups.set(key, new Set([id]));
}

/** @param {Map<string, Set<string>>} groups @param {string} key @param {string} id */
export function removeFrom(groups, key, id) {
  const group = groups.get(key);
  if (group?.delete(id) && !group.size) groups.delete(key);
}
