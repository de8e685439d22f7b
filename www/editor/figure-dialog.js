/** Inserting a lesson, a step, a figure or the workbench, as the teacher has set it. */
import { html, nothing } from "lit";
import { elementFor, passagesOf } from "../course/setup.js";
import { HEADINGS, findLesson, loadLesson } from "../element/catalogue.js";
import { withLiveNumbers } from "../questions/own-words.js";
import { defined, writeSettings } from "../settings/settings.js";
import { writeAnalysis } from "../stored/analysis.js";
import { writeBlock } from "../stored/course-text.js";
import { versioned } from "../stored/link.js";
import { field } from "../ui/field.js";

/** @import { ResampleLab } from "../element/resample-lab.js" */
/** @import { LessonRun } from "../element/run.js" */
/** @import { Pairs } from "../stored/migrations.js" */
/** @import { Editor } from "./editor.js" */

export class FigureDialog {
  title = "Insert a figure";
  isWide = true;
  #lesson = "k-fold";
  /** @type {ResampleLab | undefined} */
  #element;
  #editor;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
  }

  open() {
    if (!this.#element) this.#editor.attempt(() => this.#show(this.#lesson));
  }

  /** @param {string} lesson */
  async #show(lesson) {
    this.#lesson = lesson;
    if (!findLesson(lesson)) await loadLesson(lesson);
    if (lesson !== this.#lesson) return;
    this.#element = elementFor({ lesson, pairs: [], placing: { isWhole: true } });
    for (const type of ["change", "settingschange"])
      this.#element.addEventListener(type, () => this.#editor.requestUpdate());
  }

  /**
   * @param {LessonRun} run
   * @param {string} heading
   * @param {boolean} [hasWords]
   */
  async #insert(run, heading, hasWords = false) {
    const { lesson, settings, tables, data } = run;
    // Dragged dots belong to the steps.
    const points = /^(step|lesson)/.test(heading) ? settings.points : undefined;
    const own = writeSettings(lesson.controls, defined({ ...settings, step: undefined, file: "", points }));
    const file = settings.data === "own" ? ((await tables?.source(settings))?.recipe ?? data?.own?.file) : undefined;
    const table = file && { isSaved: true, content: await writeAnalysis({}, file) };
    const known = this.#editor.course?.blocks.filter((block) => block.type === "table") ?? [];
    const same = known.find(({ content }) => content.trim() === table?.content);
    const name =
      same?.name ?? `table-${1 + Math.max(0, ...known.map(({ name }) => Number(name.replace("table-", "")) || 0))}`;
    /** @type {Pairs} */
    const pairs = versioned(lesson.name, own).map(([key, text]) => [key, key === "data" && table ? name : text]);
    if (hasWords) {
      const setup = {
        lesson: lesson.name,
        pairs: /** @type {Pairs} */ ([...own, ["step", String(settings.step)]]),
        table,
        placing: { isWhole: false },
      };
      pairs.push(["title", run.view?.step?.title ?? String(run.walk?.step.title)]);
      for (const { passage } of await passagesOf(setup)) pairs.push(["words", withLiveNumbers(passage)]);
    }
    this.#editor.insert(writeBlock(heading, pairs), table && !same ? writeBlock(`saved ${name}`, table.content) : "");
  }

  /** @param {LessonRun} run */
  #offers(run) {
    const { name } = run.lesson;
    const { step } = run.settings;
    /** @type {(label: unknown, heading: string, look?: string, hasWords?: boolean) => unknown} */
    const offer = (label, heading, look = "", hasWords = false) =>
      html`<button class=${look} @click=${() => this.#editor.attempt(() => this.#insert(run, heading, hasWords))}>
        ${label}
      </button>`;
    if (!run.walk) return offer("The workbench", name, "primary");
    const figures = run.view?.figures.map(({ title }, i) =>
      offer(`Figure ${i + 1}: ${title}`, `figure ${name} ${i + 1}`),
    );
    return [
      step
        ? [
            offer(`Step ${step}`, `step ${name} ${step}`, "primary"),
            offer(`Step ${step}, with words to rewrite`, `step ${name} ${step}`, "", true),
          ]
        : [offer("All of Explore", `explore ${name}`, "primary"), figures],
      offer("The whole lesson", `lesson ${name}`),
    ];
  }

  render() {
    const run = this.#element?.lessonRun;
    const choose = (/** @type {Event} */ event) => this.#editor.attempt(() => this.#show(field(event).value));
    return html`<div class="control">
        <label class="caption" for="lesson">Choose a lesson, and set it up below</label>
        <select id="lesson" @change=${choose}>
          ${[...HEADINGS].map(([name, { title }]) => html`<option value=${name} .selected=${name === this.#lesson}>${title}</option>`)}
        </select>
      </div>
      <div class="offers" role="group" aria-label="Insert"><b>Insert</b>${run ? this.#offers(run) : nothing}</div>
      ${run?.settings.data === "own" ? html`<p class="warning">All of your table goes into the course, for anyone who has the course.</p>` : nothing}
      <div class="trial">${this.#element}</div>`;
  }
}
