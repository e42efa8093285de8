import { IDENTITY, same } from "./geometry.js";
import { NO_TEXTS, merged, sameTexts } from "./properties.js";
import { ChangeKind } from "./protocol.js";

/** @import { Transform } from "./geometry.js" */
/** @import { Texts } from "./properties.js" */
/** @import { Change as WholeChange, Model, Vector } from "./protocol.js" */
/** @typedef {Partial<WholeChange> & {object: string}} Change */

/**
 * An object of a map. It never changes: an edit makes a new one.
 * @typedef {Readonly<Model & {
 *   id: string, parent: string, position: Vector, rotation: Vector, scale: Vector, creator: string, json: Texts,
 * }>} MapObject Its transform is local. `json` is its properties as text; Scene.properties parses them.
 */

/**
 * Every object is made here, which gives them all one shape in the engine.
 * @type {(id: string, model: Model, creator: string, parent: string, local: Transform, json: Texts) => MapObject}
 */
export const objectOf = (id, { asset, type, meshCollider, rigidbody }, creator, parent, { position, rotation, scale }, json) =>
  ({ id, asset, type, meshCollider, rigidbody, parent, position, rotation, scale, creator, json });

/** Stands for the map itself, and for an object that only a map server's saved map describes. */
export const BLANK = objectOf("", { asset: "", type: "", meshCollider: false, rigidbody: false }, "", "", IDENTITY, NO_TEXTS);

/** @type {(transform: Transform, change: Change) => Transform} */
export const overlaid = (transform, change) => ({
  position: (change.hasPosition && change.position) || transform.position,
  rotation: (change.hasRotation && change.rotation) || transform.rotation,
  scale: (change.hasScale && change.scale) || transform.scale,
});

/**
 * What a create or an update makes of an object.
 * @param {MapObject | undefined} before
 * @param {Change} change
 * @param {string} user
 * @param {Transform} [local] In place of the change's own transform.
 */
export function after(before, change, user, local) {
  const creates = change.kind === ChangeKind.Create, base = (!creates && before) || BLANK;
  return objectOf(
    change.object,
    (creates && change.model) || base,
    creates ? user : base.creator,
    change.hasParent ? (change.parent ?? "") : base.parent,
    local ?? overlaid(base, change),
    merged(base.json, change.properties),
  );
}

/** @type {(a: MapObject, b: MapObject) => boolean} */
export const samePlace = (a, b) => a.parent === b.parent && same(a.position, b.position) && same(a.rotation, b.rotation) && same(a.scale, b.scale);

/** @type {(a: MapObject, b: MapObject) => boolean} */
export const sameObject = (a, b) =>
  samePlace(a, b) && a.asset === b.asset && a.type === b.type && a.meshCollider === b.meshCollider && a.rigidbody === b.rigidbody &&
  a.creator === b.creator && sameTexts(a.json, b.json);

/** @type {(object: string, to: Transform) => Change} */
export const worldMove = (object, { position, rotation, scale }) =>
  ({ object, world: true, hasPosition: true, position, hasRotation: true, rotation, hasScale: true, scale });
