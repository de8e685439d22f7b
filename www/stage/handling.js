/** Pointer, touch and keyboard on the marks that have a grip. */
import { group, least } from "d3-array";
import { html, render } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { centreOf } from "./boxes.js";

/** @import { Box } from "./boxes.js" */
/** @import { Grip, Mark, Point } from "./marks.js" */
/** @typedef {Mark & { grip: Grip }} Handle */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** How many presses of an arrow key cross the stage. */
const NUDGES = 45;
/** In ems: how near a mark a press must be. */
const REACH = { mouse: 1.2, touch: 2 };

/** @type {(mark: Mark) => Point} */
function middle({ kind, at: [left, top, right, bottom] }) {
  return kind === "dot" ? [left, top] : centreOf({ left, top, right, bottom });
}

/** @type {(mark: Mark, point: Point) => number} */
function distance(mark, [x, y]) {
  const [left, top, right, bottom] = mark.at;
  if (mark.kind === "dot") return Math.hypot(x - left, y - top);
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

/** @param {Handle[]} handles */
function keysFor([{ grip }, second]) {
  if (!grip.move) return "Arrow keys pick another.";
  return `Arrow keys move it.${second ? " Enter picks the next." : ""}${grip.remove ? " Delete removes it." : ""}`;
}

export class Handling {
  /** @type {Mark[]} */
  #marks = [];
  /** @type {Box | undefined} */
  #box;
  /** @type {Map<string, number>} for each group, the handle that the keyboard is on */
  #cursors = new Map();
  /** @type {{ handle: Handle, offset: Point } | undefined} */
  #drag;
  #wasOnMark = false;
  #svg;
  #overlay;
  #settle;

  /**
   * @param {SVGElement} svg
   * @param {HTMLElement} overlay holds the keyboard's stops
   * @param {() => void} settle called when a drag or a key press is over
   */
  constructor(svg, overlay, settle) {
    this.#svg = svg;
    this.#overlay = overlay;
    this.#settle = settle;
    svg.addEventListener("pointerdown", (event) => this.#press(event));
    svg.addEventListener("pointermove", (event) => this.#move(event));
    svg.addEventListener("lostpointercapture", () => this.#release());
    svg.addEventListener("click", (event) => this.#tap(event));
    // A finger on a mark drags it; anywhere else, it scrolls the page.
    svg.addEventListener("touchstart", (event) => this.#drag && event.preventDefault(), { passive: false });
  }

  get isDragging() {
    return !!this.#drag;
  }

  /** @type {(marks: Mark[], box: Box) => void} */
  use(marks, box) {
    [this.#marks, this.#box] = [marks, box];
    this.#renderStops();
  }

  get #handles() {
    return /** @type {Handle[]} */ (this.#marks.filter(({ grip }) => grip));
  }

  /** @param {MouseEvent} event */
  #pointOf({ clientX, clientY }) {
    // From the size on screen, since a slide deck may scale the whole page.
    const { left, top, width } = this.#svg.getBoundingClientRect();
    const scale = Number(this.#box?.right) / width;
    return [(clientX - left) * scale, (clientY - top) * scale];
  }

  /** @param {PointerEvent} event */
  #handleUnder(event) {
    const point = this.#pointOf(event);
    const nearest = least(this.#handles, (handle) => distance(handle, point));
    const reach = (event.pointerType === "touch" ? REACH.touch : REACH.mouse) * Number(this.#box?.em);
    return nearest && distance(nearest, point) <= (nearest.kind === "dot" ? reach : 0) ? nearest : undefined;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const handle = event.button === 0 && event.isPrimary ? this.#handleUnder(event) : undefined;
    this.#wasOnMark = !!handle;
    if (!handle) return;
    const peers = this.#handles.filter(({ grip }) => grip.group === handle.grip.group);
    this.#cursors.set(handle.grip.group, peers.indexOf(handle));
    handle.grip.pick?.();
    if (!handle.grip.move) return;
    const point = this.#pointOf(event);
    this.#drag = { handle, offset: middle(handle).map((value, i) => value - point[i]) };
    this.#svg.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (!event.isPrimary) return;
    if (this.#drag) {
      const { handle, offset } = this.#drag;
      const latest = this.#handles.find(({ key }) => key === handle.key) ?? handle;
      return latest.grip.move?.(this.#pointOf(event).map((value, i) => value + offset[i]));
    }
    const grip = this.#handleUnder(event)?.grip;
    this.#svg.style.cursor = grip?.move ? "grab" : grip ? "pointer" : "";
    if (!grip?.move) grip?.pick?.();
  }

  #release() {
    if (!this.#drag) return;
    this.#drag = undefined;
    this.#settle();
  }

  /** @param {MouseEvent} event */
  #tap(event) {
    if (this.#wasOnMark) return;
    const point = this.#pointOf(event);
    this.#marks.findLast((mark) => mark.tap && distance(mark, point) === 0)?.tap?.(point);
    this.#settle();
  }

  /** @type {(event: KeyboardEvent, handles: Handle[], index: number) => void} */
  #key(event, handles, index) {
    const { grip } = handles[index];
    const arrow = ARROWS[event.key];
    const { stride = Number(this.#box?.right) / NUDGES } = grip;
    /** @param {number} steps */
    const pick = (steps) => {
      const next = (index + steps + handles.length) % handles.length;
      this.#cursors.set(grip.group, next);
      handles[next].grip.pick?.();
      this.#renderStops();
    };
    if (arrow && grip.move) grip.move(middle(handles[index]).map((value, i) => value + arrow[i] * stride));
    else if (arrow) pick(arrow[0] + arrow[1]);
    else if (event.key === "Enter" || event.key === " ") pick(event.shiftKey ? -1 : 1);
    else if ((event.key === "Delete" || event.key === "Backspace") && grip.remove) grip.remove();
    else return;
    event.preventDefault();
  }

  #renderStops() {
    const groups = group(this.#handles, ({ grip }) => grip.group);
    const indexIn = (/** @type {string} */ name) =>
      Math.min(this.#cursors.get(name) ?? 0, Number(groups.get(name)?.length) - 1);
    const stop = (/** @type {[string, Handle[]]} */ [name, handles]) =>
      html`<div
          class="stop"
          tabindex="0"
          role="application"
          aria-label="${handles[indexIn(name)].grip.name}. ${keysFor(handles)}"
          @keydown=${(/** @type {KeyboardEvent} */ event) => this.#key(event, handles, indexIn(name))}
          @keyup=${this.#settle}
        ></div>
        <div class="keys" aria-hidden="true">${keysFor(handles)}</div>`;
    render(
      repeat(groups, ([name]) => name, stop),
      this.#overlay,
    );
    // Through the style object, since a strict security policy blocks style attributes.
    const nodes = this.#overlay.querySelectorAll(".stop");
    [...groups].forEach(([name, handles], i) => {
      const [x, y] = middle(handles[indexIn(name)]);
      const [left, top] = [x / Number(this.#box?.right), y / Number(this.#box?.bottom)].map(
        (share) => `${share * 100}%`,
      );
      Object.assign(/** @type {HTMLElement} */ (nodes[i]).style, { left, top });
    });
  }
}
