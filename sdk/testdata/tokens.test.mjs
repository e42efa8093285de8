// The JavaScript client against a server with tokens. The Go test gives its address and the tokens.
import assert from "node:assert/strict";
import test from "node:test";
import { Batch, connect } from "../js/src/index.js";

const { url, map, good, refused } = JSON.parse(process.argv[2]);
const join = (token, more) => connect({ url, map, user: "ann", token, ...more });
const becomes = (client, wanted) => new Promise((resolve) => client.on("status", (status) => status === wanted && resolve()));

test("a bad token is refused with its cause", async () => {
  for (const [code, token] of Object.entries(refused)) await assert.rejects(join(token), { code });
});

test("a good token edits, until its user joins again", async () => {
  const first = await join(good), ended = becomes(first, "closed");
  first.apply(new Batch().create("1", { asset: "crate" }));
  await first.wait();
  const second = await join(good);
  await ended;
  assert.deepEqual([first.error.code, second.durable.objects.has("1")], ["taken_over", true]);
  second.close();
});

test("a function is asked for each attempt, and may fail", async () => {
  let socket, asked = 0;
  class Watched extends WebSocket {
    constructor(address) {
      socket = super(address);
    }
  }
  const client = await join(async () => (++asked === 2 ? Promise.reject(new Error("the login service is away")) : good), { WebSocket: Watched });
  const back = becomes(client, "online");
  socket.onclose();
  client.apply(new Batch().create("2", { asset: "lamp" }));
  await Promise.all([back, client.wait()]);
  assert.deepEqual([asked, client.durable.objects.has("2")], [3, true]);
  client.close();
});
