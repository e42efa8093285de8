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
