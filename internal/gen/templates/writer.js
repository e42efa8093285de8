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
