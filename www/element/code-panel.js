/** The Code panel: Explore's settings as a short script in Python or R, to read, copy or download. */
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { download } from "../export/download.js";
import { notebook, quarto } from "../export/notebook.js";

/** @import { LessonRun } from "./run.js" */
/** @typedef {NonNullable<LessonRun["language"]>} Language */

/** In milliseconds. */
const STATUS_TIME = 3000;
const LANGUAGES = /** @type {const} */ ({
  python: { name: "Python", extension: "py" },
  r: { name: "R", extension: "R" },
});

/** @param {LessonRun} run */
export function renderCodeButton(run) {
  const toggle = () => run.showCode(run.language ? undefined : run.settings.rng === "r" ? "r" : "python");
  return html`<button aria-expanded=${!!run.language} ?disabled=${!run.view?.code} @click=${toggle}>Code</button>`;
}

/** @param {string} line */
function renderLine(line) {
  // A hash inside a string is no comment.
  const [, statement, comment] = /^((?:"(?:[^"\\]|\\.)*"|[^#])*)(.*)$/.exec(line) ?? ["", line, ""];
  return [statement, html`<span class="comment">${comment}</span>`, "\n"];
}

/** @type {(run: LessonRun, language: Language) => unknown} */
function renderDownloads(run, language) {
  const { name, title } = run.lesson;
  /** @type {(label: string, use: (code: import("../lessons/lesson.js").Code) => unknown) => unknown} */
  const button = (label, use) => {
    // What is on screen at the click may be older than the settings.
    const act = async () => {
      const code = (await run.settled())?.code?.();
      if (code) await use(code);
    };
    return html`<button @click=${() => run.attempt(act)}>${label}</button>`;
  };
  const file = run.view?.code?.().file;
  return html`<div class="downloads" role="group" aria-label="Download">
    <span class="note">Download</span>
    ${button("Script", (code) => download(`${name}.${LANGUAGES[language].extension}`, code[language]))}
    ${button("Notebook", (code) => download(`${name}.ipynb`, notebook({ title, language, code: code[language] })))}
    ${button("Quarto", (code) => download(`${name}.qmd`, quarto({ title, language, code: code[language] })))}
    ${file ? button(file.name, async ({ file }) => file && download(file.name, await file.content())) : nothing}
  </div>`;
}

/** @param {MouseEvent} event Where the clipboard is refused, the code is selected for the reader to copy. */
async function copy(event) {
  const panel = /** @type {HTMLElement} */ (event.currentTarget).closest("section");
  const [code, status] = ["pre", "[role=status]"].map((part) => /** @type {Element} */ (panel?.querySelector(part)));
  try {
    await navigator.clipboard.writeText(code.textContent ?? "");
    status.textContent = "Copied.";
  } catch {
    getSelection()?.selectAllChildren(code);
    status.textContent = "Selected. Now copy it.";
  }
  setTimeout(() => (status.textContent = ""), STATUS_TIME);
}

/** @param {LessonRun} run */
export function renderCodePanel(run) {
  const { language, view } = run;
  if (!language || !view?.code) return nothing;
  const tab = (/** @type {Language} */ own) =>
    html`<button aria-pressed=${own === language} @click=${() => run.showCode(own)}>${LANGUAGES[own].name}</button>`;
  const lines = () => view.code?.()[language].trimEnd().split("\n").map(renderLine);
  return html`<section class="code-panel" aria-label="Code">
    <div class="tools">
      <div class="languages" role="group" aria-label="Language">${tab("python")}${tab("r")}</div>
      <span class="note" role="status"></span>
      <button @click=${copy}>Copy</button>
    </div>
    <pre tabindex="0" role="group" aria-label="${LANGUAGES[language].name} code">${guard([view, language], lines)}</pre>
    ${renderDownloads(run, language)}
  </section>`;
}
