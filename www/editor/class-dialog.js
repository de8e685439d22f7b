/** Where a teacher drops the files that a class handed in. Nothing of them is kept. */
import { groups } from "d3-array";
import { strFromU8, unzipSync } from "fflate";
import { html, nothing } from "lit";
import { fileNameOf, readHandIn } from "../course/hand-in.js";
import { renderInline } from "../course/markdown.js";
import { csv } from "../export/csv.js";
import { download } from "../export/download.js";
import { counted, listed, percent } from "../text/format.js";
import { renderFilePicker } from "../ui/file-picker.js";
import { byStudent, marksTable, rightAmong, tallyOf } from "./marks.js";

/** @import { Listed } from "../course/course.js" */
/** @import { HandIn } from "../course/hand-in.js" */
/** @import { Editor } from "./editor.js" */
/** @typedef {ReturnType<typeof byStudent>} Students */

/** In bytes: far more than any file of answers, and than a class's zip. */
const [LARGEST_FILE, LARGEST_ZIP] = [1e6, 200e6];

/** @type {(file: File) => Promise<{ name: string, text: string }[]>} A platform gives a class's files as one zip. */
async function textsIn(file) {
  const isZip = /\.zip$/i.test(file.name);
  if (file.size > (isZip ? LARGEST_ZIP : LARGEST_FILE)) return [{ name: file.name, text: "" }];
  if (!isZip) return [{ name: file.name, text: await file.text() }];
  const filter = (/** @type {import("fflate").UnzipFileInfo} */ { name, originalSize }) =>
    /\.json$/i.test(name) && !name.startsWith("__MACOSX") && originalSize <= LARGEST_FILE;
  const inside = Object.entries(unzipSync(new Uint8Array(await file.arrayBuffer()), { filter }));
  return inside.length > 0
    ? inside.map(([name, bytes]) => ({ name, text: strFromU8(bytes) }))
    : [{ name: file.name, text: "" }];
}

/** @type {(question: Listed, text: string) => unknown} */
const written = ({ block }, text) => (block.type === "question" ? renderInline(text, () => "…") : text);

/** @type {(students: Students, questions: Listed[]) => unknown} */
function renderMarks(students, questions) {
  const marked = questions.filter(({ isMarked }) => isMarked);
  /** @type {(answer: HandIn["answers"][string] | undefined) => unknown} */
  const cell = (answer) => {
    const [look, sign] = answer ? (answer.isRight ? ["right", "✓"] : ["wrong", "✗"]) : ["none", "·"];
    return html`<td class=${look} title=${answer?.said ?? answer?.given ?? nothing}>
      <span aria-hidden="true">${sign}</span><span class="unseen">${look}</span>
    </td>`;
  };
  const row = (/** @type {Students[0]} */ { student, answers, files }) =>
    html`<tr>
      <th scope="row" dir="auto">${student}${files > 1 ? html` <small>(${files} files)</small>` : nothing}</th>
      <td>${rightAmong(answers, marked)} of ${marked.length}</td>
      ${marked.map(({ id }) => cell(answers[id]))}
    </tr>`;
  return html`<div class="scroll marks" tabindex="0" role="group" aria-label="Marks">
    <table>
      <thead>
        <tr>
          <th scope="col">Student</th>
          <th scope="col">Right</th>
          ${marked.map(({ number }) => html`<th scope="col">Q${number}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${students.map(row)}
      </tbody>
    </table>
  </div>`;
}

/** @type {(students: Students, question: Listed) => unknown} */
function renderTally(students, question) {
  const { answered, right, mistakes } = tallyOf(students, question);
  const texts = students.filter(({ answers }) => answers[question.id]);
  const mistake = (/** @type {(typeof mistakes)[0]} */ { count, hint, said }) =>
    html`<li>
      <b>${counted(count, "student")}</b> said
      ${written(question, listed(said, 4))}${hint ? html`, and got the hint “${written(question, hint)}”` : nothing}
    </li>`;
  return html`<li value=${question.number}>
    <p dir="auto">${written(question, question.question.title)}</p>
    ${
      question.isMarked
        ? html`<p class="note">
              <meter value=${right} max=${Math.max(1, answered)} aria-hidden="true"></meter>
              ${answered > 0 ? `${right} of ${answered} right (${percent(right / answered, 0)})` : "Nobody has answered it."}
            </p>
            <ul>
              ${mistakes.map(mistake)}
            </ul>`
        : html`<details>
            <summary>${counted(texts.length, "answer")}</summary>
            <ul>
              ${texts.map(({ student, answers }) => html`<li dir="auto"><b>${student}:</b> ${answers[question.id].given}</li>`)}
            </ul>
          </details>`
    }
  </li>`;
}

export class ClassDialog {
  title = "See the class";
  isWide = true;
  /** @type {(HandIn & { name: string })[]} */
  #files = [];
  /** @type {string[]} */
  #refusals = [];
  /** @type {string[]} under which, the teacher says, this course went out */
  #formerTitles = [];
  /** The course that the files were given for. */
  #draft = "";
  #editor;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
  }

  open() {
    const { id } = this.#editor.draft;
    if (id !== this.#draft) [this.#draft, this.#files, this.#refusals, this.#formerTitles] = [id, [], [], []];
  }

  /** @param {File[]} files */
  async take(files) {
    this.#refusals = [];
    for (const file of files) {
      for (const { name, text } of await textsIn(file).catch(() => [{ name: file.name, text: "" }])) {
        try {
          this.#files.push({ ...readHandIn(text), name });
        } catch (error) {
          this.#refusals.push(`${name} ${/** @type {Error} */ (error).message}.`);
        }
      }
    }
  }

  render() {
    const { title = "", questions = [] } = this.#editor.course ?? {};
    const isKnown = (/** @type {string} */ id) => questions.some((question) => question.id === id);
    const isOurs = (/** @type {HandIn} */ { course }) => course === title || this.#formerTitles.includes(course);
    const strangers = groups(
      this.#files.filter((file) => !isOurs(file)),
      ({ course }) => course,
    );
    const renderStrangers = (/** @type {(typeof strangers)[0]} */ [course, files]) => {
      const count = () => {
        this.#formerTitles.push(course);
        this.#editor.requestUpdate();
      };
      return html`<p class="warning">
        Left out: ${counted(files.length, "file")} for the course “${course}”.
        <button @click=${count}>That is this course, under another title</button>
      </p>`;
    };
    const students = byStudent(this.#files.filter(isOurs));
    const outdated = students
      .filter(({ answers }) => !Object.keys(answers).every(isKnown))
      .map(({ student }) => student);
    const warnings = [
      ...this.#refusals,
      ...(outdated.length > 0
        ? [
            `${listed(outdated, 6)} answered questions that have since been reworded or removed. Those answers are left out; open the course as you shared it to see them.`,
          ]
        : []),
    ];
    const take = (/** @type {File[]} */ files) => this.#editor.attempt(() => this.take(files));
    const save = () => download(`${fileNameOf(title)}-marks.csv`, csv(marksTable(students, questions)));
    return html`<p class="note">
        Students press <b>Hand in as a file</b> at the end of the course. Drop their files here, or one zip of them all.
        They stay on this computer, and only until you leave.
      </p>
      <p class="row">
        ${renderFilePicker("Choose their files", (_, files) => take(files), students.length > 0 ? "" : "primary", true)}
        ${students.length > 0 ? html`<button class="primary" @click=${save}>Download the marks</button>` : nothing}
      </p>
      <div role="status">
        ${warnings.map((warning) => html`<p class="warning">${warning}</p>`)} ${strangers.map(renderStrangers)}
        ${students.length > 0 ? html`<h3>${counted(students.length, "student")}</h3>` : nothing}
      </div>
      ${
        students.length > 0
          ? html`${renderMarks(students, questions)}
              <h3>By question, with the commonest mistakes</h3>
              <ol class="tallies">
                ${questions.map((question) => renderTally(students, question))}
              </ol>`
          : nothing
      }`;
  }
}
