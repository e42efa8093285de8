// The first screen: the join form and, for the admin, the maps.

import { HttpError, admin, credential } from "./api.js";
import { button, byId, caption, el, input, syncList } from "./dom.js";
import { counted } from "./format.js";
import { LoadTiles } from "./load.js";

/** @typedef {{id: string, open: boolean, players: number, objects: number}} MapStatus */

const MAX_ROWS = 50;
const FIELDS = ["join-map", "join-name", "join-token"];

export class Home {
  #load = new LoadTiles(byId("load"));
  /** @type {MapStatus[]} */
  #maps = [];
  #polling = false;

  /** @param {(visit: import("./connection.js").Visit) => void} onJoin */
  constructor(onJoin) {
    const defaults = ["1", `guest-${1000 + Math.floor(Math.random() * 9000)}`, ""];
    FIELDS.forEach((id, i) => (input(id).value = sessionStorage.getItem(id) ?? defaults[i]));

    byId("join").onsubmit = (event) => {
      event.preventDefault();
      for (const id of FIELDS) sessionStorage.setItem(id, input(id).value);
      const [map, nickname, token] = FIELDS.map((id) => input(id).value.trim());
      onJoin({ map, nickname, token, user: subjectOf(token) ?? nickname });
    };
    byId("sign-in").onsubmit = (event) => {
      event.preventDefault();
      credential.offer(input("credential").value.trim()).then(
        () => this.#signed(""),
        (error) => this.#signed(error.message),
      );
    };
    byId("sign-out").onclick = () => this.#signOut("");
    byId("map-filter").oninput = () => this.#showMaps();
    setInterval(() => this.#poll(), 1000);
  }

  /** @param {string} error */
  show(error) {
    byId("home").hidden = false;
    byId("join-error").textContent = error;
    const isAdmin = Boolean(credential.get());
    byId("sign-in").hidden = isAdmin;
    for (const id of ["load", "maps", "sign-out"]) byId(id).hidden = !isAdmin;
    this.#poll();
  }

  hide() {
    byId("home").hidden = true;
  }

  /** @param {string} map */
  suggest(map) {
    input("join-map").value = map;
  }

  join() {
    byId("join-submit").click();
  }

  /** @param {string} error */
  #signed(error) {
    input("credential").value = "";
    byId("sign-in-error").textContent = error;
    this.show("");
  }

  /** @param {string} error */
  #signOut(error) {
    credential.forget();
    this.#signed(error);
  }

  async #poll() {
    if (this.#polling || byId("home").hidden || document.hidden || !credential.get()) return;
    this.#polling = true;
    try {
      this.#load.add(await admin("GET", "load"));
      this.#maps = await admin("GET", "maps");
      this.#showMaps();
    } catch (error) {
      if (error instanceof HttpError && error.status === 401) this.#signOut(error.message);
      else byId("map-note").textContent = /** @type {Error} */ (error).message;
    } finally {
      this.#polling = false;
    }
  }

  #showMaps() {
    const filter = input("map-filter").value.trim();
    const maps = this.#maps.filter((map) => map.id.includes(filter)).sort((a, b) => b.players - a.players);
    syncList(byId("map-list"), maps.slice(0, MAX_ROWS), (map) => this.#row(map));
    let note = maps.length > MAX_ROWS ? `${counted(maps.length - MAX_ROWS, "more map")}: filter to find one.` : "";
    if (maps.length === 0) note = filter ? "No map has such an id." : "No maps yet. Join one to start it.";
    byId("map-note").textContent = note;
  }

  /** @param {MapStatus} map */
  #row({ id, open, players, objects }) {
    const state = el("span", "pill", players ? counted(players, "player") : "Idle");
    if (players) state.dataset.state = "live";
    const join = () => {
      this.suggest(id);
      this.join();
    };
    const badge = el("span", "badge", [...id].slice(0, 3).join(""));
    return el("li", "", button("quiet", join, badge, caption(`Map ${id}`, open ? counted(objects, "object") : "In the store"), state));
  }
}

/**
 * Reads a JWT's user. The server does the checking, and says what is wrong with a bad token.
 * @param {string} token
 * @returns {string | undefined}
 */
function subjectOf(token) {
  try {
    const claims = atob(token.split(".")[1].replaceAll("-", "+").replaceAll("_", "/"));
    return JSON.parse(new TextDecoder().decode(Uint8Array.from(claims, (c) => c.charCodeAt(0)))).sub;
  } catch {
    return undefined;
  }
}
