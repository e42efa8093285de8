// What the scenarios cannot reach: the JavaScript client against frames that are cut off at a chosen place.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { Batch, compose, dragged, toLocal } from "../js/src/index.js";
import { unpackPoses } from "../js/src/poses.js";
import { FrameStream } from "../js/src/protocol.js";
import { scene, start } from "./socket.mjs";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

test("a scene of a new history that is cut off leaves the cursor on the old one", async (t) => {
  const { client, next } = start(t), fresh = [["Welcome", { branch: 2n }], ...scene(9n, [{ object: "new" }])];
  let socket = await next();
  socket.hear(["Welcome", { branch: 1n }], ...scene(5n, [{ object: "old" }]));
  for (const count of [1, 2, 3, fresh.length]) {
    assert.deepEqual([...client.scene.objects.keys()], ["old"]);
    socket.onclose();
    socket = await next();
    assert.deepEqual([socket.connect.branch, socket.connect.since], [1n, 5n]);
    socket.hear(...fresh.slice(0, count));
  }
  assert.deepEqual([...client.scene.objects.keys()], ["new"]);
});

test("a change names what differs, and what moved along", async (t) => {
  const { client, next } = start(t), socket = await next();
  socket.hear(["Welcome", { branch: 1n }], ...scene(5n, [{ object: "a" }, { object: "b", parent: "a" }, { object: "c" }]));
  const changed = async () => [...(await new Promise((resolve) => client.on("change", resolve))).objects];
  const position = { x: 0.1, y: 0, z: 0 }, first = changed();
  client.apply(new Batch().move("a", { position }));
  assert.deepEqual(await first, ["a", "b"]);
  socket.hear(["Batch", { serial: 6n, changes: [{ object: "a", hasPosition: true, position }] }], ["Done", { serial: 1n << 32n }]);
  assert.deepEqual(await changed(), []);
  assert.equal(client.unconfirmed, 0);
});

test("a bad argument throws and changes nothing", (t) => {
  const { client } = start(t);
  assert.throws(() => client.setSelection("42"), /must be a list/);
  assert.throws(() => new Batch().move("a", { position: { x: NaN, y: 0, z: 0 } }), /finite/);
  assert.throws(() => new Batch().set("a", "size", [Infinity]), /JSON/);
  assert.throws(() => client.apply(new Batch().create("a", { asset: "crate" }).set("a", "text", "x".repeat(9 << 20))), /at most/);
  assert.deepEqual([client.unconfirmed, client.scene.objects.size], [0, 0]);
});

test("geometry agrees with the server's", () => {
  const vectors = JSON.parse(read("../../geometry/testdata/vectors.json").toLowerCase());
  const numbers = (transform) => Object.values(transform).flatMap(({ x, y, z }) => [x, y, z]);
  assert.ok(vectors.length);
  for (const { parent, child, ...want } of vectors) {
    const drag = { ...parent, translation: parent.position, pivot: { x: 1, y: 2, z: 3 } };
    for (const [name, got] of Object.entries({ compose: compose(parent, child), local: toLocal(parent, child), dragged: dragged(child, drag) })) {
      numbers(got).forEach((value, i) => assert.ok(Math.abs(value - numbers(want[name])[i]) < 0.001, `${name}: ${JSON.stringify(got)}`));
    }
  }
});

test("the documented poses unpack", () => {
  const [hex] = read("../../docs/binary-protocol.md").match(/(?<=one entry of each kind:\s+```\s+)\w+/), poses = [];
  unpackPoses(new FrameStream().feed(Buffer.from(hex, "hex"))[0], (slot, { position, rotation }, time) =>
    poses.push([slot, ...Object.values(position), ...Object.values(rotation), time].map((n) => +n.toFixed(3)).join(" ")));
  assert.deepEqual(poses, ["3 10 1 -2 0 90 0 995", "4 12.5 1.25 30 0 180 0 980", "300 -900 0 0 45 270 22.5 600", "2 0.001 0 1 0 -1 0 1000"]);
});
