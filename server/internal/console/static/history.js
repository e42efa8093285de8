// The History tab: the list of changes, and the time slider.

import { admin, credential } from "./api.js";
import { button, byId, el, input, syncList } from "./dom.js";
import { when } from "./format.js";
import { face } from "./people.js";
import { Preview } from "./preview.js";

/** @typedef {{seq: number, firstSeq: number, at: number, user: string, action: string, object: string}} Change */

const PAGE = 50;
const REFRESH_MS = 1000;

/** @type {Record<string, (thing: string, user: string) => string>} */
const PHRASES = {
  create: (thing) => `placed ${thing}`,
  move: (thing) => `moved ${thing}`,
  delete: (thing) => `deleted ${thing}`,
  clear: () => "wiped the map",
  "add-creator": (_, user) => `made ${user} a creator`,
  "remove-creator": (_, user) => `removed creator ${user}`,
  undo: () => "undid a step",
  redo: () => "redid a step",
  restore: () => "restored the map",
  import: () => "imported a scene",
};

export class History {
  /** Whether the map has changed since the list was fetched. */
  stale = true;
  #view;
  #preview;
  #slider = input("slider");
  /** @type {Change[]} */
  #changes = [];
  #next = 0;
  #fetching = false;

  /** @param {import("./view.js").View} view */
  constructor(view) {
    this.#view = view;
    this.#preview = new Preview(view, () => {
      this.#slider.value = this.#slider.max;
      this.#mark(undefined);
      this.stale = true;
    });
    this.#slider.oninput = () => {
      this.#mark(undefined);
      if (this.#slider.valueAsNumber >= Number(this.#slider.max)) this.#preview.end();
      else this.#preview.show({ at: Math.floor(this.#slider.valueAsNumber) });
    };
    byId("older").onclick = () => this.#fetch(this.#next);
    setInterval(() => this.refresh(), REFRESH_MS);
  }

  /** @param {string} map */
  open(map) {
    this.#preview.map = map;
    this.#preview.end();
    this.#changes = [];
    byId("change-list").replaceChildren();
    byId("timeline").hidden = byId("older").hidden = true;
    byId("history-note").textContent = credential.get() ? "" : "Sign in as the admin, on the first screen, to see who changed what and to restore any moment.";
  }

  /** Holds still while the visitor previews a moment or reads further down. */
  refresh() {
    const watched = byId("history").offsetParent && byId("history").scrollTop === 0 && !document.hidden;
    if (this.stale && watched && !this.#preview.active && credential.get()) this.#fetch(0);
  }

  /** @param {number} before */
  async #fetch(before) {
    if (this.#fetching) return;
    this.#fetching = true;
    if (!before) this.stale = false;
    const { map } = this.#preview;
    try {
      const page = await admin("GET", "history", { map, before, limit: PAGE });
      if (map !== this.#preview.map) return;
      this.#changes = before ? [...this.#changes, ...page.changes] : page.changes;
      this.#next = page.next;
      this.#show(page.first, page.last);
    } catch (error) {
      this.stale = true;
      byId("history-note").textContent = /** @type {Error} */ (error).message;
    } finally {
      this.#fetching = false;
    }
  }

  /** @param {number} first @param {number} last */
  #show(first, last) {
    syncList(byId("change-list"), this.#changes, (change) => this.#row(change));
    byId("history-note").textContent = this.#changes.length ? "" : "No changes yet.";
    byId("older").hidden = !this.#next;
    byId("timeline").hidden = !this.#changes.length;
    byId("slider-start").textContent = when(first);
    if (this.#preview.active) return;
    this.#slider.min = String(first);
    this.#slider.value = this.#slider.max = String(last + 1);
  }

  /** @param {Change} change */
  #row({ seq, firstSeq, at, user, action, object }) {
    const { live } = this.#view;
    const name = user === "@server" ? "Admin" : live.nameOf(user);
    const phrase = PHRASES[action]?.(live.objects.get(object)?.asset || `#${object}`, object) ?? action;
    /** @param {number} moment */
    const preview = (moment) => () => {
      this.#slider.valueAsNumber = at;
      this.#mark(row);
      this.#preview.show({ seq: moment });
    };
    const words = button("text", preview(seq), el("span", "", el("b", "", el("bdi", "", name)), ` ${phrase}`), el("small", "", when(at)));
    words.title = "Preview the map just after this";
    const before = button("small", preview(firstSeq - 1), "Before");
    before.title = "Preview the map just before this";
    const row = el("li", "", face(user, name), words, before);
    row.dataset.action = action;
    return row;
  }

  /** @param {HTMLElement | undefined} current */
  #mark(current) {
    for (const row of byId("change-list").children) row.ariaCurrent = String(row === current);
  }
}
