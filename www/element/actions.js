/** What a lesson lets you take away. */
import { html, nothing } from "lit";
import { writeAnalysis } from "../export/analysis.js";
import { download } from "../export/download.js";
import { svgUrl } from "../export/picture.js";
import { canScript, script } from "../export/script.js";
import { writeSettings } from "../settings.js";

/** @import { LessonRun } from "./run.js" */

/** In pixels: enough for a step beside its words, or above them on a phone. */
const WALK_HEIGHT = 700;

/**
 * @param {string} name the lesson's
 * @param {LessonRun} run
 * @param {ShadowRoot} root
 * @param {string} [site] the address of the lab's own page, if it is known
 */
export function renderActions(name, run, root, site) {
  const { session, lesson, settings } = run;
  const ownFile = () => (run.settings.data === "own" ? run.tables?.source(run.settings)?.recipe : undefined);
  const engine = {
    run: (/** @type {any} */ call, /** @type {any} */ source, /** @type {any} */ request) =>
      session.once(call, source, request),
    columns: (/** @type {any} */ source, /** @type {string[]} */ names) => session.once("columns", source, { names }),
  };
  /** @type {(language: "python" | "r", label: string, extension: string) => unknown} */
  const scriptButton = (language, label, extension) => {
    const save = async () => {
      await run.settled();
      if (!canScript(session.calls)) throw new Error("These settings have no result, so there is no script.");
      download(`${name}.${extension}`, await script(language, session.calls, engine));
    };
    return html`<button @click=${() => run.attempt(save)}>${label}</button>`;
  };
  const still = async () => {
    // Settings without a result still make a file that works, but the pictures on screen are not theirs.
    const view = await run.settled().catch(() => undefined);
    const file = ownFile();
    return {
      answer: `${lesson.question} ${view?.answer ?? ""}`,
      pictures: [...(view ? root.querySelectorAll("svg.chart, resample-lab-stage svg") : [])].map((chart) => ({
        title: chart.ariaLabel ?? "",
        url: svgUrl(/** @type {SVGSVGElement} */ (chart)),
      })),
      analysis: file && (await writeAnalysis(run.settings, file)),
    };
  };
  const embed = async () => {
    await run.tables?.openings.finished();
    /** @type {import("../ui/embed-dialog.js").EmbedDialog} */ (root.querySelector("resample-lab-embed")).open({
      embed: {
        lesson: name,
        title: lesson.title,
        pairs: writeSettings(lesson.controls, run.settings),
        site,
        height: WALK_HEIGHT,
      },
      controls: Object.keys(lesson.controls),
      hasOwnData: !!ownFile(),
      still,
    });
  };
  return html`<div class="actions">
    ${!settings.step && canScript(run.basis?.calls ?? []) ? [scriptButton("python", "Python script", "py"), scriptButton("r", "R script", "R")] : nothing}
    <button class=${settings.step ? "" : "primary"} ?disabled=${!run.view} @click=${embed}>Embed</button>
    <resample-lab-embed></resample-lab-embed>
  </div>`;
}
