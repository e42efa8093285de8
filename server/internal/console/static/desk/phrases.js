// A line of history in words. It uses only what the line says, since the object may have gone or its id been used again.

import { counted } from "../ui/format.js";

/** @typedef {Record<string, [label: string, phrase: (thing: string, user: string, label: string) => string]>} Actions */

/** @type {Actions} */
const EDITS = {
  create: ["Placed", (thing) => `placed ${thing}`],
  move: ["Moved", (thing) => `moved ${thing}`],
  delete: ["Deleted", (thing) => `deleted ${thing}`],
  reparent: ["Regrouped", (thing) => `regrouped ${thing}`],
  set: ["Set properties", (thing) => `set properties of ${thing}`],
  edit: ["Mixed edit", (thing) => `edited ${thing}`],
  clear: ["Wiped", () => "wiped the map"],
  undo: ["Undid", (thing) => `undid a change to ${thing}`],
  redo: ["Redid", (thing) => `redid a change to ${thing}`],
  restore: ["Restored", () => "restored the map"],
  import: ["Imported", () => "imported a scene"],
  revert: ["Took back", () => "took back someone's changes"],
};

/** @type {Actions} */
const ACTIONS = {
  ...EDITS,
  "add-creator": ["Added a creator", (_, user) => `made ${user} a creator`],
  "remove-creator": ["Removed a creator", (_, user) => `removed creator ${user}`],
  "hand-over": ["Handed over", (_, user) => `handed the map to ${user || "nobody"}`],
  role: ["Gave a role", (_, user, role) => (role === "none" ? `removed the role of ${user}` : `gave ${user} the role of ${role}`)],
  ban: ["Banned", (_, user) => `banned ${user}`],
  unban: ["Unbanned", (_, user) => `lifted the ban on ${user}`],
  "make-private": ["Made private", () => "made the map private"],
  "make-public": ["Made public", () => "made the map public"],
};

/** Whether a restore takes it back, as it does not a change of rights. @param {import("./lines.js").Line} line */
export const isEdit = ({ action }) => action in EDITS;

export const actionChoices = () => Object.entries(ACTIONS).map(([action, [label]]) => new Option(label, action));

/** @param {import("./lines.js").Line} line */
export function phraseOf({ action, label, object, asset, objects }) {
  const thing = objects > 1 ? counted(objects, "object") : asset || (object ? `object #${object}` : "the map");
  const phrase = ACTIONS[action]?.[1](thing, object, label) ?? action;
  return label && action !== "role" ? `${phrase}: “${label}”` : phrase;
}
