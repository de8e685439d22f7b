/** The keyboard's way to the marks that have a grip: one stop of the Tab key for each group of them. */
import { group } from "d3-array";
import { html, render } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { clamp } from "./boxes.js";
import { handlesOf, middleOf } from "./marks.js";

/** @import { Box } from "./boxes.js" */
/** @import { Handle, Mark, Point } from "./marks.js" */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** How many presses of an arrow key cross the stage. */
const NUDGES = 45;
/** In milliseconds. Presses closer than this add up, since the stage may not yet show the last one. */
const RUN_OF_PRESSES = 100;

/** @param {Handle[]} handles */
function keysFor([{ grip }, second]) {
  if (!grip.move) return "Arrow keys pick another.";
  return `Arrow keys move it.${second ? " Enter picks the next." : ""}${grip.remove ? " Delete removes it." : ""}`;
}

export class Keyboard {
  /** @type {Map<string, Handle[]>} */
  #groups = new Map();
  /** @type {Map<string, string>} for each group, the key of the mark that was last pressed or picked */
  #cursors = new Map();
  /** @type {{ key: string, to: Point, time: number } | undefined} */
  #lastNudge;
  #size = [1, 1];
  #overlay;
  #released;

  /**
   * @param {HTMLElement} overlay lies over the stage, and holds the stops
   * @param {() => void} released
   */
  constructor(overlay, released) {
    this.#overlay = overlay;
    this.#released = released;
  }

  /** @type {(marks: Mark[], box: Box) => void} */
  use(marks, { right, bottom }) {
    this.#groups = group(handlesOf(marks), ({ grip }) => grip.group);
    this.#size = [right, bottom];
    handlesOf(marks).forEach((handle) => handle.grip.isSelected && this.moveTo(handle));
    this.#render();
  }

  /** @param {Handle} handle */
  moveTo({ key, grip }) {
    this.#cursors.set(grip.group, key);
  }

  /** @param {Handle[]} handles one group's */
  #current(handles) {
    return handles.find(({ key, grip }) => key === this.#cursors.get(grip.group)) ?? handles[0];
  }

  /** @type {(event: KeyboardEvent, handles: Handle[]) => void} */
  #press(event, handles) {
    const handle = this.#current(handles);
    const arrow = ARROWS[event.key];
    const pick = (/** @type {number} */ steps) => {
      const next = handles[(handles.indexOf(handle) + steps + handles.length) % handles.length];
      this.moveTo(next);
      next.grip.pick?.();
      this.#render();
    };
    if (arrow && handle.grip.move) this.#nudge(handle, arrow, event.timeStamp);
    else if (arrow) pick(arrow[0] + arrow[1]);
    else if (event.key === "Enter" || event.key === " ") pick(event.shiftKey ? -1 : 1);
    else if ((event.key === "Delete" || event.key === "Backspace") && handle.grip.remove) handle.grip.remove();
    else return;
    event.preventDefault();
  }

  /** @type {(handle: Handle, arrow: Point, time: number) => void} */
  #nudge(handle, arrow, time) {
    const { move, stride = this.#size[0] / NUDGES } = handle.grip;
    const last = this.#lastNudge;
    const from = last?.key === handle.key && time - last.time < RUN_OF_PRESSES ? last.to : middleOf(handle);
    const to = from.map((value, i) => clamp(value + arrow[i] * stride, 0, this.#size[i]));
    this.#lastNudge = { key: handle.key, to, time };
    move?.(to);
  }

  /** @param {Handle} handle From 0 at the bottom left to 100, so that a move in any direction is a new value. */
  #progressOf(handle) {
    const [x, y] = middleOf(handle).map((value, axis) => value / this.#size[axis]);
    return (50 * (x + 1 - y)).toFixed(1);
  }

  /** A slider is the role for which a screen reader passes the arrows on, and says each new value. */
  #render() {
    const stop = (/** @type {[string, Handle[]]} */ [, handles]) =>
      html`<div
          class="stop"
          tabindex="0"
          role="slider"
          aria-roledescription="mark"
          aria-label=${keysFor(handles)}
          aria-valuetext=${this.#current(handles).grip.name}
          aria-valuenow=${this.#progressOf(this.#current(handles))}
          @keydown=${(/** @type {KeyboardEvent} */ event) => this.#press(event, handles)}
          @keyup=${this.#released}
        ></div>
        <div class="keys" aria-hidden="true">${keysFor(handles)}</div>`;
    render(
      repeat(this.#groups, ([name]) => name, stop),
      this.#overlay,
    );
    // Through the style object, since a strict security policy blocks style attributes.
    const nodes = this.#overlay.querySelectorAll(".stop");
    [...this.#groups.values()].forEach((handles, i) => {
      const [left, top] = middleOf(this.#current(handles)).map((value, axis) => `${(100 * value) / this.#size[axis]}%`);
      Object.assign(/** @type {HTMLElement} */ (nodes[i]).style, { left, top });
    });
  }
}
