// What an operator does to a whole map.

import { admin, credential, request } from "../ui/api.js";
import { ask, menu } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { dotted } from "../ui/format.js";
import { idProblem, labelProblem, userProblem } from "../ui/names.js";

/**
 * @typedef {{id: string, name: string, owner: string, private: boolean}} MapInfo
 * @typedef {import("../ui/dialog.js").Field} Field
 */

/** @type {Field} */
const ID = { name: "map", label: "Map id", check: (id) => idProblem("map id", id) };

/** @param {string} value @returns {Field} */
const nameField = (value) => ({ name: "name", label: "Name (optional)", value, check: (name) => labelProblem("name", name) });

/** @param {string} value @returns {Field} */
const ownerField = (value) => ({ name: "owner", label: "Owner's user id (empty for nobody)", value, check: (id) => id && userProblem("user id", id) });

/** @param {boolean} closed @returns {Field} */
const doorField = (closed) => ({ name: "private", label: "Who may enter", value: String(closed), choices: { false: "Everyone", true: "Only people with a role" } });

export const createMap = () =>
  ask({ title: "New map", fields: [ID, nameField(""), ownerField(""), doorField(false)], verb: "Create", run: (answers) => admin("POST", "maps", answers) });

/** @param {MapInfo} map */
const copy = (map) =>
  ask({
    title: `Copy map ${map.id}`,
    text: "The copy has the objects, but not the history, the roles or the bans.",
    fields: [{ ...ID, value: `${map.id}-copy` }, nameField(""), ownerField(map.owner), doorField(map.private)],
    verb: "Copy",
    run: (answers) => admin("POST", "maps", { ...answers, from: map.id }),
  });

/** @param {MapInfo} map */
const configure = (map) =>
  ask({
    title: `Map ${map.id}`,
    fields: [nameField(map.name), doorField(map.private)],
    verb: "Save",
    run: (answers) => admin("PATCH", "map", { ...answers, map: map.id }),
  });

/** @param {string} map @param {string} owner to suggest */
export const handOver = (map, owner) =>
  ask({
    title: `Hand over map ${map}`,
    text: "The present owner stays a creator.",
    fields: [ownerField(owner)],
    verb: "Hand over",
    run: (answers) => admin("PATCH", "map", { ...answers, map }),
  });

/** @param {MapInfo} map */
const remove = ({ id }) =>
  ask({
    title: `Delete map ${id}?`,
    text: "Everyone on it is sent away. Its objects, history, roles and bans go for good.",
    fields: [{ name: "confirm", label: "Type its id to confirm", check: (typed) => (typed === id ? "" : `That is not “${id}”.`) }],
    verb: "Delete",
    danger: true,
    run: (answers) => admin("DELETE", "map", { ...answers, map: id }),
  });

/** @param {MapInfo} map */
async function download({ id }) {
  const href = URL.createObjectURL(await request("GET", "api/scene", { map: id }, credential.get()));
  Object.assign(el("a", ""), { href, download: `map-${id}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000); // some browsers read it only after asking where to save
}

/** @param {string} id @param {() => void} onChange */
export async function mapMenu(id, onChange) {
  /** @type {MapInfo} */
  const map = await admin("GET", "map", { map: id });
  menu(map.name || `Map ${id}`, dotted(map.owner ? `Owned by ${map.owner}` : "No owner", map.private && "Private"), [
    { label: "Name and privacy…", run: () => configure(map).then(onChange) },
    { label: "Hand over…", run: () => handOver(id, map.owner) },
    { label: "Copy…", run: () => copy(map).then(onChange) },
    { label: "Export", run: () => download(map) },
    { label: "Delete…", run: () => remove(map).then(onChange), danger: true },
  ]);
}
