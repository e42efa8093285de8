// Shows a past moment in place of the live map, and restores it.

import { admin } from "./api.js";
import { byId, input, toast } from "./dom.js";
import { counted, when } from "./format.js";
import { worldOf } from "./world.js";

/** @typedef {{seq: number} | {at: number}} Moment */

const LOST_SHOWN = 20;

export class Preview {
  map = "";
  #view;
  /** @type {Moment | undefined} */
  #wanted;
  #fetching = false;
  #shownSeq = 0;

  /** @param {import("./view.js").View} view @param {() => void} onLive */
  constructor(view, onLive) {
    this.#view = view;
    this.onLive = onLive;
    byId("to-live").onclick = () => this.end();
    byId("restore").onclick = () => this.#restore();
  }

  get active() {
    return this.#wanted !== undefined;
  }

  /** Fetches one scene at a time. While the slider runs ahead, only its latest moment is asked for next. @param {Moment} moment */
  async show(moment) {
    this.#wanted = moment;
    if (this.#fetching) return;
    this.#fetching = input("restore").disabled = true;
    try {
      for (let asked; this.#wanted && this.#wanted !== asked; ) {
        asked = this.#wanted;
        const scene = await admin("GET", "scene", { map: this.map, ...asked });
        if (this.#wanted) this.#display(scene);
      }
    } catch (error) {
      toast(/** @type {Error} */ (error));
      this.end();
    } finally {
      this.#fetching = input("restore").disabled = false;
    }
  }

  end() {
    this.#wanted = undefined;
    byId("previewing").hidden = true;
    this.#view.show(undefined);
    this.onLive();
  }

  /** @param {{seq: number, at: number, objects: Record<string, any>[]}} scene */
  #display({ seq, at, objects }) {
    this.#shownSeq = seq;
    this.#view.show(worldOf(objects));
    byId("preview-time").textContent = at ? when(at) : "The start";
    byId("preview-size").textContent = `Preview · ${counted(this.#view.world.objects.size, "object")}`;
    byId("previewing").hidden = false;
  }

  async #restore() {
    input("restore").disabled = true;
    try {
      const { created, moved, deleted, lost, lostCount } = await admin("POST", "restore", { map: this.map, seq: this.#shownSeq });
      const names = lost.slice(0, LOST_SHOWN).join(", ") + (lostCount > LOST_SHOWN ? ", …" : "");
      const losses = lostCount ? ` ${counted(lostCount, "object")} that only the map server knew cannot come back: ${names}` : "";
      toast(`Restored: ${created} brought back, ${moved} moved, ${deleted} removed.${losses}`);
      this.end();
    } catch (error) {
      toast(/** @type {Error} */ (error));
    } finally {
      input("restore").disabled = false;
    }
  }
}
