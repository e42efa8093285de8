// Plays the scenarios that all clients share. Usage: runner.mjs URL MAP USER
// It answers each line of its input with one line.
import { createInterface } from "node:readline";
import { Batch, IDENTITY, connect } from "../js/src/index.js";
import { Glide } from "../js/src/glide.js";

const [url, map, user] = process.argv.slice(2), began = performance.now();
const client = await connect({ url, map, user });
console.log("ok", client.scene.objects && performance.now() - began);

const refusals = [], heard = [];
let drag, glide;
client.on("refusal", ({ code, object, holder }) => refusals.push(`${code}:${object}:${holder}`));
client.on("message", (message) => heard.push(`${message.user}:${message.topic}:${message.text}`));

const vector = (text = "0/0/0") => (([x, y, z]) => ({ x, y, z }))(text.split("/").map(Number));
const show = (...vectors) => vectors.map(({ x, y, z }) => `${x}/${y}/${z}`).join(" ");
const orNone = (id = "-") => (id === "-" ? "" : id);

const changes = {
  create: (b, id, position, parent) => b.createIn(id, orNone(parent), { asset: "crate", position: vector(position) }),
  move: (b, id, position, rotation) => b.move(id, { position: vector(position), rotation: vector(rotation) }),
  parent: (b, id, parent) => b.setParent(id, orNone(parent)),
  set: (b, id, key, json) => b.set(orNone(id), key, JSON.parse(json)),
  unset: (b, id, key) => b.unset(orNone(id), key),
  delete: (b, id) => b.delete(id),
};

const actions = {
  apply(...words) {
    const batch = new Batch();
    for (const [kind, ...rest] of words.join(" ").split(" + ").map((change) => change.split(" "))) changes[kind](batch, ...rest);
    client.apply(batch);
  },
  select: (...ids) => client.setSelection(ids),
  add: (...ids) => client.addToSelection(ids),
  remove: (...ids) => client.removeFromSelection(ids),
  duplicate: (offset) => client.duplicate(vector(offset)),
  drag: (pivot) => (drag = client.beginDrag(vector(pivot))),
  to: (translation, rotation, scale = "1/1/1") => drag.to({ translation: vector(translation), rotation: vector(rotation), scale: vector(scale) }),
  drop: () => drag.drop(),
  cancel: () => drag.cancel(),
  undo: () => client.undo(),
  redo: () => client.redo(),
  clear: () => client.clear(),
  begin: (label) => client.beginGesture(label),
  end: () => client.endGesture(),
  creator: (target) => client.setCreator(target, true),
  state: (key, json) => client.setState(key, JSON.parse(json)),
  say: (topic, word) => client.sendMessage(topic, word),
  walk: (position, rotation) => client.move(vector(position), vector(rotation)),
  look: (position) => client.lookAt(vector(position)),
  glide(now, time, position, rotation) {
    const sample = { ...IDENTITY, position: vector(position), rotation: vector(rotation) };
    if (glide) glide.add(sample, Number(time), Number(now));
    else glide = new Glide(sample, Number(time));
  },
};

const showPose = (pose) => pose && show(pose.position, pose.rotation);

const questions = {
  world: (scene, id) => scene.world(id) && `${showPose(scene.world(id))} ${show(scene.world(id).scale)}`,
  "parent-of": (scene, id) => scene.parent(id),
  property: (scene, id, key) => JSON.stringify(scene.properties(orNone(id))[key]),
  selection: (scene, holder) => [...scene.selection(holder)].sort().join(" "),
  count: (scene) => scene.objects.size,
  unconfirmed: () => client.unconfirmed,
  online: () => client.status === "online",
  refusals: () => refusals.join(" "),
  heard: () => heard.join(" "),
  players: () => [...client.players.keys()].sort().join(" "),
  "state-of": (_, other, key) => JSON.stringify(client.players.get(other)?.state[key]),
  "new-id": () => client.newId(),
  glided: (_, now) => showPose(glide.at(Number(now))),
  avatar(_, other) {
    client.animate();
    return showPose(client.players.get(other)?.pose);
  },
  "time-drag"(scene, frames) {
    const start = performance.now(), timed = client.beginDrag();
    for (let i = 1; i <= frames; i++) {
      timed.to({ translation: { x: i, y: 0, z: 0 }, rotation: { x: 0, y: i, z: 0 } });
      for (const id of client.selection) if (!scene.world(id)) throw new Error(`${id} is nowhere`);
    }
    timed.drop();
    return (performance.now() - start) / frames;
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const [verb, ...words] = line.replace(/^durable /, "").split(" ");
  actions[verb]?.(...words);
  const answer = verb in actions ? "ok" : questions[verb](line.startsWith("durable ") ? client.durable : client.scene, ...words);
  console.log(String(answer ?? "") || "-");
}
client.close();
