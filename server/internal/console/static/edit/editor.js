// The visitor's edits, each one step for Undo.

import { Batch } from "../sdk/index.js";
import { ASSETS, GROUP } from "../map/looks.js";
import { counted } from "../ui/format.js";
import { toast } from "../ui/toast.js";
import { Mover } from "./mover.js";
import { Selection } from "./selection.js";

/** @typedef {import("../map/camera.js").Place} Place */

const BESIDE = { x: 1, y: 0, z: -1 };

/** @type {{objects: import("../sdk/index.js").Copied[], pivot: Place} | undefined} It outlives a map, so one can paste into another. */
let clipboard;

export class Editor {
  /** @type {"select" | "several" | "place"} */
  tool = "select";
  asset = "house";
  snaps = false;
  #view;

  /** @param {import("../desk/desk.js").Desk} desk @param {import("../map/view.js").View} view */
  constructor(desk, view) {
    this.client = desk.client;
    this.#view = view;
    this.selection = new Selection(desk, view.live);
    this.mover = new Mover(desk.client, view);
  }

  get enabled() {
    return this.client.rights.creator && this.client.status !== "connecting" && !this.#view.preview;
  }

  get canPaste() {
    return clipboard !== undefined;
  }

  /** The new object becomes the selection. @param {Place} place */
  place({ x, z }) {
    const [id, [width, height, depth]] = [this.client.newId(), ASSETS.get(this.asset)?.size ?? [1, 1, 1]];
    const model = { asset: this.asset, type: "Object", meshCollider: true, rigidbody: true };
    this.client.apply(new Batch().create(id, { ...model, position: { x, y: 0, z }, scale: { x: width, y: height, z: depth } }));
    this.selection.set([id]);
  }

  /** @param {string[]} ids @param {(batch: Batch, id: string) => unknown} change @param {Batch} [batch] */
  changeEach(ids, change, batch = new Batch()) {
    for (const id of ids) change(batch, id);
    if (ids.length > 0) this.client.apply(batch);
  }

  remove() {
    this.changeEach(this.selection.roots, (batch, id) => batch.delete(id));
  }

  duplicate() {
    const { roots } = this.selection;
    if (roots.length > 0) this.client.duplicate(BESIDE, roots);
  }

  copy(verb = "Copied") {
    const { roots, pivot } = this.selection;
    if (roots.length === 0) return;
    clipboard = { objects: this.client.scene.copy(roots), pivot };
    toast(`${verb} ${counted(roots.length, "object")}.`);
  }

  cut() {
    this.copy("Cut");
    this.remove();
  }

  /**
   * Only the server knows what a step was. Offline nothing would show, so people would press again, and lose more than they meant to.
   * @param {"undo" | "redo"} way
   */
  step(way) {
    if (this.client.status === "online") this.client[way]();
    else toast("Undo and redo work again once the connection is back.");
  }

  /** Moves the copies by whole metres, so that they stay on the grid. @param {Place} place */
  paste(place) {
    if (!clipboard) return;
    this.selection.set([]);
    this.client.paste(clipboard.objects, { x: Math.round(place.x - clipboard.pivot.x), y: 0, z: Math.round(place.z - clipboard.pivot.z) });
  }

  group() {
    const [{ roots, pivot }, { scene }] = [this.selection, this.client];
    if (roots.length === 0) return;
    const [group, parent] = [this.client.newId(), scene.parent(roots[0])];
    const batch = new Batch("Group").create(group, { asset: GROUP, type: "Object", position: pivot, meshCollider: false, rigidbody: false });
    if (parent && roots.every((id) => scene.parent(id) === parent)) batch.setParent(group, parent);
    this.changeEach(roots, (_, id) => batch.setParent(id, group), batch);
    this.selection.set([group]);
  }

  /** Frees the children of the selected objects. A group goes with that, and any other parent stays. */
  ungroup() {
    const { scene } = this.client;
    const parents = this.selection.roots.filter((id) => scene.children(id).size > 0);
    const children = parents.flatMap((id) => [...scene.children(id)]);
    this.changeEach(parents, (batch, id) => {
      for (const child of scene.children(id)) batch.setParent(child, scene.parent(id));
      if (scene.objects.get(id)?.asset === GROUP) batch.delete(id);
    }, new Batch("Ungroup"));
    if (children.length > 0) this.selection.set(children);
  }
}
