import { checked } from "./geometry.js";
import { propertyOf } from "./properties.js";
import { ChangeKind } from "./protocol.js";

/** @import { Transform } from "./geometry.js" */
/** @import { Change } from "./objects.js" */

/**
 * What is left out is zero, but scale is one and type is "prop".
 * @typedef {Partial<Transform> & {
 *   asset: string, type?: string, meshCollider?: boolean, rigidbody?: boolean, properties?: Record<string, unknown>,
 * }} NewObject
 */

/** Changes that are applied whole or not at all, as one undo step. Later ones may use what earlier ones made. */
export class Batch {
  /** @type {Change[]} */
  changes = [];

  /** @param {string} [label] Names the step in the history. */
  constructor(label = "") {
    this.label = label;
  }

  /** @param {string} id @param {NewObject} object */
  create(id, object) {
    return this.createIn(id, "", object);
  }

  /** @param {string} id @param {string} parent @param {NewObject} object Its transform is relative to the parent. */
  createIn(id, parent, object) {
    const { asset, type = "prop", meshCollider = false, rigidbody = false, properties } = object;
    return this.#add({
      ...placing(id, object),
      kind: ChangeKind.Create,
      model: { asset: text(asset, "an asset"), type: text(type, "a type"), meshCollider, rigidbody },
      hasParent: parent !== "",
      parent: text(parent, "a parent's id"),
      properties: Object.entries(properties ?? {}).map(([key, value]) => propertyOf(key, value)),
    });
  }

  /** Sets the given parts of the world transform. @param {string} id @param {Partial<Transform>} world */
  move(id, world) {
    return this.#add({ ...placing(id, world), world: true });
  }

  /** Sets the given parts of the transform that is relative to the parent. @param {string} id @param {Partial<Transform>} local */
  moveLocal(id, local) {
    return this.#add(placing(id, local));
  }

  /** The object keeps its place in the world. @param {string} id @param {string} parent "" for none. */
  setParent(id, parent) {
    return this.#add({ object: id, hasParent: true, parent: text(parent, "a parent's id") });
  }

  /** @param {string} id "" for the map itself. @param {string} key @param {unknown} value Anything that JSON holds. */
  set(id, key, value) {
    return this.#add({ object: id, properties: [propertyOf(key, value)] });
  }

  /** @param {string} id @param {string} key */
  unset(id, key) {
    return this.set(id, key, undefined);
  }

  /** Deletes the object and all that is inside it. @param {string} id */
  delete(id) {
    return this.#add({ object: id, kind: ChangeKind.Delete });
  }

  /** @param {Change} change */
  #add(change) {
    text(change.object, "an object's id");
    this.changes.push(change);
    return this;
  }
}

/** @type {(object: string, transform: Partial<Transform>) => Change} */
const placing = (object, { position, rotation, scale }) => ({
  object,
  hasPosition: !!position,
  position: position && checked(position, "a position"),
  hasRotation: !!rotation,
  rotation: rotation && checked(rotation, "a rotation"),
  hasScale: !!scale,
  scale: scale && checked(scale, "a scale"),
});

/** @param {string} value @param {string} name */
export function text(value, name) {
  if (typeof value !== "string") throw new TypeError(`${name} must be a string, not ${typeof value}`);
  return value;
}

/** A string is iterable too, but "42" does not mean objects 4 and 2. @param {Iterable<string>} ids */
export function idList(ids) {
  if (typeof ids === "string") throw new TypeError(`ids must be a list, such as ["${ids}"]`);
  return Array.from(ids, (id) => text(id, "an id"));
}
