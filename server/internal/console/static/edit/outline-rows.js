// The outline's rows: which objects they are, in what order, and how they look.

import { el, icon, tinted } from "../ui/dom.js";
import { folded, naturally } from "../ui/format.js";

/**
 * @typedef {import("../map/picture.js").Picture} Picture
 * @typedef {import("../map/picture.js").Shape} Shape
 * @typedef {{shape: Shape, depth: number}} Row
 * @typedef {{id: string, label: string, colour: string, depth: number, open?: boolean, top: number, selected: boolean}} ShownRow
 */

/** The collator is slow, and most labels are equal. @param {Shape} a @param {Shape} b */
const inOrder = (a, b) => (a.label !== b.label && naturally(a.label, b.label)) || a.id.length - b.id.length || (a.id < b.id ? -1 : 1);

/** The tree, as far as it is unfolded. @param {Picture} picture @param {Set<string>} unfolded */
export function treeRows({ shapes, scene }, unfolded) {
  /** @param {Shape[]} level @param {number} depth @returns {Row[]} */
  const list = (level, depth) =>
    level.sort(inOrder).flatMap((shape) => {
      const children = unfolded.has(shape.id) ? [...scene.children(shape.id)].flatMap((id) => shapes.get(id) ?? []) : [];
      return [{ shape, depth }, ...list(children, depth + 1)];
    });
  return list([...shapes.values()].filter(({ parent }) => !parent), 0);
}

/** The objects whose name, asset or id holds every word. @param {Picture} picture @param {string} query @returns {Row[]} */
export function foundRows({ shapes, scene }, query) {
  const words = folded(query).split(/\s+/);
  const found = [...shapes.values()].filter(({ id, label }) => {
    const text = folded(`${label} ${scene.objects.get(id)?.asset} #${id}`);
    return words.every((word) => text.includes(word));
  });
  return found.sort(inOrder).map((shape) => ({ shape, depth: 0 }));
}

/** @param {ShownRow} shown @param {(event: MouseEvent, onFold: boolean) => void} onClick */
export function rowElement({ id, label, colour, depth, open, top, selected }, onClick) {
  const fold = el("span", "fold", open === undefined ? "" : icon("down"));
  const row = el("div", "row", fold, tinted(el("i", "swatch"), colour), el("span", "text", el("span", "", label)), el("small", "muted", `#${id}`));
  Object.assign(row, { id: `object ${id}`, role: "treeitem", ariaLevel: String(depth + 1), ariaSelected: String(selected), ariaExpanded: open?.toString() });
  Object.assign(row.style, { top: `${top}px`, paddingLeft: `${Math.min(depth, 8) * 14}px` });
  row.onclick = (event) => onClick(event, event.composedPath().includes(fold));
  return row;
}
