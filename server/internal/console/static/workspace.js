// An open map: joins it, and connects the client to the view, the tools and the panel.

import { Client } from "./sdk/index.js";
import { Panel } from "./desk/panel.js";
import { Preview } from "./desk/preview.js";
import { cameraActions, selectionActions, toolActions } from "./edit/actions.js";
import { Editor } from "./edit/editor.js";
import { Gestures } from "./edit/gestures.js";
import { Inspector } from "./edit/inspector.js";
import { bind } from "./edit/keys.js";
import { Pointer } from "./edit/pointer.js";
import { Tools } from "./edit/tools.js";
import { View } from "./map/view.js";
import { Notices } from "./notices.js";
import { admin, credential } from "./ui/api.js";
import { ask } from "./ui/dialog.js";
import { Directory } from "./ui/directory.js";
import { byId } from "./ui/dom.js";
import { counted } from "./ui/format.js";
import { soon } from "./ui/timing.js";
import { explain } from "./ui/words.js";

/** The page's text follows the map at most this often. */
const TEXT_MS = 100;

export class Workspace {
  #closing = new AbortController();
  #showSoon = soon(TEXT_MS, () => this.#show());
  #editor;
  #pointer;
  #preview;
  #tools;
  #inspector;
  #panel;
  #notices;

  /** @param {import("./home/join-form.js").Visit} visit @param {(reason: string) => void} onEnd */
  constructor(visit, onEnd) {
    const [{ map, user, nickname }, { signal }, operator] = [visit, this.#closing, Boolean(credential.get())];
    const ticket = async () => (await admin("POST", "ticket", { map, user })).ticket;
    const client = new Client({ url: new URL("ws", location.href).href, map, user, nickname, token: operator ? ticket : visit.token });
    const desk = { visit, client, directory: new Directory(), operator, signal };
    byId("workspace").hidden = false;
    this.map = map;
    this.client = client;
    this.view = new View(client, signal);
    this.#editor = new Editor(desk, this.view);
    const gestures = new Gestures(this.view, this.#editor);
    this.#pointer = new Pointer(this.view, gestures);
    this.#preview = new Preview(desk, this.view, () => [this.#show(), this.#panel.history.show()]);
    this.#tools = new Tools(this.#editor);
    this.#inspector = new Inspector(this.#editor, this.view.live);
    this.#panel = new Panel(desk, this.#editor, this.view, this.#preview);
    this.#notices = new Notices(desk, this.view);
    this.#bind(gestures, operator);

    desk.directory.note(user, nickname);
    client.on("change", ({ players, locks }) => {
      for (const other of players) desk.directory.note(other, client.players.get(other)?.nickname);
      if (locks.size > 0 && !this.view.moving) this.#inspector.show(); // at once, since the next key may be meant for it
      this.#showSoon();
    });
    client.on("rights", () => [this.#showSoon(), this.#panel.refresh()]);
    client.on("status", (status) => {
      if (status !== "closed") return [this.#show(), this.#panel.refresh()];
      const losses = client.unconfirmed > 0 ? ` ${counted(client.unconfirmed, "edit")} of yours may not have been saved.` : "";
      if (client.error) onEnd(explain(client.error) + losses);
    });
    client.ready.then(() => this.view.fit(), () => {}); // a refusal also comes as a status
    addEventListener("beforeunload", (event) => client.unconfirmed > 0 && event.preventDefault(), { signal });
    addEventListener("pagehide", () => this.close(), { signal });
    this.#show();
  }

  /** Asks, if leaving would lose edits. */
  async mayLeave() {
    const { unconfirmed } = this.client;
    const text = `The server has not confirmed ${counted(unconfirmed, "edit")} of yours. Stay, and they are sent as soon as it answers.`;
    return unconfirmed === 0 || ask({ title: "Leave without your last edits?", text, verb: "Leave", danger: true });
  }

  close() {
    this.#closing.abort();
    this.client.close();
    byId("workspace").hidden = true;
  }

  /** @param {Gestures} gestures @param {boolean} operator */
  #bind(gestures, operator) {
    /** @param {string} tab @param {string} field */
    const goTo = (tab, field) => () => [this.#panel.open(tab), byId(field).focus()];
    const showHistory = operator ? (/** @type {string} */ object) => this.#panel.history.filter.set({ object }) : undefined;
    bind([
      ...selectionActions(this.#editor, showHistory),
      ...toolActions(this.#editor, this.#tools, this.view, gestures, this.#inspector),
      ...cameraActions(this.view),
      { id: "leave", run: () => history.back() },
      { keys: ["Escape"], run: () => this.#escape() },
      { keys: ["/"], run: goTo("objects", "find") },
      { keys: ["c"], run: goTo("chat", "chat-text") },
    ], this.#closing.signal);
  }

  /** Backs out of one thing, the most recent first. */
  #escape() {
    const { mover, selection, tool } = this.#editor;
    if (this.#pointer.cancel()) return;
    if (mover.active) mover.cancel();
    else if (document.activeElement?.matches("input:not([type=range]), select")) byId("overlay").focus();
    else if (this.#preview.active) this.#preview.end();
    else if (tool !== "select") this.#tools.choose("select");
    else if (this.client.selection.size > 0) selection.set([]);
    else this.#inspector.unfold(false);
  }

  #show() {
    if (this.#closing.signal.aborted) return;
    for (const part of [this.#notices, this.#tools, this.#inspector, this.#panel]) part.show();
  }
}
