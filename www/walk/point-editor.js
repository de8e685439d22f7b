/** Changes to the reader's points, and their undoing. The points themselves live in the `points` setting. */
import { axesOf, writePoints } from "./points-format.js";

/** @import { PointsSpec, Slots } from "./points-format.js" */
/** @import { Host } from "./run.js" */

/** @typedef {{ past: (string | undefined)[], future: (string | undefined)[] }} Edits The points that Undo and Redo lead to, the next last. */

const MOST_UNDONE = 100;

export class PointEditor {
  /** @type {number | undefined} a slot */
  selected;
  /** The class of the next point to be added. */
  brush = 0;
  /** @type {Slots | undefined} points that an act has moved, shown in place of the reader's own */
  trial;
  isLocked = false;
  /** @type {Edits} */
  edits = { past: [], future: [] };
  isMidEdit = false;
  #host;

  /**
   * @param {PointsSpec} spec
   * @param {Host} host
   */
  constructor(spec, host) {
    this.spec = spec;
    this.#host = host;
  }

  get isEdited() {
    return this.#host.settings.points !== undefined;
  }

  get canUndo() {
    return this.edits.past.length > 0;
  }

  get canRedo() {
    return this.edits.future.length > 0;
  }

  /** Forgets what belonged to the step that is over. */
  leaveStep() {
    this.selected = undefined;
    this.trial = undefined;
  }

  /** Forgets the edits, when points arrive from a link or an attribute. */
  forget() {
    this.edits = { past: [], future: [] };
    this.isMidEdit = false;
  }

  /** @param {number | undefined} slot */
  select(slot) {
    this.selected = slot;
    this.#host.refresh();
  }

  /** @type {(slots: Slots, slot: number, values: number[]) => void} */
  move(slots, slot, values) {
    this.selected = slot;
    this.#write(slots.with(slot, this.#point(values, slots[slot]?.[2])));
  }

  /** @type {(slots: Slots, values?: number[]) => void} In the middle, unless told where. */
  add(slots, values = axesOf(this.spec).map(({ domain: [low, high] }) => (low + high) / 2)) {
    const slot = slots.includes(undefined) ? slots.indexOf(undefined) : slots.length;
    if (slot >= this.spec.most) return;
    this.selected = slot;
    this.#write(slots.toSpliced(slot, 1, this.#point(values, this.brush)));
    this.settle();
  }

  /** @type {(slots: Slots, slot: number) => void} */
  remove(slots, slot) {
    this.selected = undefined;
    this.#write(slots.with(slot, undefined));
    this.settle();
  }

  /** @param {number[][]} rows */
  replace(rows) {
    this.selected = undefined;
    this.#write(rows.map((values) => this.#point(values, values[2])));
    this.settle();
  }

  /** Ends a drag, so that it is undone as one and goes into the link. */
  settle() {
    if (this.isMidEdit) this.#host.adoptPoints(this.#host.settings.points, true);
    this.isMidEdit = false;
  }

  /** With nothing to undo, as after opening a link, it restores the lesson's own points. */
  undo() {
    const { past, future } = this.edits;
    this.edits = { past: past.slice(0, -1), future: [...future, this.#host.settings.points] };
    this.#turnTo(past.at(-1));
  }

  redo() {
    const { past, future } = this.edits;
    this.edits = { past: [...past, this.#host.settings.points], future: future.slice(0, -1) };
    this.#turnTo(future.at(-1));
  }

  reset() {
    this.#beginEdit();
    this.#turnTo(undefined);
  }

  /** @param {string | undefined} points */
  #turnTo(points) {
    this.leaveStep();
    this.#host.adoptPoints(points, true);
  }

  #beginEdit() {
    this.edits = { past: [...this.edits.past, this.#host.settings.points].slice(-MOST_UNDONE), future: [] };
  }

  /** @type {(values: number[], which?: number) => number[]} */
  #point(values, which = 0) {
    const rounded = axesOf(this.spec).map(({ digits }, i) => Number(values[i].toFixed(digits)));
    return this.spec.classes ? [...rounded, which] : rounded;
  }

  /** @param {Slots} slots */
  #write(slots) {
    if (this.isLocked) return;
    this.trial = undefined;
    if (!this.isMidEdit) this.#beginEdit();
    this.isMidEdit = true;
    this.#host.adoptPoints(writePoints(slots), false);
  }
}
