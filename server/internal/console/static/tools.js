// The toolbar, the palette, the inspector and their keys.

import { button, byId, el, input, tinted } from "./dom.js";
import { ASSETS, lookOf } from "./looks.js";

const TURN = 15;
const NUDGE = 0.5;
const ZOOM = 1.5;

export class Tools {
  #view;
  #editor;
  #wipeDialog = /** @type {HTMLDialogElement} */ (byId("confirm-wipe"));

  /** @param {import("./view.js").View} view @param {import("./editor.js").Editor} editor */
  constructor(view, editor) {
    this.#view = view;
    this.#editor = editor;
    const looking = this.#lookingActions();
    const editing = this.#editingActions();
    for (const { id, run } of [...looking, ...editing]) {
      if (id) byId(id).onclick = run;
    }
    addEventListener("keydown", (event) => {
      if (byId("workspace").hidden || this.#wipeDialog.open || event.altKey || isTyping(event)) return;
      const action = [...looking, ...(view.preview ? [] : editing)].find(({ keys }) => keys?.includes(chordOf(event)));
      if (!action) return;
      event.preventDefault();
      action.run();
    });

    for (const [asset, { colour }] of ASSETS) {
      byId("assets").append(button("quiet", () => this.choose(asset), tinted(el("i", "swatch"), colour), asset));
    }
    input("asset").value = "house";
    input("asset").oninput = () => input("asset").value.trim() && this.#setPlacing(input("asset").value.trim());
  }

  /** @typedef {{id?: string, keys?: string[], run: () => void}} Action */

  /** @returns {Action[]} */
  #lookingActions() {
    /** @param {number} factor */
    const zoom = (factor) => () => {
      this.#view.camera.zoomBy(factor);
      this.#view.redraw();
    };
    return [
      { id: "zoom-in", keys: ["+", "="], run: zoom(ZOOM) },
      { id: "zoom-out", keys: ["-"], run: zoom(1 / ZOOM) },
      { id: "fit", keys: ["f"], run: () => this.#view.fit() },
    ];
  }

  /** @returns {Action[]} */
  #editingActions() {
    const editor = this.#editor;
    const escape = () => (editor.placing ? this.choose("") : editor.release("AssetDeselect"));
    const wipe = () => {
      this.#wipeDialog.close();
      editor.command("MapInit");
    };
    return [
      { id: "tool-select", keys: ["v"], run: () => this.choose("") },
      { id: "tool-place", keys: ["p"], run: () => this.choose(input("asset").value.trim() || "house") },
      { id: "undo", keys: ["Ctrl+z"], run: () => editor.command("Undo") },
      { id: "redo", keys: ["Ctrl+Shift+z", "Ctrl+y"], run: () => editor.command("Redo") },
      { id: "turn", keys: ["r"], run: () => editor.nudge(0, 0, TURN) },
      { keys: ["Shift+r"], run: () => editor.nudge(0, 0, -TURN) },
      { keys: ["ArrowLeft"], run: () => editor.nudge(-NUDGE, 0, 0) },
      { keys: ["ArrowRight"], run: () => editor.nudge(NUDGE, 0, 0) },
      { keys: ["ArrowUp"], run: () => editor.nudge(0, NUDGE, 0) },
      { keys: ["ArrowDown"], run: () => editor.nudge(0, -NUDGE, 0) },
      { id: "delete", keys: ["Delete", "Backspace"], run: () => editor.release("AssetDelete") },
      { keys: ["Escape"], run: escape },
      { id: "wipe", run: () => this.#wipeDialog.showModal() },
      { id: "keep", run: () => this.#wipeDialog.close() },
      { id: "wipe-now", run: wipe },
    ];
  }

  /** Takes up the Place tool with an asset or, with none, the Select tool. @param {string} asset */
  choose(asset) {
    if (asset) input("asset").value = asset;
    this.#wipeDialog.close();
    this.#setPlacing(asset);
  }

  /** @param {string} asset */
  #setPlacing(asset) {
    this.#editor.placing = asset;
    byId("palette").hidden = !asset;
    byId("tool-select").ariaPressed = String(!asset);
    byId("tool-place").ariaPressed = String(Boolean(asset));
    for (const chip of byId("assets").children) chip.ariaPressed = String(chip.textContent === asset);
  }

  showSelection() {
    const object = this.#editor.selected;
    byId("inspector").hidden = !object;
    if (!object) return;
    const { id, asset, position, rotation } = object;
    tinted(byId("object-swatch"), lookOf(asset).colour);
    byId("object-name").textContent = `${asset || "object"} #${id}`;
    byId("object-place").textContent = `x ${position.x.toFixed(1)} · z ${position.z.toFixed(1)} · ${Math.round(rotation.y)}°`;
  }
}

/** @param {KeyboardEvent} event */
function isTyping({ target, key }) {
  return target instanceof HTMLInputElement && (target.type !== "range" || key.startsWith("Arrow"));
}

/** Names a key press, such as "Ctrl+Shift+z". @param {KeyboardEvent} event */
function chordOf({ key, code, ctrlKey, metaKey, shiftKey }) {
  // Under a layout that is not Latin, such as Korean, a letter is known by its place.
  const letter = /^[a-z]$/i.test(key) ? key : /^Key(.)$/.exec(code)?.[1];
  const control = ctrlKey || metaKey ? "Ctrl+" : "";
  return letter ? `${control}${shiftKey ? "Shift+" : ""}${letter.toLowerCase()}` : control + key;
}
