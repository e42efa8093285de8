// Code generated from schema.xml by internal/gen. DO NOT EDIT.

export const VERSION = 2;

/** What the server accepts. */
export const Limits = Object.freeze({
  /** The most changes in a batch that a client sends. */
  MaxChanges: 20000,
  /** The most bytes in a batch that a client sends, counting 56 for each change beside its text. */
  MaxBatchBytes: 4194304,
  /** The most objects in a selection. */
  MaxSelection: 20000,
  /** The most objects from a root down to a leaf. */
  MaxDepth: 64,
  /** The most bytes in the keys and values of one object. */
  MaxPropertyBytes: 65536,
  /** The most properties of one object. */
  MaxPropertyKeys: 1024,
  /** The most keys that one change sets or removes. */
  MaxPropertyChanges: 2048,
  /** The most bytes in the keys and values of a player's state. */
  MaxStateBytes: 4096,
  /** The most keys in a player's state. */
  MaxStateKeys: 64,
  /** The most bytes in the body of a PlayerMessage. */
  MaxMessageBytes: 16384,
  /** The most bytes in the topic and body of an unreliable PlayerMessage. */
  MaxUnreliableBytes: 900,
  /** The most users that a PlayerMessage names. */
  MaxReceivers: 256,
  /** The most bytes in the reason for a ban. */
  MaxReason: 800,
  /** The most bytes in a frame that a client sends. */
  MaxRequest: 8388608,
});

/** What a Change does. */
export const ChangeKind = Object.freeze({
  /** Sets the parts that are given. */
  Update: 0,
  /** Makes the object. A missing position or rotation is zero, and a missing scale is one. */
  Create: 1,
  /** Deletes the object and, in a request, its subtree. */
  Delete: 2,
});

/** What a user may do on a map. */
export const Role = Object.freeze({
  /** No role is given. */
  None: 0,
  /** Watches. */
  Viewer: 1,
  /** Also edits. */
  Creator: 2,
  /** Also changes others' rights. */
  Admin: 3,
});

/** What an AccessEdit does. A map's admin may ask for the first three, and only an operator for the rest. */
export const AccessAction = Object.freeze({
  /** Gives the target the role. */
  SetRole: 0,
  /** Keeps the target out. */
  Ban: 1,
  /** Lifts the target's ban. */
  Unban: 2,
  /** Makes the target, or nobody, the owner. */
  HandOver: 3,
  /** Lets in only those who have a role. */
  MakePrivate: 4,
  /** Lets everyone watch. */
  MakePublic: 5,
  /** Closes the map for good. */
  Delete: 6,
  /** Closes it if people have only visited it. */
  Expire: 7,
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
export class Reader {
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
 * What an object is. It is empty if only the map server's saved map says.
 * @typedef {object} Model
 * @property {string} asset
 * @property {string} type
 * @property {boolean} meshCollider
 * @property {boolean} rigidbody
 */

/** @type {(r: Reader, mask: number) => Model} */
const readModel = (r, mask) => ({
  asset: mask & 0x1 ? r.string() : '',
  type: mask & 0x2 ? r.string() : '',
  meshCollider: (mask & 0x4) !== 0,
  rigidbody: (mask & 0x8) !== 0,
});

/** @type {(m: any) => number} */
const maskModel = (m) => 0
  | (m.asset ? 0x1 : 0)
  | (m.type ? 0x2 : 0)
  | (m.meshCollider ? 0x4 : 0)
  | (m.rigidbody ? 0x8 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeModel = (w, m) => {
  const mask = maskModel(m);
  w.uint(mask >>> 0);
  if (mask & 0x1) w.string(m.asset);
  if (mask & 0x2) w.string(m.type);
};

/**
 * A value by key.
 * @typedef {object} Property
 * @property {string} key
 * @property {string} value JSON text. Empty removes the key.
 */

/** @type {(r: Reader, mask: number) => Property} */
const readProperty = (r, mask) => ({
  key: mask & 0x1 ? r.string() : '',
  value: mask & 0x2 ? r.string() : '',
});

/** @type {(m: any) => number} */
const maskProperty = (m) => 0
  | (m.key ? 0x1 : 0)
  | (m.value ? 0x2 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeProperty = (w, m) => {
  const mask = maskProperty(m);
  w.uint(mask >>> 0);
  if (mask & 0x1) w.string(m.key);
  if (mask & 0x2) w.string(m.value);
};

/**
 * One change to one object.
 * @typedef {object} Change
 * @property {string} object Empty for the map's own properties.
 * @property {boolean} hasPosition
 * @property {Vector} position
 * @property {boolean} hasRotation
 * @property {Vector} rotation
 * @property {boolean} hasScale
 * @property {Vector} scale
 * @property {number} kind
 * @property {Model} model Only with Create.
 * @property {boolean} hasParent
 * @property {string} parent Empty for none.
 * @property {boolean} world In a request: the transform is in world space.
 * @property {Property[]} properties
 */

/** @type {(r: Reader, mask: number) => Change} */
const readChange = (r, mask) => ({
  object: mask & 0x1 ? r.string() : '',
  hasPosition: (mask & 0x2) !== 0,
  position: mask & 0x4 ? r.vector() : {x: 0, y: 0, z: 0},
  hasRotation: (mask & 0x8) !== 0,
  rotation: mask & 0x10 ? r.vector() : {x: 0, y: 0, z: 0},
  hasScale: (mask & 0x20) !== 0,
  scale: mask & 0x40 ? r.vector() : {x: 0, y: 0, z: 0},
  kind: mask & 0x80 ? r.u32() : 0,
  model: mask & 0x100 ? r.struct(readModel) : readModel(r, 0),
  hasParent: (mask & 0x200) !== 0,
  parent: mask & 0x400 ? r.string() : '',
  world: (mask & 0x800) !== 0,
  properties: mask & 0x1000 ? r.list(2, () => r.struct(readProperty)) : [],
});

/** @type {(m: any) => number} */
const maskChange = (m) => 0
  | (m.object ? 0x1 : 0)
  | (m.hasPosition ? 0x2 : 0)
  | (m.hasPosition && hasVector(m.position) ? 0x4 : 0)
  | (m.hasRotation ? 0x8 : 0)
  | (m.hasRotation && hasVector(m.rotation) ? 0x10 : 0)
  | (m.hasScale ? 0x20 : 0)
  | (m.hasScale && hasVector(m.scale) ? 0x40 : 0)
  | (m.kind ? 0x80 : 0)
  | (m.model && maskModel(m.model) ? 0x100 : 0)
  | (m.hasParent ? 0x200 : 0)
  | (m.hasParent && m.parent ? 0x400 : 0)
  | (m.world ? 0x800 : 0)
  | (m.properties?.length ? 0x1000 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeChange = (w, m) => {
  const mask = maskChange(m);
  w.uint(mask >>> 0);
  if (mask & 0x1) w.string(m.object);
  if (mask & 0x4) w.vector(m.position);
  if (mask & 0x10) w.vector(m.rotation);
  if (mask & 0x40) w.vector(m.scale);
  if (mask & 0x80) w.varint(m.kind, 32, false, 'Change.kind');
  if (mask & 0x100) w.struct(writeModel, m.model);
  if (mask & 0x400) w.string(m.parent);
  if (mask & 0x1000) w.list(m.properties, (v) => w.struct(writeProperty, v));
};

/**
 * A live object, whole.
 * @typedef {object} SceneObject
 * @property {string} object
 * @property {Vector} position
 * @property {Vector} rotation
 * @property {number} model An index into the frame's Models.
 * @property {bigint} time Of its creation, by its creator's clock, less that of the object before it in the frame.
 * @property {boolean} hasScale
 * @property {Vector} scale
 * @property {number} user Its creator: an index into the frame's Users.
 * @property {string} parent
 * @property {Property[]} properties
 */

/** @type {(r: Reader, mask: number) => SceneObject} */
const readSceneObject = (r, mask) => ({
  object: mask & 0x1 ? r.string() : '',
  position: mask & 0x2 ? r.vector() : {x: 0, y: 0, z: 0},
  rotation: mask & 0x4 ? r.vector() : {x: 0, y: 0, z: 0},
  model: mask & 0x8 ? r.u32() : 0,
  time: mask & 0x10 ? r.i64() : 0n,
  hasScale: (mask & 0x20) !== 0,
  scale: mask & 0x40 ? r.vector() : {x: 0, y: 0, z: 0},
  user: mask & 0x80 ? r.u32() : 0,
  parent: mask & 0x100 ? r.string() : '',
  properties: mask & 0x200 ? r.list(2, () => r.struct(readProperty)) : [],
});

/** @type {(m: any) => number} */
const maskSceneObject = (m) => 0
  | (m.object ? 0x1 : 0)
  | (hasVector(m.position) ? 0x2 : 0)
  | (hasVector(m.rotation) ? 0x4 : 0)
  | (m.model ? 0x8 : 0)
  | (m.time ? 0x10 : 0)
  | (m.hasScale ? 0x20 : 0)
  | (m.hasScale && hasVector(m.scale) ? 0x40 : 0)
  | (m.user ? 0x80 : 0)
  | (m.parent ? 0x100 : 0)
  | (m.properties?.length ? 0x200 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeSceneObject = (w, m) => {
  const mask = maskSceneObject(m);
  w.uint(mask >>> 0);
  if (mask & 0x1) w.string(m.object);
  if (mask & 0x2) w.vector(m.position);
  if (mask & 0x4) w.vector(m.rotation);
  if (mask & 0x8) w.varint(m.model, 32, false, 'SceneObject.model');
  if (mask & 0x10) w.varint(m.time, 64, true, 'SceneObject.time');
  if (mask & 0x40) w.vector(m.scale);
  if (mask & 0x80) w.varint(m.user, 32, false, 'SceneObject.user');
  if (mask & 0x100) w.string(m.parent);
  if (mask & 0x200) w.list(m.properties, (v) => w.struct(writeProperty, v));
};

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
 * Makes changes, all or none. Players hear their resolved results.
 * @typedef {object} Batch
 * @property {'Batch'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 * @property {Change[]} changes
 * @property {string} label Names the step in the history.
 * @property {boolean} drop Set only by the server: this ends the user's drag.
 */

/** @type {(r: Reader, mask: number) => Batch} */
const readBatch = (r, mask) => ({
  name: 'Batch',
  user: mask & 1 ? r.string() : '',
  time: mask & 2 ? r.i64() : 0n,
  serial: mask & 4 ? r.u64() : 0n,
  changes: mask & 0x8 ? r.list(2, () => r.struct(readChange)) : [],
  label: mask & 0x10 ? r.string() : '',
  drop: (mask & 0x20) !== 0,
});

/** @type {(m: any) => number} */
const maskBatch = (m) => maskHeader(m)
  | (m.changes?.length ? 0x8 : 0)
  | (m.label ? 0x10 : 0)
  | (m.drop ? 0x20 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeBatch = (w, m) => {
  const mask = maskBatch(m);
  w.uint(mask >>> 0);
  writeHeader(w, m, mask);
  if (mask & 0x8) w.list(m.changes, (v) => w.struct(writeChange, v));
  if (mask & 0x10) w.string(m.label);
};

/**
 * Locks objects, all or none. Players hear which were added.
 * @typedef {object} Select
 * @property {'Select'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 * @property {string[]} objects
 * @property {boolean} add Keeps the rest of the selection.
 */

/** @type {(r: Reader, mask: number) => Select} */
const readSelect = (r, mask) => ({
  name: 'Select',
  user: mask & 1 ? r.string() : '',
  time: mask & 2 ? r.i64() : 0n,
  serial: mask & 4 ? r.u64() : 0n,
  objects: mask & 0x8 ? r.list(1, () => r.string()) : [],
  add: (mask & 0x10) !== 0,
});

/** @type {(m: any) => number} */
const maskSelect = (m) => maskHeader(m)
  | (m.objects?.length ? 0x8 : 0)
  | (m.add ? 0x10 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeSelect = (w, m) => {
  const mask = maskSelect(m);
  w.uint(mask >>> 0);
  writeHeader(w, m, mask);
  if (mask & 0x8) w.list(m.objects, (v) => w.string(v));
};

/**
 * Releases locks.
 * @typedef {object} Deselect
 * @property {'Deselect'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 * @property {string[]} objects In a request, empty means all.
 */

/** @type {(r: Reader, mask: number) => Deselect} */
const readDeselect = (r, mask) => ({
  name: 'Deselect',
  user: mask & 1 ? r.string() : '',
  time: mask & 2 ? r.i64() : 0n,
  serial: mask & 4 ? r.u64() : 0n,
  objects: mask & 0x8 ? r.list(1, () => r.string()) : [],
});

/** @type {(m: any) => number} */
const maskDeselect = (m) => maskHeader(m)
  | (m.objects?.length ? 0x8 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeDeselect = (w, m) => {
  const mask = maskDeselect(m);
  w.uint(mask >>> 0);
  writeHeader(w, m, mask);
  if (mask & 0x8) w.list(m.objects, (v) => w.string(v));
};

/**
 * Gives the whole motion of the selection since the drag began, in world space.
 * @typedef {object} Drag
 * @property {'Drag'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 * @property {number} number Not zero, and new for each drag.
 * @property {Vector} translation
 * @property {Vector} pivot
 * @property {Vector} rotation
 * @property {boolean} hasScale
 * @property {Vector} scale
 */

/** @type {(r: Reader, mask: number) => Drag} */
const readDrag = (r, mask) => ({
  name: 'Drag',
  user: mask & 1 ? r.string() : '',
  time: mask & 2 ? r.i64() : 0n,
  serial: mask & 4 ? r.u64() : 0n,
  number: mask & 0x8 ? r.u32() : 0,
  translation: mask & 0x10 ? r.vector() : {x: 0, y: 0, z: 0},
  pivot: mask & 0x20 ? r.vector() : {x: 0, y: 0, z: 0},
  rotation: mask & 0x40 ? r.vector() : {x: 0, y: 0, z: 0},
  hasScale: (mask & 0x80) !== 0,
  scale: mask & 0x100 ? r.vector() : {x: 0, y: 0, z: 0},
});

/** @type {(m: any) => number} */
const maskDrag = (m) => maskHeader(m)
  | (m.number ? 0x8 : 0)
  | (hasVector(m.translation) ? 0x10 : 0)
  | (hasVector(m.pivot) ? 0x20 : 0)
  | (hasVector(m.rotation) ? 0x40 : 0)
  | (m.hasScale ? 0x80 : 0)
  | (m.hasScale && hasVector(m.scale) ? 0x100 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeDrag = (w, m) => {
  const mask = maskDrag(m);
  w.uint(mask >>> 0);
  writeHeader(w, m, mask);
  if (mask & 0x8) w.varint(m.number, 32, false, 'Drag.number');
  if (mask & 0x10) w.vector(m.translation);
  if (mask & 0x20) w.vector(m.pivot);
  if (mask & 0x40) w.vector(m.rotation);
  if (mask & 0x100) w.vector(m.scale);
};

/**
 * Ends the sender's drag. Players hear a Batch.
 * @typedef {object} Drop
 * @property {'Drop'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 * @property {boolean} cancel Leaves the objects where they were before it.
 */

/** @type {(r: Reader, mask: number) => Drop} */
const readDrop = (r, mask) => ({
  name: 'Drop',
  user: mask & 1 ? r.string() : '',
  time: mask & 2 ? r.i64() : 0n,
  serial: mask & 4 ? r.u64() : 0n,
  cancel: (mask & 0x8) !== 0,
});

/** @type {(m: any) => number} */
const maskDrop = (m) => maskHeader(m)
  | (m.cancel ? 0x8 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeDrop = (w, m) => {
  const mask = maskDrop(m);
  w.uint(mask >>> 0);
  writeHeader(w, m, mask);
};

/**
 * Copies objects, and selects the copies. Players hear a Batch and a Select.
 * @typedef {object} Duplicate
 * @property {'Duplicate'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 * @property {string[]} objects Empty for the selection.
 * @property {Vector} offset
 */

/** @type {(r: Reader, mask: number) => Duplicate} */
const readDuplicate = (r, mask) => ({
  name: 'Duplicate',
  user: mask & 1 ? r.string() : '',
  time: mask & 2 ? r.i64() : 0n,
  serial: mask & 4 ? r.u64() : 0n,
  objects: mask & 0x8 ? r.list(1, () => r.string()) : [],
  offset: mask & 0x10 ? r.vector() : {x: 0, y: 0, z: 0},
});

/** @type {(m: any) => number} */
const maskDuplicate = (m) => maskHeader(m)
  | (m.objects?.length ? 0x8 : 0)
  | (hasVector(m.offset) ? 0x10 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeDuplicate = (w, m) => {
  const mask = maskDuplicate(m);
  w.uint(mask >>> 0);
  writeHeader(w, m, mask);
  if (mask & 0x8) w.list(m.objects, (v) => w.string(v));
  if (mask & 0x10) w.vector(m.offset);
};

/**
 * Makes one step of the sender's edits from here on.
 * @typedef {object} GestureBegin
 * @property {'GestureBegin'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 * @property {string} label
 */

/** @type {(r: Reader, mask: number) => GestureBegin} */
const readGestureBegin = (r, mask) => ({
  name: 'GestureBegin',
  user: mask & 1 ? r.string() : '',
  time: mask & 2 ? r.i64() : 0n,
  serial: mask & 4 ? r.u64() : 0n,
  label: mask & 0x8 ? r.string() : '',
});

/** @type {(m: any) => number} */
const maskGestureBegin = (m) => maskHeader(m)
  | (m.label ? 0x8 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeGestureBegin = (w, m) => {
  const mask = maskGestureBegin(m);
  w.uint(mask >>> 0);
  writeHeader(w, m, mask);
  if (mask & 0x8) w.string(m.label);
};

/**
 * Ends that step.
 * @typedef {object} GestureEnd
 * @property {'GestureEnd'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 */

/** @type {(r: Reader, mask: number) => GestureEnd} */
const readGestureEnd = (r, mask) => ({
  name: 'GestureEnd',
  user: mask & 1 ? r.string() : '',
  time: mask & 2 ? r.i64() : 0n,
  serial: mask & 4 ? r.u64() : 0n,
});

/** @type {(m: any) => number} */
const maskGestureEnd = (m) => maskHeader(m);

/** @type {(w: Writer, m: any) => void} */
const writeGestureEnd = (w, m) => {
  const mask = maskGestureEnd(m);
  w.uint(mask >>> 0);
  writeHeader(w, m, mask);
};

/**
 * Sets or removes some of the sender's own values.
 * @typedef {object} PlayerState
 * @property {'PlayerState'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 * @property {Property[]} values
 */

/** @type {(r: Reader, mask: number) => PlayerState} */
const readPlayerState = (r, mask) => ({
  name: 'PlayerState',
  user: mask & 1 ? r.string() : '',
  time: mask & 2 ? r.i64() : 0n,
  serial: mask & 4 ? r.u64() : 0n,
  values: mask & 0x8 ? r.list(2, () => r.struct(readProperty)) : [],
});

/** @type {(m: any) => number} */
const maskPlayerState = (m) => maskHeader(m)
  | (m.values?.length ? 0x8 : 0);

/** @type {(w: Writer, m: any) => void} */
const writePlayerState = (w, m) => {
  const mask = maskPlayerState(m);
  w.uint(mask >>> 0);
  writeHeader(w, m, mask);
  if (mask & 0x8) w.list(m.values, (v) => w.struct(writeProperty, v));
};

/**
 * Passes bytes to other players.
 * @typedef {object} PlayerMessage
 * @property {'PlayerMessage'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 * @property {string} topic
 * @property {Uint8Array} body
 * @property {string[]} to Users. Empty for all others.
 * @property {boolean} unreliable It may be lost, and is not sent again.
 */

/** @type {(r: Reader, mask: number) => PlayerMessage} */
const readPlayerMessage = (r, mask) => ({
  name: 'PlayerMessage',
  user: mask & 1 ? r.string() : '',
  time: mask & 2 ? r.i64() : 0n,
  serial: mask & 4 ? r.u64() : 0n,
  topic: mask & 0x8 ? r.string() : '',
  body: mask & 0x10 ? r.bytes() : new Uint8Array(),
  to: mask & 0x20 ? r.list(1, () => r.string()) : [],
  unreliable: (mask & 0x40) !== 0,
});

/** @type {(m: any) => number} */
const maskPlayerMessage = (m) => maskHeader(m)
  | (m.topic ? 0x8 : 0)
  | (m.body?.length ? 0x10 : 0)
  | (m.to?.length ? 0x20 : 0)
  | (m.unreliable ? 0x40 : 0);

/** @type {(w: Writer, m: any) => void} */
const writePlayerMessage = (w, m) => {
  const mask = maskPlayerMessage(m);
  w.uint(mask >>> 0);
  writeHeader(w, m, mask);
  if (mask & 0x8) w.string(m.topic);
  if (mask & 0x10) w.bytes(m.body);
  if (mask & 0x20) w.list(m.to, (v) => w.string(v));
};

/**
 * Changes who may enter the map, and as what.
 * @typedef {object} AccessEdit
 * @property {'AccessEdit'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 * @property {number} action
 * @property {string} target A user.
 * @property {number} role
 * @property {bigint} until The end of a ban in Unix milliseconds, or zero for none.
 * @property {string} reason
 */

/** @type {(r: Reader, mask: number) => AccessEdit} */
const readAccessEdit = (r, mask) => ({
  name: 'AccessEdit',
  user: mask & 1 ? r.string() : '',
  time: mask & 2 ? r.i64() : 0n,
  serial: mask & 4 ? r.u64() : 0n,
  action: mask & 0x8 ? r.u32() : 0,
  target: mask & 0x10 ? r.string() : '',
  role: mask & 0x20 ? r.u32() : 0,
  until: mask & 0x40 ? r.i64() : 0n,
  reason: mask & 0x80 ? r.string() : '',
});

/** @type {(m: any) => number} */
const maskAccessEdit = (m) => maskHeader(m)
  | (m.action ? 0x8 : 0)
  | (m.target ? 0x10 : 0)
  | (m.role ? 0x20 : 0)
  | (m.until ? 0x40 : 0)
  | (m.reason ? 0x80 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeAccessEdit = (w, m) => {
  const mask = maskAccessEdit(m);
  w.uint(mask >>> 0);
  writeHeader(w, m, mask);
  if (mask & 0x8) w.varint(m.action, 32, false, 'AccessEdit.action');
  if (mask & 0x10) w.string(m.target);
  if (mask & 0x20) w.varint(m.role, 32, false, 'AccessEdit.role');
  if (mask & 0x40) w.varint(m.until, 64, true, 'AccessEdit.until');
  if (mask & 0x80) w.string(m.reason);
};

/**
 * Opens the scene, or what has changed in it. Apply it whole, at the SceneEnd.
 * @typedef {object} SceneBegin
 * @property {'SceneBegin'} name
 * @property {bigint} seq The log position that it leads to.
 * @property {boolean} reset Objects that it does not name are gone.
 * @property {boolean} wiped A MapInit has taken away the saved map.
 * @property {Property[]} properties All of the map's own.
 */

/** @type {(r: Reader, mask: number) => SceneBegin} */
const readSceneBegin = (r, mask) => ({
  name: 'SceneBegin',
  seq: mask & 0x1 ? r.u64() : 0n,
  reset: (mask & 0x2) !== 0,
  wiped: (mask & 0x4) !== 0,
  properties: mask & 0x8 ? r.list(2, () => r.struct(readProperty)) : [],
});

/** @type {(m: any) => number} */
const maskSceneBegin = (m) => 0
  | (m.seq ? 0x1 : 0)
  | (m.reset ? 0x2 : 0)
  | (m.wiped ? 0x4 : 0)
  | (m.properties?.length ? 0x8 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeSceneBegin = (w, m) => {
  const mask = maskSceneBegin(m);
  w.uint(mask >>> 0);
  if (mask & 0x1) w.varint(m.seq, 64, false, 'SceneBegin.seq');
  if (mask & 0x8) w.list(m.properties, (v) => w.struct(writeProperty, v));
};

/**
 * Carries objects, parents before their children.
 * @typedef {object} SceneObjects
 * @property {'SceneObjects'} name
 * @property {string[]} users
 * @property {Model[]} models
 * @property {SceneObject[]} objects
 * @property {string[]} deleted
 */

/** @type {(r: Reader, mask: number) => SceneObjects} */
const readSceneObjects = (r, mask) => ({
  name: 'SceneObjects',
  users: mask & 0x1 ? r.list(1, () => r.string()) : [],
  models: mask & 0x2 ? r.list(2, () => r.struct(readModel)) : [],
  objects: mask & 0x4 ? r.list(2, () => r.struct(readSceneObject)) : [],
  deleted: mask & 0x8 ? r.list(1, () => r.string()) : [],
});

/** @type {(m: any) => number} */
const maskSceneObjects = (m) => 0
  | (m.users?.length ? 0x1 : 0)
  | (m.models?.length ? 0x2 : 0)
  | (m.objects?.length ? 0x4 : 0)
  | (m.deleted?.length ? 0x8 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeSceneObjects = (w, m) => {
  const mask = maskSceneObjects(m);
  w.uint(mask >>> 0);
  if (mask & 0x1) w.list(m.users, (v) => w.string(v));
  if (mask & 0x2) w.list(m.models, (v) => w.struct(writeModel, v));
  if (mask & 0x4) w.list(m.objects, (v) => w.struct(writeSceneObject, v));
  if (mask & 0x8) w.list(m.deleted, (v) => w.string(v));
};

/**
 * Closes the scene. The locks and drags since the SceneBegin are all that there are.
 * @typedef {object} SceneEnd
 * @property {'SceneEnd'} name
 */

/** @type {(r: Reader, mask: number) => SceneEnd} */
const readSceneEnd = (r, mask) => ({
  name: 'SceneEnd',
});

/** @type {(m: any) => number} */
const maskSceneEnd = (m) => 0;

/** @type {(w: Writer, m: any) => void} */
const writeSceneEnd = (w, m) => {
  const mask = maskSceneEnd(m);
  w.uint(mask >>> 0);
};

/**
 * Says who is connecting. A PlayerJoin frame follows it.
 * @typedef {object} Connect
 * @property {'Connect'} name
 * @property {number} version The newest that the client speaks.
 * @property {bigint} capabilities
 * @property {bigint} client Random, not zero, secret, and kept across reconnects.
 * @property {number} attempt Starts at 1 and grows with each reconnect.
 * @property {bigint} branch The branch of the client's cursor.
 * @property {bigint} since The position of the client's cursor.
 * @property {boolean} redirectable Whether the client will follow a Close that names another address.
 */

/** @type {(r: Reader, mask: number) => Connect} */
const readConnect = (r, mask) => ({
  name: 'Connect',
  version: mask & 0x1 ? r.u16() : 0,
  capabilities: mask & 0x2 ? r.u64() : 0n,
  client: mask & 0x4 ? r.fixed64() : 0n,
  attempt: mask & 0x8 ? r.u32() : 0,
  branch: mask & 0x10 ? r.fixed64() : 0n,
  since: mask & 0x20 ? r.u64() : 0n,
  redirectable: (mask & 0x40) !== 0,
});

/** @type {(m: any) => number} */
const maskConnect = (m) => 0
  | (m.version ? 0x1 : 0)
  | (m.capabilities ? 0x2 : 0)
  | (m.client ? 0x4 : 0)
  | (m.attempt ? 0x8 : 0)
  | (m.branch ? 0x10 : 0)
  | (m.since ? 0x20 : 0)
  | (m.redirectable ? 0x40 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeConnect = (w, m) => {
  const mask = maskConnect(m);
  w.uint(mask >>> 0);
  if (mask & 0x1) w.varint(m.version, 16, false, 'Connect.version');
  if (mask & 0x2) w.varint(m.capabilities, 64, false, 'Connect.capabilities');
  if (mask & 0x4) w.fixed(m.client, 64, 'Connect.client');
  if (mask & 0x8) w.varint(m.attempt, 32, false, 'Connect.attempt');
  if (mask & 0x10) w.fixed(m.branch, 64, 'Connect.branch');
  if (mask & 0x20) w.varint(m.since, 64, false, 'Connect.since');
};

/**
 * Asks an address to show that it receives.
 * @typedef {object} Challenge
 * @property {'Challenge'} name
 * @property {bigint} echo The Nonce of the Open.
 * @property {bigint} cookie
 * @property {number} hTTPPort Where a token is traded for a ticket.
 * @property {boolean} hTTPS
 */

/** @type {(r: Reader, mask: number) => Challenge} */
const readChallenge = (r, mask) => ({
  name: 'Challenge',
  echo: mask & 0x1 ? r.fixed64() : 0n,
  cookie: mask & 0x2 ? r.fixed64() : 0n,
  hTTPPort: mask & 0x4 ? r.u16() : 0,
  hTTPS: (mask & 0x8) !== 0,
});

/** @type {(m: any) => number} */
const maskChallenge = (m) => 0
  | (m.echo ? 0x1 : 0)
  | (m.cookie ? 0x2 : 0)
  | (m.hTTPPort ? 0x4 : 0)
  | (m.hTTPS ? 0x8 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeChallenge = (w, m) => {
  const mask = maskChallenge(m);
  w.uint(mask >>> 0);
  if (mask & 0x1) w.fixed(m.echo, 64, 'Challenge.echo');
  if (mask & 0x2) w.fixed(m.cookie, 64, 'Challenge.cookie');
  if (mask & 0x4) w.varint(m.hTTPPort, 16, false, 'Challenge.hTTPPort');
};

/**
 * Opens the connection.
 * @typedef {object} Accept
 * @property {'Accept'} name
 * @property {bigint} echo The Nonce of the Open.
 * @property {number} connection
 * @property {bigint} nonce Random, so that the connection's keys are new.
 */

/** @type {(r: Reader, mask: number) => Accept} */
const readAccept = (r, mask) => ({
  name: 'Accept',
  echo: mask & 0x1 ? r.fixed64() : 0n,
  connection: mask & 0x2 ? r.u32() : 0,
  nonce: mask & 0x4 ? r.fixed64() : 0n,
});

/** @type {(m: any) => number} */
const maskAccept = (m) => 0
  | (m.echo ? 0x1 : 0)
  | (m.connection ? 0x2 : 0)
  | (m.nonce ? 0x4 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeAccept = (w, m) => {
  const mask = maskAccept(m);
  w.uint(mask >>> 0);
  if (mask & 0x1) w.fixed(m.echo, 64, 'Accept.echo');
  if (mask & 0x2) w.varint(m.connection, 32, false, 'Accept.connection');
  if (mask & 0x4) w.fixed(m.nonce, 64, 'Accept.nonce');
};

/**
 * Moves a connection to the address that sends this.
 * @typedef {object} Migrate
 * @property {'Migrate'} name
 * @property {bigint} cookie From the Challenge.
 * @property {bigint} client As in the Connect.
 */

/** @type {(r: Reader, mask: number) => Migrate} */
const readMigrate = (r, mask) => ({
  name: 'Migrate',
  cookie: mask & 0x1 ? r.fixed64() : 0n,
  client: mask & 0x2 ? r.fixed64() : 0n,
});

/** @type {(m: any) => number} */
const maskMigrate = (m) => 0
  | (m.cookie ? 0x1 : 0)
  | (m.client ? 0x2 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeMigrate = (w, m) => {
  const mask = maskMigrate(m);
  w.uint(mask >>> 0);
  if (mask & 0x1) w.fixed(m.cookie, 64, 'Migrate.cookie');
  if (mask & 0x2) w.fixed(m.client, 64, 'Migrate.client');
};

/**
 * Refuses or ends a connection.
 * @typedef {object} Close
 * @property {'Close'} name
 * @property {bigint} echo In the handshake, the Nonce of the Open.
 * @property {boolean} retry Whether the client should connect again.
 * @property {string} code A fixed word for programs.
 * @property {string} reason A sentence for people.
 * @property {string} address With the code moved, the HOST:PORT of the map's node.
 */

/** @type {(r: Reader, mask: number) => Close} */
const readClose = (r, mask) => ({
  name: 'Close',
  echo: mask & 0x1 ? r.fixed64() : 0n,
  retry: (mask & 0x2) !== 0,
  code: mask & 0x4 ? r.string() : '',
  reason: mask & 0x8 ? r.string() : '',
  address: mask & 0x10 ? r.string() : '',
});

/** @type {(m: any) => number} */
const maskClose = (m) => 0
  | (m.echo ? 0x1 : 0)
  | (m.retry ? 0x2 : 0)
  | (m.code ? 0x4 : 0)
  | (m.reason ? 0x8 : 0)
  | (m.address ? 0x10 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeClose = (w, m) => {
  const mask = maskClose(m);
  w.uint(mask >>> 0);
  if (mask & 0x1) w.fixed(m.echo, 64, 'Close.echo');
  if (mask & 0x4) w.string(m.code);
  if (mask & 0x8) w.string(m.reason);
  if (mask & 0x10) w.string(m.address);
};

/**
 * Asks for a connection over UDP.
 * @typedef {object} Open
 * @property {'Open'} name
 * @property {bigint} nonce Random, not zero, and new for each attempt.
 * @property {bigint} cookie Zero, or the one from the Challenge.
 * @property {number} suite The cipher suite, or zero without a token.
 * @property {string} claims The token without its last dot and its signature.
 */

/** @type {(r: Reader, mask: number) => Open} */
const readOpen = (r, mask) => ({
  name: 'Open',
  nonce: mask & 0x1 ? r.fixed64() : 0n,
  cookie: mask & 0x2 ? r.fixed64() : 0n,
  suite: mask & 0x4 ? r.u16() : 0,
  claims: mask & 0x8 ? r.string() : '',
});

/** @type {(m: any) => number} */
const maskOpen = (m) => 0
  | (m.nonce ? 0x1 : 0)
  | (m.cookie ? 0x2 : 0)
  | (m.suite ? 0x4 : 0)
  | (m.claims ? 0x8 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeOpen = (w, m) => {
  const mask = maskOpen(m);
  w.uint(mask >>> 0);
  if (mask & 0x1) w.fixed(m.nonce, 64, 'Open.nonce');
  if (mask & 0x2) w.fixed(m.cookie, 64, 'Open.cookie');
  if (mask & 0x4) w.varint(m.suite, 16, false, 'Open.suite');
  if (mask & 0x8) w.string(m.claims);
};

/**
 * Says which segments have arrived.
 * @typedef {object} Ack
 * @property {'Ack'} name
 * @property {number} through Every segment up to this one has.
 * @property {bigint} mask Bit i: segment Through+1+i has.
 */

/** @type {(r: Reader, mask: number) => Ack} */
const readAck = (r, mask) => ({
  name: 'Ack',
  through: mask & 0x1 ? r.u32() : 0,
  mask: mask & 0x2 ? r.u64() : 0n,
});

/** @type {(m: any) => number} */
const maskAck = (m) => 0
  | (m.through ? 0x1 : 0)
  | (m.mask ? 0x2 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeAck = (w, m) => {
  const mask = maskAck(m);
  w.uint(mask >>> 0);
  if (mask & 0x1) w.varint(m.through, 32, false, 'Ack.through');
  if (mask & 0x2) w.varint(m.mask, 64, false, 'Ack.mask');
};

/**
 * Makes the rest of the datagram a part of the reliable stream.
 * @typedef {object} Segment
 * @property {'Segment'} name
 * @property {number} number Counts from 1.
 */

/** @type {(r: Reader, mask: number) => Segment} */
const readSegment = (r, mask) => ({
  name: 'Segment',
  number: mask & 0x1 ? r.u32() : 0,
});

/** @type {(m: any) => number} */
const maskSegment = (m) => 0
  | (m.number ? 0x1 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeSegment = (w, m) => {
  const mask = maskSegment(m);
  w.uint(mask >>> 0);
  if (mask & 0x1) w.varint(m.number, 32, false, 'Segment.number');
};

/**
 * A client's PlayerMove, in short.
 * @typedef {object} Pose
 * @property {'Pose'} name
 * @property {number} slot Zero.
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
 * Answers the join. An Avatar follows for each other player, in a crowd over time.
 * @typedef {object} Welcome
 * @property {'Welcome'} name
 * @property {number} slot The client's own slot.
 * @property {bigint} branch Names the history that the map is on.
 * @property {number} version The version that this connection speaks.
 * @property {bigint} capabilities Those that both sides have.
 */

/** @type {(r: Reader, mask: number) => Welcome} */
const readWelcome = (r, mask) => ({
  name: 'Welcome',
  slot: mask & 0x1 ? r.u16() : 0,
  branch: mask & 0x2 ? r.fixed64() : 0n,
  version: mask & 0x4 ? r.u16() : 0,
  capabilities: mask & 0x8 ? r.u64() : 0n,
});

/** @type {(m: any) => number} */
const maskWelcome = (m) => 0
  | (m.slot ? 0x1 : 0)
  | (m.branch ? 0x2 : 0)
  | (m.version ? 0x4 : 0)
  | (m.capabilities ? 0x8 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeWelcome = (w, m) => {
  const mask = maskWelcome(m);
  w.uint(mask >>> 0);
  if (mask & 0x1) w.varint(m.slot, 16, false, 'Welcome.slot');
  if (mask & 0x2) w.fixed(m.branch, 64, 'Welcome.branch');
  if (mask & 0x4) w.varint(m.version, 16, false, 'Welcome.version');
  if (mask & 0x8) w.varint(m.capabilities, 64, false, 'Welcome.capabilities');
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
 * @property {string} object The object that stood in the way, if any.
 * @property {string} holder The user who holds its lock, if any.
 */

/** @type {(r: Reader, mask: number) => Refusal} */
const readRefusal = (r, mask) => ({
  name: 'Refusal',
  serial: mask & 0x1 ? r.u64() : 0n,
  command: mask & 0x2 ? r.u16() : 0,
  code: mask & 0x4 ? r.string() : '',
  reason: mask & 0x8 ? r.string() : '',
  object: mask & 0x10 ? r.string() : '',
  holder: mask & 0x20 ? r.string() : '',
});

/** @type {(m: any) => number} */
const maskRefusal = (m) => 0
  | (m.serial ? 0x1 : 0)
  | (m.command ? 0x2 : 0)
  | (m.code ? 0x4 : 0)
  | (m.reason ? 0x8 : 0)
  | (m.object ? 0x10 : 0)
  | (m.holder ? 0x20 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeRefusal = (w, m) => {
  const mask = maskRefusal(m);
  w.uint(mask >>> 0);
  if (mask & 0x1) w.varint(m.serial, 64, false, 'Refusal.serial');
  if (mask & 0x2) w.varint(m.command, 16, false, 'Refusal.command');
  if (mask & 0x4) w.string(m.code);
  if (mask & 0x8) w.string(m.reason);
  if (mask & 0x10) w.string(m.object);
  if (mask & 0x20) w.string(m.holder);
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

/**
 * Says that the map's history goes on under another name.
 * @typedef {object} NewBranch
 * @property {'NewBranch'} name
 * @property {bigint} branch
 */

/** @type {(r: Reader, mask: number) => NewBranch} */
const readNewBranch = (r, mask) => ({
  name: 'NewBranch',
  branch: mask & 0x1 ? r.fixed64() : 0n,
});

/** @type {(m: any) => number} */
const maskNewBranch = (m) => 0
  | (m.branch ? 0x1 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeNewBranch = (w, m) => {
  const mask = maskNewBranch(m);
  w.uint(mask >>> 0);
  if (mask & 0x1) w.fixed(m.branch, 64, 'NewBranch.branch');
};

/**
 * Gives the poses of any number of avatars.
 * @typedef {object} Poses
 * @property {'Poses'} name
 * @property {number} tick Grows with each batch.
 * @property {number} time The low 16 bits of the server's time.
 * @property {number} x The origin of the entries, in centimetres.
 * @property {number} y
 * @property {number} z
 * @property {Uint8Array} packed
 */

/** @type {(r: Reader, mask: number) => Poses} */
const readPoses = (r, mask) => ({
  name: 'Poses',
  tick: mask & 0x1 ? r.u32() : 0,
  time: mask & 0x2 ? r.u16() : 0,
  x: mask & 0x4 ? r.i32() : 0,
  y: mask & 0x8 ? r.i32() : 0,
  z: mask & 0x10 ? r.i32() : 0,
  packed: mask & 0x20 ? r.bytes() : new Uint8Array(),
});

/** @type {(m: any) => number} */
const maskPoses = (m) => 0
  | (m.tick ? 0x1 : 0)
  | (m.time ? 0x2 : 0)
  | (m.x ? 0x4 : 0)
  | (m.y ? 0x8 : 0)
  | (m.z ? 0x10 : 0)
  | (m.packed?.length ? 0x20 : 0);

/** @type {(w: Writer, m: any) => void} */
const writePoses = (w, m) => {
  const mask = maskPoses(m);
  w.uint(mask >>> 0);
  if (mask & 0x1) w.varint(m.tick, 32, false, 'Poses.tick');
  if (mask & 0x2) w.varint(m.time, 16, false, 'Poses.time');
  if (mask & 0x4) w.varint(m.x, 32, true, 'Poses.x');
  if (mask & 0x8) w.varint(m.y, 32, true, 'Poses.y');
  if (mask & 0x10) w.varint(m.z, 32, true, 'Poses.z');
  if (mask & 0x20) w.bytes(m.packed);
};

/**
 * Says where the player's camera is. Without a position, it is at the avatar.
 * @typedef {object} Look
 * @property {'Look'} name
 * @property {boolean} hasPosition
 * @property {Vector} position
 */

/** @type {(r: Reader, mask: number) => Look} */
const readLook = (r, mask) => ({
  name: 'Look',
  hasPosition: (mask & 0x1) !== 0,
  position: mask & 0x2 ? r.vector() : {x: 0, y: 0, z: 0},
});

/** @type {(m: any) => number} */
const maskLook = (m) => 0
  | (m.hasPosition ? 0x1 : 0)
  | (m.hasPosition && hasVector(m.position) ? 0x2 : 0);

/** @type {(w: Writer, m: any) => void} */
const writeLook = (w, m) => {
  const mask = maskLook(m);
  w.uint(mask >>> 0);
  if (mask & 0x2) w.vector(m.position);
};

/**
 * Lets the server see loss.
 * @typedef {object} PosesReceived
 * @property {'PosesReceived'} name
 * @property {number} count How many Poses frames have come outside the stream on this connection.
 */

/** @type {(r: Reader, mask: number) => PosesReceived} */
const readPosesReceived = (r, mask) => ({
  name: 'PosesReceived',
  count: mask & 0x1 ? r.u32() : 0,
});

/** @type {(m: any) => number} */
const maskPosesReceived = (m) => 0
  | (m.count ? 0x1 : 0);

/** @type {(w: Writer, m: any) => void} */
const writePosesReceived = (w, m) => {
  const mask = maskPosesReceived(m);
  w.uint(mask >>> 0);
  if (mask & 0x1) w.varint(m.count, 32, false, 'PosesReceived.count');
};

/**
 * Says that every player who was on the map at the Welcome has been named.
 * @typedef {object} RosterEnd
 * @property {'RosterEnd'} name
 */

/** @type {(r: Reader, mask: number) => RosterEnd} */
const readRosterEnd = (r, mask) => ({
  name: 'RosterEnd',
});

/** @type {(m: any) => number} */
const maskRosterEnd = (m) => 0;

/** @type {(w: Writer, m: any) => void} */
const writeRosterEnd = (w, m) => {
  const mask = maskRosterEnd(m);
  w.uint(mask >>> 0);
};

/** @typedef {PlayerJoin | PlayerLeave | PlayerMove | PlayerJump | MapReady | AssetCreate | AssetSelect | AssetDeselect | AssetMove | AssetDelete | MapInit | ManagerEdit | Ping | Undo | Redo | Batch | Select | Deselect | Drag | Drop | Duplicate | GestureBegin | GestureEnd | PlayerState | PlayerMessage | AccessEdit | SceneBegin | SceneObjects | SceneEnd | Connect | Challenge | Accept | Migrate | Close | Open | Ack | Segment | Pose | Welcome | Avatar | Rights | Refusal | Done | NewBranch | Poses | Look | PosesReceived | RosterEnd} Packet */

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
  {name: 'Batch', id: 16, read: readBatch, write: writeBatch},
  {name: 'Select', id: 17, read: readSelect, write: writeSelect},
  {name: 'Deselect', id: 18, read: readDeselect, write: writeDeselect},
  {name: 'Drag', id: 19, read: readDrag, write: writeDrag},
  {name: 'Drop', id: 20, read: readDrop, write: writeDrop},
  {name: 'Duplicate', id: 21, read: readDuplicate, write: writeDuplicate},
  {name: 'GestureBegin', id: 22, read: readGestureBegin, write: writeGestureBegin},
  {name: 'GestureEnd', id: 23, read: readGestureEnd, write: writeGestureEnd},
  {name: 'PlayerState', id: 24, read: readPlayerState, write: writePlayerState},
  {name: 'PlayerMessage', id: 25, read: readPlayerMessage, write: writePlayerMessage},
  {name: 'AccessEdit', id: 26, read: readAccessEdit, write: writeAccessEdit},
  {name: 'SceneBegin', id: 130, read: readSceneBegin, write: writeSceneBegin},
  {name: 'SceneObjects', id: 131, read: readSceneObjects, write: writeSceneObjects},
  {name: 'SceneEnd', id: 132, read: readSceneEnd, write: writeSceneEnd},
  {name: 'Connect', id: 100, read: readConnect, write: writeConnect},
  {name: 'Challenge', id: 101, read: readChallenge, write: writeChallenge},
  {name: 'Accept', id: 102, read: readAccept, write: writeAccept},
  {name: 'Migrate', id: 103, read: readMigrate, write: writeMigrate},
  {name: 'Close', id: 104, read: readClose, write: writeClose},
  {name: 'Open', id: 105, read: readOpen, write: writeOpen},
  {name: 'Ack', id: 106, read: readAck, write: writeAck},
  {name: 'Segment', id: 107, read: readSegment, write: writeSegment},
  {name: 'Pose', id: 110, read: readPose, write: writePose},
  {name: 'Welcome', id: 111, read: readWelcome, write: writeWelcome},
  {name: 'Avatar', id: 112, read: readAvatar, write: writeAvatar},
  {name: 'Rights', id: 113, read: readRights, write: writeRights},
  {name: 'Refusal', id: 114, read: readRefusal, write: writeRefusal},
  {name: 'Done', id: 115, read: readDone, write: writeDone},
  {name: 'NewBranch', id: 116, read: readNewBranch, write: writeNewBranch},
  {name: 'Poses', id: 117, read: readPoses, write: writePoses},
  {name: 'Look', id: 118, read: readLook, write: writeLook},
  {name: 'PosesReceived', id: 119, read: readPosesReceived, write: writePosesReceived},
  {name: 'RosterEnd', id: 120, read: readRosterEnd, write: writeRosterEnd},
];
const byName = new Map(messages.map((m) => [m.name, m]));
const byId = new Map(messages.map((m) => [m.id, m]));

/** The name of the message with this id, or "". @param {number} id @returns {string} */
export const nameOf = (id) => byId.get(id)?.name ?? '';
