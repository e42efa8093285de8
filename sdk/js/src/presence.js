import { checked } from "./geometry.js";
import { encodeCommand } from "./outbox.js";
import { NO_TEXTS, listOf, merged, propertyOf } from "./properties.js";
import { Limits, encode } from "./protocol.js";

/** @import { Vector } from "./protocol.js" */

const LOOK_EVERY_MS = 100;

/** What the others see of this user. The server stores none of it, so it is sent again on each connection. */
export class Presence {
  #send;
  #state = NO_TEXTS;
  /** @type {{position: Vector, rotation: Vector} | undefined} */
  #pose;
  /** @type {Vector | null} */
  #look = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #lookTimer;

  /** @param {(bytes: Uint8Array<ArrayBuffer>) => void} send */
  constructor(send) {
    this.#send = send;
  }

  resume() {
    if (this.#state.size) this.#send(encodeCommand("PlayerState", { values: listOf(this.#state) }));
    if (this.#look) this.#sendLook();
    this.#sendPose();
  }

  /** @param {Vector} position @param {Vector} rotation */
  move(position, rotation) {
    this.#pose = poseOf(position, rotation);
    this.#sendPose();
  }

  /** @param {Vector} position @param {Vector} rotation */
  jump(position, rotation) {
    this.#send(encodeCommand("PlayerJump", { hasPose: true, ...poseOf(position, rotation) }));
  }

  /** @param {Vector | null} position */
  lookAt(position) {
    this.#look = position && checked(position, "a position");
    if (this.#lookTimer) return;
    const sent = this.#look;
    this.#sendLook();
    this.#lookTimer = setTimeout(() => {
      this.#lookTimer = undefined;
      if (this.#look !== sent) this.lookAt(this.#look);
    }, LOOK_EVERY_MS);
  }

  /** @param {string} key @param {unknown} value */
  setState(key, value) {
    const values = [propertyOf(key, value)], state = merged(this.#state, values);
    if (!key) throw new RangeError("a key of a player's state is empty");
    if (state.size > Limits.MaxStateKeys || new TextEncoder().encode([...state].flat().join("")).length > Limits.MaxStateBytes) {
      throw new RangeError(`a player's state can have at most ${Limits.MaxStateKeys} keys and ${Limits.MaxStateBytes} bytes`);
    }
    if (state.get(key) !== this.#state.get(key)) this.#send(encodeCommand("PlayerState", { values }));
    this.#state = state;
  }

  #sendLook() {
    this.#send(encode("Look", this.#look ? { hasPosition: true, position: this.#look } : {}));
  }

  #sendPose() {
    if (this.#pose) this.#send(encode("Pose", { stamp: Date.now() % 0x10000, ...this.#pose }));
  }
}

/** @param {Vector} position @param {Vector} rotation */
const poseOf = (position, rotation) => ({ position: checked(position, "a position"), rotation: checked(rotation, "a rotation") });
