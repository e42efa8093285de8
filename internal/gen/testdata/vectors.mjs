// Usage: node vectors.mjs protocol.js VECTORS...  Prints the number of vectors that hold.
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';

const [codec, ...files] = process.argv.slice(2);
const {encode, FrameStream} = await import('data:text/javascript;base64,' + readFileSync(codec, 'base64'));

const zeros = ['0', 'false', '""', '[]', '{}', '0/0/0'];

function show(value) {
  if (Array.isArray(value) || value instanceof Uint8Array) return `[${Array.from(value, show)}]`;
  if (typeof value === 'string') return `"${value}"`;
  if (typeof value !== 'object') return Object.is(value, -0) ? '-0' : String(value);
  if ('x' in value) return Object.values(value).map(show).join('/');
  const members = Object.entries(value).filter(([, member]) => !zeros.includes(show(member)));
  return `{${members.map(([key, member]) => `${key}=${show(member)}`).join(' ')}}`;
}

const lines = files.flatMap((file) => readFileSync(file, 'utf8').split(/\r?\n/)).filter((line) => /^\w/.test(line));
for (const line of lines) {
  const [, hex, want, readOnly] = line.match(/^(\w+) (.*?)( \.\.\.)?$/);
  const bytes = Buffer.from(hex, 'hex');
  if (want === 'refused') {
    assert.throws(() => new FrameStream().feed(bytes), RangeError, line);
    continue;
  }
  const [frame] = new FrameStream().feed(bytes);
  const twice = Buffer.concat([bytes, bytes]);
  for (let cut = 0; cut <= twice.length; cut++) {
    const stream = new FrameStream();
    assert.deepEqual([...stream.feed(twice.subarray(0, cut)), ...stream.feed(twice.subarray(cut))], [frame, frame]);
  }
  const {name, ...members} = frame;
  assert.equal(`${name} ${name === 'Unknown' ? `serial=${frame.serial}` : show(members)}`, want);
  if (!readOnly) assert.equal(Buffer.from(encode(name, members)).toString('hex'), hex);
}

assert.throws(() => encode('Everything', {f: 65536}), /Everything.f/);
assert.throws(() => encode('Everything', {a: 1.5}), /Everything.a/);
assert.throws(() => encode('Done', {serial: -1n}), /Done.serial/);

const large = encode('Lists', {parts: Array.from({length: 100_000}, (_, i) => ({label: `part ${i}`}))});
assert.throws(() => new FrameStream(large.length - 1).feed(large.subarray(0, 4)), /size of a frame/);
const stream = new FrameStream(large.length), frames = [];
for (let at = 0; at < large.length; at += 1000) frames.push(...stream.feed(large.subarray(at, at + 1000)));
assert.equal(frames[0].parts[99_999].label, 'part 99999');
console.log(lines.length);
