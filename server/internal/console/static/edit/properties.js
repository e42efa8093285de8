// The inspector's list of properties. With several objects, it shows the keys that any has, and sets them on all.

import { byId, el, iconButton, input, onSubmit, syncList } from "../ui/dom.js";
import { naturally } from "../ui/format.js";
import { toast } from "../ui/toast.js";
import { readValue, valueText } from "./typed.js";

const MAX_ROWS = 200;

export class Properties {
  #editor;
  /** @type {string[]} */
  #ids = [];

  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    onSubmit("add-property", () => {
      if (!this.#set(input("new-key").value.trim(), input("new-value").value)) return;
      input("new-key").value = input("new-value").value = "";
      input("new-key").focus();
    });
  }

  /** @param {string[]} ids */
  show(ids) {
    if (ids[0] !== this.#ids[0]) input("new-key").value = input("new-value").value = ""; // typed for another object
    this.#ids = ids;
    const all = ids.map((id) => this.#editor.client.scene.properties(id));
    const keys = [...new Set(all.flatMap(Object.keys))].sort(naturally).slice(0, MAX_ROWS);
    const rows = keys.map((key) => {
      const texts = new Set(all.map((values) => (Object.hasOwn(values, key) ? valueText(values[key]) : undefined)));
      return { key, text: texts.size === 1 ? [...texts][0] : undefined, of: [ids[0], ids.length] };
    });
    syncList(byId("property-list"), rows, ({ key, text }) => this.#row(key, text));
  }

  /** @param {string} key @param {string | undefined} text */
  #row(key, text) {
    const box = Object.assign(el("input", ""), { value: text ?? "", placeholder: text === undefined ? "mixed" : "", ariaLabel: key });
    box.onchange = () => box.value !== (text ?? "") && this.#set(key, box.value);
    box.onkeydown = (event) => void (event.key === "Escape" && (box.value = text ?? ""));
    const remove = iconButton("close", `Remove ${key}`, () => this.#editor.changeEach(this.#ids, (batch, id) => batch.unset(id, key)));
    return el("li", "property", Object.assign(el("span", "text", el("span", "", key)), { title: key }), box, remove);
  }

  /** @param {string} key @param {string} text @returns {boolean} whether it was taken */
  #set(key, text) {
    try {
      if (!key) throw new Error("Give the property a name.");
      const value = readValue(text);
      this.#editor.changeEach(this.#ids, (batch, id) => batch.set(id, key, value));
      return true;
    } catch (error) {
      toast(error);
      return false;
    }
  }
}
