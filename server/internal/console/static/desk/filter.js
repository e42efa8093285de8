// The form that narrows History to a person, an action, an object and a span of time.

import { SERVER } from "../ui/directory.js";
import { byId, input, onSubmit, say } from "../ui/dom.js";
import { actionChoices } from "./phrases.js";

const FIELDS = ["user", "action", "object", "since", "until"];
const TIMES = ["filter-since", "filter-until"];
const MINUTE_MS = 60_000;

export class Filter {
  #directory;
  #onChange;
  /** A user id that a button put into the field, and so is not to be read as a nickname. */
  #exact = "";

  /** @param {import("../ui/directory.js").Directory} directory @param {() => void} onChange */
  constructor(directory, onChange) {
    this.#directory = directory;
    this.#onChange = onChange;
    byId("filter-action").replaceChildren(new Option("Anything", ""), ...actionChoices());
    byId("filter").onchange = onChange;
    for (const box of TIMES.map(input)) box.onblur = () => box.validity.badInput && onChange(); // half a date is no change to a browser
    onSubmit("filter", () => {});
    byId("filter-clear").onclick = () => this.set({});
    this.#write({});
  }

  /** @param {Record<string, string>} values the other fields are emptied */
  set(values) {
    this.#write(values);
    this.#onChange();
  }

  /** Throws if the person or a time is unclear. @returns {import("../ui/api.js").Query} */
  read() {
    const [typed, action, object, since, until] = FIELDS.map((name) => input(`filter-${name}`).value.trim() || undefined);
    const count = [typed, action, object, since, until].filter(Boolean).length;
    say("filter-count", count ? String(count) : "");
    if (TIMES.some((id) => input(id).validity.badInput)) throw new Error("Fill in both the date and the time of day.");
    const user = typed && (typed === this.#exact || typed === SERVER ? typed : this.#directory.find(typed).user);
    return { user, action, object: object?.replace(/^#/, ""), since: since && Date.parse(since), until: until && Date.parse(until) + MINUTE_MS - 1 };
  }

  /** @param {Record<string, string>} values */
  #write(values) {
    for (const name of FIELDS) input(`filter-${name}`).value = values[name] ?? "";
    this.#exact = values.user;
    byId("filters").toggleAttribute("open", Object.keys(values).length > 0);
  }
}
