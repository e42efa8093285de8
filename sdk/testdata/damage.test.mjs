// The JavaScript client against a session that is damaged at random. SEED and ROUNDS vary the run.
import assert from "node:assert/strict";
import test from "node:test";
import { Batch } from "../js/src/index.js";
import { FrameStream, encode } from "../js/src/protocol.js";
import { scene, start } from "./socket.mjs";

const ROUNDS = Number(process.env.ROUNDS ?? 2000);
let seed = Number(process.env.SEED ?? 1);
const below = (n) => Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * n);

const position = { x: 1, y: 2, z: 3 }, properties = [{ key: "name", value: '{"안":[1,"b"]}' }];
const SESSION = [
  ["Welcome", { branch: 1n }],
  ["Rights", { creator: true }],
  ["Avatar", { user: "bo", slot: 1, hasPose: true, position }],
  ["RosterEnd"],
  ...scene(5n, [{ object: "a", position, properties }, { object: "b", parent: "a" }, { object: "c", parent: "b", hasScale: true, scale: position }]),
  ["Poses", { tick: 1, time: 1000, packed: Uint8Array.of(8, 0, 0, 2, 4, 2, 0, 0, 2, 4, 6, 1, 0, 1, 0) }],
  ["PlayerState", { user: "bo", values: properties }],
  ["PlayerMessage", { user: "bo", topic: "chat", body: Uint8Array.of(104, 105) }],
  ["Select", { user: "bo", objects: ["b"] }],
  ["Drag", { user: "bo", number: 1, translation: position, hasScale: true, scale: position }],
  ["Batch", { user: "bo", serial: 6n, changes: [{ object: "d", kind: 1, model: { asset: "lamp" }, hasParent: true, parent: "c", properties }] }],
  ["Batch", { user: "bo", serial: 7n, changes: [{ object: "b", hasParent: true, parent: "a" }] }],
  ["AssetMove", { user: "bo", serial: 8n, object: "a", position }],
  ["Refusal", { serial: 1n << 32n, command: 16, code: "locked", object: "b", holder: "bo" }],
  ["Done", { serial: 1n << 32n }],
].map((frame) => encode(...frame));
const WHOLE = Buffer.concat(SESSION);

function damaged() {
  const bytes = [...WHOLE];
  for (let hits = 1 + below(3); hits > 0; hits--) {
    const at = below(bytes.length), other = below(bytes.length);
    const harms = [[1, bytes[at] ^ (1 << below(8))], [1, below(256)], [1, bytes[other]], [1, 0xff], [1], [0, below(256)], [0, ...bytes.slice(other, other + below(12))]];
    bytes.splice(at, ...harms[below(harms.length)]);
  }
  return Uint8Array.from(bytes);
}

function cut(bytes) {
  const pieces = [];
  for (let at = 0; at < bytes.length; ) pieces.push(bytes.subarray(at, (at += 1 + below(40))));
  return pieces;
}

/** The frames, or that they are refused. */
function decoded(pieces) {
  const stream = new FrameStream();
  try {
    return pieces.flatMap((piece) => stream.feed(piece));
  } catch (error) {
    assert.ok(error instanceof RangeError && /frame|range$/.test(error.message), error); // the decoder's own, not the engine's
    return "refused";
  }
}

test("the decoder gives the same answer wherever the bytes are cut", () => {
  assert.equal(decoded(cut(WHOLE)).length, SESSION.length);
  let refused = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const bytes = damaged(), frames = decoded([bytes]);
    assert.deepEqual(decoded(cut(bytes)), frames, Buffer.from(bytes).toString("hex"));
    if (frames === "refused") refused++;
  }
  assert.ok(refused > ROUNDS / 10 && refused < ROUNDS * 0.9, `${refused} were refused`);
});

test("a client neither throws nor hangs, whatever it hears", async (t) => {
  let reached = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const { client, next } = start(t), socket = await next(), bytes = round ? damaged() : WHOLE;
    client.on("change", () => {});
    client.apply(new Batch().move("c", { position }));
    assert.doesNotThrow(() => {
      for (const data of cut(bytes)) socket.onmessage({ data });
      client.animate();
      for (const id of client.scene.objects.keys()) [client.scene.world(id), client.scene.properties(id), client.scene.copy([id])];
    }, Buffer.from(bytes).toString("hex"));
    if (client.durable.objects.has("d") && client.status === "online") reached++;
    else assert.ok(round > 0, "the sound session is not taken");
    client.close();
  }
  assert.ok(reached > ROUNDS / 10, `only ${reached} sessions came to their end`);
});
