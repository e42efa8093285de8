// What the visitor has selected. It is the client's predicted selection, so it is right at once, also offline.

import { counted, listed } from "../ui/format.js";
import { toast } from "../ui/toast.js";

export class Selection {
  #client;
  #directory;
  #picture;

  /** @param {import("../desk/desk.js").Desk} desk @param {import("../map/picture.js").Picture} picture */
  constructor({ client, directory }, picture) {
    this.#client = client;
    this.#directory = directory;
    this.#picture = picture;
  }

  /** The selected objects that are not inside another selected one. */
  get roots() {
    return [...this.#client.scene.topmost(this.#client.selection)];
  }

  /** The roots' mean position, which turning about it leaves where it is. */
  get pivot() {
    const [sum, { roots }] = [{ x: 0, y: 0, z: 0 }, this];
    for (const id of roots) {
      const { x, y, z } = this.#client.scene.world(id)?.position ?? sum;
      Object.assign(sum, { x: sum.x + x, y: sum.y + y, z: sum.z + z });
    }
    return { x: sum.x / roots.length, y: sum.y / roots.length, z: sum.z / roots.length };
  }

  /** The selected object that is this one or holds it. @param {string} id */
  holding(id) {
    return this.#picture.lineage(id).find((at) => this.#client.selection.has(at));
  }

  /** Lets go first, so that a refusal cannot bring the earlier selection back under the next key. @param {string[]} ids */
  set(ids) {
    const wanted = new Set(ids);
    const unwanted = [...this.#client.selection].filter((id) => !wanted.has(id));
    if (unwanted.length > 0) this.#client.removeFromSelection(unwanted);
    this.#add(ids);
  }

  /** @param {string} id */
  toggle(id) {
    if (this.#client.selection.has(id)) this.#client.removeFromSelection([id]);
    else this.#add([id]);
  }

  /** A click takes the whole group, and each further one goes a level into it. @param {string} id @param {boolean} adds */
  click(id, adds) {
    const [line, held] = [this.#picture.lineage(id), this.holding(id)];
    if (adds) return this.toggle(held ?? line[0]);
    const deeper = held && this.#client.selection.size === 1;
    this.set([deeper ? (line[line.indexOf(held) + 1] ?? id) : (held ?? line[0])]);
  }

  /** Adds the objects' groups, but for those that others hold: one of them would have all refused. @param {string[]} ids */
  addFree(ids) {
    const { scene, user } = this.#client;
    /** @param {string} id */
    const rootOf = (id) => this.#picture.lineage(id)[0];
    const roots = new Set(ids.map(rootOf));
    const locks = [...scene.locks].filter(([id, holder]) => holder !== user && roots.has(rootOf(id)));
    const held = new Set(locks.map(([id]) => rootOf(id)));
    this.#add([...roots].filter((id) => !held.has(id)));
    const holders = new Set(locks.map(([, holder]) => this.#directory.name(holder)));
    if (held.size > 0) toast(`Left out ${counted(held.size, "object")} held by ${listed([...holders])}.`);
  }

  /** @param {string[]} ids */
  #add(ids) {
    const fresh = ids.filter((id) => !this.#client.selection.has(id));
    if (fresh.length > 0) this.#client.addToSelection(fresh);
  }
}
