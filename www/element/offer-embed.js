/** Opens the Embed dialog on a lesson as it is set up. */
import { writeAnalysis } from "../stored/analysis.js";
import { picturesIn } from "../export/picture.js";
import { COURSE } from "../lessons/course.js";
import { isPlainNumber } from "../questions/marking.js";
import { defined, writeSettings } from "../settings/settings.js";
import { EmbedDialog } from "../ui/embed-dialog.js";
import { loadQuestions } from "./catalogue.js";

/** @import { Settings } from "../settings/settings.js" */
/** @import { Offer } from "../ui/embed-dialog.js" */
/** @import { Display } from "./display.js" */
/** @import { LessonRun } from "./run.js" */

/** In pixels: enough for a step beside its words, or above them on a phone. */
const WALK_HEIGHT = 700;

// A page may load resample-lab.js twice.
if (!customElements.get("resample-lab-embed")) customElements.define("resample-lab-embed", EmbedDialog);

/** @param {LessonRun} run */
const ownFile = async ({ settings, tables, data }) =>
  settings.data === "own" ? ((await tables?.source(settings))?.recipe ?? data?.own?.file) : undefined;

/** @param {LessonRun} run The reader's own table, which a download must carry. */
async function analysisOf(run) {
  const file = await ownFile(run);
  return file && writeAnalysis(run.walk ? {} : run.settings, file);
}

/**
 * What the HTML file holds besides the lab.
 * @param {LessonRun} run
 * @param {ShadowRoot} root
 * @param {number} [figure]
 */
async function stillOf(run, root, figure) {
  // Settings without a result still make a file that works, but the pictures on screen are not theirs.
  const view = await run.settled().catch(() => undefined);
  return {
    answer: `${run.lesson.question} ${view?.answer ?? ""}`,
    pictures: view ? picturesIn(root, figure) : [],
    analysis: await analysisOf(run),
  };
}

/** @type {(run: LessonRun, changes: Settings) => [string, string][]} A student's name and seed are theirs alone. */
function pairsOf({ lesson: { controls }, settings }, changes) {
  const anyone = settings.student && { student: undefined, seed: controls.seed?.value };
  return writeSettings(controls, defined({ ...settings, ...anyone, ...changes }));
}

/** @type {(run: LessonRun, lesson: string) => Promise<Pick<Offer, "questions" | "homework">>} */
async function teachingOffers(run, lesson) {
  const unasked = { seed: run.lesson.controls.seed?.value, step: undefined, figure: undefined, points: undefined };
  return {
    questions: {
      questions: await loadQuestions(lesson),
      numbers: run.view?.stats.filter(({ value }) => isPlainNumber(value)) ?? [],
      at: String(new URLSearchParams(pairsOf(run, unasked))),
    },
    homework: {
      lessons: [...COURSE].map(([name, { title }]) => ({ name, title })),
      async write(title, lessons, pairs) {
        const { writeHomework } = await import("./homework.js");
        return writeHomework(title, lessons, { lesson, pairs, analysis: await analysisOf(run) });
      },
    },
  };
}

/** @type {(run: LessonRun, display: Display, figure?: number) => Promise<void>} */
export async function offerEmbed(run, { name, site, root }, figure) {
  await run.tables?.openings.finished();
  const { title, controls } = run.lesson;
  if (run.settings.step) figure = undefined;
  const teaching = run.walk && !figure ? await teachingOffers(run, name) : {};
  const hasOwnData = !!(await ownFile(run));
  const dialog = /** @type {EmbedDialog | null} */ (root.querySelector("resample-lab-embed"));
  // The reader may have left the lesson while this file was loading.
  if (!dialog?.isConnected || !run.isActive) return;
  dialog.open({
    embed: { lesson: name, title, pairs: pairsOf(run, { figure }), site, height: WALK_HEIGHT },
    controls: Object.keys(controls).filter((name) => name !== "student"),
    hasOwnData,
    still: () => stillOf(run, root, figure),
    ...teaching,
  });
}
