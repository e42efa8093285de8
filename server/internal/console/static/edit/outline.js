// The Objects tab. Only the rows in view exist, so it can list any map.

import { byId, input, isSeen, say, syncList } from "../ui/dom.js";
import { counted } from "../ui/format.js";
import { foundRows, rowElement, treeRows } from "./outline-rows.js";

export class Outline {
  #editor;
  #view;
  #tree = byId("outline");
  /** @type {import("./outline-rows.js").Row[]} */
  #rows = [];
  /** @type {Set<string>} */
  #unfolded = new Set();
  /** What the rows were made from. */
  #listed = { picture: {}, census: 0 };
  /** The id of the row that the keys act on. */
  #cursor = "";
  /** The selected object that was last brought into view. */
  #followed = "";

  /** @param {import("./editor.js").Editor} editor @param {import("../map/view.js").View} view */
  constructor(editor, view) {
    this.#editor = editor;
    this.#view = view;
    input("find").value = "";
    input("find").oninput = () => this.#relist();
    this.#tree.onscroll = () => this.show();
    this.#tree.onkeydown = input("find").onkeydown = (event) => {
      if (this.#press(event)) event.preventDefault();
    };
  }

  show() {
    const { picture } = this.#view;
    if (!isSeen("outline")) return;
    this.#follow();
    if (this.#listed.picture !== picture || this.#listed.census !== picture.census) return this.#relist();
    const height = this.#rowHeight;
    const first = Math.floor(this.#tree.scrollTop / height);
    const rows = this.#rows.slice(first, first + Math.ceil(this.#tree.clientHeight / height) + 1).map(({ shape, depth }, i) => {
      const { id, label, look } = shape;
      const open = picture.scene.children(id).size > 0 ? this.#unfolded.has(id) : undefined;
      return { id, label, colour: look.colour, depth, open, top: (first + i) * height, selected: this.#editor.client.selection.has(id) };
    });
    byId("outline-rows").style.height = `${this.#rows.length * height}px`;
    syncList(byId("outline-rows"), rows, (row) => rowElement(row, (event, onFold) => this.#click(row, event, onFold)));
    for (const row of byId("outline-rows").children) row.classList.toggle("cursor", row.id === `object ${this.#cursor}`);
    this.#tree.setAttribute("aria-activedescendant", `object ${this.#cursor}`);
  }

  /** Finds the row of what was selected on the map. */
  #follow() {
    const [first = ""] = this.#editor.client.selection;
    if (first === this.#followed) return;
    this.#followed = first;
    if (!first) return;
    for (const id of this.#view.picture.lineage(first).slice(0, -1)) this.#unfolded.add(id);
    this.#relist();
    this.#scrollTo(this.#rows.findIndex(({ shape }) => shape.id === first));
  }

  get #rowHeight() {
    return parseFloat(getComputedStyle(this.#tree).getPropertyValue("--control"));
  }

  /** @returns {void} */
  #relist() {
    const [{ picture }, query] = [this.#view, input("find").value.trim()];
    this.#rows = query ? foundRows(picture, query) : treeRows(picture, this.#unfolded);
    this.#listed = { picture, census: picture.census };
    say("outline-note", query ? `${counted(this.#rows.length, "object")} found` : "");
    this.show();
  }

  /** @param {import("./outline-rows.js").ShownRow} row @param {MouseEvent} event @param {boolean} onFold */
  #click({ id, open }, event, onFold) {
    this.#cursor = id;
    if (open !== undefined && onFold) this.#unfold(!open);
    else this.#choose(event.shiftKey || event.ctrlKey || event.metaKey || this.#editor.tool === "several");
  }

  /** @param {KeyboardEvent} event @returns {boolean} whether the key was the outline's */
  #press({ key, shiftKey, target, isComposing }) {
    const at = this.#rows.findIndex(({ shape }) => shape.id === this.#cursor);
    const page = Math.floor(this.#tree.clientHeight / this.#rowHeight);
    /** @type {Record<string, number | undefined>} */
    const { [key]: to } = { ArrowDown: at + 1, ArrowUp: at - 1, PageDown: at + page, PageUp: at - page, Home: 0, End: Infinity };
    if (isComposing || (target !== this.#tree && key !== "ArrowDown" && key !== "Enter")) return false;
    if (to !== undefined) this.#moveTo(to);
    else if (key === "ArrowRight" || key === "ArrowLeft") this.#unfold(key === "ArrowRight");
    else if (key === " " || key === "Enter") {
      this.#moveTo(at);
      this.#choose(key === " " || shiftKey);
      if (key === "Enter") byId("overlay").focus();
    } else return false;
    return true;
  }

  /** @param {number} index */
  #moveTo(index) {
    this.#scrollTo(index);
    this.#tree.focus();
    this.show();
  }

  /** @param {number} index */
  #scrollTo(index) {
    const [at, height, tree] = [Math.max(0, Math.min(index, this.#rows.length - 1)), this.#rowHeight, this.#tree];
    this.#cursor = this.#rows[at]?.shape.id ?? "";
    tree.scrollTop = Math.max(Math.min(tree.scrollTop, at * height), (at + 1) * height - tree.clientHeight);
  }

  /** @param {boolean} open */
  #unfold(open) {
    this.#unfolded[open ? "add" : "delete"](this.#cursor);
    this.#relist();
  }

  /** @param {boolean} adds */
  #choose(adds) {
    const [id, { selection, enabled }] = [this.#cursor, this.#editor];
    if (enabled && id && adds) selection.toggle(id);
    else if (enabled && id) selection.set([id]);
    [this.#followed = ""] = this.#editor.client.selection;
    this.#view.reveal(id);
    this.show();
  }
}
