/** Opens the Embed dialog on a lesson as it is set up. */
import { writeAnalysis } from "../export/analysis.js";
import { svgUrl } from "../export/picture.js";
import { writeSettings } from "../settings.js";
import { EmbedDialog } from "../ui/embed-dialog.js";

/** @import { LessonRun } from "./run.js" */

/** In pixels: enough for a step beside its words, or above them on a phone. */
const WALK_HEIGHT = 700;

customElements.define("resample-lab-embed", EmbedDialog);

/** @param {LessonRun} run */
const ownFile = ({ settings, tables }) => (settings.data === "own" ? tables?.source(settings)?.recipe : undefined);

/**
 * What the HTML file holds besides the lab.
 * @param {LessonRun} run
 * @param {ShadowRoot} root
 */
async function stillOf(run, root) {
  // Settings without a result still make a file that works, but the pictures on screen are not theirs.
  const view = await run.settled().catch(() => undefined);
  const file = ownFile(run);
  return {
    answer: `${run.lesson.question} ${view?.answer ?? ""}`,
    pictures: [...(view ? root.querySelectorAll("svg.chart, resample-lab-stage svg") : [])].map((chart) => ({
      title: chart.ariaLabel ?? "",
      url: svgUrl(/** @type {SVGSVGElement} */ (chart)),
    })),
    analysis: file && (await writeAnalysis(run.settings, file)),
  };
}

/**
 * @param {LessonRun} run
 * @param {ShadowRoot} root
 * @param {{ name: string, site?: string }} place the lesson's name, and the address of the lab's own page
 */
export async function offerEmbed(run, root, { name, site }) {
  await run.tables?.openings.finished();
  const { title, controls } = run.lesson;
  const dialog = /** @type {EmbedDialog | null} */ (root.querySelector("resample-lab-embed"));
  // The reader may have left the lesson while this file was loading.
  if (!dialog?.isConnected) return;
  dialog.open({
    embed: { lesson: name, title, pairs: writeSettings(controls, run.settings), site, height: WALK_HEIGHT },
    controls: Object.keys(controls),
    hasOwnData: !!ownFile(run),
    still: () => stillOf(run, root),
  });
}
