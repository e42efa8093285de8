// What the server will make of a change, if it accepts it.

import { compose, moved, toLocal } from "./geometry.js";
import { BLANK, after, overlaid } from "./objects.js";
import { ChangeKind } from "./protocol.js";

/** @import { Change, MapObject } from "./objects.js" */
/** @import { Tree } from "./tree.js" */

/**
 * Returns the object after a create or an update, or undefined if the change cannot apply.
 * @param {Tree} tree
 * @param {Change} change
 * @param {string} user
 * @returns {MapObject | undefined}
 */
export function resolve(tree, change, user) {
  const id = change.object, creates = change.kind === ChangeKind.Create, before = creates ? BLANK : tree.get(id);
  if (!before || (!id && (creates || change.hasParent))) return undefined;
  const parent = change.hasParent ? (change.parent ?? "") : before.parent;
  /** @type {import("./geometry.js").Transform | undefined} */
  let local = before;
  if (parent !== before.parent) {
    if (!tree.get(parent) || tree.within(parent, (above) => above === id)) return undefined;
    if (!creates) local = toLocal(tree.world(parent), tree.world(id));
  }
  if (local && change.world && parent) {
    const space = tree.world(parent);
    local = moved(space, local, overlaid(compose(space, local), change));
  } else if (local) {
    local = overlaid(local, change);
  }
  return local && after(before, change, user, local);
}
