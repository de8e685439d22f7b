/** A course on paper: a worksheet with still figures, and its answer key. */
import { html, nothing } from "lit";
import { pairsAt } from "../course/course.js";
import { renderInline, renderTokens } from "../course/markdown.js";
import { elementFor, numbersOf, setupOf } from "../course/setup.js";
import writtenStyles from "../course/written.css";
import { picturesIn } from "../export/picture.js";
import { printPage } from "../export/print.js";
import { numberAt, referencesIn, tableHolding } from "../questions/numbers.js";
import { pickerFor, seedOf } from "../questions/seeds.js";
import { needsFigure } from "../questions/written.js";
import { toText } from "../settings/settings.js";
import { unseen } from "../ui/unseen.js";
import styles from "./worksheet.css";

/** @import { Course, Listed } from "../course/course.js" */
/** @import { Block, Placement } from "../course/parse.js" */
/** @import { LessonRun } from "../element/run.js" */
/** @import { Numbers } from "../questions/numbers.js" */
/** @import { Pairs } from "../stored/migrations.js" */
/** @typedef {{ pictures: { title: string, url: string }[], words?: unknown, numbers?: Numbers }} Still */

/** In pixels: wide enough for two figures side by side. */
const WIDTH = 900;
/** In milliseconds: marks and curves travel to their places. */
const TRAVEL = 700;

/** @type {(course: Course, placement: Placement, student: string | undefined, offstage: ParentNode) => Promise<Still>} */
async function stillOf(course, placement, student, offstage) {
  const setup = setupOf(course, placement, student, [
    ["theme", "light"],
    ["text", "off"],
  ]);
  const isStep = placement.kind === "step";
  const element = elementFor({
    ...setup,
    pairs: setup.pairs.filter(([name]) => name !== "figure" && (isStep || name !== "step")),
  });
  element.style.width = `${WIDTH}px`;
  offstage.append(element);
  const run = /** @type {LessonRun} */ (element.lessonRun);
  await element.finish();
  let view = await run.settled();
  const passages = [isStep ? (run.placing?.title ?? view?.step?.title ?? run.walk?.step.title) : "", view?.step?.words];
  while (isStep && run.walk?.nextAct && !view?.step?.isAwkward) {
    await run.walk.act({ isInstant: true });
    view = await run.settled();
    passages.push(view?.step?.words);
  }
  // A passage's second line asks the reader to press or drag something.
  const [title, ...told] = new Set(passages.map((passage) => passage?.split("\n")[0]));
  await new Promise((arrived) => setTimeout(arrived, TRAVEL));
  const pictures = picturesIn(element.renderRoot, Number(new Map(setup.pairs).get("figure")));
  const still = {
    pictures,
    words: isStep ? html`<b>${title}</b><br />${told.join(" ")}` : undefined,
    numbers: run.numbers,
  };
  element.remove();
  return still;
}

/** @type {(course: Course, listed: Listed, student: string | undefined) => import("../questions/question.js").Posed} */
function posedTo(course, { question, block }, student) {
  const pairs = new Map(block.type === "placement" ? setupOf(course, block, student).pairs : []);
  const seed = pairs.has("student") ? seedOf(String(student)) : Number(pairs.get("seed") ?? 1);
  return question.pose(pickerFor(seed, question.name));
}

/** @type {(listed: Listed, numbers?: Numbers) => (text: string) => unknown} Only the teacher's own are Markdown. */
const writerFor =
  ({ block }, numbers) =>
  (text) =>
    block.type === "question"
      ? renderInline(text, (reference) => (numbers && numberAt(numbers, reference)) ?? "…")
      : text;

/** @type {(listed: Listed, numbers?: Numbers) => unknown} Paper has no controls, so it gives what they would lead to. */
function renderReadings({ block }, numbers) {
  const [reference] = block.type === "question" ? referencesIn(block.written.answer ?? "") : [];
  const table = reference && numbers && tableHolding(numbers, reference);
  if (!table) return nothing;
  const row = (/** @type {unknown[]} */ cells) =>
    html`<tr>
      ${cells.map((cell) => html`<td>${cell}</td>`)}
    </tr>`;
  return html`<table class="readings" lang="en">
    <tr>
      ${table.head.map((name) => html`<th scope="col">${name}</th>`)}
    </tr>
    ${table.rows.map(row)}
  </table>`;
}

/** @type {(course: Course, listed: Listed, student: string | undefined, numbers?: Numbers) => unknown} */
function renderBlank(course, listed, student, numbers) {
  const { ask, options, isOpen } = posedTo(course, listed, student);
  const write = writerFor(listed, numbers);
  return html`<div class="asked">
    <p dir="auto"><b>${listed.number}.</b> ${write(ask)}</p>
    ${renderReadings(listed, numbers)}
    ${
      options
        ? html`<ol dir="auto">
            ${options.map((text) => html`<li>${write(text)}</li>`)}
          </ol>`
        : html`<div class=${isOpen ? "blank long" : "blank"}></div>`
    }
  </div>`;
}

/** @type {(course: Course, student: string | undefined, note: string, content: unknown) => Promise<boolean>} */
const print = ({ title, language }, student, note, content) =>
  printPage(
    [title, student].filter(Boolean).join(" - "),
    html`<main lang=${language ?? "en"}>
      <h1 dir="auto">${title}</h1>
      <p class="note" lang="en">${note}</p>
      ${content}
    </main>`,
    writtenStyles + styles,
  );

/** @type {(course: Course, student: string | undefined, parent: Element, say: (news: string) => void) => Promise<boolean>} False in a sandbox. */
export async function printWorksheet(course, student, parent, say) {
  const placements = course.blocks.filter((block) => block.type === "placement");
  /** @type {Map<Block | undefined, Still>} a question has only numbers, which are at its own settings */
  const stills = new Map();
  await unseen(parent, async (offstage) => {
    for (const placement of placements) {
      say(`Drawing figure ${stills.size + 1} of ${placements.length}…`);
      stills.set(placement, await stillOf(course, placement, student, offstage));
    }
  });
  for (const block of course.blocks) {
    if (block.type !== "question" || !block.figure || !needsFigure(block.written)) continue;
    const setup = setupOf(course, block.figure, student, pairsAt(block.written.at));
    stills.set(block, { pictures: [], numbers: await numbersOf(setup) });
  }
  const renderBlock = (/** @type {Block} */ block) => {
    const { pictures = [], words, numbers } = stills.get(block.type === "prose" ? block.figure : block) ?? {};
    const blanks = course.questions
      .filter((listed) => listed.block === block)
      .map((listed) => renderBlank(course, listed, student, numbers));
    if (block.type === "prose")
      return html`<div class="written">
        ${renderTokens(block.tokens, (reference) => (numbers && numberAt(numbers, reference)) ?? "…")}
      </div>`;
    if (block.type !== "placement") return blanks;
    return html`<figure class=${pictures.length > 1 ? "several" : ""}>
        ${pictures.map(({ title, url }) => html`<img src=${url} alt=${title} />`)}
        ${words ? html`<figcaption dir="auto">${words}</figcaption>` : nothing}
      </figure>
      ${blanks}`;
  };
  return print(course, student, `Name: ${student ?? "_".repeat(40)}`, course.blocks.map(renderBlock));
}

/** @type {(course: Course, listed: Listed, student: string | undefined) => Promise<unknown>} */
async function renderSolved(course, listed, student) {
  const { block, number } = listed;
  const posed = posedTo(course, listed, student);
  /** @type {Numbers | undefined} */
  let numbers;
  /** @param {import("../settings/settings.js").Settings} changes */
  const look = async (changes = {}) => {
    const own = /** @type {Pairs} */ (Object.entries(changes).map(([name, value]) => [name, toText(value)]));
    const setup =
      block.type === "question"
        ? setupOf(course, /** @type {Placement} */ (block.figure), student, pairsAt(block.written.at))
        : // A lesson's own question starts from the lesson's own settings.
          setupOf(course, { ...block, fields: block.fields.filter(({ name }) => name === "seed") }, student, own);
    const page = await numbersOf(setup);
    numbers = page;
    return page;
  };
  const { answer, because = "", tolerance } = await posed.solve(look);
  const within = block.type === "question" ? block.written.within : tolerance;
  const write = writerFor(listed, numbers);
  const lettered = (/** @type {string} */ text) =>
    posed.options ? ["(", posed.options.indexOf(text) + 1, ") ", write(text)] : text;
  const answers = [answer].flat().map((text, i) => [i > 0 ? "; or " : "", lettered(text)]);
  return html`<div class="asked">
    <p dir="auto"><b>${number}.</b> ${write(posed.ask)}</p>
    <p dir="auto" class="key">
      ${posed.isOpen ? html`<i lang="en">Not marked.</i>` : html`<b>${answers}${within ? ` ± ${within}` : ""}</b>`}
      ${write(because)}
    </p>
  </div>`;
}

/** @type {typeof printWorksheet} */
export async function printKey(course, student, _parent, say) {
  const solved = [];
  for (const listed of course.questions) {
    say(`Solving question ${listed.number} of ${course.questions.length}…`);
    solved.push(await renderSolved(course, listed, student));
  }
  const whose = student
    ? `for ${student}`
    : "for the worksheet without a name. A student who types their name has other numbers";
  return print(course, student, `The answer key, ${whose}.`, solved);
}
