// The slider above History, which previews any moment. It keeps its place while it loads, so that nothing below it jumps.

import { input, say } from "../ui/dom.js";
import { when } from "../ui/format.js";

export class Timeline {
  #slider = input("slider");

  /** @param {import("./preview.js").Preview} preview @param {() => void} onMove */
  constructor(preview, onMove) {
    this.span({ first: 0, last: 0 });
    this.#slider.oninput = () => {
      onMove();
      if (this.#slider.valueAsNumber >= Number(this.#slider.max)) preview.end();
      else preview.showMoment({ at: Math.floor(this.#slider.valueAsNumber) });
    };
  }

  /** Also moves the knob to now. @param {{first: number, last: number}} times of the oldest and the newest record, or zero */
  span({ first, last }) {
    Object.assign(this.#slider, { disabled: !first, min: first, max: last + 1, value: last + 1 });
    say("slider-start", first ? when(first) : "");
  }

  /** @param {number} at */
  point(at) {
    this.#slider.valueAsNumber = at;
  }
}
