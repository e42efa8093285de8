// Everything that a button or a key does to the map.

import { ask, menu } from "../ui/dialog.js";
import { toast } from "../ui/toast.js";
import { onGrid } from "./motions.js";

/** @typedef {import("./keys.js").Action} Action */

const [TURN, NUDGE, GROW, ZOOM, PAN_PIXELS] = [15, 0.5, 1.1, 1.5, 48];
const ARROWS = Object.entries({ ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] });

/** @param {import("../map/view.js").View} view @returns {Action[]} */
export function cameraActions(view) {
  const { camera } = view;
  /** @param {() => void} change */
  const looking = (change) => ({ repeats: true, run: () => [change(), view.redraw()] });
  /** @param {number[]} way */
  const pan = ([x, z]) => looking(() => camera.carry({ x: x * PAN_PIXELS, y: -z * PAN_PIXELS }, { x: 0, y: 0 }));
  return [
    { id: "zoom-in", keys: ["+", "="], ...looking(() => camera.zoomBy(ZOOM)) },
    { id: "zoom-out", keys: ["-"], ...looking(() => camera.zoomBy(1 / ZOOM)) },
    { id: "fit", keys: ["f"], run: () => view.fit() },
    ...ARROWS.map(([key, way]) => ({ keys: [key], ...pan(way) })),
  ];
}

/** @param {import("./editor.js").Editor} editor @param {(id: string) => void} [showHistory] @returns {Action[]} */
export function selectionActions(editor, showHistory) {
  const { client, selection, mover } = editor;
  /** @param {Parameters<typeof mover.nudge>[1]} step */
  const nudge = (step) => ({ repeats: true, run: () => mover.nudge(selection.pivot, step), finish: () => mover.endNudge() });
  const more = () => {
    const { roots } = selection;
    menu("Selection", "", [
      { label: "Copy", run: () => editor.copy() },
      { label: "Cut", run: () => editor.cut() },
      { label: "Group", run: () => editor.group() },
      roots.some((id) => client.scene.children(id).size > 0) && { label: "Ungroup", run: () => editor.ungroup() },
      roots.length === 1 && showHistory !== undefined && { label: "Show its history", run: () => showHistory(roots[0]) },
    ]);
  };
  /** @type {Action[]} */
  const actions = [
    { id: "turn", keys: ["r"], ...nudge({ turn: TURN }) },
    { keys: ["Shift+r"], ...nudge({ turn: -TURN }) },
    { keys: ["]"], ...nudge({ factor: GROW }) },
    { keys: ["["], ...nudge({ factor: 1 / GROW }) },
    ...ARROWS.map(([key, [x, z]]) => ({ keys: [key], ...nudge({ x: x * NUDGE, z: z * NUDGE }) })),
    { id: "delete", keys: ["Delete", "Backspace"], run: () => editor.remove() },
    { id: "duplicate", keys: ["Ctrl+d"], run: () => editor.duplicate() },
    { keys: ["Ctrl+c"], run: () => editor.copy() },
    { keys: ["Ctrl+x"], run: () => editor.cut() },
    { keys: ["Ctrl+g"], run: () => editor.group() },
    { keys: ["Ctrl+Shift+g"], run: () => editor.ungroup() },
    { id: "selection-more", run: more },
  ];
  return actions.map((action) => ({ ...action, when: () => editor.enabled && client.selection.size > 0 }));
}

/**
 * @param {import("./editor.js").Editor} editor
 * @param {import("./tools.js").Tools} tools
 * @param {import("../map/view.js").View} view
 * @param {import("./gestures.js").Gestures} gestures
 * @param {import("./inspector.js").Inspector} inspector
 * @returns {Action[]}
 */
export function toolActions(editor, tools, view, gestures, inspector) {
  const { client } = editor;
  const selectAll = () => editor.selection.addFree([...client.scene.objects.keys()]);
  const text = "Every object goes, for everyone. Only the server's operator can bring them back, from the history.";
  const more = () =>
    menu("Map", "", [
      { label: "Select everything", run: selectAll },
      editor.canPaste && { label: "Paste", run: () => editor.paste(view.camera) },
      { label: "The map's properties", run: () => [editor.selection.set([]), inspector.focus()] },
      { label: "Wipe the map…", danger: true, run: () => ask({ title: "Wipe this map?", text, verb: "Wipe", danger: true, run: () => void client.clear() }) },
    ]);
  const place = () => (editor.tool === "place" ? editor.place(onGrid(view.camera, editor.snaps)) : toast("Press P first, to place an object with Enter."));
  /** @type {Action[]} */
  const actions = [
    { id: "tool-select", keys: ["v"], run: () => tools.choose("select") },
    { id: "tool-several", keys: ["b"], run: () => tools.choose("several") },
    { id: "tool-place", keys: ["p"], run: () => tools.choose("place") },
    { id: "snap", keys: ["s"], run: () => tools.toggleSnap() },
    { id: "undo", keys: ["Ctrl+z"], repeats: true, run: () => editor.step("undo") },
    { id: "redo", keys: ["Ctrl+Shift+z", "Ctrl+y"], repeats: true, run: () => editor.step("redo") },
    { id: "tools-more", run: more },
    { keys: ["i"], run: () => inspector.focus() },
    { keys: ["Enter"], run: place },
    { keys: ["Ctrl+a"], run: selectAll },
    { keys: ["Ctrl+v"], run: () => editor.paste(gestures.pointed ?? view.camera) },
  ];
  return actions.map((action) => ({ ...action, when: () => editor.enabled }));
}
