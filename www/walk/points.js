/** The small table that a reader can drag, add to and take from. */
import { fromColumns } from "../engine/sources.js";
import { counted } from "../text/format.js";
import { box, dot } from "../stage/marks.js";
import { axesOf } from "./points-format.js";

/** @import { Grip, Marks, Options, Point } from "../stage/marks.js" */
/** @import { Plot } from "../stage/plot.js" */
/** @import { PointEditor } from "./point-editor.js" */
/** @import { PointsSpec, Slots } from "./points-format.js" */

/** How each of two classes is drawn: by shape as well as colour. */
export const CLASS_LOOKS = /** @type {const} */ ([
  { tone: "a", shape: "circle" },
  { tone: "b", shape: "square" },
]);

export class PointSet {
  #slots;
  #editor;

  /**
   * @param {PointsSpec} spec
   * @param {Slots} slots
   * @param {PointEditor} editor
   */
  constructor(spec, slots, editor) {
    this.#slots = slots;
    this.#editor = editor;
    this.spec = spec;
    const rows = slots.filter((values) => values !== undefined);
    /** The slot of each row. */
    this.ids = slots.flatMap((values, id) => (values ? [id] : []));
    this.size = rows.length;
    this.rows = rows.map((_, row) => row);
    this.xs = rows.map(([x]) => x);
    this.ys = rows.map(([, y]) => y);
    this.classes = rows.map(([, , which]) => which);
    this.axes = { x: spec.x, y: spec.y ?? spec.x };
    /** The modelling fields of a request on `source`. */
    this.roles = spec.classes ? { target: "class", features: ["x", "y"] } : { target: "y", features: ["x"] };
    this.source = fromColumns({
      x: this.xs,
      ...(spec.y && { y: this.ys }),
      ...(spec.classes && { class: this.classes.map(String) }),
    });
  }

  /** Why nothing can be learnt from these points, if that is so. */
  get awkwardness() {
    const { noun, fewest, x, y, classes } = this.spec;
    if (this.size < fewest)
      return `${counted(this.size, noun)} is too few to work with: this needs at least ${fewest}.`;
    if (new Set(this.xs.map((value, row) => `${value} ${this.ys[row]}`)).size === 1)
      return `Every ${noun} is on the same spot, so there is nothing to tell them apart.`;
    if (classes && new Set(this.classes).size === 1)
      return `Every ${noun} is now of one kind, ${classes[this.classes[0]]}, so there is nothing to tell apart.`;
    if (y && !classes && new Set(this.xs).size < 3)
      return `A line needs at least three different values of ${x.label} here. Spread the dots out sideways.`;
    return undefined;
  }

  /** The row that the reader last touched, if any. */
  get selected() {
    return this.rows.find((row) => this.ids[row] === this.#editor.selected);
  }

  /** @param {number} row */
  key(row) {
    return `row ${this.ids[row]}`;
  }

  /**
   * Moves a point for this step only, unless the reader edits on from there.
   * @type {(row: number, values: number[]) => void}
   */
  tryOut(row, values) {
    this.#editor.trial = this.#slots.with(this.ids[row], values);
  }

  /** @param {number[][]} rows */
  replace(rows) {
    this.#editor.replace(rows);
  }

  /** @type {(plot: Plot, row: number) => Grip | undefined} */
  grip(plot, row) {
    if (this.#editor.isLocked) return undefined;
    const { noun, classes } = this.spec;
    const values = axesOf(this.spec).map(({ label }, i) => `${label} ${[this.xs, this.ys][i][row]}`);
    return {
      group: "points",
      name: [`${noun} ${row + 1} of ${this.size}`, ...values, classes?.[this.classes[row]]].filter(Boolean).join(", "),
      isSelected: row === this.selected,
      pick: () => this.#editor.select(this.ids[row]),
      move: (to) => this.#editor.move(this.#slots, this.ids[row], plot.valuesAt(to)),
      remove: () => this.#editor.remove(this.#slots, this.ids[row]),
    };
  }

  /**
   * Takes taps on empty space, and rings the selected point.
   * @type {(plot: Plot, places: Point[], radius: number) => Marks}
   */
  field(plot, places, radius) {
    const selected = places[this.selected ?? -1];
    // Elsewhere a stray tap would reshuffle the rows, so only classes are painted.
    const tap = (/** @type {Point} */ at) =>
      this.spec.classes ? this.#editor.add(this.#slots, plot.valuesAt(at)) : this.#editor.select(undefined);
    return [
      !this.#editor.isLocked && box("points field", plot, { style: "hit", tap }),
      selected && dot(`selected ${this.#editor.selected}`, selected, radius + 5, { tone: "muted", style: "ring thin" }),
    ];
  }

  /**
   * The points on a scatter plot. One that is `away` leaves an outline to drag, unless it is sealed.
   * @param {Plot} plot
   * @param {(row: number) => Options & { away?: Point, isSealed?: boolean, radius?: number }} [each]
   * @returns {Marks}
   */
  dots(plot, each = () => ({})) {
    const usual = (plot.isNarrow ? 0.42 : 0.5) * plot.em;
    const homes = this.rows.map((row) => plot.at(this.xs[row], this.ys[row]));
    const dots = this.rows.map((row) => {
      const { away, isSealed, radius = usual, ...own } = each(row);
      const grip = this.grip(plot, row);
      /** @type {Options} */
      const look = { ...(CLASS_LOOKS[this.classes[row]] ?? { tone: "muted" }), ...own };
      if (!away) return dot(this.key(row), homes[row], radius, { grip, ...look });
      const outline = dot(`${this.key(row)} home`, homes[row], usual, {
        tone: "muted",
        style: "ring thin faint",
        grip,
      });
      return [!isSealed && outline, dot(this.key(row), away, radius, look)];
    });
    return [this.field(plot, homes, usual), dots];
  }
}
