// The operator's list of maps.

import { button, byId, caption, el, iconButton, input, isPressed, say, syncList } from "../ui/dom.js";
import { counted, dotted, folded, naturally } from "../ui/format.js";
import { toast } from "../ui/toast.js";
import { createMap, mapMenu } from "./map-actions.js";

/** @typedef {{id: string, name: string, open: boolean, players: number, objects: number}} MapStatus */

const MAX_ROWS = 50;

export class MapList {
  /** @type {MapStatus[]} */
  #maps = [];
  #current = false;
  #onOpen;
  #onChange;

  /** @param {(map: string) => void} onOpen @param {() => void} onChange */
  constructor(onOpen, onChange) {
    this.#onOpen = onOpen;
    this.#onChange = onChange;
    byId("map-filter").oninput = () => this.#render();
    byId("new-map").onclick = () => createMap().then(onChange);
  }

  /** @param {MapStatus[]} maps */
  show(maps) {
    this.#maps = maps.sort((a, b) => Math.sign(b.players) - Math.sign(a.players) || naturally(a.id, b.id));
    this.#current = true;
    this.#render();
  }

  /** Keeps the names, but none of the figures, while the server does not answer. */
  doubt() {
    this.#current = false;
    this.#render();
  }

  #render() {
    if (isPressed("map-list")) return;
    const filter = folded(input("map-filter").value);
    const maps = this.#maps.filter(({ id, name }) => folded(`${id}\n${name}`).includes(filter));
    const rows = maps.slice(0, MAX_ROWS).map(({ id, name, open, players, objects }) => {
      const detail = dotted(name && `Map ${id}`, this.#current && (open ? counted(objects, "object") : "Not in use"));
      return { id, title: name || `Map ${id}`, detail, players: this.#current ? players : 0 };
    });
    syncList(byId("map-list"), rows, (row) => this.#row(row));
    let note = maps.length > MAX_ROWS ? `${counted(maps.length - MAX_ROWS, "more map")}: filter to find one.` : "";
    if (maps.length === 0 && this.#current) note = filter ? "No map has such an id or name." : "No maps yet.";
    say("map-note", note);
  }

  /** @param {{id: string, title: string, detail: string, players: number}} map */
  #row({ id, title, detail, players }) {
    const badge = el("span", "badge", [...id].slice(0, 3).join(""));
    const open = button("quiet grow", () => this.#onOpen(id), badge, caption(title, detail), players ? el("span", "pill good", counted(players, "player")) : "");
    const row = el("li", "row", open, iconButton("more", `Manage ${title}`, () => mapMenu(id, this.#onChange).catch(toast)));
    row.dataset.map = id;
    return row;
  }
}
