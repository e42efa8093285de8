// Usage: node vectors.mjs protocol.js VECTORS...  Prints the number of vectors that hold.
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';

const [codec, ...files] = process.argv.slice(2);
const {encode, FrameStream} = await import('data:text/javascript;base64,' + readFileSync(codec, 'base64'));

function show(value) {
  if (Array.isArray(value)) return `[${value.map(show)}]`;
  if (typeof value === 'object') return `${value.x}/${value.y}/${value.z}`;
  return typeof value === 'string' ? `"${value}"` : String(value);
}

const lines = files.flatMap((file) => readFileSync(file, 'utf8').split(/\r?\n/)).filter((line) => /^\w/.test(line));
for (const line of lines) {
  const [, hex, want] = line.match(/^(\w+) (.*)$/);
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
  if (name === 'Unknown') {
    assert.equal(name, want);
    continue;
  }
  assert.equal([name, ...Object.entries(members).map(([key, value]) => `${key}=${show(value)}`)].join(' '), want);
  assert.equal(Buffer.from(encode(name, members)).toString('hex'), hex);
}

assert.throws(() => encode('Pose', {slot: 65536}), /Pose.slot/);
assert.throws(() => encode('Done', {serial: -1n}), /Done.serial/);
assert.throws(() => encode('Close', {reason: 'x'.repeat(1200)}), /Close.reason/);
console.log(lines.length);
