// A scene as it is drawn: one flat shape for each object, kept in step with the scene.

import { GROUP, lookOf } from "./looks.js";

/**
 * @typedef {import("../sdk/index.js").Scene} Scene
 * @typedef {import("./camera.js").Box & {id: string, parent: string, label: string, look: import("./looks.js").Look, hollow: boolean, holder: string}} Shape
 *   hollow is a group, which its members stand for; holder has locked it or an ancestor
 */

/** What people call an object. @param {Scene} scene @param {string} id */
export function labelOf(scene, id) {
  const { name } = scene.properties(id);
  return (["string", "number"].includes(typeof name) && String(name)) || scene.objects.get(id)?.asset || "object";
}

export class Picture {
  /** @type {Map<string, Shape>} */
  shapes = new Map();
  /** Grows when an object comes, goes, or gets another parent or name. */
  census = 0;
  /** Grows with any change but the move of a locked object. */
  revision = 0;
  /** @type {Shape[] | undefined} */
  #stacked;
  /** @type {Map<string, Shape[]> | undefined} */
  #layers;

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.update(scene.objects.keys(), true);
  }

  /** @param {Iterable<string>} ids that have changed @param {boolean} relocked */
  update(ids, relocked) {
    const census = this.census;
    for (const id of ids) this.#read(id);
    if (census !== this.census) this.#stacked = undefined;
    if (census === this.census && !relocked) return;
    this.#layers = undefined;
    this.revision++;
  }

  /** The shapes, largest first, so that none hides a smaller one. */
  get stacked() {
    return (this.#stacked ??= [...this.shapes.values()]
      .filter((shape) => !shape.hollow || this.scene.children(shape.id).size === 0)
      .sort((a, b) => b.width * b.depth - a.width * a.depth));
  }

  /** The stacked shapes by holder. Those of "" are at rest. */
  get layers() {
    if (this.#layers) return this.#layers;
    /** @type {Map<string, Shape[]>} */
    const layers = new Map([["", []]]);
    for (const shape of this.stacked) {
      shape.holder = this.lineage(shape.id).reduce((found, id) => found || this.scene.holder(id), "");
      if (!layers.get(shape.holder)?.push(shape)) layers.set(shape.holder, [shape]);
    }
    return (this.#layers = layers);
  }

  /** The object's ancestors from the root down, and the object. @param {string} id */
  lineage(id) {
    const line = [];
    for (let at = id; at; at = this.shapes.get(at)?.parent ?? "") line.unshift(at);
    return line;
  }

  /** @param {string} id */
  #read(id) {
    const [object, world, old] = [this.scene.objects.get(id), this.scene.world(id), this.shapes.get(id)];
    if (!object || !world) {
      if (this.shapes.delete(id)) this.census++;
      return;
    }
    const label = labelOf(this.scene, id);
    const shape = old ?? /** @type {Shape} */ ({ id, holder: "" });
    if (shape.parent !== object.parent || shape.label !== label) this.census++;
    if (!shape.holder) this.revision++;
    if (!old) this.shapes.set(id, shape);
    shape.parent = object.parent;
    shape.label = label;
    shape.look = lookOf(object.asset, this.scene.properties(id).colour);
    shape.hollow = object.asset === GROUP;
    shape.x = world.position.x;
    shape.z = world.position.z;
    shape.turn = world.rotation.y;
    shape.width = Math.abs(world.scale.x);
    shape.depth = Math.abs(world.scale.z);
  }
}
