// The card for the selection: its name, and fields for its transform.

import { labelOf } from "../map/picture.js";
import { byId, el, say, tinted } from "../ui/dom.js";
import { counted, dotted } from "../ui/format.js";
import { toast } from "../ui/toast.js";
import { Properties } from "./properties.js";
import { numberText, readNumber } from "./typed.js";

/** @typedef {{part: "position" | "rotation" | "scale", axis: "x" | "y" | "z", box: HTMLInputElement, shown: string}} Field */

const PARTS = /** @type {const} */ ([["position", "Position"], ["rotation", "Rotation"], ["scale", "Scale"]]);
const AXES = /** @type {const} */ (["x", "y", "z"]);

export class Inspector {
  #editor;
  #picture;
  #properties;
  /** @type {Field[]} */
  #fields = [];
  /** @type {string[]} The objects that the fields show, and so the ones that they change. */
  #ids = [];

  /** @param {import("./editor.js").Editor} editor @param {import("../map/picture.js").Picture} picture */
  constructor(editor, picture) {
    this.#editor = editor;
    this.#picture = picture;
    this.#properties = new Properties(editor);
    const heads = AXES.map((axis) => el("small", "muted", axis.toUpperCase()));
    const rows = PARTS.flatMap(([part, title]) => [el("span", "muted", title), ...AXES.map((axis) => this.#field(part, axis, title))]);
    byId("transform").replaceChildren(el("span", ""), ...heads, ...rows);
    byId("toggle-details").onclick = () => this.#unfold(Boolean(byId("details").hidden));
  }

  focus() {
    this.#unfold(true);
    this.#fields[0].box.focus();
  }

  show() {
    const { scene } = this.#editor.client;
    const ids = this.#editor.enabled ? this.#editor.selection.roots : [];
    const others = ids.length !== this.#ids.length || ids.some((id, i) => id !== this.#ids[i]);
    this.#ids = ids;
    byId("inspector").hidden = ids.length === 0;
    if (ids.length === 0) return;

    const [first, one] = [ids[0], ids.length === 1];
    const [parent, members] = [scene.parent(first), scene.children(first).size];
    tinted(byId("object-swatch"), (one && this.#picture.shapes.get(first)?.look.colour) || "var(--accent)");
    say("object-name", one ? labelOf(scene, first) : counted(ids.length, "object"));
    say("object-detail", one ? dotted(members > 0 && `holds ${members}`, parent && `in ${labelOf(scene, parent)}`, `#${first}`) : "Selected");
    if (byId("details").hidden) return;
    for (const field of this.#fields) this.#fill(field, others);
    this.#properties.show(ids);
  }

  /** @param {boolean} open */
  #unfold(open) {
    byId("details").hidden = !open;
    byId("toggle-details").ariaExpanded = String(open);
    this.show();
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
