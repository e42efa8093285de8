// One user on one map, in the binary protocol over WebSocket. It reconnects, and no command is applied twice.

import { FrameStream, VERSION, encode } from "./protocol.js";

/**
 * @typedef {{map: string, user: string, nickname: string, token: string}} Visit
 * @typedef {Record<string, any>} Frame
 * @typedef {import("./protocol.js").Packet["name"]} Name
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 * @typedef {"connecting" | "live" | "reconnecting"} State
 * @typedef {object} Listener
 * @property {(frame: Frame) => void} onFrame
 * @property {(state: State) => void} onState
 * @property {(reason: string) => void} onEnd
 */

const MOVES_CURSOR = new Set(["AssetCreate", "AssetMove", "AssetDelete", "Batch", "MapInit", "MapReady"]);
const MAGIC = Uint8Array.of(0xfe);
const FIRST_TRIES = 4;
const HANDSHAKE_MS = 10_000;
// The server sends a Ping at least every 2 s.
const SILENCE_MS = 6000;
// The server forgets serials after 24 hours.
const GIVE_UP_MS = 12 * 3600_000;

export class Connection {
  #visit;
  #listener;
  #client = crypto.getRandomValues(new BigUint64Array(1))[0] | 1n;
  #attempt = 0;
  #failures = 0;
  #heardAt = 0;
  #branch = 0n;
  #cursor = { branch: 0n, since: 0n };
  #sceneSeq = 0n;
  #serial = 0n;
  /** The object of the last numbered command, if a move may continue its serial. */
  #dragged = "";
  /** @type {{serial: bigint, bytes: Bytes}[]} Commands that the server has yet to settle. */
  #kept = [];
  /** @type {WebSocket | undefined} */
  #socket;
  #welcomed = false;
  #timer = 0;

  /** @param {Visit} visit @param {Listener} listener */
  constructor(visit, listener) {
    this.#visit = visit;
    this.#listener = listener;
    listener.onState("connecting");
    this.#connect();
  }

  /**
   * Sends a logged command, now or once connected.
   * @param {Name} name
   * @param {Frame} [members]
   * @returns {bigint} its serial
   */
  command(name, members = {}) {
    if (name === "AssetMove" && members.object === this.#dragged) {
      const last = this.#kept.at(-1);
      if (last && !isNumbered(last.serial)) this.#kept.pop();
      this.#serial += 1n;
    } else {
      this.#serial = (stepOf(this.#serial) + 1n) << 32n;
    }
    this.#dragged = name === "AssetSelect" || name === "AssetMove" ? members.object : "";
    const bytes = encodeCommand(name, { ...members, serial: this.#serial });
    this.#kept.push({ serial: this.#serial, bytes });
    this.#send(bytes);
    return this.#serial;
  }

  /** @param {Frame} pose */
  pose(pose) {
    this.#send(encode("Pose", { stamp: Date.now() & 0xffff, ...pose }));
  }

  leave() {
    this.command("PlayerLeave");
    this.#disconnect();
  }

  /** @param {Bytes} bytes */
  #send(bytes) {
    if (this.#welcomed) this.#socket?.send(bytes);
  }

  #connect() {
    /** @type {Bytes[]} */
    let greeting;
    try {
      greeting = this.#greeting();
    } catch {
      return queueMicrotask(() => this.#end("The map id, name and token are too long."));
    }
    const socket = (this.#socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws")));
    const stream = new FrameStream();
    socket.binaryType = "arraybuffer";
    socket.onopen = () => greeting.forEach((frame) => socket.send(frame));
    socket.onclose = () => this.#retry();
    socket.onmessage = ({ data }) => {
      this.#heardAt = Date.now();
      this.#retryAfter(SILENCE_MS);
      for (const frame of stream.feed(data)) {
        if (socket === this.#socket) this.#receive(frame);
      }
    };
    this.#retryAfter(HANDSHAKE_MS);
  }

  /** @param {number} milliseconds */
  #retryAfter(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#retry(), milliseconds);
  }

  #greeting() {
    const { user, nickname, map, token } = this.#visit;
    const resume = { attempt: ++this.#attempt, ...this.#cursor };
    return [
      MAGIC,
      encode("Connect", { version: VERSION, client: this.#client, ...resume }),
      encodeCommand("PlayerJoin", { user, nickname, map, hasPeer: true, hasToken: token !== "", token }),
    ];
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (MOVES_CURSOR.has(frame.name) && frame.serial) this.#cursor = { branch: this.#branch, since: frame.serial };
    switch (frame.name) {
      case "Ping":
        return;
      case "Close":
        return frame.retry ? this.#retry(frame.reason) : this.#end(frame.reason);
      case "Welcome":
        this.#branch = frame.branch;
        this.#resume();
        break;
      case "NewBranch":
        this.#branch = frame.branch;
        break;
      case "SceneBegin":
        this.#sceneSeq = frame.seq;
        break;
      case "SceneEnd":
        this.#cursor = { branch: this.#branch, since: this.#sceneSeq };
        break;
      case "MapReady":
        this.#listener.onState("live");
        break;
      case "Done":
        this.#kept = this.#kept.filter(({ serial }) => serial > frame.serial);
        break;
      case "Refusal":
        this.#kept = this.#kept.filter(({ serial }) => serial !== frame.serial);
    }
    this.#listener.onFrame(frame);
  }

  #resume() {
    this.#failures = 0;
    this.#welcomed = true;
    this.#send(encodeCommand("MapReady", {}));
    for (const { bytes } of this.#kept) this.#send(bytes);
  }

  #retry(reason = "The server cannot be reached, or does not take WebSockets from this address.") {
    const neverIn = this.#branch === 0n;
    if (neverIn ? this.#failures >= FIRST_TRIES : Date.now() - this.#heardAt > GIVE_UP_MS) return this.#end(reason);
    this.#disconnect();
    this.#listener.onState(neverIn ? "connecting" : "reconnecting");
    const pause = Math.min(200 * 2 ** this.#failures++, 2000) * (0.5 + Math.random() / 2);
    this.#timer = setTimeout(() => this.#connect(), pause);
  }

  /** @param {string} reason */
  #end(reason) {
    this.#disconnect();
    this.#listener.onEnd(reason);
  }

  #disconnect() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
    }
    this.#socket = undefined;
    this.#welcomed = false;
  }
}

/** The moves of a drag share the step of the command that began it. @param {bigint} serial */
export const stepOf = (serial) => serial >> 32n;

/** @param {bigint} serial */
const isNumbered = (serial) => BigInt.asUintN(32, serial) === 0n;

/** @param {Name} name @param {Frame} members */
const encodeCommand = (name, members) => encode(name, { time: BigInt(Date.now()), ...members });
