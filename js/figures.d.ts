/** The module `resample-lab/figures`, which needs neither the engine nor a document. docs/api.md describes it. */

export interface Figure {
  title: string;
  /** What it shows, in a sentence or two; empty if the title says all. */
  note: string;
  /** A whole SVG file, which may also stand inside HTML. */
  svg: string;
}

/** The figures of a result, as the workbench draws them; none for a call that has nothing to draw. */
export function figures(result: object, options?: { width?: number }): Figure[];

/** A printable HTML file of a result, with no script and none of the table's rows. */
export function report(result: object): string;
