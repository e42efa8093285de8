import { Limits, encode } from "./protocol.js";

/** @import { Guess } from "./prediction.js" */
/** @import { Packet } from "./protocol.js" */
/** @import { Refusal } from "./refusal.js" */
/** @typedef {Promise<Refusal | null>} Answer Null once the command is durable. It never rejects. */

/**
 * @typedef {object} Command
 * @property {Packet["name"]} name
 * @property {object} [members]
 * @property {Guess} [guess]
 * @property {boolean} [edit] Whether it counts as an unconfirmed edit.
 * @property {bigint} [frame] The serial of a drag's frame, whose refusal is this command's too.
 * @property {object} [instead] The members of a Batch that takes its place after a reconnect.
 */
/** @typedef {Command & {serial: bigint, bytes: Uint8Array<ArrayBuffer>, answer: Answer, settle: (why: Refusal | null) => void}} Kept */

/** @param {Packet["name"]} name @param {object} [members] */
export function encodeCommand(name, members) {
  const bytes = encode(name, { time: BigInt(Date.now()), ...members });
  if (bytes.length > Limits.MaxRequest) throw new RangeError(`a ${name} can have at most ${Limits.MaxRequest} bytes`);
  return bytes;
}

/** Numbers commands, so that the server applies each once, and keeps them until it has answered. */
export class Outbox {
  /** @type {Kept[]} */
  kept = [];
  /** How many of them are edits, and how many change the selection. */
  edits = 0;
  selections = 0;
  #serial = 0n;

  /** The next serial. @param {boolean} continues Whether it is for a further frame of a drag. */
  number(continues) {
    return (this.#serial = continues ? this.#serial + 1n : ((this.#serial >> 32n) + 1n) << 32n);
  }

  /** @param {Command} command */
  keep(command) {
    const serial = this.number(false), bytes = encodeCommand(command.name, { ...command.members, serial });
    const kept = /** @type {Kept} */ ({ ...command, serial, bytes });
    kept.answer = new Promise((settle) => (kept.settle = settle));
    this.kept.push(kept);
    this.#count(kept, 1);
    return kept;
  }

  /** What to send on a new connection. */
  resume() {
    return this.kept.map((kept) => {
      if (kept.instead) kept.bytes = encodeCommand("Batch", { ...kept.instead, serial: kept.serial });
      return kept.bytes;
    });
  }

  /** Settles every command up to a serial, and says whether there was one. @param {bigint} serial */
  done(serial) {
    const next = this.kept.findIndex((kept) => kept.serial > serial);
    return this.#settle(0, next < 0 ? this.kept.length : next, null);
  }

  /** Says whether the command was still kept. @param {bigint} serial @param {Refusal} why */
  refuse(serial, why) {
    const index = this.kept.findIndex((kept) => kept.serial === serial || kept.frame === serial);
    return index >= 0 && this.#settle(index, 1, why);
  }

  /** @param {Refusal} why */
  abandon(why) {
    this.#settle(0, this.kept.length, why);
  }

  /** @param {number} start @param {number} count @param {Refusal | null} why */
  #settle(start, count, why) {
    for (const kept of this.kept.splice(start, count)) {
      this.#count(kept, -1);
      kept.settle(why);
    }
    return count > 0;
  }

  /** @param {Command} command @param {number} step */
  #count({ edit, guess }, step) {
    if (edit) this.edits += step;
    if (guess?.select || guess?.release) this.selections += step;
  }
}
