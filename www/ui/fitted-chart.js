import { render } from "lit";

/** In a chart's own pixels: the size of its labels. */
const LABEL = 12;

/** Draws a chart to fill its box, scaled so that the labels are as large as the text round it. */
export class FittedChart extends HTMLElement {
  /** @type {Pick<import("../lessons/lesson.js").Figure, "chart" | "title"> | undefined} */
  #figure;
  /** @type {{ width: number, height: number } | undefined} */
  #size;
  #box = new ResizeObserver(([{ contentRect }]) => {
    // A hidden slide has no size.
    if (contentRect.width === 0 || contentRect.height === 0) return;
    const scale = parseFloat(getComputedStyle(this).fontSize) / LABEL;
    this.#size = { width: Math.floor(contentRect.width / scale), height: Math.floor(contentRect.height / scale) };
    this.#draw();
  });

  connectedCallback() {
    this.#box.observe(this);
  }

  disconnectedCallback() {
    this.#box.disconnect();
  }

  /** @param {import("../lessons/lesson.js").Figure} figure */
  set figure(figure) {
    this.#figure = figure;
    this.#draw();
  }

  #draw() {
    if (this.#figure && this.#size) render(this.#figure.chart({ ...this.#size, label: this.#figure.title }), this);
  }
}
