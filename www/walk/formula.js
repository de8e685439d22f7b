/** Formulas that hold live numbers, and whose symbols light the marks they stand for. */
import { html } from "lit";

/** @import { Tone } from "../charts/frame.js" */
/**
 * @typedef {string | { text: string, part: string, tone?: Tone } | { over: Piece[], under: Piece[] } | { root: Piece[] }} Piece
 * @typedef {Piece[][]} Formula its lines
 */

/** @type {(text: string, part: string, tone?: Tone) => Piece} `part` is among the `parts` of its marks. */
export const symbol = (text, part, tone) => ({ text, part, tone });

/** @type {(over: Piece[], under: Piece[]) => Piece} */
export const fraction = (over, under) => ({ over, under });

/** @type {(...root: Piece[]) => Piece} */
export const root = (...root) => ({ root });

/** @type {(terms: Piece[], most?: number) => Piece[]} Joined by plus signs, and cut short in the middle if long. */
export function sum(terms, most = 5) {
  const shown = terms.length > most ? [...terms.slice(0, most - 2), "…", terms[terms.length - 1]] : terms;
  return shown.flatMap((term, i) => (i === 0 ? [term] : ["+", term]));
}

/** @type {(formula: Formula, light: (part: string) => void) => unknown} */
export function renderFormula(formula, light) {
  /** @type {(piece: Piece) => unknown} */
  const write = (piece) => {
    if (typeof piece === "string") return html`<span>${piece}</span>`;
    if ("root" in piece)
      return html`<span class="radical">√</span><span class="pieces radicand">${piece.root.map(write)}</span>`;
    if ("over" in piece) {
      return html`<span class="fraction">
        <span class="pieces">${piece.over.map(write)}</span><span class="unseen">over</span>
        <span class="pieces">${piece.under.map(write)}</span>
      </span>`;
    }
    const on = () => light(piece.part);
    const off = () => light("");
    return html`<button
      class="symbol ${piece.tone ?? "truth"}"
      aria-description="Lights up its marks"
      @pointerenter=${on}
      @pointerleave=${off}
      @focus=${on}
      @blur=${off}
      @click=${on}
    >
      <span class="inked">${piece.text}</span>
    </button>`;
  };
  /** @param {Piece[]} line If it must wrap, its result goes down with its sign. */
  const writeLine = (line) => {
    const end = line.includes("≈") ? line.lastIndexOf("≈") : line.length;
    return html`<div class="pieces">
      ${line.slice(0, end).map(write)}<span class="pieces">${line.slice(end).map(write)}</span>
    </div>`;
  };
  return html`<div class="live-formula" role="group" aria-label="Formula">${formula.map(writeLine)}</div>`;
}
