// The node's load, as four figures with their last minute behind them.

import { el } from "../ui/dom.js";

/** @typedef {{players: number, received: number, delivered: number, commits: number}} Load */

const SAMPLES = 60;

/** @type {[keyof Load, string][]} All but the first are running totals, shown as rates. */
const FIGURES = [
  ["players", "Players"],
  ["received", "Received / s"],
  ["delivered", "Delivered / s"],
  ["commits", "Commits / s"],
];

export class LoadTiles {
  #tiles;
  /** @type {{load: Load, at: number} | undefined} */
  #previous;

  /** @param {HTMLElement} parent */
  constructor(parent) {
    this.#tiles = FIGURES.map(([key, label]) => {
      const tile = { key, figure: el("b", "", "–"), chart: el("canvas", ""), values: /** @type {number[]} */ ([]) };
      parent.append(el("div", "card", el("span", "muted", label), tile.figure, tile.chart));
      return tile;
    });
  }

  /** @param {Load} load */
  add(load) {
    const at = performance.now();
    const before = this.#previous;
    this.#previous = { load, at };
    for (const { key, figure, chart, values } of this.#tiles) {
      if (key === "players") values.push(load.players);
      else if (before) values.push(Math.max(0, (1000 * (load[key] - before.load[key])) / (at - before.at)));
      else continue;
      if (values.length > SAMPLES) values.shift();
      figure.textContent = Math.round(values[values.length - 1]).toLocaleString();
      plot(chart, values);
    }
  }

  clear() {
    this.#previous = undefined;
    for (const { figure, chart, values } of this.#tiles) {
      values.length = 0;
      figure.textContent = "–";
      plot(chart, values);
    }
  }
}

/** @param {HTMLCanvasElement} canvas @param {number[]} values */
function plot(canvas, values) {
  const width = (canvas.width = canvas.clientWidth * devicePixelRatio);
  const height = (canvas.height = canvas.clientHeight * devicePixelRatio);
  if (values.length < 2) return;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const top = 1.2 * Math.max(1, ...values);
  values.forEach((value, i) => pen.lineTo((width * i) / Math.max(1, values.length - 1), height * (1 - value / top)));
  pen.strokeStyle = pen.fillStyle = getComputedStyle(canvas).color;
  pen.lineWidth = 1.5 * devicePixelRatio;
  pen.stroke();
  pen.lineTo(width, height);
  pen.lineTo(0, height);
  pen.globalAlpha = 0.12;
  pen.fill();
}
