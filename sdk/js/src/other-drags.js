import { IDENTITY, ONE, dragging } from "./geometry.js";
import { Glide } from "./glide.js";
import { worldMove } from "./objects.js";

/** @import { Transform } from "./geometry.js" */
/** @import { Guess } from "./prediction.js" */
/** @import { Drag } from "./protocol.js" */
/** @import { Replica } from "./replica.js" */

/** The other players' open drags, smoothed. */
export class OtherDrags {
  /** @type {Map<string, {frame: Drag, glide: Glide, shown: Transform}>} */
  #drags = new Map();

  /**
   * Follows the replica's drags, and says whether one has ended.
   * @param {Replica} replica
   * @param {string} self
   * @param {number} now
   */
  follow({ drags }, self, now) {
    const count = this.#drags.size;
    for (const [user, { frame }] of this.#drags) if (drags.get(user)?.number !== frame.number) this.#drags.delete(user);
    const ended = this.#drags.size < count;
    for (const [user, frame] of drags) {
      const known = this.#drags.get(user);
      if (user === self || known?.frame === frame) continue;
      const { glide, shown } = known ?? { glide: new Glide(IDENTITY), shown: IDENTITY };
      glide.add({ position: frame.translation, rotation: frame.rotation, scale: frame.hasScale ? frame.scale : ONE }, Number(frame.time & 0xffffn), now);
      this.#drags.set(user, { frame, glide, shown });
    }
    return ended;
  }

  /** Says whether any of them has moved. @param {number} now */
  advance(now) {
    let moved = false;
    for (const drag of this.#drags.values()) {
      const shown = drag.glide.at(now);
      moved ||= shown !== drag.shown;
      drag.shown = shown;
    }
    return moved;
  }

  /** @param {number} now */
  moving(now) {
    return [...this.#drags.values()].some(({ glide }) => glide.moving(now));
  }

  /** @param {Replica} replica @returns {Guess[]} */
  guesses({ tree, locks }) {
    return Array.from(this.#drags, ([user, { frame, shown }]) => {
      const drag = dragging({ pivot: frame.pivot, translation: shown.position, rotation: shown.rotation, scale: shown.scale });
      return { changes: tree.topmost(locks.selection(user)).map((id) => worldMove(id, drag(tree.world(id)))) };
    });
  }
}
