/** The box in which a course is typed: its numbered lines, and the edits that buttons make to it. */
import { html } from "lit";
import { live } from "lit/directives/live.js";

/** @import { Block } from "../course/parse.js" */

/** @type {(text: string, position: number) => number} From 1. */
const lineAt = (text, position) => text.slice(0, position).split("\n").length;

/** @type {(text: string, line: number) => number} */
const startOf = (text, line) => text.split("\n", line - 1).reduce((start, { length }) => start + length + 1, 0);

/**
 * A copy of the text lies behind the box and wraps as it does, to carry each line's number.
 * @type {(text: string, faulty: Set<number>, listeners: { input: (event: Event) => void, move: () => void }) => unknown}
 */
export function renderSource(text, faulty, { input, move }) {
  let isInBlock = false;
  const line = (/** @type {string} */ own, /** @type {number} */ i) => {
    const isFence = own.startsWith("```");
    const look = faulty.has(i + 1) ? "faulty" : isInBlock || isFence ? "in-block" : "";
    if (isFence) isInBlock = !isInBlock;
    return html`<div class=${look}>${own}</div>`;
  };
  return html`<div class="source">
    <div class="lines" aria-hidden="true">${text.split("\n").map(line)}</div>
    <textarea
      aria-label="The course's text"
      autocapitalize="off"
      .value=${live(text)}
      @input=${input}
      @click=${move}
      @keyup=${move}
    ></textarea>
  </div>`;
}

export class SourceBox {
  #box;

  /** @param {HTMLTextAreaElement} box */
  constructor(box) {
    this.#box = box;
  }

  get hasFocus() {
    return this.#box.matches(":focus");
  }

  get line() {
    return lineAt(this.#box.value, this.#box.selectionStart);
  }

  /** @type {(start: number, end: number, text: string) => void} By the one command that the browser's Undo can take back. */
  #replace(start, end, text) {
    this.#box.focus({ preventScroll: true });
    this.#box.setSelectionRange(start, end);
    document.execCommand("insertText", false, text);
  }

  /** @type {(mark: string, sample: string) => void} Round the selection, or else round a sample that is left selected. */
  wrap(mark, sample) {
    const { value, selectionStart: start, selectionEnd: end } = this.#box;
    // A double click selects the space after a word too, and Markdown allows none before the closing mark.
    const inside = value.slice(start, end).trimEnd();
    this.#replace(start, start + inside.length, mark + (inside || sample) + mark);
    this.#box.setSelectionRange(start + mark.length, start + mark.length + (inside || sample).length);
  }

  /** @type {(mark: string, sample: string, blocks: Block[]) => void} Before each selected line, or else as a new block. */
  markLines(mark, sample, blocks) {
    const { value, selectionStart, selectionEnd } = this.#box;
    const start = startOf(value, lineAt(value, selectionStart));
    if (selectionStart === selectionEnd) return this.addBlock(`${mark}${sample}\n`, blocks, sample);
    this.#replace(start, selectionEnd, value.slice(start, selectionEnd).replace(/^(?=.)/gm, mark));
  }

  /**
   * After the block that the cursor is in, and never inside it.
   * @param {string} block
   * @param {Block[]} blocks
   * @param {string} [sample] the part of it to leave selected
   */
  addBlock(block, blocks, sample = "") {
    const { value } = this.#box;
    const next = blocks.find(({ line }) => line > this.line);
    const end = next ? startOf(value, next.line) : value.length;
    const start = value.slice(0, end).trimEnd().length;
    const text = `${start > 0 ? "\n\n" : ""}${block}${next ? "\n" : ""}`;
    this.#replace(start, end, text);
    const at = start + (sample ? text.indexOf(sample) : text.trimEnd().length);
    this.#box.setSelectionRange(at, at + sample.length);
    this.reveal("center");
  }

  /** @param {string} block The cursor stays where it is. */
  append(block) {
    const { value, selectionStart } = this.#box;
    this.#replace(value.length, value.length, `\n${block}`);
    this.#box.setSelectionRange(selectionStart, selectionStart);
  }

  /** @param {number} line */
  goTo(line) {
    const start = startOf(this.#box.value, line);
    this.#box.focus({ preventScroll: true });
    this.#box.setSelectionRange(start, start);
    this.reveal("center");
  }

  /** @param {ScrollLogicalPosition} block where to bring the cursor's line */
  reveal(block) {
    requestAnimationFrame(() => this.#box.previousElementSibling?.children[this.line - 1]?.scrollIntoView({ block }));
  }
}
