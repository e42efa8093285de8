// The map's named moments, which outlast the rest of its history.

import { admin } from "../ui/api.js";
import { ask } from "../ui/dialog.js";
import { button, byId, caption, el, iconButton, syncList } from "../ui/dom.js";
import { when } from "../ui/format.js";
import { labelProblem } from "../ui/names.js";

/** @typedef {{name: string, seq: number, at: number}} NamedMoment */

export class Moments {
  #map;
  #preview;

  /** @param {string} map @param {import("./preview.js").Preview} preview */
  constructor(map, preview) {
    this.#map = map;
    this.#preview = preview;
    byId("moment-list").replaceChildren();
    byId("name-moment").onclick = () => this.#name(preview.seq);
  }

  async refresh() {
    this.#show(await admin("GET", "moments", { map: this.#map }));
  }

  /** @param {NamedMoment[]} moments */
  #show(moments) {
    syncList(byId("moment-list"), moments.toReversed(), ({ name, at }) => {
      const open = button("quiet grow", () => this.#preview.showMoment({ moment: name }), caption(name, when(at)));
      return el("li", "moment", open, iconButton("close", `Forget the name ${name}`, () => this.#forget(name)));
    });
  }

  /** @param {number | undefined} seq of the preview, or else it is now */
  #name(seq) {
    ask({
      title: seq === undefined ? "Name this moment" : "Name the previewed moment",
      text: "A named moment can be restored however old it grows.",
      fields: [{ name: "name", label: "Name", check: (name) => (name ? labelProblem("name", name) : "Give it a name.") }],
      verb: "Save",
      run: async ({ name }) => this.#show(await admin("PUT", "moments", { map: this.#map, name, seq })),
    });
  }

  /** @param {string} name */
  #forget(name) {
    const run = async () => this.#show(await admin("DELETE", "moments", { map: this.#map, name }));
    ask({ title: `Forget “${name}”?`, text: "The moment then goes when the history around it does.", verb: "Forget", danger: true, run });
  }
}
