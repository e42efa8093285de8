// Code generated from schema.xml by internal/gen. DO NOT EDIT.

export const VERSION = 1;

const MAX_FRAME = 1200;

/** @typedef {{x: number, y: number, z: number}} Vector */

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

/**
 * Leaves the map.
 * @typedef {object} PlayerLeave
 * @property {'PlayerLeave'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 */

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

/**
 * Asks for the scene, and comes back after it.
 * @typedef {object} MapReady
 * @property {'MapReady'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 */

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

/**
 * Takes an object's lock.
 * @typedef {object} AssetSelect
 * @property {'AssetSelect'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 * @property {string} object
 */

/**
 * Releases an object's lock.
 * @typedef {object} AssetDeselect
 * @property {'AssetDeselect'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 * @property {string} object
 */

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

/**
 * Deletes an object, and with it the lock.
 * @typedef {object} AssetDelete
 * @property {'AssetDelete'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 * @property {string} object
 */

/**
 * Clears the map.
 * @typedef {object} MapInit
 * @property {'MapInit'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 */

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

/**
 * Keeps a quiet client's NAT mapping open.
 * @typedef {object} Ping
 * @property {'Ping'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 */

/**
 * Takes back the sender's last step.
 * @typedef {object} Undo
 * @property {'Undo'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 */

/**
 * Repeats the step that the sender last took back.
 * @typedef {object} Redo
 * @property {'Redo'} name
 * @property {string} user
 * @property {bigint} time
 * @property {bigint} serial
 */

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

/**
 * Asks an address to show that it receives.
 * @typedef {object} Challenge
 * @property {'Challenge'} name
 * @property {bigint} echo The Client of a Connect, or the Connection of a Data.
 * @property {bigint} cookie
 */

/**
 * Opens the connection.
 * @typedef {object} Accept
 * @property {'Accept'} name
 * @property {bigint} client
 * @property {number} attempt
 * @property {bigint} connection
 * @property {number} tag Marks the Moves datagrams of this map.
 */

/**
 * Moves a connection to the address that sends this.
 * @typedef {object} Migrate
 * @property {'Migrate'} name
 * @property {bigint} connection
 * @property {bigint} cookie
 */

/**
 * Refuses or ends a connection.
 * @typedef {object} Close
 * @property {'Close'} name
 * @property {bigint} echo The Client of a Connect, or the Connection.
 * @property {boolean} retry Whether the client should connect again.
 * @property {string} reason
 */

/**
 * Acknowledges segments, and carries the frames that follow it.
 * @typedef {object} Data
 * @property {'Data'} name
 * @property {bigint} connection
 * @property {number} ack Every segment up to this one has arrived.
 * @property {bigint} mask Bit i: segment Ack+1+i has arrived.
 * @property {number} segment Counts from 1. Zero: the frames are moves, and are not sent again.
 */

/**
 * Carries Pose and AssetMove frames, the same bytes for all players of a map.
 * @typedef {object} Moves
 * @property {'Moves'} name
 * @property {number} tag
 * @property {number} tick Grows with each batch.
 */

/**
 * PlayerMove in 32 bytes.
 * @typedef {object} Pose
 * @property {'Pose'} name
 * @property {number} slot The avatar's slot. The server ignores a client's value.
 * @property {number} stamp The low 16 bits of the sender's time.
 * @property {Vector} position
 * @property {Vector} rotation
 */

/**
 * Answers the join. An Avatar follows for each other player.
 * @typedef {object} Welcome
 * @property {'Welcome'} name
 * @property {number} slot The client's own slot.
 * @property {bigint} origin Identifies the map's log.
 */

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

/**
 * Says what the client may do, after the Welcome and on each change.
 * @typedef {object} Rights
 * @property {'Rights'} name
 * @property {boolean} creator
 * @property {boolean} admin
 */

/**
 * Says why a command changed nothing.
 * @typedef {object} Refusal
 * @property {'Refusal'} name
 * @property {bigint} serial
 * @property {number} command The id of the refused frame.
 * @property {string} code A fixed word for programs.
 * @property {string} reason A sentence for people.
 */

/**
 * Every command up to this serial is durable or refused.
 * @typedef {object} Done
 * @property {'Done'} name
 * @property {bigint} serial
 */

/** @typedef {PlayerJoin | PlayerLeave | PlayerMove | PlayerJump | MapReady | AssetCreate | AssetSelect | AssetDeselect | AssetMove | AssetDelete | MapInit | ManagerEdit | Ping | Undo | Redo | Connect | Challenge | Accept | Migrate | Close | Data | Moves | Pose | Welcome | Avatar | Rights | Refusal | Done} Packet */
/** @typedef {Packet | {name: 'Unknown', id: number}} Frame */

/**
 * One frame's bytes, and how far they have been read or written.
 * @typedef {{view: DataView, at: number}} Cursor
 */

/**
 * @typedef {object} Codec
 * @property {() => any} zero
 * @property {(c: Cursor) => any} read
 * @property {(c: Cursor, value: any) => void} write
 */

/**
 * Claims the next bytes, and returns where they start.
 * @param {Cursor} c
 * @param {number} size
 */
function advance(c, size) {
  if (c.at + size > c.view.byteLength) throw new RangeError('does not fit in its frame');
  c.at += size;
  return c.at - size;
}

/**
 * @param {Cursor} c
 * @param {number} size
 */
const nextBytes = (c, size) => new Uint8Array(c.view.buffer, c.view.byteOffset + advance(c, size), size);

/**
 * @param {string} type What follows "get" and "set" in the methods of DataView.
 * @param {number} size
 * @returns {Codec}
 */
function numeric(type, size) {
  const methods = /** @type {any} */ (DataView.prototype);
  const get = methods['get' + type], set = methods['set' + type];
  const convert = type.startsWith('Big') ? BigInt : Number;
  const exact = !type.startsWith('Float');
  return {
    zero: () => convert(0),
    read: (c) => get.call(c.view, advance(c, size), true),
    write(c, value) {
      const at = advance(c, size);
      set.call(c.view, at, convert(value), true);
      if (exact && get.call(c.view, at, true) !== convert(value)) throw new RangeError('is not an integer in its range');
    },
  };
}

const i8 = numeric('Int8', 1), i16 = numeric('Int16', 2), i32 = numeric('Int32', 4), i64 = numeric('BigInt64', 8);
const u8 = numeric('Uint8', 1), u16 = numeric('Uint16', 2), u32 = numeric('Uint32', 4), u64 = numeric('BigUint64', 8);
const float = numeric('Float32', 4), double = numeric('Float64', 8);

/** @type {Codec} */
const bool = {
  zero: () => false,
  read(c) {
    const bit = u8.read(c);
    if (bit > 1) throw new RangeError('is neither 0 nor 1');
    return bit === 1;
  },
  write: (c, value) => u8.write(c, value ? 1 : 0),
};

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', {ignoreBOM: true});

/** @type {Codec} */
const string = {
  zero: () => '',
  read: (c) => decoder.decode(nextBytes(c, u16.read(c))),
  write(c, value) {
    const bytes = encoder.encode(value);
    u16.write(c, bytes.length);
    nextBytes(c, bytes.length).set(bytes);
  },
};

/** @type {Codec} */
const vector = {
  zero: () => ({x: 0, y: 0, z: 0}),
  read: (c) => ({x: float.read(c), y: float.read(c), z: float.read(c)}),
  write: (c, {x, y, z}) => [x, y, z].forEach((part) => float.write(c, part)),
};

/** @type {(item: Codec) => Codec} */
const list = (item) => ({
  zero: () => [],
  read(c) {
    const items = [];
    for (let left = u16.read(c); left > 0; left--) items.push(item.read(c));
    return items;
  },
  write(c, items) {
    u16.write(c, items.length);
    for (const value of items) item.write(c, value);
  },
});

/** @typedef {[member: string, codec: Codec, onlyIf?: string][]} Layout */

/** @type {Layout} */
const header = [['user', string], ['time', i64], ['serial', u64]];

/** @type {{name: string, id: number, layout: Layout}[]} */
const messages = [
  {name: 'PlayerJoin', id: 1, layout: [
    ...header,
    ['nickname', string],
    ['map', string],
    ['hasPeer', bool],
    ['peer', string, 'hasPeer'],
    ['hasToken', bool],
    ['token', string, 'hasToken'],
  ]},
  {name: 'PlayerLeave', id: 2, layout: [
    ...header,
  ]},
  {name: 'PlayerMove', id: 3, layout: [
    ...header,
    ['position', vector],
    ['rotation', vector],
  ]},
  {name: 'PlayerJump', id: 4, layout: [
    ...header,
    ['hasPose', bool],
    ['position', vector, 'hasPose'],
    ['rotation', vector, 'hasPose'],
  ]},
  {name: 'MapReady', id: 5, layout: [
    ...header,
  ]},
  {name: 'AssetCreate', id: 6, layout: [
    ...header,
    ['asset', string],
    ['object', string],
    ['position', vector],
    ['rotation', vector],
    ['scale', vector],
    ['type', string],
    ['meshCollider', bool],
    ['rigidbody', bool],
  ]},
  {name: 'AssetSelect', id: 7, layout: [
    ...header,
    ['object', string],
  ]},
  {name: 'AssetDeselect', id: 8, layout: [
    ...header,
    ['object', string],
  ]},
  {name: 'AssetMove', id: 9, layout: [
    ...header,
    ['object', string],
    ['position', vector],
    ['rotation', vector],
    ['scale', vector],
  ]},
  {name: 'AssetDelete', id: 10, layout: [
    ...header,
    ['object', string],
  ]},
  {name: 'MapInit', id: 11, layout: [
    ...header,
  ]},
  {name: 'ManagerEdit', id: 12, layout: [
    ...header,
    ['target', string],
    ['action', string],
  ]},
  {name: 'Ping', id: 13, layout: [
    ...header,
  ]},
  {name: 'Undo', id: 14, layout: [
    ...header,
  ]},
  {name: 'Redo', id: 15, layout: [
    ...header,
  ]},
  {name: 'Connect', id: 100, layout: [
    ['version', u16],
    ['client', u64],
    ['attempt', u32],
    ['cookie', u64],
    ['origin', i64],
    ['since', u64],
  ]},
  {name: 'Challenge', id: 101, layout: [
    ['echo', u64],
    ['cookie', u64],
  ]},
  {name: 'Accept', id: 102, layout: [
    ['client', u64],
    ['attempt', u32],
    ['connection', u64],
    ['tag', u32],
  ]},
  {name: 'Migrate', id: 103, layout: [
    ['connection', u64],
    ['cookie', u64],
  ]},
  {name: 'Close', id: 104, layout: [
    ['echo', u64],
    ['retry', bool],
    ['reason', string],
  ]},
  {name: 'Data', id: 105, layout: [
    ['connection', u64],
    ['ack', u32],
    ['mask', u64],
    ['segment', u32],
  ]},
  {name: 'Moves', id: 106, layout: [
    ['tag', u32],
    ['tick', u32],
  ]},
  {name: 'Pose', id: 110, layout: [
    ['slot', u16],
    ['stamp', u16],
    ['position', vector],
    ['rotation', vector],
  ]},
  {name: 'Welcome', id: 111, layout: [
    ['slot', u16],
    ['origin', i64],
  ]},
  {name: 'Avatar', id: 112, layout: [
    ['slot', u16],
    ['user', string],
    ['nickname', string],
    ['hasPose', bool],
    ['position', vector, 'hasPose'],
    ['rotation', vector, 'hasPose'],
  ]},
  {name: 'Rights', id: 113, layout: [
    ['creator', bool],
    ['admin', bool],
  ]},
  {name: 'Refusal', id: 114, layout: [
    ['serial', u64],
    ['command', u16],
    ['code', string],
    ['reason', string],
  ]},
  {name: 'Done', id: 115, layout: [
    ['serial', u64],
  ]},
];
const byName = new Map(messages.map((m) => [m.name, m]));
const byId = new Map(messages.map((m) => [m.id, m]));

/**
 * Runs one member's codec, and names the member if that fails.
 * @param {string} name
 * @param {string} member
 * @param {() => any} step
 */
function naming(name, member, step) {
  try {
    return step();
  } catch (error) {
    throw new RangeError(`${name}.${member} ${/** @type {Error} */ (error).message}`);
  }
}

/**
 * Writes one frame. A member that is left out is zero, and an optional group needs its flag.
 * @template {Packet['name']} Name
 * @param {Name} name
 * @param {Partial<Extract<Packet, {name: Name}>>} [fields]
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function encode(name, fields = {}) {
  const message = byName.get(name);
  if (!message) throw new RangeError(`there is no message ${name}`);
  const values = /** @type {Record<string, unknown>} */ (fields);
  const bytes = new Uint8Array(MAX_FRAME);
  const c = {view: new DataView(bytes.buffer), at: 2};
  u16.write(c, message.id);
  for (const [member, codec, onlyIf] of message.layout) {
    if (!onlyIf || values[onlyIf]) naming(name, member, () => codec.write(c, values[member] ?? codec.zero()));
  }
  c.view.setUint16(0, c.at, true);
  return bytes.slice(0, c.at);
}

/**
 * @param {DataView} view One whole frame.
 * @returns {Frame}
 */
function decode(view) {
  const c = {view, at: 2};
  const id = u16.read(c);
  const message = byId.get(id);
  if (!message) return {name: 'Unknown', id};
  /** @type {Record<string, unknown>} */
  const values = {name: message.name};
  for (const [member, codec, onlyIf] of message.layout) {
    values[member] = !onlyIf || values[onlyIf] ? naming(message.name, member, () => codec.read(c)) : codec.zero();
  }
  if (c.at < view.byteLength) throw new RangeError(`${message.name} goes on after its members`);
  return /** @type {Frame} */ (values);
}

/** Turns the binary messages of one WebSocket into frames, wherever they were split or joined. */
export class FrameStream {
  #buffer = new Uint8Array(MAX_FRAME);
  #held = 0;

  /**
   * Returns the frames that these bytes complete. It throws on a malformed one, and the stream is then lost.
   * @param {Uint8Array | ArrayBuffer} bytes
   * @returns {Frame[]}
   */
  feed(bytes) {
    let rest = bytes instanceof Uint8Array ? bytes : new Uint8Array(bytes);
    const frames = [];
    for (;;) {
      rest = this.#fill(rest, 2);
      if (this.#held < 2) return frames;
      const size = this.#buffer[0] | (this.#buffer[1] << 8);
      if (size < 4 || size > MAX_FRAME) throw new RangeError('the size of a frame is out of range');
      rest = this.#fill(rest, size);
      if (this.#held < size) return frames;
      this.#held = 0;
      frames.push(decode(new DataView(this.#buffer.buffer, 0, size)));
    }
  }

  /**
   * Takes bytes until `want` are held, and returns the others.
   * @param {Uint8Array} bytes
   * @param {number} want
   */
  #fill(bytes, want) {
    const taken = bytes.subarray(0, Math.max(0, want - this.#held));
    this.#buffer.set(taken, this.#held);
    this.#held += taken.length;
    return bytes.subarray(taken.length);
  }
}
