// Code generated from schema.xml by internal/gen. DO NOT EDIT.

export const VERSION = 1;

/** What the server accepts. */
export const Limits = Object.freeze({
});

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

const decoder = new TextDecoder('utf-8', {ignoreBOM: true});
const SHORT_STRING = 24; // up to here, a loop beats a call of the decoder

const tooShort = () => new RangeError('a frame ends before its members do');
const outOfRange = () => new RangeError('a number is out of its range');

/** Reads one frame, and never beyond it. */
class Reader {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.data = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.at = 0;
    this.end = bytes.length; // of the frame or struct that is being read
  }

  /** @param {number} size */
  take(size) {
    if (size > this.end - this.at) throw tooShort();
    this.at += size;
    return this.at - size;
  }

  /**
   * Reads a varint, which is exact up to 2^53.
   * @param {number} most
   */
  uint(most) {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const part = this.data[this.take(1)];
      value += (part & 127) * scale;
      if (value > most || (scale === 2 ** 63 && part > 1)) throw outOfRange();
      if (part < 128) return value;
    }
  }

  /** @param {number} most */
  int(most) {
    const zigzag = this.uint(most);
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  u64() {
    const start = this.at, rough = this.uint(Infinity);
    if (rough <= Number.MAX_SAFE_INTEGER) return BigInt(rough);
    let value = 0n;
    for (let i = this.at - 1; i >= start; i--) value = (value << 7n) | BigInt(this.data[i] & 127);
    return value;
  }

  i64() {
    const zigzag = this.u64();
    return (zigzag >> 1n) ^ -(zigzag & 1n);
  }

  /** Gives the low 32 bits, which are all that this schema uses. */
  mask() {
    const start = this.at, rough = this.uint(Infinity);
    if (rough <= Number.MAX_SAFE_INTEGER) return rough | 0;
    this.at = start;
    return Number(BigInt.asIntN(32, this.u64()));
  }

  bool() { return this.uint(1) === 1; }
  u8() { return this.uint(0xff); }
  u16() { return this.uint(0xffff); }
  u32() { return this.uint(0xffffffff); }
  i8() { return this.int(0xff); }
  i16() { return this.int(0xffff); }
  i32() { return this.int(0xffffffff); }
  fixed32() { return this.view.getUint32(this.take(4), true); }
  fixed64() { return this.view.getBigUint64(this.take(8), true); }
  float() { return this.view.getFloat32(this.take(4), true); }
  double() { return this.view.getFloat64(this.take(8), true); }
  vector() { return {x: this.float(), y: this.float(), z: this.float()}; }
  bytes() { return new Uint8Array(this.data.subarray(this.take(this.u32()), this.at)); }

  string() {
    const start = this.take(this.u32());
    let text = '', i = start;
    if (this.at - start <= SHORT_STRING) {
      while (i < this.at && this.data[i] < 128) text += String.fromCharCode(this.data[i++]);
    }
    return i === this.at ? text : decoder.decode(this.data.subarray(start, this.at));
  }

  /**
   * @template T
   * @param {number} itemSize The fewest bytes in an item.
   * @param {() => T} item
   */
  list(itemSize, item) {
    const count = this.u32(), items = [];
    if (count * itemSize > this.end - this.at) throw tooShort();
    while (items.length < count) items.push(item());
    return items;
  }

  /**
   * @template T
   * @param {(r: Reader, mask: number) => T} read
   */
  struct(read) {
    const outer = this.end, start = this.take(this.u32());
    this.end = this.at;
    this.at = start;
    const value = read(this, this.mask());
    this.at = this.end;
    this.end = outer;
    return value;
  }
}

const encoder = new TextEncoder();

/** @type {(value: number | undefined) => boolean} */
const hasFloat = (value) => !Object.is(value ?? 0, 0); // -0 must be written, to come back the same

/** @type {(v: Vector | undefined) => boolean} */
const hasVector = (v) => !!v && (hasFloat(v.x) || hasFloat(v.y) || hasFloat(v.z));

/**
 * @param {number | bigint} value
 * @param {number} bits
 * @param {boolean} signed
 * @param {string} member
 */
function integer(value, bits, signed, member) {
  const whole = typeof value === 'bigint' || Number.isInteger(value) ? BigInt(value) : null;
  if (whole === null || whole !== (signed ? BigInt.asIntN : BigInt.asUintN)(bits, whole)) {
    throw new RangeError(`${member} is not an integer in its range`);
  }
  return whole;
}

/** A buffer that grows as it is written. */
class Writer {
  data = new Uint8Array(64);
  view = new DataView(this.data.buffer);
  at = 0;

  /**
   * Returns where the next bytes go. It may replace `data` and `view`.
   * @param {number} size
   */
  claim(size) {
    if (this.at + size > this.data.length) {
      const data = new Uint8Array(2 * (this.at + size));
      data.set(this.data);
      this.data = data;
      this.view = new DataView(data.buffer);
    }
    this.at += size;
    return this.at - size;
  }

  /** @param {Uint8Array} bytes */
  append(bytes) {
    const at = this.claim(bytes.length);
    this.data.set(bytes, at);
  }

  /** @param {number} value */
  byte(value) {
    const at = this.claim(1);
    this.data[at] = value;
  }

  /** @param {number} value Of at most 32 bits. */
  uint(value) {
    for (; value > 127; value >>>= 7) this.byte(value | 128);
    this.byte(value);
  }

  /**
   * @param {number | bigint} value
   * @param {number} bits
   * @param {boolean} signed
   * @param {string} member
   */
  varint(value, bits, signed, member) {
    let rest = integer(value, bits, signed, member);
    if (signed) rest = (rest << 1n) ^ (rest >> 63n);
    for (; rest > 127n; rest >>= 7n) this.byte(Number(rest & 127n) | 128);
    this.byte(Number(rest));
  }

  /**
   * @param {number | bigint} value
   * @param {number} bits
   * @param {string} member
   */
  fixed(value, bits, member) {
    let rest = integer(value, bits, false, member);
    for (; bits > 0; bits -= 8, rest >>= 8n) this.byte(Number(rest & 255n));
  }

  /** @param {boolean} value */
  bool(value) { this.byte(value ? 1 : 0); }

  /** @param {number} value */
  float(value) {
    const at = this.claim(4);
    this.view.setFloat32(at, value, true);
  }

  /** @param {number} value */
  double(value) {
    const at = this.claim(8);
    this.view.setFloat64(at, value, true);
  }

  /** @param {Vector} value */
  vector({x, y, z}) {
    this.float(x);
    this.float(y);
    this.float(z);
  }

  /** @param {string} value */
  string(value) { this.bytes(encoder.encode(value)); }

  /** @param {Uint8Array} value */
  bytes(value) {
    this.uint(value.length);
    this.append(value);
  }

  /**
   * @param {any[]} items
   * @param {(item: any) => void} write
   */
  list(items, write) {
    this.uint(items.length);
    for (const item of items) write(item);
  }

  /**
   * Writes a struct or a frame after its size, for which it leaves one byte at first.
   * @param {(w: Writer, value: any) => void} write
   * @param {any} value
   */
  struct(write, value) {
    const start = this.claim(1);
    write(this, value);
    const size = this.at - start - 1, width = Math.ceil((32 - Math.clz32(size)) / 7);
    this.claim(width - 1);
    if (width > 1) this.data.copyWithin(start + width, start + 1, start + 1 + size);
    this.at = start;
    this.uint(size);
    this.at += size;
  }
}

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

/**
 * Enters a map.
 * @typedef {object} PlayerJoin
 * @property {'PlayerJoin'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 * @property {string} nickname
 * @property {string} map
 * @property {boolean} hasPeer
 * @property {string} peer The address of the client's own file server.
 * @property {boolean} hasToken
 * @property {string} token A JWT. It is never echoed, relayed or logged.
 */

/** @type {(r: Reader, mask: number) => PlayerJoin} */
const readPlayerJoin = (r, mask) => ({
  name: 'PlayerJoin',
  user: mask & 1 ? r.string() : '',
  time: mask & 2 ? r.i64() : 0n,
  serial: mask & 4 ? r.u64() : 0n,
  nickname: mask & 0x8 ? r.string() : '',
  map: mask & 0x10 ? r.string() : '',
  hasPeer: (mask & 0x20) !== 0,
  peer: mask & 0x40 ? r.string() : '',
  hasToken: (mask & 0x80) !== 0,
  token: mask & 0x100 ? r.string() : '',
});

/** @type {(m: any) => number} */
const maskPlayerJoin = (m) => maskHeader(m)
  | (m.nickname ? 0x8 : 0)
  | (m.map ? 0x10 : 0)
  | (m.hasPeer ? 0x20 : 0)
  | (m.hasPeer && m.peer ? 0x40 : 0)
  | (m.hasToken ? 0x80 : 0)
  | (m.hasToken && m.token ? 0x100 : 0);

/** @type {(w: Writer, m: any) => void} */
const writePlayerJoin = (w, m) => {
  const mask = maskPlayerJoin(m);
  w.uint(mask >>> 0);
  writeHeader(w, m, mask);
  if (mask & 0x8) w.string(m.nickname);
  if (mask & 0x10) w.string(m.map);
  if (mask & 0x40) w.string(m.peer);
  if (mask & 0x100) w.string(m.token);
};

/**
 * Leaves the map.
 * @typedef {object} PlayerLeave
 * @property {'PlayerLeave'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 */

/** @type {(r: Reader, mask: number) => PlayerLeave} */
const readPlayerLeave = (r, mask) => ({
  name: 'PlayerLeave',
  user: mask & 1 ? r.string() : '',
  time: mask & 2 ? r.i64() : 0n,
  serial: mask & 4 ? r.u64() : 0n,
});

/** @type {(m: any) => number} */
const maskPlayerLeave = (m) => maskHeader(m);

/** @type {(w: Writer, m: any) => void} */
const writePlayerLeave = (w, m) => {
  const mask = maskPlayerLeave(m);
  w.uint(mask >>> 0);
  writeHeader(w, m, mask);
};

/**
 * Moves the sender's avatar.
 * @typedef {object} PlayerMove
 * @property {'PlayerMove'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 * @property {Vector} position
 * @property {Vector} rotation
 */

/** @type {(r: Reader, mask: number) => PlayerMove} */
const readPlayerMove = (r, mask) => ({
  name: 'PlayerMove',
  user: mask & 1 ? r.string() : '',
  time: mask & 2 ? r.i64() : 0n,
  serial: mask & 4 ? r.u64() : 0n,
  position: mask & 0x8 ? r.vector() : {x: 0, y: 0, z: 0},
  rotation: mask & 0x10 ? r.vector() : {x: 0, y: 0, z: 0},
});

/** @type {(m: any) => number} */
const maskPlayerMove = (m) => maskHeader(m)
  | (hasVector(m.position) ? 0x8 : 0)
  | (hasVector(m.rotation) ? 0x10 : 0);

/** @type {(w: Writer, m: any) => void} */
const writePlayerMove = (w, m) => {
  const mask = maskPlayerMove(m);
  w.uint(mask >>> 0);
  writeHeader(w, m, mask);
  if (mask & 0x8) w.vector(m.position);
  if (mask & 0x10) w.vector(m.rotation);
};

/**
 * Makes the sender's avatar jump.
 * @typedef {object} PlayerJump
 * @property {'PlayerJump'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 * @property {boolean} hasPose
 * @property {Vector} position
 * @property {Vector} rotation
 */

/** @type {(r: Reader, mask: number) => PlayerJump} */
const readPlayerJump = (r, mask) => ({
  name: 'PlayerJump',
  user: mask & 1 ? r.string() : '',
  time: mask & 2 ? r.i64() : 0n,
  serial: mask & 4 ? r.u64() : 0n,
  hasPose: (mask & 0x8) !== 0,
  position: mask & 0x10 ? r.vector() : {x: 0, y: 0, z: 0},
  rotation: mask & 0x20 ? r.vector() : {x: 0, y: 0, z: 0},
});

/** @type {(m: any) => number} */
const maskPlayerJump = (m) => maskHeader(m)
  | (m.hasPose ? 0x8 : 0)
  | (m.hasPose && hasVector(m.position) ? 0x10 : 0)
  | (m.hasPose && hasVector(m.rotation) ? 0x20 : 0);

/** @type {(w: Writer, m: any) => void} */
const writePlayerJump = (w, m) => {
  const mask = maskPlayerJump(m);
  w.uint(mask >>> 0);
  writeHeader(w, m, mask);
  if (mask & 0x10) w.vector(m.position);
  if (mask & 0x20) w.vector(m.rotation);
};

/**
 * Asks for the scene, and comes back after it.
 * @typedef {object} MapReady
 * @property {'MapReady'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 */

/** @type {(r: Reader, mask: number) => MapReady} */
const readMapReady = (r, mask) => ({
  name: 'MapReady',
  user: mask & 1 ? r.string() : '',
  time: mask & 2 ? r.i64() : 0n,
  serial: mask & 4 ? r.u64() : 0n,
});

/** @type {(m: any) => number} */
const maskMapReady = (m) => maskHeader(m);

/** @type {(w: Writer, m: any) => void} */
const writeMapReady = (w, m) => {
  const mask = maskMapReady(m);
  w.uint(mask >>> 0);
  writeHeader(w, m, mask);
};

/**
 * Places an object.
 * @typedef {object} AssetCreate
 * @property {'AssetCreate'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 * @property {string} asset
 * @property {string} object
 * @property {Vector} position
 * @property {Vector} rotation
 * @property {Vector} scale
 * @property {string} type
 * @property {boolean} meshCollider
 * @property {boolean} rigidbody
 */

/** @type {(r: Reader, mask: number) => AssetCreate} */
const readAssetCreate = (r, mask) => ({
  name: 'AssetCreate',
  user: mask & 1 ? r.string() : '',
  time: mask & 2 ? r.i64() : 0n,
  serial: mask & 4 ? r.u64() : 0n,
  asset: mask & 0x8 ? r.string() : '',
  object: mask & 0x10 ? r.string() : '',
  position: mask & 0x20 ? r.vector() : {x: 0, y: 0, z: 0},
  rotation: mask & 0x40 ? r.vector() : {x: 0, y: 0, z: 0},
  scale: mask & 0x80 ? r.vector() : {x: 0, y: 0, z: 0},
  type: mask & 0x100 ? r.string() : '',
  meshCollider: (mask & 0x200) !== 0,
  rigidbody: (mask & 0x400) !== 0,
});

/** @type {(m: any) => number} */
const maskAssetCreate = (m) => maskHeader(m)
  | (m.asset ? 0x8 : 0)
  | (m.object ? 0x10 : 0)
  | (hasVector(m.position) ? 0x20 : 0)
  | (hasVector(m.rotation) ? 0x40 : 0)
  | (hasVector(m.scale) ? 0x80 : 0)
  | (m.type ? 0x100 : 0)
  | (m.meshCollider ? 0x200 : 0)
  | (m.rigidbody ? 0x400 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeAssetCreate = (w, m) => {
  const mask = maskAssetCreate(m);
  w.uint(mask >>> 0);
  writeHeader(w, m, mask);
  if (mask & 0x8) w.string(m.asset);
  if (mask & 0x10) w.string(m.object);
  if (mask & 0x20) w.vector(m.position);
  if (mask & 0x40) w.vector(m.rotation);
  if (mask & 0x80) w.vector(m.scale);
  if (mask & 0x100) w.string(m.type);
};

/**
 * Takes an object's lock.
 * @typedef {object} AssetSelect
 * @property {'AssetSelect'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 * @property {string} object
 */

/** @type {(r: Reader, mask: number) => AssetSelect} */
const readAssetSelect = (r, mask) => ({
  name: 'AssetSelect',
  user: mask & 1 ? r.string() : '',
  time: mask & 2 ? r.i64() : 0n,
  serial: mask & 4 ? r.u64() : 0n,
  object: mask & 0x8 ? r.string() : '',
});

/** @type {(m: any) => number} */
const maskAssetSelect = (m) => maskHeader(m)
  | (m.object ? 0x8 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeAssetSelect = (w, m) => {
  const mask = maskAssetSelect(m);
  w.uint(mask >>> 0);
  writeHeader(w, m, mask);
  if (mask & 0x8) w.string(m.object);
};

/**
 * Releases an object's lock.
 * @typedef {object} AssetDeselect
 * @property {'AssetDeselect'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 * @property {string} object
 */

/** @type {(r: Reader, mask: number) => AssetDeselect} */
const readAssetDeselect = (r, mask) => ({
  name: 'AssetDeselect',
  user: mask & 1 ? r.string() : '',
  time: mask & 2 ? r.i64() : 0n,
  serial: mask & 4 ? r.u64() : 0n,
  object: mask & 0x8 ? r.string() : '',
});

/** @type {(m: any) => number} */
const maskAssetDeselect = (m) => maskHeader(m)
  | (m.object ? 0x8 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeAssetDeselect = (w, m) => {
  const mask = maskAssetDeselect(m);
  w.uint(mask >>> 0);
  writeHeader(w, m, mask);
  if (mask & 0x8) w.string(m.object);
};

/**
 * Moves, turns or scales an object.
 * @typedef {object} AssetMove
 * @property {'AssetMove'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 * @property {string} object
 * @property {Vector} position
 * @property {Vector} rotation
 * @property {Vector} scale
 */

/** @type {(r: Reader, mask: number) => AssetMove} */
const readAssetMove = (r, mask) => ({
  name: 'AssetMove',
  user: mask & 1 ? r.string() : '',
  time: mask & 2 ? r.i64() : 0n,
  serial: mask & 4 ? r.u64() : 0n,
  object: mask & 0x8 ? r.string() : '',
  position: mask & 0x10 ? r.vector() : {x: 0, y: 0, z: 0},
  rotation: mask & 0x20 ? r.vector() : {x: 0, y: 0, z: 0},
  scale: mask & 0x40 ? r.vector() : {x: 0, y: 0, z: 0},
});

/** @type {(m: any) => number} */
const maskAssetMove = (m) => maskHeader(m)
  | (m.object ? 0x8 : 0)
  | (hasVector(m.position) ? 0x10 : 0)
  | (hasVector(m.rotation) ? 0x20 : 0)
  | (hasVector(m.scale) ? 0x40 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeAssetMove = (w, m) => {
  const mask = maskAssetMove(m);
  w.uint(mask >>> 0);
  writeHeader(w, m, mask);
  if (mask & 0x8) w.string(m.object);
  if (mask & 0x10) w.vector(m.position);
  if (mask & 0x20) w.vector(m.rotation);
  if (mask & 0x40) w.vector(m.scale);
};

/**
 * Deletes an object, and with it the lock.
 * @typedef {object} AssetDelete
 * @property {'AssetDelete'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 * @property {string} object
 */

/** @type {(r: Reader, mask: number) => AssetDelete} */
const readAssetDelete = (r, mask) => ({
  name: 'AssetDelete',
  user: mask & 1 ? r.string() : '',
  time: mask & 2 ? r.i64() : 0n,
  serial: mask & 4 ? r.u64() : 0n,
  object: mask & 0x8 ? r.string() : '',
});

/** @type {(m: any) => number} */
const maskAssetDelete = (m) => maskHeader(m)
  | (m.object ? 0x8 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeAssetDelete = (w, m) => {
  const mask = maskAssetDelete(m);
  w.uint(mask >>> 0);
  writeHeader(w, m, mask);
  if (mask & 0x8) w.string(m.object);
};

/**
 * Clears the map.
 * @typedef {object} MapInit
 * @property {'MapInit'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 */

/** @type {(r: Reader, mask: number) => MapInit} */
const readMapInit = (r, mask) => ({
  name: 'MapInit',
  user: mask & 1 ? r.string() : '',
  time: mask & 2 ? r.i64() : 0n,
  serial: mask & 4 ? r.u64() : 0n,
});

/** @type {(m: any) => number} */
const maskMapInit = (m) => maskHeader(m);

/** @type {(w: Writer, m: any) => void} */
const writeMapInit = (w, m) => {
  const mask = maskMapInit(m);
  w.uint(mask >>> 0);
  writeHeader(w, m, mask);
};

/**
 * Adds or removes a creator.
 * @typedef {object} ManagerEdit
 * @property {'ManagerEdit'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 * @property {string} target
 * @property {string} action
 */

/** @type {(r: Reader, mask: number) => ManagerEdit} */
const readManagerEdit = (r, mask) => ({
  name: 'ManagerEdit',
  user: mask & 1 ? r.string() : '',
  time: mask & 2 ? r.i64() : 0n,
  serial: mask & 4 ? r.u64() : 0n,
  target: mask & 0x8 ? r.string() : '',
  action: mask & 0x10 ? r.string() : '',
});

/** @type {(m: any) => number} */
const maskManagerEdit = (m) => maskHeader(m)
  | (m.target ? 0x8 : 0)
  | (m.action ? 0x10 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeManagerEdit = (w, m) => {
  const mask = maskManagerEdit(m);
  w.uint(mask >>> 0);
  writeHeader(w, m, mask);
  if (mask & 0x8) w.string(m.target);
  if (mask & 0x10) w.string(m.action);
};

/**
 * Keeps a quiet client's NAT mapping open.
 * @typedef {object} Ping
 * @property {'Ping'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 */

/** @type {(r: Reader, mask: number) => Ping} */
const readPing = (r, mask) => ({
  name: 'Ping',
  user: mask & 1 ? r.string() : '',
  time: mask & 2 ? r.i64() : 0n,
  serial: mask & 4 ? r.u64() : 0n,
});

/** @type {(m: any) => number} */
const maskPing = (m) => maskHeader(m);

/** @type {(w: Writer, m: any) => void} */
const writePing = (w, m) => {
  const mask = maskPing(m);
  w.uint(mask >>> 0);
  writeHeader(w, m, mask);
};

/**
 * Takes back the sender's last step.
 * @typedef {object} Undo
 * @property {'Undo'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 */

/** @type {(r: Reader, mask: number) => Undo} */
const readUndo = (r, mask) => ({
  name: 'Undo',
  user: mask & 1 ? r.string() : '',
  time: mask & 2 ? r.i64() : 0n,
  serial: mask & 4 ? r.u64() : 0n,
});

/** @type {(m: any) => number} */
const maskUndo = (m) => maskHeader(m);

/** @type {(w: Writer, m: any) => void} */
const writeUndo = (w, m) => {
  const mask = maskUndo(m);
  w.uint(mask >>> 0);
  writeHeader(w, m, mask);
};

/**
 * Repeats the step that the sender last took back.
 * @typedef {object} Redo
 * @property {'Redo'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 */

/** @type {(r: Reader, mask: number) => Redo} */
const readRedo = (r, mask) => ({
  name: 'Redo',
  user: mask & 1 ? r.string() : '',
  time: mask & 2 ? r.i64() : 0n,
  serial: mask & 4 ? r.u64() : 0n,
});

/** @type {(m: any) => number} */
const maskRedo = (m) => maskHeader(m);

/** @type {(w: Writer, m: any) => void} */
const writeRedo = (w, m) => {
  const mask = maskRedo(m);
  w.uint(mask >>> 0);
  writeHeader(w, m, mask);
};

/**
 * Asks for a connection. A PlayerJoin frame follows it.
 * @typedef {object} Connect
 * @property {'Connect'} name
 * @property {number} version
 * @property {bigint} client Random, not zero, secret, and kept across reconnects.
 * @property {number} attempt Starts at 1 and grows with each reconnect.
 * @property {bigint} cookie Zero, or the one from the Challenge.
 * @property {bigint} origin Zero, or the one from the Welcome that Since belongs to.
 * @property {bigint} since The client's cursor: it has the scene up to this log position.
 */

/** @type {(r: Reader, mask: number) => Connect} */
const readConnect = (r, mask) => ({
  name: 'Connect',
  version: mask & 0x1 ? r.u16() : 0,
  client: mask & 0x2 ? r.fixed64() : 0n,
  attempt: mask & 0x4 ? r.u32() : 0,
  cookie: mask & 0x8 ? r.fixed64() : 0n,
  origin: mask & 0x10 ? r.i64() : 0n,
  since: mask & 0x20 ? r.u64() : 0n,
});

/** @type {(m: any) => number} */
const maskConnect = (m) => 0
  | (m.version ? 0x1 : 0)
  | (m.client ? 0x2 : 0)
  | (m.attempt ? 0x4 : 0)
  | (m.cookie ? 0x8 : 0)
  | (m.origin ? 0x10 : 0)
  | (m.since ? 0x20 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeConnect = (w, m) => {
  const mask = maskConnect(m);
  w.uint(mask >>> 0);
  if (mask & 0x1) w.varint(m.version, 16, false, 'Connect.version');
  if (mask & 0x2) w.fixed(m.client, 64, 'Connect.client');
  if (mask & 0x4) w.varint(m.attempt, 32, false, 'Connect.attempt');
  if (mask & 0x8) w.fixed(m.cookie, 64, 'Connect.cookie');
  if (mask & 0x10) w.varint(m.origin, 64, true, 'Connect.origin');
  if (mask & 0x20) w.varint(m.since, 64, false, 'Connect.since');
};

/**
 * Asks an address to show that it receives.
 * @typedef {object} Challenge
 * @property {'Challenge'} name
 * @property {bigint} echo The Client of a Connect, or the Connection of a Data.
 * @property {bigint} cookie
 */

/** @type {(r: Reader, mask: number) => Challenge} */
const readChallenge = (r, mask) => ({
  name: 'Challenge',
  echo: mask & 0x1 ? r.fixed64() : 0n,
  cookie: mask & 0x2 ? r.fixed64() : 0n,
});

/** @type {(m: any) => number} */
const maskChallenge = (m) => 0
  | (m.echo ? 0x1 : 0)
  | (m.cookie ? 0x2 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeChallenge = (w, m) => {
  const mask = maskChallenge(m);
  w.uint(mask >>> 0);
  if (mask & 0x1) w.fixed(m.echo, 64, 'Challenge.echo');
  if (mask & 0x2) w.fixed(m.cookie, 64, 'Challenge.cookie');
};

/**
 * Opens the connection.
 * @typedef {object} Accept
 * @property {'Accept'} name
 * @property {bigint} client
 * @property {number} attempt
 * @property {bigint} connection
 * @property {number} tag Marks the Moves datagrams of this map.
 */

/** @type {(r: Reader, mask: number) => Accept} */
const readAccept = (r, mask) => ({
  name: 'Accept',
  client: mask & 0x1 ? r.fixed64() : 0n,
  attempt: mask & 0x2 ? r.u32() : 0,
  connection: mask & 0x4 ? r.fixed64() : 0n,
  tag: mask & 0x8 ? r.fixed32() : 0,
});

/** @type {(m: any) => number} */
const maskAccept = (m) => 0
  | (m.client ? 0x1 : 0)
  | (m.attempt ? 0x2 : 0)
  | (m.connection ? 0x4 : 0)
  | (m.tag ? 0x8 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeAccept = (w, m) => {
  const mask = maskAccept(m);
  w.uint(mask >>> 0);
  if (mask & 0x1) w.fixed(m.client, 64, 'Accept.client');
  if (mask & 0x2) w.varint(m.attempt, 32, false, 'Accept.attempt');
  if (mask & 0x4) w.fixed(m.connection, 64, 'Accept.connection');
  if (mask & 0x8) w.fixed(m.tag, 32, 'Accept.tag');
};

/**
 * Moves a connection to the address that sends this.
 * @typedef {object} Migrate
 * @property {'Migrate'} name
 * @property {bigint} connection
 * @property {bigint} cookie
 */

/** @type {(r: Reader, mask: number) => Migrate} */
const readMigrate = (r, mask) => ({
  name: 'Migrate',
  connection: mask & 0x1 ? r.fixed64() : 0n,
  cookie: mask & 0x2 ? r.fixed64() : 0n,
});

/** @type {(m: any) => number} */
const maskMigrate = (m) => 0
  | (m.connection ? 0x1 : 0)
  | (m.cookie ? 0x2 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeMigrate = (w, m) => {
  const mask = maskMigrate(m);
  w.uint(mask >>> 0);
  if (mask & 0x1) w.fixed(m.connection, 64, 'Migrate.connection');
  if (mask & 0x2) w.fixed(m.cookie, 64, 'Migrate.cookie');
};

/**
 * Refuses or ends a connection.
 * @typedef {object} Close
 * @property {'Close'} name
 * @property {bigint} echo The Client of a Connect, or the Connection.
 * @property {boolean} retry Whether the client should connect again.
 * @property {string} reason
 */

/** @type {(r: Reader, mask: number) => Close} */
const readClose = (r, mask) => ({
  name: 'Close',
  echo: mask & 0x1 ? r.fixed64() : 0n,
  retry: (mask & 0x2) !== 0,
  reason: mask & 0x4 ? r.string() : '',
});

/** @type {(m: any) => number} */
const maskClose = (m) => 0
  | (m.echo ? 0x1 : 0)
  | (m.retry ? 0x2 : 0)
  | (m.reason ? 0x4 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeClose = (w, m) => {
  const mask = maskClose(m);
  w.uint(mask >>> 0);
  if (mask & 0x1) w.fixed(m.echo, 64, 'Close.echo');
  if (mask & 0x4) w.string(m.reason);
};

/**
 * Acknowledges segments, and carries the frames that follow it.
 * @typedef {object} Data
 * @property {'Data'} name
 * @property {bigint} connection
 * @property {number} ack Every segment up to this one has arrived.
 * @property {bigint} mask Bit i: segment Ack+1+i has arrived.
 * @property {number} segment Counts from 1. Zero: the frames are moves, and are not sent again.
 */

/** @type {(r: Reader, mask: number) => Data} */
const readData = (r, mask) => ({
  name: 'Data',
  connection: mask & 0x1 ? r.fixed64() : 0n,
  ack: mask & 0x2 ? r.u32() : 0,
  mask: mask & 0x4 ? r.u64() : 0n,
  segment: mask & 0x8 ? r.u32() : 0,
});

/** @type {(m: any) => number} */
const maskData = (m) => 0
  | (m.connection ? 0x1 : 0)
  | (m.ack ? 0x2 : 0)
  | (m.mask ? 0x4 : 0)
  | (m.segment ? 0x8 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeData = (w, m) => {
  const mask = maskData(m);
  w.uint(mask >>> 0);
  if (mask & 0x1) w.fixed(m.connection, 64, 'Data.connection');
  if (mask & 0x2) w.varint(m.ack, 32, false, 'Data.ack');
  if (mask & 0x4) w.varint(m.mask, 64, false, 'Data.mask');
  if (mask & 0x8) w.varint(m.segment, 32, false, 'Data.segment');
};

/**
 * Carries Pose and AssetMove frames, the same bytes for all players of a map.
 * @typedef {object} Moves
 * @property {'Moves'} name
 * @property {number} tag
 * @property {number} tick Grows with each batch.
 */

/** @type {(r: Reader, mask: number) => Moves} */
const readMoves = (r, mask) => ({
  name: 'Moves',
  tag: mask & 0x1 ? r.fixed32() : 0,
  tick: mask & 0x2 ? r.u32() : 0,
});

/** @type {(m: any) => number} */
const maskMoves = (m) => 0
  | (m.tag ? 0x1 : 0)
  | (m.tick ? 0x2 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeMoves = (w, m) => {
  const mask = maskMoves(m);
  w.uint(mask >>> 0);
  if (mask & 0x1) w.fixed(m.tag, 32, 'Moves.tag');
  if (mask & 0x2) w.varint(m.tick, 32, false, 'Moves.tick');
};

/**
 * A short PlayerMove.
 * @typedef {object} Pose
 * @property {'Pose'} name
 * @property {number} slot The avatar's slot. The server ignores a client's value.
 * @property {number} stamp The low 16 bits of the sender's time.
 * @property {Vector} position
 * @property {Vector} rotation
 */

/** @type {(r: Reader, mask: number) => Pose} */
const readPose = (r, mask) => ({
  name: 'Pose',
  slot: mask & 0x1 ? r.u16() : 0,
  stamp: mask & 0x2 ? r.u16() : 0,
  position: mask & 0x4 ? r.vector() : {x: 0, y: 0, z: 0},
  rotation: mask & 0x8 ? r.vector() : {x: 0, y: 0, z: 0},
});

/** @type {(m: any) => number} */
const maskPose = (m) => 0
  | (m.slot ? 0x1 : 0)
  | (m.stamp ? 0x2 : 0)
  | (hasVector(m.position) ? 0x4 : 0)
  | (hasVector(m.rotation) ? 0x8 : 0);

/** @type {(w: Writer, m: any) => void} */
const writePose = (w, m) => {
  const mask = maskPose(m);
  w.uint(mask >>> 0);
  if (mask & 0x1) w.varint(m.slot, 16, false, 'Pose.slot');
  if (mask & 0x2) w.varint(m.stamp, 16, false, 'Pose.stamp');
  if (mask & 0x4) w.vector(m.position);
  if (mask & 0x8) w.vector(m.rotation);
};

/**
 * Answers the join. An Avatar follows for each other player.
 * @typedef {object} Welcome
 * @property {'Welcome'} name
 * @property {number} slot The client's own slot.
 * @property {bigint} origin Identifies the map's log.
 */

/** @type {(r: Reader, mask: number) => Welcome} */
const readWelcome = (r, mask) => ({
  name: 'Welcome',
  slot: mask & 0x1 ? r.u16() : 0,
  origin: mask & 0x2 ? r.i64() : 0n,
});

/** @type {(m: any) => number} */
const maskWelcome = (m) => 0
  | (m.slot ? 0x1 : 0)
  | (m.origin ? 0x2 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeWelcome = (w, m) => {
  const mask = maskWelcome(m);
  w.uint(mask >>> 0);
  if (mask & 0x1) w.varint(m.slot, 16, false, 'Welcome.slot');
  if (mask & 0x2) w.varint(m.origin, 64, true, 'Welcome.origin');
};

/**
 * Names a player who is on the map, or has just joined.
 * @typedef {object} Avatar
 * @property {'Avatar'} name
 * @property {number} slot
 * @property {string} user
 * @property {string} nickname
 * @property {boolean} hasPose
 * @property {Vector} position
 * @property {Vector} rotation
 */

/** @type {(r: Reader, mask: number) => Avatar} */
const readAvatar = (r, mask) => ({
  name: 'Avatar',
  slot: mask & 0x1 ? r.u16() : 0,
  user: mask & 0x2 ? r.string() : '',
  nickname: mask & 0x4 ? r.string() : '',
  hasPose: (mask & 0x8) !== 0,
  position: mask & 0x10 ? r.vector() : {x: 0, y: 0, z: 0},
  rotation: mask & 0x20 ? r.vector() : {x: 0, y: 0, z: 0},
});

/** @type {(m: any) => number} */
const maskAvatar = (m) => 0
  | (m.slot ? 0x1 : 0)
  | (m.user ? 0x2 : 0)
  | (m.nickname ? 0x4 : 0)
  | (m.hasPose ? 0x8 : 0)
  | (m.hasPose && hasVector(m.position) ? 0x10 : 0)
  | (m.hasPose && hasVector(m.rotation) ? 0x20 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeAvatar = (w, m) => {
  const mask = maskAvatar(m);
  w.uint(mask >>> 0);
  if (mask & 0x1) w.varint(m.slot, 16, false, 'Avatar.slot');
  if (mask & 0x2) w.string(m.user);
  if (mask & 0x4) w.string(m.nickname);
  if (mask & 0x10) w.vector(m.position);
  if (mask & 0x20) w.vector(m.rotation);
};

/**
 * Says what the client may do, after the Welcome and on each change.
 * @typedef {object} Rights
 * @property {'Rights'} name
 * @property {boolean} creator
 * @property {boolean} admin
 */

/** @type {(r: Reader, mask: number) => Rights} */
const readRights = (r, mask) => ({
  name: 'Rights',
  creator: (mask & 0x1) !== 0,
  admin: (mask & 0x2) !== 0,
});

/** @type {(m: any) => number} */
const maskRights = (m) => 0
  | (m.creator ? 0x1 : 0)
  | (m.admin ? 0x2 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeRights = (w, m) => {
  const mask = maskRights(m);
  w.uint(mask >>> 0);
};

/**
 * Says why a command changed nothing.
 * @typedef {object} Refusal
 * @property {'Refusal'} name
 * @property {bigint} serial
 * @property {number} command The id of the refused frame.
 * @property {string} code A fixed word for programs.
 * @property {string} reason A sentence for people.
 */

/** @type {(r: Reader, mask: number) => Refusal} */
const readRefusal = (r, mask) => ({
  name: 'Refusal',
  serial: mask & 0x1 ? r.u64() : 0n,
  command: mask & 0x2 ? r.u16() : 0,
  code: mask & 0x4 ? r.string() : '',
  reason: mask & 0x8 ? r.string() : '',
});

/** @type {(m: any) => number} */
const maskRefusal = (m) => 0
  | (m.serial ? 0x1 : 0)
  | (m.command ? 0x2 : 0)
  | (m.code ? 0x4 : 0)
  | (m.reason ? 0x8 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeRefusal = (w, m) => {
  const mask = maskRefusal(m);
  w.uint(mask >>> 0);
  if (mask & 0x1) w.varint(m.serial, 64, false, 'Refusal.serial');
  if (mask & 0x2) w.varint(m.command, 16, false, 'Refusal.command');
  if (mask & 0x4) w.string(m.code);
  if (mask & 0x8) w.string(m.reason);
};

/**
 * Every command up to this serial is durable or refused.
 * @typedef {object} Done
 * @property {'Done'} name
 * @property {bigint} serial
 */

/** @type {(r: Reader, mask: number) => Done} */
const readDone = (r, mask) => ({
  name: 'Done',
  serial: mask & 0x1 ? r.u64() : 0n,
});

/** @type {(m: any) => number} */
const maskDone = (m) => 0
  | (m.serial ? 0x1 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeDone = (w, m) => {
  const mask = maskDone(m);
  w.uint(mask >>> 0);
  if (mask & 0x1) w.varint(m.serial, 64, false, 'Done.serial');
};

/** @typedef {PlayerJoin | PlayerLeave | PlayerMove | PlayerJump | MapReady | AssetCreate | AssetSelect | AssetDeselect | AssetMove | AssetDelete | MapInit | ManagerEdit | Ping | Undo | Redo | Connect | Challenge | Accept | Migrate | Close | Data | Moves | Pose | Welcome | Avatar | Rights | Refusal | Done} Packet */

const messages = [
  {name: 'PlayerJoin', id: 1, read: readPlayerJoin, write: writePlayerJoin},
  {name: 'PlayerLeave', id: 2, read: readPlayerLeave, write: writePlayerLeave},
  {name: 'PlayerMove', id: 3, read: readPlayerMove, write: writePlayerMove},
  {name: 'PlayerJump', id: 4, read: readPlayerJump, write: writePlayerJump},
  {name: 'MapReady', id: 5, read: readMapReady, write: writeMapReady},
  {name: 'AssetCreate', id: 6, read: readAssetCreate, write: writeAssetCreate},
  {name: 'AssetSelect', id: 7, read: readAssetSelect, write: writeAssetSelect},
  {name: 'AssetDeselect', id: 8, read: readAssetDeselect, write: writeAssetDeselect},
  {name: 'AssetMove', id: 9, read: readAssetMove, write: writeAssetMove},
  {name: 'AssetDelete', id: 10, read: readAssetDelete, write: writeAssetDelete},
  {name: 'MapInit', id: 11, read: readMapInit, write: writeMapInit},
  {name: 'ManagerEdit', id: 12, read: readManagerEdit, write: writeManagerEdit},
  {name: 'Ping', id: 13, read: readPing, write: writePing},
  {name: 'Undo', id: 14, read: readUndo, write: writeUndo},
  {name: 'Redo', id: 15, read: readRedo, write: writeRedo},
  {name: 'Connect', id: 100, read: readConnect, write: writeConnect},
  {name: 'Challenge', id: 101, read: readChallenge, write: writeChallenge},
  {name: 'Accept', id: 102, read: readAccept, write: writeAccept},
  {name: 'Migrate', id: 103, read: readMigrate, write: writeMigrate},
  {name: 'Close', id: 104, read: readClose, write: writeClose},
  {name: 'Data', id: 105, read: readData, write: writeData},
  {name: 'Moves', id: 106, read: readMoves, write: writeMoves},
  {name: 'Pose', id: 110, read: readPose, write: writePose},
  {name: 'Welcome', id: 111, read: readWelcome, write: writeWelcome},
  {name: 'Avatar', id: 112, read: readAvatar, write: writeAvatar},
  {name: 'Rights', id: 113, read: readRights, write: writeRights},
  {name: 'Refusal', id: 114, read: readRefusal, write: writeRefusal},
  {name: 'Done', id: 115, read: readDone, write: writeDone},
];
const byName = new Map(messages.map((m) => [m.name, m]));
const byId = new Map(messages.map((m) => [m.id, m]));
