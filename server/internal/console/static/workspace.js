// An open map: joins it, and passes what the server says to the view, the tools and the panel.

import { Connection } from "./connection.js";
import { byId, soon } from "./dom.js";
import { Editor } from "./editor.js";
import { counted } from "./format.js";
import { Gestures } from "./gestures.js";
import { History } from "./history.js";
import { assignColour } from "./looks.js";
import { People } from "./people.js";
import { Tools } from "./tools.js";
import { View } from "./view.js";
import { World } from "./world.js";

const STATES = { connecting: "Joining…", live: "Live", reconnecting: "Reconnecting…" };
const EDITS = new Set(["AssetCreate", "AssetMove", "AssetDelete", "Batch", "SceneEnd", "MapInit", "ManagerEdit"]);
/** The page's text follows the frames at most this often. */
const TEXT_MS = 100;

export class Workspace {
  view = new View();
  #editor = new Editor(this.view);
  #tools = new Tools(this.view, this.#editor);
  #people = new People(this.view, this.#editor);
  #history = new History(this.view);
  #onClose;
  #loaded = false;
  #showTextSoon = soon(TEXT_MS, () => this.#showText());
  #listedRevision = -1;

  /** @param {(reason: string) => void} onClose */
  constructor(onClose) {
    this.#onClose = onClose;
    new Gestures(this.view, this.#editor);
    byId("leave").onclick = () => this.#end("");
    byId("toggle-panel").onclick = () => this.#showPanel(Boolean(byId("panel").hidden));
    byId("tab-people").onclick = () => this.#showTab("people");
    byId("tab-history").onclick = () => this.#showTab("history");
    addEventListener("pagehide", () => this.close());
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
    this.#showPanel(!matchMedia("(max-width: 760px)").matches);
  }

  /** @param {import("./connection.js").Visit} visit */
  open(visit) {
    this.view.live = new World();
    this.view.user = visit.user;
    this.#loaded = false;
    this.#listedRevision = -1;
    this.#people.open(visit);
    this.#history.open(visit.map);
    this.#tools.choose("");
    this.#showTab("people");
    this.#showText();
    byId("map-name").textContent = visit.map;
    byId("workspace").hidden = false;
    this.#editor.attach(
      new Connection(visit, {
        onFrame: (frame) => this.#receive(frame),
        onState: (state) => {
          byId("status").textContent = STATES[state];
          byId("status").dataset.state = state;
        },
        onEnd: (reason) => this.#end(reason),
      }),
    );
  }

  close() {
    this.#editor.connection?.leave();
    this.#editor.attach(undefined);
    this.#tools.choose("");
    byId("workspace").hidden = true;
  }

  /** @param {string} reason */
  #end(reason) {
    this.close();
    this.#onClose(reason);
  }

  /** @param {import("./connection.js").Frame} frame */
  #receive(frame) {
    if (frame.name === "Welcome" || frame.name === "Avatar") assignColour(frame.user ?? this.view.user, frame.slot);
    this.view.live.apply(frame);
    this.#editor.settle(frame);
    if (frame.name === "MapReady" && !this.#loaded) {
      this.#loaded = true;
      this.view.fit();
    }
    if (frame.name === "Rights" || frame.name === "ManagerEdit") this.#people.fetchCreators();
    if (EDITS.has(frame.name)) this.#history.stale = true;
    if (this.#loaded) this.view.redraw();
    if (frame.name !== "Pose") this.#showTextSoon();
  }

  #showText() {
    const { objects, avatars, rights, revision } = this.view.live;
    const players = new Set([this.view.user, ...[...avatars.values()].map(({ user }) => user)]).size;
    byId("counts").textContent = this.#loaded ? `${counted(objects.size, "object")} · ${counted(players, "player")}` : "";
    byId("watching").hidden = !this.#loaded || rights.creator;
    byId("empty").hidden = !this.#loaded || !rights.creator || objects.size > 0;
    this.#tools.showSelection();
    if (revision !== this.#listedRevision) this.#people.show();
    this.#listedRevision = revision;
  }

  /** @param {boolean} shown */
  #showPanel(shown) {
    byId("panel").hidden = !shown;
    byId("toggle-panel").ariaExpanded = String(shown);
  }

  /** @param {string} chosen */
  #showTab(chosen) {
    for (const tab of ["people", "history"]) {
      byId(tab).hidden = tab !== chosen;
      byId(`tab-${tab}`).ariaPressed = String(tab === chosen);
    }
    this.#history.refresh();
  }
}
