// A map as the server has told it: objects, avatars and locks.

import { ChangeKind } from "./protocol.js";

/**
 * @typedef {import("./connection.js").Frame} Frame
 * @typedef {{x: number, y: number, z: number}} Vector
 * @typedef {{position: Vector, rotation: Vector, scale: Vector}} Transform
 * @typedef {Transform & {id: string, asset: string, version: bigint}} MapObject  asset is empty if only the map server knows it
 * @typedef {{x: number, z: number, heading: number}} Spot
 * @typedef {{user: string, nickname: string, spot?: Spot, shown?: Spot}} Avatar  shown trails spot, to glide
 */

const ZERO = { x: 0, y: 0, z: 0 };
const UNIT = { x: 1, y: 1, z: 1 };

export class World {
  /** @type {Map<string, MapObject>} */
  objects = new Map();
  /** @type {Map<number, Avatar>} by slot */
  avatars = new Map();
  /** @type {Map<string, string>} the holder of each locked object */
  locks = new Map();
  rights = { creator: false, admin: false };
  /** Grows when an object comes or goes. */
  census = 0;
  /** Grows with any change but the move of an avatar or a locked object. */
  revision = 0;
  /** @type {MapObject[]} */
  #stacked = [];
  #stackedAt = -1;

  /** The objects, largest first, so that none hides a smaller one. */
  get stacked() {
    if (this.#stackedAt !== this.census) {
      this.#stackedAt = this.census;
      this.#stacked = [...this.objects.values()].sort((a, b) => area(b) - area(a));
    }
    return this.#stacked;
  }

  /** @param {string} user */
  nameOf(user) {
    for (const avatar of this.avatars.values()) {
      if (avatar.user === user) return avatar.nickname || user;
    }
    return user;
  }

  /** @param {string} user */
  heldBy(user) {
    for (const [object, holder] of this.locks) {
      if (holder === user) return object;
    }
    return undefined;
  }

  /** @param {Frame} frame */
  apply(frame) {
    switch (frame.name) {
      case "Pose": {
        const avatar = this.avatars.get(frame.slot);
        if (avatar) avatar.spot = spotOf(frame);
        return;
      }
      case "AssetMove":
        this.#move(frame);
        if (this.locks.has(frame.object)) return;
        break;
      case "AssetCreate":
        this.#put(frame, frame.asset);
        break;
      case "AssetDelete":
        this.objects.delete(frame.object);
        this.locks.delete(frame.object);
        this.census++;
        break;
      case "MapInit":
        this.objects.clear();
        this.locks.clear();
        this.census++;
        break;
      case "SceneBegin":
        if (frame.reset) this.objects.clear();
        this.locks.clear();
        this.census++;
        break;
      case "SceneObjects":
        for (const id of frame.deleted) this.objects.delete(id);
        for (const o of frame.objects) this.#put({ ...o, scale: o.hasScale ? o.scale : UNIT, serial: 0n }, frame.models[o.model].asset);
        this.census++;
        break;
      case "Batch":
        for (const change of frame.changes) this.#change(change, frame.serial);
        break;
      case "Select":
        for (const id of frame.objects) this.locks.set(id, frame.user);
        break;
      case "Deselect":
        for (const id of frame.objects) this.locks.delete(id);
        break;
      case "AssetSelect":
        this.locks.set(frame.object, frame.user);
        break;
      case "AssetDeselect":
        this.locks.delete(frame.object);
        break;
      case "Avatar":
        this.#removeAvatar(frame.user);
        this.avatars.set(frame.slot, { user: frame.user, nickname: frame.nickname, spot: frame.hasPose ? spotOf(frame) : undefined });
        break;
      case "PlayerLeave":
        this.#removeAvatar(frame.user);
        this.#release(frame.user);
        break;
      case "Welcome": // those that still stand are named again at once
        this.avatars.clear();
        this.locks.clear();
        break;
      case "Rights":
        this.rights = { creator: frame.creator, admin: frame.admin };
        break;
      default:
        return;
    }
    this.revision++;
  }

  /** @param {Frame} frame @param {string} asset */
  #put({ object: id, position, rotation, scale, serial }, asset) {
    this.objects.set(id, { id, asset, position, rotation, scale, version: serial });
    this.census++;
  }

  /** @param {Frame} change @param {bigint} serial */
  #change({ object, kind, model, ...parts }, serial) {
    if (kind === ChangeKind.Delete) return this.apply({ name: "AssetDelete", object });
    if (object === "") return;
    const old = kind === ChangeKind.Create ? undefined : this.objects.get(object);
    const position = parts.hasPosition ? parts.position : (old?.position ?? ZERO);
    const rotation = parts.hasRotation ? parts.rotation : (old?.rotation ?? ZERO);
    const scale = parts.hasScale ? parts.scale : (old?.scale ?? UNIT);
    this.#put({ object, position, rotation, scale, serial }, old?.asset ?? model.asset);
  }

  /** @param {Frame} frame */
  #move(frame) {
    const object = this.objects.get(frame.object);
    if (!object) return this.#put(frame, "");
    if (frame.serial <= object.version) return;
    Object.assign(object, { position: frame.position, rotation: frame.rotation, scale: frame.scale, version: frame.serial });
  }

  /** @param {string} user */
  #release(user) {
    for (const [object, holder] of this.locks) {
      if (holder === user) this.locks.delete(object);
    }
  }

  /** @param {string} user */
  #removeAvatar(user) {
    for (const [slot, avatar] of this.avatars) {
      if (avatar.user === user) this.avatars.delete(slot);
    }
  }
}

/** A still world, from a scene file's objects. @param {Record<string, any>[]} objects */
export function worldOf(objects) {
  /** @param {number[]} numbers */
  const vector = ([x, y, z]) => ({ x, y, z });
  const world = new World();
  for (const { id, deleted, asset = "", position, rotation, scale } of objects) {
    if (deleted) continue;
    world.objects.set(id, { id, asset, position: vector(position), rotation: vector(rotation), scale: vector(scale), version: 0n });
  }
  return world;
}

/** @param {Frame} frame @returns {Spot} */
const spotOf = ({ position, rotation }) => ({ x: position.x, z: position.z, heading: rotation.y });

/** @param {MapObject} object */
const area = ({ scale }) => Math.abs(scale.x * scale.z);
