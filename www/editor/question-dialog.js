/** Writing a question by filling in a form. */
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { readFields } from "../course/fields.js";
import { readQuestion } from "../course/question-block.js";
import { isPlainNumber } from "../questions/marking.js";
import { numberAt } from "../questions/numbers.js";
import { writeBlock } from "../stored/course-text.js";
import { range } from "../text/format.js";
import { field } from "../ui/field.js";

/** @import { Numbers } from "../questions/numbers.js" */
/** @import { Pairs } from "../stored/migrations.js" */
/** @import { Editor } from "./editor.js" */
/** @typedef {{ name: string, options: { reference: string, label: string }[] }} Group */

const KINDS = { number: "A number", choice: "A choice", text: "A short text" };
const MOST_ROWS = 12;
const WRONG_OPTIONS = 3;

/** @type {(numbers: Numbers) => Group[]} The headline numbers, and the first rows of each figure's Working. */
function numbersOn(numbers) {
  /** @type {(name: string, references: [string, string][]) => Group} */
  const group = (name, references) => ({
    name,
    options: references.flatMap(([reference, label]) => {
      const value = numberAt(numbers, reference) ?? "";
      return isPlainNumber(value) ? { reference, label: `${label} (now ${value})` } : [];
    }),
  });
  const cells = numbers.view.figures.map(({ title, working }, i) => {
    const { head, rows } = working();
    const ofRow = (/** @type {unknown[]} */ row, /** @type {number} */ place) =>
      head
        .slice(1)
        .map(
          (column) =>
            /** @type {[string, string]} */ ([
              `figure ${i + 1}, ${column}, row ${place + 1}`,
              `${head[0]} ${row[0]}: ${column}`,
            ]),
        );
    return group(`Working of “${title}”`, rows.slice(0, MOST_ROWS).flatMap(ofRow));
  });
  const headlines = group(
    "Headline numbers",
    numbers.view.stats.map(({ label }) => [label, label]),
  );
  return [headlines, ...cells].filter(({ options }) => options.length > 0);
}

export class QuestionDialog {
  title = "Insert a question";
  /** @type {Record<string, string>} */
  #typed = { kind: "number" };
  /** @type {Group[] | undefined} undefined while the figure above is being computed */
  #groups = [];
  #editor;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
  }

  open() {
    const { course, source, checker } = this.#editor;
    const figure = course?.blocks
      .filter((block) => block.type === "placement")
      .findLast(({ line }) => line <= source.line);
    [this.#groups, this.#typed.live] = [[], ""];
    if (!course || !figure || figure.kind === "step" || figure.mistakes.length > 0) return;
    this.#groups = undefined;
    this.#typed.at = this.#editor.changesTo(figure);
    this.#editor.attempt(async () => {
      this.#groups = await checker.numbersAt(course, figure, this.#typed.at).then(numbersOn, () => []);
      this.#typed.live = this.#groups[0]?.options[0].reference ?? "";
    });
  }

  /** @returns {Pairs} */
  #fields() {
    const { kind, ask, at, live, fixed, right, hint, because, ...others } = this.#typed;
    const wrong = range(1, kind === "choice" ? WRONG_OPTIONS : 1)
      .filter((i) => others[`${kind} wrong ${i}`]?.trim())
      .map((i) => [
        ["wrong", others[`${kind} wrong ${i}`]],
        ["hint", others[`${kind} hint ${i}`]],
      ]);
    // The right option would otherwise always come first.
    const options = wrong.toSpliced(Math.floor(Math.random() * (wrong.length + 1)), 0, [["right", right]]);
    const own =
      kind === "number"
        ? [["at", live && at], ["answer", live ? `{{${live}}}` : fixed], ...wrong.flat()]
        : options.flat();
    const all = [["ask", ask], ...(kind === "text" ? [] : [["hint", hint], ...own, ["because", because]])];
    return /** @type {Pairs} */ (all.filter(([, value]) => value?.trim()));
  }

  #insert() {
    const { kind, ask = "" } = this.#typed;
    const fields = this.#fields();
    const has = (/** @type {string} */ wanted) => fields.some(([name]) => name === wanted);
    const block = writeBlock("question", fields);
    const [mistake] = readQuestion(readFields(block.split("\n").slice(1, -2).join("\n"), 1, []), 1, "").mistakes;
    const fault = [
      !ask.trim() && "Type the question first.",
      kind === "number" && !has("answer") && "Type the right number.",
      kind === "choice" && !(has("right") && has("wrong")) && "Type the right option, and at least one wrong one.",
      mistake?.message,
    ].find(Boolean);
    if (fault) return this.#editor.say(fault);
    this.#typed = { kind };
    this.#editor.insert(block);
  }

  /** @param {string} name */
  #keeper = (name) => (/** @type {Event} */ event) => {
    this.#typed[name] = field(event).value;
    this.#editor.requestUpdate();
  };

  /** @type {(name: string, label: string) => unknown} */
  #box(name, label) {
    return html`<label class="control"
      ><span class="caption">${label}</span
      ><input type="text" dir="auto" .value=${live(this.#typed[name] ?? "")} @input=${this.#keeper(name)}
    /></label>`;
  }

  /** @type {(i: number, label: string) => unknown} */
  #wrong(i, label) {
    const { kind } = this.#typed;
    return html`<div class="pair">
      ${this.#box(`${kind} wrong ${i}`, label)}${this.#box(`${kind} hint ${i}`, kind === "choice" ? `Hint for wrong option ${i}` : "Hint for that number")}
    </div>`;
  }

  #numberFields() {
    const [groups, { at }] = [this.#groups, this.#typed];
    const option = (/** @type {Group["options"][0]} */ { reference, label }) =>
      html`<option value=${reference} .selected=${reference === this.#typed.live}>${label}</option>`;
    const list = html`<label class="control"
      ><span class="caption">Its answer, from the figure above. Each student has their own</span>
      <select @change=${this.#keeper("live")}>
        ${groups?.map(({ name, options }) => html`<optgroup label=${name}>${options.map(option)}</optgroup>`)}
        <option value="">A number that I type</option>
      </select></label
    >`;
    if (!groups) return html`<p class="note">Computing the figure above…</p>`;
    return [
      groups.length > 0
        ? list
        : html`<p class="note">For a number that differs by student, insert a figure first, and then the question.</p>`,
      this.#typed.live
        ? html`<p class="note">
            ${at ? `That is with ${at.replaceAll("&", ", ")}, as you have set the preview. Say so in the question.` : "That is as the figure starts. To ask about other settings, set them in the preview first."}
          </p>`
        : this.#box("fixed", "The right number"),
      this.#wrong(1, "A likely wrong number (optional)"),
    ];
  }

  render() {
    const { kind } = this.#typed;
    const option = (/** @type {[string, string]} */ [value, label]) =>
      html`<label class="chip"
        ><input
          type="radio"
          name="kind"
          value=${value}
          .checked=${value === kind}
          @change=${this.#keeper("kind")}
        />${label}</label
      >`;
    const options = () => [
      this.#box("right", "The right option"),
      range(1, WRONG_OPTIONS).map((i) => this.#wrong(i, `Wrong option ${i}`)),
    ];
    return html`<div class="form">
      <div class="chips" role="radiogroup" aria-label="Its answer is">${Object.entries(KINDS).map(option)}</div>
      ${this.#box("ask", "The question")}
      ${kind === "number" ? this.#numberFields() : kind === "choice" ? options() : nothing}
      ${
        kind === "text"
          ? html`<p class="note">The answer is kept for you, and not marked.</p>`
          : [
              this.#box("hint", "Hint for any other wrong answer (optional)"),
              this.#box("because", "Why the answer is right (optional)"),
            ]
      }
      <p class="row">
        <button class="primary" ?disabled=${kind === "number" && !this.#groups} @click=${() => this.#insert()}>
          Insert it
        </button>
      </p>
    </div>`;
  }
}
