// A Colyseus server with a room per map, whose state is the players' poses.
// usage: node server.js PORT
import { Room, Server } from "@colyseus/core";
import { Encoder, schema } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const PATCH_MS = 15;
const MOVE = 0;

// Large enough for the whole state of the largest room, so that the encoder never has to grow it.
Encoder.BUFFER_SIZE = 64 * 1024;

// The bots in ../internal/bots/colyseus_state.go decode these fields by their order.
const Player = schema({ x: "float32", y: "float32", z: "float32", rx: "float32", ry: "float32", rz: "float32" });
const State = schema({ players: { map: Player } });

class MapRoom extends Room {
  state = new State();
  patchRate = PATCH_MS;

  onCreate() {
    // Raw bytes are the cheapest kind of message for Colyseus to read.
    this.onMessageBytes(MOVE, (client, /** @type {Buffer} */ pose) => {
      const player = this.state.players.get(client.sessionId);
      if (!player) return;
      player.x = pose.readFloatLE(0);
      player.y = pose.readFloatLE(4);
      player.z = pose.readFloatLE(8);
      player.rx = pose.readFloatLE(12);
      player.ry = pose.readFloatLE(16);
      player.rz = pose.readFloatLE(20);
    });
  }

  /** @param {import("@colyseus/core").Client} client */
  onJoin(client) {
    this.state.players.set(client.sessionId, new Player());
  }

  /** @param {import("@colyseus/core").Client} client */
  onLeave(client) {
    this.state.players.delete(client.sessionId);
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("map", MapRoom).filterBy(["map"]);
await server.listen(Number(process.argv[2]), "127.0.0.1");
console.log("listening");
