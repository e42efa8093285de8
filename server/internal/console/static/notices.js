// Tells the visitor how things stand: the header, and what the server refuses or takes away.

import { labelOf } from "./map/picture.js";
import { byId, say } from "./ui/dom.js";
import { counted, dotted } from "./ui/format.js";
import { toast } from "./ui/toast.js";
import { explain } from "./ui/words.js";

const STATES = { connecting: "Joining…", online: "Live", reconnecting: "Reconnecting…", closed: "", preview: "Preview" };

export class Notices {
  #desk;
  #view;
  /** @type {string[]} What was taken. Who took it is known a moment later. */
  #taken = [];

  /** @param {import("./desk/desk.js").Desk} desk @param {import("./map/view.js").View} view */
  constructor(desk, view) {
    this.#desk = desk;
    this.#view = view;
    say("map-name", desk.visit.map);
    desk.client.on("refusal", (refusal) => toast(this.#explain(refusal)));
    desk.client.on("deselected", (ids) => (this.#taken = ids));
  }

  show() {
    const { status, scene, players, rights, unconfirmed } = this.#desk.client;
    const state = this.#view.preview ? "preview" : status;
    const live = state === "online" || state === "reconnecting";
    say("status", dotted(STATES[state], status === "reconnecting" && unconfirmed > 0 && `${unconfirmed} unsent`));
    byId("status").dataset.state = state;
    say("counts", live ? dotted(counted(scene.objects.size, "object"), status === "online" && counted(players.size + 1, "player")) : "");
    byId("watching").hidden = !live || rights.creator;
    byId("empty").hidden = !live || !rights.creator || scene.objects.size > 0;
    this.#tellOfTaking();
  }

  #tellOfTaking() {
    const { client, directory } = this.#desk;
    const lost = this.#taken.splice(0).filter((id) => client.scene.objects.has(id) && !client.selection.has(id));
    if (lost.length === 0) return;
    const holder = lost.map((id) => client.scene.holder(id)).find(Boolean);
    toast(holder ? `Your selection lay idle, and ${directory.name(holder)} has taken it.` : "Your selection has been released.");
  }

  /** @param {import("./sdk/index.js").Refusal} refusal */
  #explain(refusal) {
    const { client, directory } = this.#desk;
    if (refusal.code !== "locked" || !refusal.holder) return explain(refusal);
    return `${directory.name(refusal.holder)} is holding the ${labelOf(client.scene, refusal.object)}.`;
  }
}
