// New ids, and copies of objects under them.

import { Batch } from "./batch.js";
import { checked, plus } from "./geometry.js";

/** @import { Vector } from "./protocol.js" */
/** @import { Copied } from "./scene.js" */

/** Far above the ids that people type, and within the int32 that is all some clients read. */
const FIRST_ID = 1_000_000_000, SPAN = 2 ** 31 - FIRST_ID;

/**
 * Counts up from a random start. Two clients then clash only if their runs overlap, which is far rarer than two random ids being equal.
 * @param {(id: string) => boolean} taken
 */
export function idMaker(taken) {
  let next = crypto.getRandomValues(new Uint32Array(1))[0];
  return () => {
    for (;;) {
      const id = String(FIRST_ID + (next++ % SPAN));
      if (!taken(id)) return id;
    }
  };
}

/**
 * Returns the batch that makes copies, and the ids of their roots.
 * @param {string} label
 * @param {Copied[]} copied Parents first.
 * @param {Vector} offset
 * @param {() => string} newId
 * @param {boolean} beside Whether a root gets the parent that its original has.
 */
export function copying(label, copied, offset, newId, beside) {
  const batch = new Batch(label), shift = checked(offset, "an offset"), roots = [];
  /** @type {Map<string, string>} */
  const copyOf = new Map();
  for (const object of copied) {
    const id = newId(), inside = copyOf.get(object.parent);
    if (inside) batch.createIn(id, inside, object);
    else batch.createIn(id, beside ? object.parent : "", { ...object, position: plus(object.position, shift) });
    for (const { value } of object.json) JSON.parse(value); // it may come from a clipboard
    Object.assign(batch.changes[batch.changes.length - 1], { world: !inside, properties: object.json });
    if (!inside) roots.push(id);
    copyOf.set(object.id, id);
  }
  return { batch, roots };
}
