// Shows another state of the map in place of the live one: a past moment, or the map without one person's changes.

import { sceneOf } from "../sdk/index.js";
import { Picture } from "../map/picture.js";
import { admin } from "../ui/api.js";
import { byId, input, say } from "../ui/dom.js";
import { counted, when } from "../ui/format.js";
import { oneAtATime } from "../ui/timing.js";
import { toast } from "../ui/toast.js";
import { confirmRestore, confirmRevert } from "./consequences.js";

/**
 * @typedef {import("../ui/api.js").Query} Query
 * @typedef {{seq: number, at: number, objects: Record<string, any>[]}} SceneFile
 * @typedef {{route: string, query: Query, verb: string, title: (file: SceneFile) => string, confirm: (file: SceneFile) => Promise<boolean>}} Proposal
 */

export class Preview {
  /** @type {number | undefined} The log position of the moment that is shown. */
  seq;
  #desk;
  #view;
  #onChange;
  /** @type {Proposal | undefined} */
  #wanted;
  /** Where the live map was when the visitor stopped looking at it. */
  #liveSeq = 0;
  /** While the slider runs ahead, only its latest moment is asked for next. */
  #fetch = oneAtATime(() =>
    this.#load().catch((error) => {
      toast(error);
      this.end();
    }),
  );

  /** @param {import("./desk.js").Desk} desk @param {import("../map/view.js").View} view @param {() => void} onChange */
  constructor(desk, view, onChange) {
    this.#desk = desk;
    this.#view = view;
    this.#onChange = onChange;
    byId("previewing").hidden = true;
    byId("to-live").onclick = () => this.end();
  }

  get active() {
    return this.#wanted !== undefined;
  }

  /** @param {Query} query with seq, at or moment */
  showMoment(query) {
    const confirm = (/** @type {SceneFile} */ { seq }) => confirmRestore(this.#desk, seq, this.#liveSeq);
    this.#show({ route: "scene", query, verb: "Restore…", title: ({ at }) => String(query.moment ?? (at ? when(at) : "The start")), confirm });
  }

  /** @param {string} user @param {Query} since */
  showRevert(user, since) {
    const title = () => `Without the changes of ${this.#desk.directory.name(user)}`;
    this.#show({ route: "revert", query: { user, ...since }, verb: "Take back…", title, confirm: () => confirmRevert(this.#desk, user, since) });
  }

  end() {
    this.#wanted = this.seq = undefined;
    byId("previewing").hidden = true;
    this.#view.show(undefined);
    this.#onChange();
  }

  /** @param {Proposal} proposal */
  #show(proposal) {
    if (!this.active) this.#liveSeq = this.#desk.client.seq;
    this.#wanted = proposal;
    input("apply").disabled = true;
    this.#fetch();
  }

  async #load() {
    const asked = this.#wanted;
    if (!asked) return;
    /** @type {SceneFile} */
    const file = await admin("GET", asked.route, { map: this.#desk.visit.map, ...asked.query });
    if (!this.#wanted || this.#desk.signal.aborted) return;
    this.seq = asked.route === "scene" ? file.seq : undefined;
    this.#view.show(pictureOf(file));
    say("preview-title", asked.title(file));
    say("preview-size", `Preview · ${counted(this.#view.picture.shapes.size, "object")}`);
    say("apply", asked.verb);
    input("apply").disabled = asked !== this.#wanted;
    byId("apply").onclick = () => asked.confirm(file).then((done) => done && this.end(), toast);
    byId("previewing").hidden = false;
    this.#onChange();
  }
}

/** @param {SceneFile} file */
function pictureOf({ objects }) {
  /** @param {number[] | undefined} numbers */
  const vector = (numbers) => numbers && { x: numbers[0], y: numbers[1], z: numbers[2] };
  const live = objects.filter(({ deleted }) => !deleted).map(({ id, asset = "", parent, properties, position, rotation, scale }) => {
    return { id, asset, parent, properties, position: vector(position), rotation: vector(rotation), scale: vector(scale) };
  });
  return new Picture(sceneOf(live));
}
