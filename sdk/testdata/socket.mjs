// A JavaScript client whose server the test plays.
import { Client } from "../js/src/index.js";
import { FrameStream, encode } from "../js/src/protocol.js";

export const scene = (seq, objects) => [
  ["SceneBegin", { seq, reset: true }],
  ["SceneObjects", { users: ["bo"], models: [{ asset: "crate" }], objects }],
  ["SceneEnd"],
  ["MapReady", { serial: seq }],
];

export function start(t) {
  let arrive;
  class Socket {
    sent = [];
    constructor() { arrive(this); }
    send(bytes) { this.sent.push(bytes); }
    close() {}
    hear(...frames) { this.onmessage({ data: Buffer.concat(frames.map((frame) => encode(...frame))) }); }
  }
  const next = async () => {
    const socket = await new Promise((resolve) => (arrive = resolve));
    socket.onopen();
    return Object.assign(socket, { connect: new FrameStream().feed(socket.sent[1])[0] });
  };
  const client = new Client({ url: "http://localhost", map: "7", user: "ann", WebSocket: Socket });
  t.after(() => client.close());
  return { client, next };
}
