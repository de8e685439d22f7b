/** The course editor: the text beside a live preview, with its mistakes by line. */
import { LitElement, html, nothing, unsafeCSS } from "lit";
import { fileNameOf } from "../course/hand-in.js";
import { DRAFT, keepDraft, keptDrafts, noteOpenDraft } from "../course/kept.js";
import elementStyles from "../element/element.css";
import { ResampleLab } from "../element/resample-lab.js";
import { download } from "../export/download.js";
import { counted } from "../text/format.js";
import controlStyles from "../ui/controls.css";
import dialogStyles from "../ui/dialog.css";
import { field } from "../ui/field.js";
import proseStyles from "../ui/prose.css";
import { Checker } from "./check.js";
import { ClassDialog } from "./class-dialog.js";
import editorStyles from "./editor.css";
import { FigureDialog } from "./figure-dialog.js";
import { OpenDialog, textOfFile } from "./open-dialog.js";
import { QuestionDialog } from "./question-dialog.js";
import { ShareDialog } from "./share-dialog.js";
import { SourceBox, renderSource } from "./source.js";

/** @import { Mistake } from "../course/fields.js" */
/** @import { Draft } from "../course/kept.js" */
/** @import { CourseRun } from "../course/run.js" */
/** @typedef {(source: SourceBox, blocks: import("../course/parse.js").Block[]) => void} Change */
/** @typedef {{ title: string, isWide?: boolean, open(): void, render(): unknown }} Dialog */

/** In milliseconds: a pause in typing. */
const TYPING = 350;
const TABLE = "| Method | Fits |\n| ------ | ---- |\n| Hold-out | 1 |\n| 10-fold | 10 |\n";

export class Editor extends LitElement {
  static styles = [elementStyles, controlStyles, dialogStyles, proseStyles, editorStyles].map(unsafeCSS);

  /** @type {Draft} */
  draft = { id: "", text: "", editedAt: 0 };
  checker = new Checker();
  /** @type {Mistake[]} */
  mistakes = [];
  isChecking = false;
  /** Whether leaving the page would lose an edit. */
  hasUnkeptWork = false;
  #preview = Object.assign(new ResampleLab(), { lesson: "course" });
  #run = Object.assign(/** @type {CourseRun} */ (this.#preview.courseRun), { isKeptElsewhere: true });
  #dialogs = {
    figure: new FigureDialog(this),
    question: new QuestionDialog(this),
    open: new OpenDialog(this),
    share: new ShareDialog(this),
    class: new ClassDialog(this),
  };
  /** @type {Dialog | undefined} */
  #opened;
  /** Whether the browser has the text as it now is. */
  #isKept = true;
  #message = "";
  #mistakesShown = 0;
  /** Only a narrow screen has to choose. */
  #showsPreview = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #typing;

  constructor() {
    super();
    // Otherwise the next edit here would overwrite what another tab has written.
    addEventListener("storage", ({ key }) => {
      const newer = key === DRAFT + this.draft.id && keptDrafts().find(({ id }) => id === this.draft.id);
      if (newer && !this.hasUnkeptWork) this.#adopt(newer);
    });
  }

  get text() {
    return this.draft.text;
  }

  get course() {
    return this.#run.error ? undefined : this.#run.study?.course;
  }

  get source() {
    return new SourceBox(/** @type {HTMLTextAreaElement} */ (this.renderRoot.querySelector(".source textarea")));
  }

  get dialog() {
    return /** @type {HTMLDialogElement} */ (this.renderRoot.querySelector("dialog"));
  }

  /** @param {string} message */
  say(message) {
    this.#message = message;
    this.requestUpdate();
  }

  /** @param {() => Promise<unknown>} action */
  async attempt(action) {
    this.say("");
    await action().catch((error) => this.say(error.message));
    this.requestUpdate();
  }

  /** @param {string} given It becomes a course of its own, so the one in hand stays as it is. */
  start(given) {
    const text = given.replace(/\r\n?/g, "\n");
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    this.resume(keptDrafts().find((draft) => draft.text === text) ?? { id, text, editedAt: Date.now() });
  }

  /** @param {Draft} draft */
  resume(draft) {
    if (this.hasUnkeptWork && !confirm("This browser could not keep your course. Open another, and lose it?")) return;
    this.hasUnkeptWork = false;
    this.#isKept = keepDraft(draft);
    noteOpenDraft(draft);
    if (this.hasUpdated) this.dialog.close();
    this.#adopt(draft);
  }

  /** @param {Draft} draft */
  #adopt(draft) {
    this.draft = draft;
    this.#refresh();
  }

  /** @param {string} text */
  #edit(text) {
    this.draft = { ...this.draft, text, editedAt: Date.now() };
    this.#isKept = keepDraft(this.draft);
    this.hasUnkeptWork = !this.#isKept;
    clearTimeout(this.#typing);
    this.#typing = setTimeout(() => this.#refresh().then(() => this.#follow()), TYPING);
    this.say("");
  }

  /** Resolves once the preview and `course` are up to date. The figures are checked after that. */
  async #refresh() {
    const { text } = this;
    clearTimeout(this.#typing);
    if (this.#preview.course === text) return this.#run.reading;
    this.#preview.course = text;
    this.requestUpdate();
    await this.#run.reading;
    await this.#preview.updateComplete;
    if (text === this.#preview.course) this.#check();
  }

  async #check() {
    const { course } = this;
    this.mistakes = course?.mistakes ?? [{ line: 1, message: String(this.#run.error?.message) }];
    this.isChecking = !!course;
    this.requestUpdate();
    const computed = course && (await this.checker.check(course, () => course === this.course));
    if (!computed) return;
    this.mistakes = [...course.mistakes, ...computed].sort((a, b) => a.line - b.line);
    this.isChecking = false;
    this.requestUpdate();
  }

  /** Keeps what is being typed in sight in the preview. */
  #follow() {
    this.#run.blockAt(this.source.line)?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Change} change */
  async #change(change) {
    this.#showsPreview = false;
    this.requestUpdate();
    await Promise.all([this.#refresh(), this.updateComplete]);
    change(this.source, this.course?.blocks ?? []);
  }

  /** @type {(block: string, appendix?: string) => void} The appendix goes at the end, out of the way. */
  insert(block, appendix = "") {
    this.dialog.close();
    this.#change((source, blocks) => {
      source.addBlock(block, blocks);
      if (appendix) source.append(appendix);
    });
  }

  /** @param {import("../course/parse.js").Placement} placement What has been set in the preview, as a question's `at`. */
  changesTo(placement) {
    return this.#run.study?.changesTo(placement) ?? "";
  }

  /** @param {number} line */
  async present(line) {
    this.dialog.close();
    this.#showsPreview = true;
    this.requestUpdate();
    await this.#refresh();
    this.#run.present(line);
  }

  /** @param {Dialog} dialog */
  async #open(dialog) {
    await this.#refresh();
    this.#opened = dialog;
    this.say("");
    dialog.open();
    await this.updateComplete;
    if (!this.dialog.open) this.dialog.showModal();
  }

  /** @param {DragEvent} event A course replaces the text, and anything else is taken for a class's answers. */
  #drop(event) {
    if (!event.dataTransfer?.types.includes("Files") || event.defaultPrevented) return;
    event.preventDefault();
    const files = [...event.dataTransfer.files];
    if (event.type !== "drop") return;
    if (files.length === 1 && !/\.(json|zip)$/i.test(files[0].name))
      this.attempt(async () => this.start(await textOfFile(files[0])));
    else this.#open(this.#dialogs.class).then(() => this.attempt(() => this.#dialogs.class.take(files)));
  }

  #save() {
    download(`${fileNameOf(this.course?.title ?? "")}.md`, this.text);
    this.hasUnkeptWork = false;
    this.requestUpdate();
  }

  #renderTools() {
    /** @type {(label: string, change: Change) => unknown} */
    const tool = (label, change) => html`<button @click=${() => this.#change(change)}>${label}</button>`;
    /** @type {(label: string, dialog: Dialog, look?: string) => unknown} */
    const opener = (label, dialog, look = "") =>
      html`<button class=${look} aria-haspopup="dialog" @click=${() => this.#open(dialog)}>${label}</button>`;
    const flip = () => {
      this.#showsPreview = !this.#showsPreview;
      this.requestUpdate();
    };
    return html`<div class="tools">
      <div role="group" aria-label="Insert">
        ${opener("Figure", this.#dialogs.figure, "adds")} ${opener("Question", this.#dialogs.question, "adds")}
        ${tool("Heading", (source, blocks) => source.markLines("## ", "A heading", blocks))}
        ${tool("Bold", (source) => source.wrap("**", "bold words"))}
        ${tool("List", (source, blocks) => source.markLines("- ", "A point", blocks))}
        ${tool("Formula", (source) => source.wrap("$", "\\frac{s}{\\sqrt{n}}"))}
        ${tool("Table", (source, blocks) => source.addBlock(TABLE, blocks, "Method"))}
      </div>
      <div role="group" aria-label="The course">
        <button class="flip" aria-pressed=${this.#showsPreview} @click=${flip}>Preview</button>
        ${opener("Open", this.#dialogs.open)}
        <button @click=${() => this.#save()}>Save</button>
        ${opener("Class", this.#dialogs.class)} ${opener("Share", this.#dialogs.share, "primary")}
      </div>
    </div>`;
  }

  #renderMistakes() {
    const { mistakes } = this;
    const kept = this.#isKept ? " Your work is kept in this browser." : "";
    const mistake = (/** @type {Mistake} */ { line, message }) =>
      html`<li><button @click=${() => this.source.goTo(line)}>Line ${line}</button> ${message}</li>`;
    return html`<div class="mistakes">
      <p role="status" aria-atomic="true" class=${mistakes.length > 0 ? "some" : "note"}>
        ${mistakes.length > 0 ? `${counted(mistakes.length, "mistake")}.` : `No mistakes found.${kept}`}
      </p>
      ${
        mistakes.length > 0
          ? html`<ul>
              ${mistakes.map(mistake)}
            </ul>`
          : nothing
      }
      <div role="alert">
        ${this.hasUnkeptWork ? html`<p class="warning">This browser cannot keep your course. Press Save before you leave.</p>` : nothing}
        ${this.#message && !this.#opened ? html`<p class="warning">${this.#message}</p>` : nothing}
      </div>
    </div>`;
  }

  willUpdate() {
    const theme = this.getAttribute("theme");
    if (theme !== this.#preview.getAttribute("theme")) this.#preview.setAttribute("theme", theme ?? "");
  }

  updated() {
    // A list of mistakes takes its room from the text, and may have covered the line that is being typed.
    const { length } = this.mistakes;
    if (length !== this.#mistakesShown && this.source.hasFocus) this.source.reveal("nearest");
    this.#mistakesShown = length;
  }

  render() {
    const opened = this.#opened;
    const listeners = {
      input: (/** @type {Event} */ event) => this.#edit(field(event).value),
      move: () => this.#follow(),
    };
    const closed = () => {
      this.#opened = undefined;
      this.say("");
    };
    return html`<div class="root" @dragover=${this.#drop} @drop=${this.#drop}>
      <div class="editor ${this.#showsPreview ? "previewing" : ""}">
        ${this.#renderTools()}
        <div class="writing" tabindex="-1">
          ${renderSource(this.text, new Set(this.mistakes.map(({ line }) => line)), listeners)}
        </div>
        ${this.#renderMistakes()}
        <section class="preview" aria-label="Preview" tabindex="0">${this.#preview}</section>
      </div>
      <dialog
        class=${opened?.isWide ? "wide" : ""}
        aria-labelledby="dialog-title"
        @close=${() => this.dialog.open || closed()}
      >
        <header role="none">
          <h2 id="dialog-title">${opened?.title}</h2>
          <button aria-describedby="dialog-title" @click=${() => this.dialog.close()}>Close</button>
        </header>
        ${opened?.render()}
        <p class="note outcome" role="status">${opened ? this.#message : ""}</p>
      </dialog>
    </div>`;
  }
}
