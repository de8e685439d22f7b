/** Choosing the course to work on: one of this browser's, an example, a file or a link. */
import { html, nothing } from "lit";
import { decode } from "../../js/decode.js";
import { isZip } from "../../js/signatures.js";
import { EXAMPLE_COURSES, exampleCourse } from "../course/examples.js";
import { forgetDraft, keepDraft, keptDrafts } from "../course/kept.js";
import { LONGEST_COURSE, parseCourse } from "../course/parse.js";
import { unpackedFromLink } from "../stored/course-text.js";
import { readLink } from "../stored/link.js";
import { whole } from "../text/format.js";
import { field } from "../ui/field.js";
import { renderFilePicker } from "../ui/file-picker.js";

/** @import { Draft } from "../course/kept.js" */
/** @import { Editor } from "./editor.js" */

/** @param {File} file */
export async function textOfFile(file) {
  if (file.size > LONGEST_COURSE)
    throw new Error(`${file.name} has ${whole(file.size)} bytes, and a course may have ${whole(LONGEST_COURSE)}.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (isZip(bytes) || !/\.(md|markdown|qmd|rmd|txt)$/i.test(file.name))
    throw new Error(`${file.name} is not the text of a course. Choose a file that ends in .md, as Save writes it.`);
  return decode(bytes).text;
}

/** @param {Draft} draft */
function titleOf({ text }) {
  try {
    return parseCourse(text).title;
  } catch {
    return "A course that cannot be read";
  }
}

export class OpenDialog {
  title = "Open a course";
  /** @type {(Draft & { title: string, isDeleted?: boolean })[]} */
  #drafts = [];
  #editor;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
  }

  open() {
    this.#drafts = keptDrafts().map((draft) => ({ ...draft, title: titleOf(draft) }));
  }

  /** @param {() => Promise<string> | string} textOf */
  #start(textOf) {
    this.#editor.attempt(async () => this.#editor.start(await textOf()));
  }

  /** @param {Event} event */
  #openLink = (event) =>
    this.#start(() => {
      const packed = new Map(
        readLink(
          field(event)
            .value.trim()
            .replace(/^[^#]*/, ""),
        ).pairs,
      ).get("text");
      if (!packed) throw new Error("That is not a link to a course. Paste all of one that Share gave.");
      return unpackedFromLink(packed);
    });

  /** @param {Draft & { title: string, isDeleted?: boolean }} draft */
  #renderDraft(draft) {
    const { id, title, editedAt, isDeleted } = draft;
    const toggle = () => {
      (isDeleted ? keepDraft : forgetDraft)(draft);
      draft.isDeleted = !isDeleted;
      this.#editor.requestUpdate();
    };
    const action = isDeleted ? "Bring back" : "Delete";
    return html`<p class="form-of">
      <button dir="auto" ?disabled=${isDeleted} @click=${() => this.#editor.resume(draft)}>${title}</button>
      <span class="note"
        >${new Date(editedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}</span
      >
      ${id === this.#editor.draft.id ? html`<span class="note">(open)</span>` : html`<button class="quiet" aria-label="${action} ${title}" @click=${toggle}>${action}</button>`}
    </p>`;
  }

  render() {
    const example = (/** @type {[string, string]} */ [name, label]) =>
      html`<button @click=${() => this.#start(() => exampleCourse(name))}>${label}</button>`;
    return html`<p class="offers">
        ${renderFilePicker("Choose a file", (file) => file && this.#start(() => textOfFile(file)))}
        ${example(["starter", "Start a new one"])}
      </p>
      <label class="control"
        ><span class="caption">Or paste a course's link</span><input type="text" @change=${this.#openLink}
      /></label>
      <h3>Examples, to copy and change</h3>
      <p class="offers">${Object.entries(EXAMPLE_COURSES).map(example)}</p>
      ${this.#drafts.length > 0 ? html`<h3>Kept in this browser</h3>` : nothing}
      ${this.#drafts.map((draft) => this.#renderDraft(draft))}`;
  }
}
