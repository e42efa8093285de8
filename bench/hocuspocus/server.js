// A Hocuspocus server with its defaults, which keeps documents in memory only.
// usage: node server.js PORT
import { Server } from "@hocuspocus/server";

await new Server({ port: Number(process.argv[2]), address: "127.0.0.1", quiet: true }).listen();
console.log("listening");
