// The card for the selection: its name, its transform and its properties. On request it shows the map's own properties.

import { labelOf } from "../map/picture.js";
import { byId, say, tinted } from "../ui/dom.js";
import { counted, dotted } from "../ui/format.js";
import { Properties } from "./properties.js";
import { TransformFields } from "./transform-fields.js";

/** The id under which the map has its properties. */
const MAP = "";

export class Inspector {
  #editor;
  #picture;
  #properties;
  #transform;
  #onMap = false;

  /** @param {import("./editor.js").Editor} editor @param {import("../map/picture.js").Picture} picture */
  constructor(editor, picture) {
    this.#editor = editor;
    this.#picture = picture;
    this.#properties = new Properties(editor);
    this.#transform = new TransformFields(editor);
    byId("toggle-details").onclick = () => this.unfold(Boolean(byId("details").hidden));
  }

  /** With nothing selected, it opens for the map. */
  focus() {
    this.#onMap = true;
    this.unfold(true);
    byId(this.#onMap ? "new-key" : "position-x").focus();
  }

  /** @param {boolean} open */
  unfold(open) {
    byId("details").hidden = !open;
    byId("toggle-details").ariaExpanded = String(open);
    this.#onMap &&= open;
    this.show();
  }

  show() {
    const roots = this.#editor.enabled ? this.#editor.selection.roots : [];
    this.#onMap &&= this.#editor.enabled && roots.length === 0;
    const ids = this.#onMap ? [MAP] : roots;
    byId("inspector").hidden = ids.length === 0;
    byId("inspector").classList.toggle("map", this.#onMap);
    if (ids.length > 0) this.#showTitle(ids);
    if (byId("details").hidden) return;
    this.#transform.show(ids);
    this.#properties.show(ids);
  }

  /** @param {string[]} ids */
  #showTitle(ids) {
    const [{ scene }, first, one] = [this.#editor.client, ids[0], ids.length === 1];
    const [parent, members] = [scene.parent(first), scene.children(first).size];
    tinted(byId("object-swatch"), (one && this.#picture.shapes.get(first)?.look.colour) || "var(--accent)");
    const place = dotted(members > 0 && `holds ${members}`, parent && `in ${labelOf(scene, parent)}`, `#${first}`);
    const [name, detail] = first === MAP ? ["The map", ""] : one ? [labelOf(scene, first), place] : [counted(ids.length, "object"), "Selected"];
    say("object-name", name);
    say("object-detail", detail);
  }
}
