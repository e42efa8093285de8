// Plays one editing workload against Hocuspocus with its own client, as ../editing_players.go does against Mapweave.
// It prints "start" before the measured part, and "end BYTES" after it.
// usage: node players.js ADDRESS OBJECTS PLAYERS DRAGS FRAMES HZ; without drags, it measures one join
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

import { HocuspocusProvider, HocuspocusProviderWebsocket } from "@hocuspocus/provider";
import WebSocket from "ws";
import * as Y from "yjs";

const address = process.argv[2];
const [objects, players, drags, frames, hz] = process.argv.slice(3).map(Number);
const BATCH = 10_000;

/** @type {import("node:net").Socket[]} */
const sockets = [];
const bytes = () => sockets.reduce((sum, socket) => sum + socket.bytesRead + socket.bytesWritten, 0);

/** @param {() => boolean} condition */
async function until(condition) {
  while (!condition()) await sleep(1);
}

// A deaf player reads its socket but applies nothing, so that one core can carry all players.
async function join(deaf = false) {
  let synced = false;
  class Socket extends WebSocket {
    /** @param {string} url */
    constructor(url) {
      super(url);
      void once(this, "upgrade").then(([response]) => sockets.push(response.socket));
    }

    /** @param {string} event @param {unknown[]} values */
    emit(event, ...values) {
      return (event !== "message" || !deaf || !synced) && super.emit(event, ...values);
    }
  }
  const document = new Y.Doc();
  const websocketProvider = new HocuspocusProviderWebsocket({ url: `ws://${address}`, WebSocketPolyfill: Socket, messageReconnectTimeout: 600_000 });
  const provider = new HocuspocusProvider({ name: "map", document, websocketProvider });
  provider.attach();
  await until(() => provider.isSynced);
  synced = true;
  return { document, provider, scene: /** @type {Y.Map<Y.Map<unknown>>} */ (document.getMap("objects")) };
}

/** @param {number} i */
const idOf = (i) => String(100_000 + i);
/** @param {number} i @param {number} shift */
const positionOf = (i, shift) => [(i % 317) * 1.37 + shift, 0, Math.floor(i / 317) * 1.37].map(Math.fround);

const editor = await join();
for (let first = 0; first < objects; first += BATCH) {
  editor.document.transact(() => {
    for (let i = first; i < Math.min(objects, first + BATCH); i++) {
      const object = { asset: `prop-${i % 30}`, type: "prop", position: positionOf(i, 0), rotation: [0, i % 360, 0], scale: [1, 1, 1] };
      editor.scene.set(idOf(i), new Y.Map(Object.entries(object)));
    }
  });
}
await until(() => !editor.provider.hasUnsyncedChanges);

/** @param {() => Promise<unknown>} work */
async function measure(work) {
  const before = bytes();
  console.log("start");
  await work();
  console.log("end", bytes() - before);
}

if (drags === 0) {
  await measure(async () => {
    if ((await join()).scene.size !== objects) throw new Error("the joiner lacks objects");
  });
} else {
  const watcher = await join();
  for (let i = 2; i < players; i++) await join(true);
  let shift = 0;
  const drag = async (/** @type {number} */ times) => {
    const start = performance.now();
    for (let frame = 1; frame <= times * frames; frame++) {
      shift += 0.125;
      editor.document.transact(() => {
        for (let i = 0; i < objects; i++) editor.scene.get(idOf(i))?.set("position", positionOf(i, shift));
      });
      await sleep(Math.max(0, start + (frame * 1000) / hz - performance.now()));
    }
    await until(() => String(watcher.scene.get(idOf(0))?.get("position")) === String(positionOf(0, shift)));
  };
  await drag(1); // while Node.js compiles
  await measure(() => drag(drags));
}
process.exit(0);
