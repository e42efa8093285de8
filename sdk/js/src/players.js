import { ONE } from "./geometry.js";
import { Glide } from "./glide.js";
import { unpackPoses } from "./poses.js";
import { NO_TEXTS, merged, valuesOf } from "./properties.js";

/** @import { Texts, Values } from "./properties.js" */
/** @import { Avatar, Frame, Vector } from "./protocol.js" */
/** @typedef {{position: Vector, rotation: Vector}} Pose */
/** @typedef {Readonly<{user: string, nickname: string, pose: Pose | null, state: Values}>} Player */
/** @typedef {{user: string, slot: number, tick: number, state: Texts, stale: boolean, glide?: Glide}} Seat */

/** The other players. */
export class Players {
  /** @type {Map<string, Player>} */
  all = new Map();
  /** @type {Map<string, Seat>} */
  #seats = new Map();
  /** @type {Map<number, Seat>} */
  #slots = new Map();
  /** @type {Set<Seat>} Those that are not yet shown at their newest pose. */
  #gliding = new Set();
  /** @type {Set<string>} */
  #changed = new Set();

  get moving() {
    return this.#gliding.size > 0;
  }

  takeChanges() {
    const changed = this.#changed;
    this.#changed = new Set();
    return changed;
  }

  /** @param {Frame} frame @param {number} now */
  take(frame, now) {
    switch (frame.name) {
      case "Welcome":
        this.#slots.clear();
        return this.#seats.forEach((seat) => (seat.stale = true));
      case "RosterEnd":
        return this.#seats.forEach((seat) => seat.stale && this.#remove(seat));
      case "Avatar":
        return this.#meet(frame, now);
      case "Poses":
        return unpackPoses(frame, (slot, pose, time) => {
          const seat = this.#slots.get(slot);
          // A batch may be passed by a later one while it waits at the server.
          if (!seat || frame.tick < seat.tick) return;
          seat.tick = frame.tick;
          this.#pose(seat, pose, time, now);
        });
    }
    const seat = "user" in frame && this.#seats.get(frame.user);
    if (seat && frame.name === "PlayerLeave") this.#remove(seat);
    if (seat && frame.name === "PlayerState") this.#update(seat, { state: valuesOf((seat.state = merged(seat.state, frame.values))) });
  }

  /** @param {number} now */
  advance(now) {
    for (const seat of this.#gliding) {
      const glide = /** @type {Glide} */ (seat.glide), { position, rotation } = glide.at(now);
      this.#update(seat, { pose: { position, rotation } });
      if (!glide.moving(now)) this.#gliding.delete(seat);
    }
  }

  /** @param {Avatar} avatar @param {number} now */
  #meet(avatar, now) {
    const { user, nickname, slot } = avatar, known = this.#seats.get(user);
    if (known) this.#remove(known);
    const seat = { user, slot, tick: 0, state: NO_TEXTS, stale: false };
    this.#seats.set(user, seat);
    this.#slots.set(slot, seat);
    this.all.set(user, { user, nickname, pose: null, state: valuesOf(NO_TEXTS) });
    this.#changed.add(user);
    if (avatar.hasPose) this.#pose(seat, avatar, NaN, now);
  }

  /** @param {Seat} seat @param {Pose} pose @param {number} time @param {number} now */
  #pose(seat, { position, rotation }, time, now) {
    if (seat.glide) {
      seat.glide.add({ position, rotation, scale: ONE }, time, now);
      this.#gliding.add(seat);
    } else {
      seat.glide = new Glide({ position, rotation, scale: ONE }, time);
      this.#update(seat, { pose: { position, rotation } });
    }
  }

  /** @param {Seat} seat @param {Partial<Player>} parts */
  #update({ user }, parts) {
    this.all.set(user, { .../** @type {Player} */ (this.all.get(user)), ...parts });
    this.#changed.add(user);
  }

  /** @param {Seat} seat */
  #remove(seat) {
    if (this.#slots.get(seat.slot) === seat) this.#slots.delete(seat.slot);
    this.#seats.delete(seat.user);
    this.#gliding.delete(seat);
    this.all.delete(seat.user);
    this.#changed.add(seat.user);
  }
}
