// The inspector's fields for position, rotation and scale. With several objects, a typed number is set on all.

import { byId, el } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { numberText, readNumber } from "./typed.js";

/** @typedef {{part: "position" | "rotation" | "scale", axis: "x" | "y" | "z", box: HTMLInputElement, shown: string}} Field */

const PARTS = /** @type {const} */ ([["position", "Position"], ["rotation", "Rotation"], ["scale", "Scale"]]);
const AXES = /** @type {const} */ (["x", "y", "z"]);

export class TransformFields {
  #editor;
  /** @type {Field[]} */
  #fields = [];
  /** @type {string[]} The objects that the fields show, and so the ones that they change. */
  #ids = [];

  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    const heads = AXES.map((axis) => el("small", "muted", axis.toUpperCase()));
    const rows = PARTS.flatMap(([part, title]) => [el("span", "muted", title), ...AXES.map((axis) => this.#field(part, axis, title))]);
    byId("transform").replaceChildren(el("span", ""), ...heads, ...rows);
  }

  /** @param {string[]} ids */
  show(ids) {
    const others = ids.length !== this.#ids.length || ids.some((id, i) => id !== this.#ids[i]);
    this.#ids = ids;
    for (const field of this.#fields) this.#fill(field, others);
  }

  /** @param {Field["part"]} part @param {Field["axis"]} axis @param {string} title */
  #field(part, axis, title) {
    const box = Object.assign(el("input", ""), { id: `${part}-${axis}`, ariaLabel: `${title} ${axis}`, placeholder: "mixed", autocomplete: "off" });
    const field = { part, axis, box, shown: "" };
    box.onfocus = () => box.select();
    box.onchange = () => this.#commit(field);
    box.addEventListener("keydown", ({ key }) => key === "Escape" && this.#fill(field, true));
    this.#fields.push(field);
    return box;
  }

  /** @param {Field} field @param {boolean} overTyping */
  #fill(field, overTyping) {
    const { part, axis, box } = field;
    const values = this.#ids.map((id) => this.#editor.client.scene.objects.get(id)?.[part][axis] ?? 0);
    const text = values.length > 0 && values.every((value) => Math.abs(value - values[0]) < 1e-4) ? numberText(values[0]) : "";
    if (box.value !== text && (overTyping || box.value === field.shown)) box.value = text;
    field.shown = text;
  }

  /** @param {Field} field */
  #commit(field) {
    const { part, axis, box } = field;
    const { objects } = this.#editor.client.scene;
    try {
      if (box.value === field.shown) return;
      const value = readNumber(box.value);
      this.#editor.changeEach(this.#ids, (batch, id) => batch.moveLocal(id, { [part]: { ...objects.get(id)?.[part], [axis]: value } }));
    } catch (error) {
      toast(error);
    }
    this.#fill(field, true);
  }
}
