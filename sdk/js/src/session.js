import { Connection } from "./connection.js";
import { Editor } from "./editor.js";
import { Emitter } from "./events.js";
import { encodeCommand } from "./outbox.js";
import { Players } from "./players.js";
import { Presence } from "./presence.js";
import { nameOf } from "./protocol.js";
import { Refusal } from "./refusal.js";

/** @import { settingsOf } from "./options.js" */
/** @import { Frame } from "./protocol.js" */
/** @typedef {"connecting" | "online" | "reconnecting" | "closed"} Status It is "online" once the scene has arrived. */
/** @typedef {{creator: boolean, admin: boolean}} Rights */
/** @typedef {{user: string, topic: string, body: Uint8Array, text: string}} Message */

/**
 * What differs from the last "change". All three are empty if only a count, or a glide's goal, has changed.
 * @typedef {object} Changes
 * @property {Set<string>} objects Made, deleted or changed, with the descendants that moved along. "" is the map's properties.
 * @property {Set<string>} locks Objects whose holder has changed.
 * @property {Set<string>} players
 */

/**
 * @typedef {object} Events
 * @property {Changes} change
 * @property {Status} status
 * @property {Rights} rights
 * @property {Refusal} refusal
 * @property {Message} message
 * @property {string} jump The user.
 * @property {string[]} deselected The server has taken these from the selection, as it does with an idle lock.
 */

/** Hands what the server sends to the parts of a client, and tells listeners what came of it. */
export class Session {
  /** @type {Emitter<Events>} */
  events = new Emitter();
  players = new Players();
  presence = new Presence((bytes) => this.connection.send(bytes));
  /** @type {Status} */
  status = "connecting";
  /** @type {Refusal | null} */
  error = null;
  /** @type {Rights} */
  rights = { creator: false, admin: false };
  #user;
  #animated = false;
  #due = false;

  /** @param {ReturnType<typeof settingsOf>} settings */
  constructor(settings) {
    this.#user = settings.join.user;
    /** @type {Editor} */
    this.editor = new Editor(this.#user, {
      send: (bytes) => this.connection.send(bytes),
      online: () => this.status === "online",
      changed: () => this.#announceSoon(),
    });
    /** @type {Connection} */
    this.connection = new Connection(settings, {
      cursor: () => this.editor.prediction.replica.cursor,
      receive: (frames) => this.#receive(frames),
      lost: () => {
        this.editor.disconnected();
        if (this.status === "online") this.#setStatus("reconnecting");
      },
      ended: (why) => this.end(why),
    });
  }

  /** @param {Refusal | null} why Null if the user has left. */
  end(why) {
    if (this.status === "closed") return;
    if (!why) this.connection.send(encodeCommand("PlayerLeave", { serial: this.editor.outbox.number(false) }));
    this.connection.disconnect();
    this.error = why;
    this.#setStatus("closed"); // first, so that a listener can still count the edits that go unanswered
    this.editor.end(why ?? new Refusal({ code: "left", reason: "the client was closed before the server answered" }));
  }

  /** @param {number} now */
  animate(now) {
    this.#animated = true;
    if (this.#advance(now) || this.#due) this.announce();
    return this.players.moving || this.editor.otherDrags.moving(now);
  }

  /** Tells the listeners what has changed. */
  announce() {
    this.#due = false;
    if (this.events.has("change")) this.events.emit("change", this.takeChanges());
  }

  /** @returns {Changes} */
  takeChanges() {
    return { ...this.editor.prediction.takeChanges(), players: this.players.takeChanges() };
  }

  #announceSoon() {
    if (!this.#due) queueMicrotask(() => this.#due && this.announce());
    this.#due = true;
  }

  /** Says whether anything has moved. @param {number} now */
  #advance(now) {
    const walked = this.players.moving, dragged = this.editor.otherDrags.advance(now);
    this.players.advance(now);
    if (dragged) this.editor.prediction.invalidate();
    return walked || dragged;
  }

  /** @param {Frame[]} frames */
  #receive(frames) {
    const { editor } = this, { replica } = editor.prediction, now = performance.now();
    const held = editor.outbox.selections ? undefined : replica.locks.selection(this.#user);
    for (const frame of frames) {
      if (this.status === "closed") return;
      replica.take(frame);
      this.players.take(frame, now);
      this.#take(frame);
      if (frame.name !== "Ping") this.#announceSoon();
    }
    if (editor.otherDrags.follow(replica, this.#user, now)) editor.prediction.invalidate();
    if (!this.#animated) this.#advance(Infinity);
    editor.sendFrame();
    if (held && held !== replica.locks.selection(this.#user)) {
      const lost = [...held].filter((id) => replica.locks.get(id) !== this.#user && replica.tree.objects.has(id));
      if (lost.length) this.events.emit("deselected", lost);
    }
  }

  /** @param {Frame} frame */
  #take(frame) {
    switch (frame.name) {
      case "Welcome":
        this.connection.accept();
        for (const bytes of [encodeCommand("MapReady"), ...this.editor.outbox.resume()]) this.connection.send(bytes);
        return this.presence.resume();
      case "MapReady":
        return this.#setStatus("online");
      case "Rights":
        return this.events.emit("rights", (this.rights = { creator: frame.creator, admin: frame.admin }));
      case "Done":
        return this.editor.done(frame.serial);
      case "Refusal": {
        const why = new Refusal(frame, nameOf(frame.command));
        return this.editor.refused(frame.serial, why) && this.events.emit("refusal", why);
      }
      case "PlayerMessage":
        return this.events.emit("message", { user: frame.user, topic: frame.topic, body: frame.body, text: new TextDecoder().decode(frame.body) });
      case "PlayerJump":
        return this.events.emit("jump", frame.user);
    }
  }

  /** @param {Status} status */
  #setStatus(status) {
    if (status !== this.status) this.events.emit("status", (this.status = status));
  }
}
