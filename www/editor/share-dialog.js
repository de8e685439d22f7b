/** The ways in which a course goes out. */
import { html, nothing } from "lit";
import { fileNameOf } from "../course/hand-in.js";
import { LONGEST_ANSWER } from "../element/question-layout.js";
import { findAddresses } from "../export/addresses.js";
import { download } from "../export/download.js";
import { iframe, link, pageFile } from "../export/embed-code.js";
import { scriptText } from "../export/escape.js";
import { scormPackage } from "../export/scorm-package.js";
import { UNPRINTABLE } from "../questions/sheet.js";
import { fitsGradebook } from "../scorm/progress.js";
import { packedForLink } from "../stored/course-text.js";
import { counted } from "../text/format.js";
import { renderCopyBox } from "../ui/copy-box.js";
import { field } from "../ui/field.js";
import { unseen } from "../ui/unseen.js";
import { printKey, printWorksheet } from "./worksheet.js";

/** @import { Course } from "../course/course.js" */
/** @import { Editor } from "./editor.js" */

/** In characters. Browsers take more, but mail and course sites cut a longer one short. */
const LONGEST_LINK = 32_000;
/** In pixels. A course is longer than any frame, and scrolls in it. */
const FRAME = { wide: 760, narrow: 760 };

export class ShareDialog {
  title = "Share the course";
  /** @type {{ addresses: import("../export/addresses.js").Addresses, packed: string } | undefined} */
  #reach;
  #student = "";
  #editor;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
  }

  open() {
    const { text, dialog } = this.#editor;
    this.#reach = undefined;
    this.#editor.attempt(async () => {
      const addresses = await unseen(dialog, (offstage) => findAddresses(location.href.split("#")[0], offstage));
      this.#reach = { addresses, packed: await packedForLink(text) };
    });
  }

  /** @param {Course} course */
  #links({ title }) {
    if (!this.#reach) return nothing;
    const { addresses, packed } = this.#reach;
    if (packed.length > LONGEST_LINK)
      return html`<p class="warning">
        This course is too long for a link, most likely for a table or a picture in it. Share it as a file.
      </p>`;
    const embed = {
      lesson: "course",
      title,
      pairs: /** @type {[string, string][]} */ ([["text", packed]]),
      height: FRAME.wide,
    };
    const say = (/** @type {string} */ message) => this.#editor.say(message);
    return [
      addresses.cautions
        .filter((caution) => !caution.includes("no script tag"))
        .map((caution) => html`<p class="warning">${caution}</p>`),
      addresses.link ? renderCopyBox("Link", link(embed, addresses.link), say) : nothing,
      addresses.frame ? renderCopyBox("Iframe", iframe(embed, addresses.frame, FRAME), say) : nothing,
      html`<p class="note">A link holds the whole course as it is now. After an edit, share a new one.</p>`,
    ];
  }

  /** @param {Course} course */
  async #saveFile({ title, text }) {
    const inside = `<p>This course computes in your browser, so it needs JavaScript.</p><script type="application/json">${scriptText(text)}</script>`;
    download(`${fileNameOf(title)}.html`, await pageFile({ lesson: "course", title, pairs: [] }, inside));
    return "It works offline, and has its own Present button.";
  }

  /** @param {Course} course */
  async #savePackage(course) {
    if (!fitsGradebook(course, LONGEST_ANSWER))
      throw new Error(
        `A gradebook cannot keep the answers to ${course.questions.length} questions. Split the course in two.`,
      );
    download(`${fileNameOf(course.title)}-scorm.zip`, await scormPackage(course));
    return "Upload the zip to your course as it is, as a SCORM package.";
  }

  /** @type {(print: typeof printKey, course: Course) => Promise<string>} */
  async #print(print, course) {
    const isPrinted = await print(course, this.#student.trim() || undefined, this.#editor.dialog, (news) =>
      this.#editor.say(news),
    );
    return isPrinted ? "To keep a copy, choose Save as PDF where it prints." : UNPRINTABLE;
  }

  render() {
    const editor = this.#editor;
    const { course, mistakes, isChecking } = editor;
    if (!course || mistakes.length > 0)
      return html`<p class="warning failure">
        The course has ${counted(Math.max(1, mistakes.length), "mistake")}, which your students would see. The list
        under the text has each line.
      </p>`;
    /** @type {(label: string, make: () => Promise<string>, about: string) => unknown} */
    const form = (label, make, about) =>
      html`<p class="form-of">
        <button @click=${() => editor.attempt(async () => editor.say(await make()))}>${label}</button
        ><span class="note">${about}</span>
      </p>`;
    return html`${isChecking ? html`<p class="note">Its figures are still being checked for mistakes.</p>` : nothing}
      ${this.#links(course)}
      ${form("Download one HTML file", () => this.#saveFile(course), "For mail, or a course site. Students hand in a small file.")}
      ${form("Download the SCORM package", () => this.#savePackage(course), "For Moodle, Canvas or Blackboard. It reports each question.")}
      <p class="form-of">
        <button @click=${() => editor.present(0)}>Present it as slides</button
        ><span class="note">One for each heading, figure and question.</span>
      </p>
      ${form("Print the worksheet", () => this.#print(printWorksheet, course), "Still figures, and room for answers.")}
      ${course.questions.length > 0 ? form("Print the answer key", () => this.#print(printKey, course), "The answers to that worksheet.") : nothing}
      <label class="control"
        ><span class="caption">Print with one student's numbers (optional): their name</span
        ><input
          type="text"
          .value=${this.#student}
          @input=${(/** @type {Event} */ event) => (this.#student = field(event).value)}
      /></label>
      <p class="note">
        Every form but the worksheet holds the answers, and any table of yours. A page marks practice, not exams.
      </p>`;
  }
}
