// The toolbar and the palette.

import { ASSETS } from "../map/looks.js";
import { button, byId, el, input, tinted } from "../ui/dom.js";
import { idProblem } from "../ui/names.js";
import { toast } from "../ui/toast.js";

export class Tools {
  #editor;

  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    const chips = [...ASSETS].map(([asset, { colour }]) => button("quiet", () => this.#take(asset), tinted(el("i", "swatch"), colour), asset));
    byId("assets").replaceChildren(...chips);
    input("asset").onchange = () => {
      const asset = input("asset").value.trim();
      const problem = idProblem("asset id", asset);
      toast(problem);
      this.#take(problem ? editor.asset : asset);
    };
    this.#take(editor.asset);
  }

  /** @param {import("./editor.js").Editor["tool"]} tool */
  choose(tool) {
    this.#editor.tool = tool;
    this.show();
  }

  toggleSnap() {
    this.#editor.snaps = !this.#editor.snaps;
    this.show();
  }

  show() {
    const { tool, asset, snaps, enabled } = this.#editor;
    byId("dock").hidden = !enabled;
    byId("palette").hidden = tool !== "place";
    byId("snap").ariaPressed = String(snaps);
    for (const name of ["select", "several", "place"]) byId(`tool-${name}`).ariaPressed = String(name === tool);
    for (const chip of byId("assets").children) chip.ariaPressed = String(chip.textContent === asset);
  }

  /** @param {string} asset */
  #take(asset) {
    input("asset").value = this.#editor.asset = asset;
    this.show();
  }
}
