import { ONE } from "./geometry.js";
import { Locks } from "./locks.js";
import { BLANK, after, objectOf, worldMove } from "./objects.js";
import { NO_TEXTS, merged } from "./properties.js";
import { ChangeKind } from "./protocol.js";
import { Tree } from "./tree.js";

/** @import { Change, MapObject } from "./objects.js" */
/** @import { Drag, Frame, SceneBegin, SceneObjects } from "./protocol.js" */
/** @typedef {{begin: SceneBegin, objects: MapObject[], deleted: string[][], held: Frame[]}} Transfer A scene that is still arriving. */

/** What the server has stored, as its frames tell it. */
export class Replica {
  tree = new Tree();
  locks = new Locks();
  /** @type {Map<string, Drag>} The newest frame of each user's open drag. */
  drags = new Map();
  /** The place in the map's history that the tree shows. It moves only with the tree, so a reconnect can miss nothing. */
  cursor = { branch: 0n, since: 0n };
  #branch = 0n;
  /** @type {Transfer | undefined} */
  #transfer;
  #onChange;

  /** @param {{object(id: string): void, lock(id: string): void}} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @param {Frame} frame */
  take(frame) {
    const transfer = this.#transfer;
    if (transfer && (frame.name === "Select" || frame.name === "Drag")) return void transfer.held.push(frame);
    switch (frame.name) {
      case "Welcome":
        this.#transfer = undefined;
        return void (this.#branch = frame.branch);
      case "NewBranch":
        return void (this.#branch = frame.branch);
      case "SceneBegin":
        return void (this.#transfer = { begin: frame, objects: [], deleted: [], held: [] });
      case "SceneObjects":
        return transfer && gather(transfer, frame);
      case "SceneEnd":
        return transfer && this.#finish(transfer);
      case "Batch":
        if (frame.drop) this.drags.delete(frame.user);
        return this.#edit(frame, frame.changes);
      case "AssetCreate":
        return this.#edit(frame, [{ ...worldMove(frame.object, frame), kind: ChangeKind.Create, model: frame }]);
      case "AssetMove":
        return this.#edit(frame, [worldMove(frame.object, frame)]);
      case "AssetDelete":
        return this.#edit(frame, [{ object: frame.object, kind: ChangeKind.Delete }]);
      case "MapInit":
        for (const id of ["", ...this.tree.objects.keys()]) this.#put(id, undefined);
        this.#releaseAll();
        return this.#edit(frame, []);
      case "MapReady":
        return this.#edit(frame, []);
      case "Select":
      case "AssetSelect":
        return this.#lock("objects" in frame ? frame.objects : [frame.object], frame.user);
      case "Deselect":
      case "AssetDeselect":
        return this.#lock(("objects" in frame ? frame.objects : [frame.object]).filter((id) => this.locks.get(id) === frame.user), undefined);
      case "Drag":
        return void this.drags.set(frame.user, frame);
      case "PlayerLeave":
        this.drags.delete(frame.user);
        return this.#lock(this.locks.selection(frame.user), undefined);
    }
  }

  /** @param {{user: string, serial: bigint}} header @param {Change[]} changes */
  #edit({ user, serial }, changes) {
    for (const change of changes) {
      const id = change.object, deletes = change.kind === ChangeKind.Delete;
      this.#put(id, deletes ? undefined : after(this.tree.get(id), change, user));
      if (deletes) this.#lock([id], undefined);
    }
    if (serial) this.cursor = { branch: this.#branch, since: serial };
  }

  /** @param {Transfer} transfer */
  #finish({ begin, objects, deleted, held }) {
    this.#transfer = undefined;
    if (begin.reset) for (const id of this.tree.objects.keys()) this.#put(id, undefined);
    for (const id of deleted.flat()) this.#put(id, undefined);
    for (const object of objects) this.#put(object.id, object);
    this.#put("", after(BLANK, { object: "", properties: begin.properties }, ""));
    this.#releaseAll();
    for (const frame of held) this.take(frame);
    this.cursor = { branch: this.#branch, since: begin.seq };
  }

  #releaseAll() {
    this.#lock(this.locks.holders.keys(), undefined);
    this.drags.clear();
  }

  /** @param {string} id @param {MapObject | undefined} object */
  #put(id, object) {
    this.tree.put(id, object);
    this.#onChange.object(id);
  }

  /** @param {Iterable<string>} ids @param {string | undefined} user */
  #lock(ids, user) {
    for (const id of ids) if (this.locks.put(id, user) !== user) this.#onChange.lock(id);
  }
}

/** @param {Transfer} transfer @param {SceneObjects} frame */
function gather({ objects, deleted }, frame) {
  for (const o of frame.objects) {
    if (!o.hasScale) o.scale = ONE;
    objects.push(objectOf(o.object, frame.models[o.model], frame.users[o.user], o.parent, o, merged(NO_TEXTS, o.properties)));
  }
  deleted.push(frame.deleted);
}
