import { OwnDrag } from "./drag.js";
import { OtherDrags } from "./other-drags.js";
import { Outbox, encodeCommand } from "./outbox.js";
import { Prediction } from "./prediction.js";

/** @import { Drag } from "./drag.js" */
/** @import { Answer, Command } from "./outbox.js" */
/** @import { Vector } from "./protocol.js" */
/** @import { Refusal } from "./refusal.js" */
/** @typedef {{send(bytes: Uint8Array<ArrayBuffer>): void, online(): boolean, changed(): void}} Host */

/** The user's commands, from the call to the server's answer, and the scene that they are expected to lead to. */
export class Editor {
  outbox = new Outbox();
  otherDrags = new OtherDrags();
  /** @type {OwnDrag | undefined} */
  #drag;
  /** @type {Refusal | undefined} */
  #ended;
  /** @type {Set<string> | undefined} */
  #unconfirmedIds;
  #user;
  #host;

  /** @param {string} user @param {Host} host */
  constructor(user, host) {
    this.#user = user;
    this.#host = host;
    /** @type {Prediction} */
    this.prediction = new Prediction(user, () => [...this.otherDrags.guesses(this.prediction.replica), ...this.#guesses()]);
  }

  get unconfirmed() {
    return this.outbox.edits + (this.#drag?.changes.length ? 1 : 0);
  }

  /** @param {string} id */
  isUnconfirmed(id) {
    this.#unconfirmedIds ??= new Set(this.#guesses().flatMap(({ changes = [] }) => changes.map((change) => change.object)));
    return this.#unconfirmedIds.has(id);
  }

  /** @param {Command} command @returns {Answer} */
  submit(command) {
    if (this.#drag) this.#endDrag(this.#drag.drop());
    if (this.#ended) return Promise.resolve(this.#ended);
    const { bytes, answer } = this.outbox.keep(command);
    this.#host.send(bytes);
    if (command.guess) this.prediction.extend(command.guess);
    this.#changed();
    return answer;
  }

  /** @param {Vector} pivot @returns {Drag} */
  beginDrag(pivot) {
    const { tree, locks } = this.prediction.current(), drag = new OwnDrag(tree, locks.selection(this.#user), pivot);
    if (this.#drag) this.#endDrag(this.#drag.drop());
    if (!this.#ended) this.#drag = drag;
    const isOpen = () => this.#drag === drag;
    const end = (/** @type {Command[]} */ commands) => (isOpen() ? this.#endDrag(commands) : Promise.resolve(this.#ended ?? null));
    return {
      get open() {
        return isOpen();
      },
      to: (motion) => {
        if (!isOpen()) return;
        drag.to(motion);
        this.prediction.extend(drag);
        this.sendFrame();
        this.#changed();
      },
      drop: () => end(drag.drop()),
      cancel: () => {
        this.prediction.invalidate();
        return end(drag.cancel());
      },
    };
  }

  /** Sends the open drag's newest motion, if that is due and safe. */
  sendFrame() {
    if (!this.#drag || !this.#host.online() || this.outbox.selections) return;
    const frame = this.#drag.frame(this.prediction.replica.locks.selection(this.#user), (continues) => this.outbox.number(continues));
    if (frame) this.#host.send(encodeCommand("Drag", frame));
  }

  /** @param {bigint} serial */
  done(serial) {
    if (this.outbox.done(serial)) this.#rebase();
  }

  /** Says whether the user should hear of it. A refused frame is made up for by the end of its drag. @param {bigint} serial @param {Refusal} why */
  refused(serial, why) {
    if (why.command === "Drag") this.#drag?.interrupt(serial);
    const kept = this.outbox.refuse(serial, why);
    if (kept) this.#rebase();
    return kept || why.command !== "Drag";
  }

  disconnected() {
    this.#drag?.interrupt();
  }

  /** @param {Refusal} why */
  end(why) {
    this.#ended = why;
    this.#drag = undefined;
    this.outbox.abandon(why);
    this.#rebase();
  }

  /** @param {Command[]} commands @returns {Answer} */
  #endDrag(commands) {
    this.#drag = undefined;
    this.#changed();
    return commands.map((command) => this.submit(command)).pop() ?? Promise.resolve(null);
  }

  /** @returns {import("./prediction.js").Guess[]} */
  #guesses() {
    return [...this.outbox.kept.map(({ guess }) => guess), this.#drag].filter((guess) => guess !== undefined);
  }

  #rebase() {
    this.prediction.invalidate();
    this.#changed();
  }

  #changed() {
    this.#unconfirmedIds = undefined;
    this.#host.changed();
  }
}
