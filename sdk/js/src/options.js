import { text } from "./batch.js";

/**
 * The part of a WebSocket that a client uses. Any transport that keeps bytes in order can stand in for it.
 * @typedef {object} Socket
 * @property {string} binaryType Is set to "arraybuffer".
 * @property {(bytes: Uint8Array<ArrayBuffer>) => void} send
 * @property {() => void} close
 * @property {((event: any) => void) | null} onopen
 * @property {((event: any) => void) | null} onmessage Takes `{data}`, with an ArrayBuffer or a Uint8Array.
 * @property {((event: any) => void) | null} onerror
 * @property {((event: any) => void) | null} onclose
 */

/**
 * @typedef {object} Options
 * @property {string | URL | (string | URL)[]} url The server's HTTP address, such as "http://localhost:8060". Several are tried in turn.
 * @property {string} map
 * @property {string} user
 * @property {string} [nickname] The user, unless given.
 * @property {string | (() => string | Promise<string>)} [token] A function is asked before each attempt.
 * @property {new (url: string) => Socket} [WebSocket] For Node 20, which has none: that of the package "ws", for one.
 */

/** Checks the options, and fills in what is left out. @param {Options} options */
export function settingsOf({ url, map, user, nickname, token = "", WebSocket = globalThis.WebSocket }) {
  if (!WebSocket) throw new TypeError("there is no WebSocket here: pass one as the option WebSocket, or start Node with --experimental-websocket");
  return {
    urls: [url].flat().map(socketURL),
    join: { user: text(user, "user"), map: text(map, "map"), nickname: text(nickname ?? user, "nickname") },
    token: typeof token === "function" ? token : () => token,
    WebSocket,
  };
}

/** @param {string | URL} address */
function socketURL(address) {
  if (!/^(http|ws)s?:\/\//i.test(String(address))) throw new TypeError(`url is "${address}", and must start with http://, https://, ws:// or wss://`);
  const url = new URL(address);
  url.protocol = url.protocol.replace("http", "ws");
  url.pathname = url.pathname.replace(/(\/ws)?\/?$/, "/ws");
  url.hash = "";
  return url.href;
}
