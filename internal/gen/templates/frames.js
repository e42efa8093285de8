/** The most bytes in any frame. */
export const MAX_FRAME = 64 << 20;
const MAX_SIZE_BYTES = 4;

/**
 * @typedef {object} Vector
 * @property {number} x
 * @property {number} y
 * @property {number} z
 */

/** @typedef {Packet | {name: 'Unknown', id: number, serial: bigint}} Frame */

/**
 * What `encode` takes for a T: any member may be left out, at any depth.
 * @template T
 * @typedef {T extends Vector | Uint8Array ? T : T extends (infer Item)[] ? Fields<Item>[] :
 *   T extends object ? {[Key in keyof T]?: Fields<T[Key]>} : T} Fields
 */

{{template "reader.js"}}
{{template "writer.js"}}
/** @type {(m: any) => number} */
const maskHeader = (m) => (m.user ? 1 : 0) | (m.time ? 2 : 0) | (m.serial ? 4 : 0);

/** @type {(w: Writer, m: any, mask: number) => void} */
const writeHeader = (w, m, mask) => {
  if (mask & 1) w.string(m.user);
  if (mask & 2) w.varint(m.time, 64, true, 'time');
  if (mask & 4) w.varint(m.serial, 64, false, 'serial');
};

/**
 * Writes one frame. A member that is left out is zero, and an optional group needs its flag.
 * @template {Packet['name']} Name
 * @param {Name} name
 * @param {Fields<Extract<Packet, {name: Name}>>} [fields]
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function encode(name, fields) {
  const message = byName.get(name);
  if (!message) throw new RangeError(`there is no message ${name}`);
  const w = new Writer();
  w.struct(() => {
    w.uint(message.id);
    message.write(w, fields ?? {});
  }, null);
  if (w.at > MAX_FRAME) throw new RangeError(`${name} does not fit in a frame`);
  return w.data.slice(0, w.at);
}

/**
 * @param {Reader} r At the id of a frame.
 * @returns {Frame}
 */
function decode(r) {
  const id = r.u16(), message = byId.get(id);
  if (message) return message.read(r, r.mask());
  const isCommand = id < 100 || id >= 1000; // and so starts as a Ping does
  return {name: 'Unknown', id, serial: isCommand ? readPing(r, r.mask() & 7).serial : 0n};
}

/** Turns the binary messages of one WebSocket into frames, wherever they were split or joined. */
export class FrameStream {
  #held = new Writer(); // the start of a frame
  #limit;

  /** @param {number} limit The most bytes in a frame. Only bytes that have arrived take memory. */
  constructor(limit = MAX_FRAME) { this.#limit = limit; }

  /**
   * Returns the frames that these bytes complete. It throws on a malformed one, and the stream is then lost.
   * @param {Uint8Array | ArrayBuffer} bytes
   * @returns {Frame[]}
   */
  feed(bytes) {
    let data = bytes instanceof Uint8Array ? bytes : new Uint8Array(bytes);
    const continues = this.#held.at > 0;
    if (continues) {
      this.#held.append(data);
      data = this.#held.data.subarray(0, this.#held.at);
    }
    const r = new Reader(data), frames = [];
    let start = 0;
    for (; this.#enter(r, start); start = r.end) frames.push(decode(r));
    if (continues && start === 0) return frames;
    if (continues) this.#held = new Writer();
    this.#held.append(data.subarray(start));
    return frames;
  }

  /**
   * Confines r to the frame at start, if all of it has arrived.
   * @param {Reader} r
   * @param {number} start
   */
  #enter(r, start) {
    let size = 0, width = 0;
    for (let more = true; more; width++) {
      if (width === MAX_SIZE_BYTES) throw new RangeError('the size of a frame is out of range');
      if (start + width === r.data.length) return false;
      size |= (r.data[start + width] & 127) << (7 * width);
      more = r.data[start + width] > 127;
    }
    if (size === 0 || width + size > this.#limit) throw new RangeError('the size of a frame is out of range');
    r.at = start + width;
    r.end = r.at + size;
    return r.end <= r.data.length;
  }
}
