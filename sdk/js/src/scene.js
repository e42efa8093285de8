import { Batch } from "./batch.js";
import { IDENTITY } from "./geometry.js";
import { Locks } from "./locks.js";
import { after } from "./objects.js";
import { listOf, valuesOf } from "./properties.js";
import { Tree } from "./tree.js";

/** @import { NewObject } from "./batch.js" */
/** @import { Transform } from "./geometry.js" */
/** @import { MapObject } from "./objects.js" */
/** @import { Model, Property } from "./protocol.js" */
/** @typedef {Model & Transform & {id: string, parent: string, json: Property[]}} Copied It survives JSON.stringify. */

/** A map's objects and locks, to read. */
export class Scene {
  #current;

  /** @param {() => {tree: Tree, locks: Locks}} current */
  constructor(current) {
    this.#current = current;
  }

  /** @returns {ReadonlyMap<string, MapObject>} */
  get objects() {
    return this.#current().tree.objects;
  }

  /** The holder of each selected object. @returns {ReadonlyMap<string, string>} */
  get locks() {
    return this.#current().locks.holders;
  }

  /** @param {string} id @returns {Transform | undefined} */
  world(id) {
    const world = this.#current().tree.world(id);
    return world === IDENTITY ? undefined : world;
  }

  /** The transform relative to the parent. @param {string} id @returns {Transform | undefined} */
  local(id) {
    const object = this.objects.get(id);
    return object && { position: object.position, rotation: object.rotation, scale: object.scale };
  }

  /** It is "" for none. @param {string} id */
  parent(id) {
    return this.objects.get(id)?.parent ?? "";
  }

  /** @param {string} id */
  children(id) {
    return this.#current().tree.children(id);
  }

  /** An object's properties, or with "" the map's. They are frozen. @param {string} id */
  properties(id) {
    const object = this.#current().tree.get(id);
    return object ? valuesOf(object.json) : {};
  }

  /** Who has selected this very object, or "". @param {string} id */
  holder(id) {
    return this.locks.get(id) ?? "";
  }

  /** @param {string} user @returns {ReadonlySet<string>} */
  selection(user) {
    return this.#current().locks.selection(user);
  }

  /** Those of the objects that are not inside another of them. @param {Iterable<string>} ids */
  topmost(ids) {
    return this.#current().tree.topmost(new Set(ids));
  }

  /** The objects and all that is inside them, parents first. @param {Iterable<string>} ids */
  subtree(ids) {
    return [...this.#current().tree.withDescendants(this.topmost(ids))];
  }

  /** The subtrees, for Client.paste. Their roots are in world space. @param {Iterable<string>} ids @returns {Copied[]} */
  copy(ids) {
    const { tree } = this.#current(), roots = new Set(this.topmost(ids));
    return Array.from(tree.withDescendants(roots), (id) => {
      const object = /** @type {MapObject} */ (tree.get(id)), { asset, type, meshCollider, rigidbody } = object;
      const { position, rotation, scale } = roots.has(id) ? tree.world(id) : object;
      return { id, asset, type, meshCollider, rigidbody, parent: object.parent, position, rotation, scale, json: listOf(object.json) };
    });
  }
}

/**
 * Makes a scene that belongs to no client, such as one from a file. Transforms are local, and any order will do.
 * @param {Iterable<NewObject & {id: string, parent?: string}>} objects
 * @param {Record<string, unknown>} [properties] The map's own.
 */
export function sceneOf(objects, properties = {}) {
  const batch = new Batch(), parts = { tree: new Tree(), locks: new Locks() }, { tree } = parts;
  for (const object of objects) batch.createIn(object.id, object.parent ?? "", object);
  for (const [key, value] of Object.entries(properties)) batch.set("", key, value);
  for (const change of batch.changes) {
    if (tree.within(change.parent ?? "", (id) => id === change.object)) throw new RangeError(`object "${change.object}" is its own ancestor`);
    tree.put(change.object, after(tree.get(change.object), change, ""));
  }
  return new Scene(() => parts);
}
