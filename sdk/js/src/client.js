import { idList, text } from "./batch.js";
import { copying, idMaker } from "./copies.js";
import { ZERO } from "./geometry.js";
import { settingsOf } from "./options.js";
import { encodeCommand } from "./outbox.js";
import { Limits } from "./protocol.js";
import { Refusal } from "./refusal.js";
import { Scene } from "./scene.js";
import { Session } from "./session.js";

/** @import { Batch } from "./batch.js" */
/** @import { Options } from "./options.js" */
/** @import { Answer } from "./outbox.js" */
/** @import { Player } from "./players.js" */
/** @import { Vector } from "./protocol.js" */
/** @import { Copied } from "./scene.js" */
/** @import { Events } from "./session.js" */

/** Returns a client once its scene has arrived. It rejects with a Refusal. @param {Options} options */
export async function connect(options) {
  const client = new Client(options);
  await client.ready;
  return client;
}

/** One user on one map. It reconnects by itself, and edits work at any time: they show at once, and are sent when they can be. */
export class Client {
  #session;
  #editor;
  #newId = idMaker((id) => this.scene.objects.has(id) || this.durable.objects.has(id));

  /** @param {Options} options */
  constructor(options) {
    const settings = settingsOf(options);
    this.#session = new Session(settings);
    this.#editor = this.#session.editor;
    /** @readonly */
    this.user = settings.join.user;
    /** The scene to draw: the durable one with the user's unconfirmed edits and selection, and everyone's drags. @readonly */
    this.scene = new Scene(() => this.#editor.prediction.current());
    /** Only what the server has stored. @readonly */
    this.durable = new Scene(() => this.#editor.prediction.replica);
    /** Settles when the scene first arrives, or the client ends before that. @readonly @type {Promise<void>} */
    this.ready = new Promise((resolve, reject) => {
      this.on("status", (status) => (status === "online" ? resolve() : reject(this.error ?? new Refusal({ code: "left", reason: "the client was closed" }))));
    });
    this.ready.catch(() => {}); // nobody has to wait for it
  }

  get status() { return this.#session.status; }
  /** Why the client has ended, unless by `close`. */
  get error() { return this.#session.error; }
  get rights() { return this.#session.rights; }
  /** The others, by user. @returns {ReadonlyMap<string, Player>} */
  get players() { return this.#session.players.all; }
  /** The user's own, as predicted. */
  get selection() { return this.scene.selection(this.user); }
  /** The durable scene's position in the map's history. */
  get seq() { return Number(this.#editor.prediction.replica.cursor.since); }
  /** How many edits the server has yet to answer. A drag is one. */
  get unconfirmed() { return this.#editor.unconfirmed; }
  /** Whether one of them names the object. @param {string} id */
  isUnconfirmed(id) { return this.#editor.isUnconfirmed(id); }

  /**
   * Adds a listener, and returns the function that removes it.
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {(value: Events[Name]) => void} listener
   */
  on(name, listener) {
    if (name === "change" && !this.#session.events.has(name)) this.#session.takeChanges();
    return this.#session.events.on(name, listener);
  }

  /**
   * Glides avatars and the others' drags. Call it before drawing each frame; if it is never called, they jump.
   * @returns {boolean} Whether something is still on its way.
   */
  animate(now = performance.now()) { return this.#session.animate(now); }

  /** Returns an id that no object has, and that another client is very unlikely to pick. */
  newId() { return this.#newId(); }

  /** @param {Batch} batch @returns {Answer} */
  apply({ label, changes }) {
    const guess = { changes: atMost(Limits.MaxChanges, [...changes], "changes in a batch") };
    return this.#editor.submit({ name: "Batch", members: { label, ...guess }, guess, edit: true });
  }

  /** Locks these objects, all or none, and releases the rest. @param {Iterable<string>} ids @returns {Answer} */
  setSelection(ids) {
    const objects = selectable(ids);
    return this.#editor.submit({ name: objects.length ? "Select" : "Deselect", members: { objects }, guess: { release: "all", select: objects } });
  }

  /** @param {Iterable<string>} ids @returns {Answer} */
  addToSelection(ids) {
    const objects = selectable(ids);
    return this.#editor.submit({ name: "Select", members: { objects, add: true }, guess: { select: objects } });
  }

  /** @param {Iterable<string>} ids @returns {Answer} */
  removeFromSelection(ids) {
    const objects = selectable(ids); // To the server, none means all.
    return objects.length ? this.#editor.submit({ name: "Deselect", members: { objects }, guess: { release: objects } }) : Promise.resolve(null);
  }

  /** Copies objects with their subtrees, selects the copies and returns their ids. @param {Iterable<string>} ids */
  duplicate(offset = ZERO, ids = this.selection) {
    return this.#addCopies(copying("Duplicate", this.scene.copy(idList(ids)), offset, this.#newId, true));
  }

  /** Is `duplicate` for what Scene.copy gave, perhaps on another map. The copies have no parent. @param {Copied[]} copied */
  paste(copied, offset = ZERO) {
    return this.#addCopies(copying("Paste", copied, offset, this.#newId, false));
  }

  /** @param {{batch: Batch, roots: string[]}} copies */
  #addCopies({ batch, roots }) {
    if (roots.length) {
      this.apply(batch);
      this.setSelection(roots);
    }
    return roots;
  }

  /** Starts to drag the selection. It turns and scales about the pivot. */
  beginDrag(pivot = ZERO) { return this.#editor.beginDrag(pivot); }
  /** Makes one undo step of the edits from here to `endGesture`. */
  beginGesture(label = "") { return this.#editor.submit({ name: "GestureBegin", members: { label } }); }
  endGesture() { return this.#editor.submit({ name: "GestureEnd" }); }
  /** Takes back the user's last step. It shows once the server has done it. */
  undo() { return this.#editor.submit({ name: "Undo", edit: true }); }
  redo() { return this.#editor.submit({ name: "Redo", edit: true }); }
  /** Deletes everything on the map. Undo does not bring it back. */
  clear() { return this.#editor.submit({ name: "MapInit", guess: { clear: true }, edit: true }); }

  /** Gives or takes a user's right to edit. Only the map's admin may. @param {string} user @param {boolean} creator */
  setCreator(user, creator) {
    return this.#editor.submit({ name: "ManagerEdit", members: { target: text(user, "a user"), action: creator ? "Add" : "Delete" } });
  }

  /** Moves the user's avatar. @param {Vector} position */
  move(position, rotation = ZERO) { this.#session.presence.move(position, rotation); }
  /** @param {Vector} position */
  jump(position, rotation = ZERO) { this.#session.presence.jump(position, rotation); }
  /** Says where the camera is, so that what is near it comes most often. @param {Vector | null} position Null for the avatar's. */
  lookAt(position) { this.#session.presence.lookAt(position); }
  /** Sets a value that the others see for as long as the user stays. @param {string} key @param {unknown} value Undefined removes it. */
  setState(key, value) { this.#session.presence.setState(key, value); }

  /**
   * Sends to the named users, or to all others. Messages are not kept, so it returns false while offline.
   * @param {string} topic @param {string | Uint8Array} body @param {Iterable<string>} [to]
   */
  sendMessage(topic, body, to = []) { return this.#message(topic, body, to, false); }
  /** Is `sendMessage` for what may be lost. @param {string} topic @param {string | Uint8Array} body @param {Iterable<string>} [to] */
  sendUnreliable(topic, body, to = []) { return this.#message(topic, body, to, true); }

  /** @param {string} topic @param {string | Uint8Array} content @param {Iterable<string>} to @param {boolean} unreliable */
  #message(topic, content, to, unreliable) {
    const body = content instanceof Uint8Array ? content : new TextEncoder().encode(text(content, "a body that is no Uint8Array"));
    return this.#session.connection.send(encodeCommand("PlayerMessage", { topic, body, to: idList(to), unreliable }));
  }

  /** Waits for the answers that are outstanding. It rejects with the first Refusal among them, or with why the client has ended. */
  async wait() {
    const refusal = (await Promise.all(this.#editor.outbox.kept.map(({ answer }) => answer))).find(Boolean) ?? this.error;
    if (refusal) throw refusal;
  }

  /** Leaves the map. Unconfirmed edits may be lost, so `wait` first. */
  close() { this.#session.end(null); }
}

/** @type {<T>(limit: number, list: T[], what: string) => T[]} */
const atMost = (limit, list, what) => {
  if (list.length > limit) throw new RangeError(`there can be at most ${limit} ${what}, not ${list.length}`);
  return list;
};

/** @param {Iterable<string>} ids */
const selectable = (ids) => atMost(Limits.MaxSelection, idList(ids), "objects in a selection");
