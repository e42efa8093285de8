import { encodeCommand } from "./outbox.js";
import { FrameStream, VERSION, encode } from "./protocol.js";
import { Refusal } from "./refusal.js";

/** @import { Socket, settingsOf } from "./options.js" */
/** @import { Frame } from "./protocol.js" */

/**
 * @typedef {object} Listener
 * @property {() => {branch: bigint, since: bigint}} cursor
 * @property {(frames: Frame[]) => void} receive
 * @property {() => void} lost It will try again.
 * @property {(why: Refusal) => void} ended
 */

const BINARY_PROTOCOL = Uint8Array.of(0xfe);
const FIRST_TRIES = 4;
const HANDSHAKE_MS = 10_000;
/** The server sends something at least every 2 s. */
const SILENCE_MS = 6000;
/** The server forgets serials after 24 hours, and would then apply a command twice. */
const GIVE_UP_MS = 23 * 3600_000;

/** Keeps a socket to the server open, as one client. */
export class Connection {
  #settings;
  #listener;
  #client = crypto.getRandomValues(new BigUint64Array(1))[0] | 1n;
  #attempt = 0;
  #failures = 0;
  /** When the server last spoke on a connection that it had accepted. */
  #heardAt = 0;
  /** @type {Socket | undefined} */
  #socket;
  #open = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {ReturnType<typeof settingsOf>} settings @param {Listener} listener */
  constructor(settings, listener) {
    this.#settings = settings;
    this.#listener = listener;
    this.#connect();
  }

  /** Lets `send` through. The listener calls it at the Welcome, when it is ready to send what it has kept. */
  accept() {
    this.#open = true;
    this.#failures = 0;
    this.#heardAt = Date.now();
  }

  /** Says whether the bytes went out. @param {Uint8Array<ArrayBuffer>} bytes */
  send(bytes) {
    if (this.#open) this.#socket?.send(bytes);
    return this.#open;
  }

  async #connect() {
    const { urls, join, WebSocket } = this.#settings, attempt = ++this.#attempt, url = urls[(attempt - 1) % urls.length];
    const unreachable = () => this.#retry("unreachable", `${url} cannot be reached, or takes no WebSockets from this origin`);
    this.#after(HANDSHAKE_MS, unreachable);
    const deadline = this.#timer, current = () => deadline === this.#timer;
    try {
      const token = await this.#settings.token();
      if (!current()) return;
      // A machine that has slept may only now find that its time is up.
      if (this.#outOfTime()) return unreachable();
      const socket = (this.#socket = new WebSocket(url)), stream = new FrameStream();
      socket.binaryType = "arraybuffer";
      socket.onclose = socket.onerror = unreachable;
      socket.onopen = () => {
        socket.send(BINARY_PROTOCOL);
        socket.send(encode("Connect", { version: VERSION, client: this.#client, attempt, ...this.#listener.cursor() }));
        socket.send(encodeCommand("PlayerJoin", { ...join, hasPeer: true, hasToken: !!token, token }));
      };
      socket.onmessage = ({ data }) => {
        this.#after(SILENCE_MS, unreachable);
        this.#read(stream, data);
      };
    } catch (error) {
      if (current()) this.#retry("unreachable", `${url}: ${error}`);
    }
  }

  /** @param {FrameStream} stream @param {ArrayBuffer | Uint8Array} data */
  #read(stream, data) {
    let frames;
    try {
      frames = stream.feed(data);
      if (this.#open) this.#heardAt = Date.now();
      this.#listener.receive(frames); // which unpacks what the frames hold
    } catch (error) {
      return this.#socket && this.#retry("malformed", `the server's answer cannot be read: ${error}`);
    }
    const last = frames.at(-1);
    if (last?.name !== "Close" || !this.#socket) return;
    if (last.retry) this.#retry(last.code, last.reason);
    else this.#listener.ended(new Refusal(last));
  }

  #outOfTime() {
    return this.#heardAt > 0 && Date.now() - this.#heardAt > GIVE_UP_MS;
  }

  /** @param {string} code @param {string} reason */
  #retry(code, reason) {
    this.disconnect();
    const tries = FIRST_TRIES * this.#settings.urls.length;
    if ((++this.#failures >= tries && !this.#heardAt) || this.#outOfTime()) return this.#listener.ended(new Refusal({ code, reason }));
    this.#after(Math.min(100 * 2 ** this.#failures, 2000) * (0.5 + Math.random() / 2), () => this.#connect());
    this.#listener.lost();
  }

  /** @param {number} milliseconds @param {() => void} action */
  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }

  /** Closes the socket, and does not try again. */
  disconnect() {
    const socket = this.#socket;
    clearTimeout(this.#timer);
    this.#socket = this.#timer = undefined;
    this.#open = false;
    if (!socket) return;
    // Node ends the process for an error that nobody listens to.
    socket.onopen = socket.onmessage = socket.onclose = socket.onerror = () => {};
    socket.close();
  }
}
