import { download } from "../export/download.js";
import { script } from "../export/script.js";
import { isSupported } from "../export/script/steps.js";

const EXTENSIONS = { python: "py", r: "R" };

/**
 * Downloads a script that recomputes the results of the settings in force.
 * @param {import("./run.js").LessonRun} run
 * @param {string} name the lesson's
 * @param {"python" | "r"} language
 */
export async function saveScript(run, name, language) {
  const { session } = run;
  /** @type {import("../export/script.js").Engine} */
  const engine = {
    run: (call, source, request) => session.once(call, source, request),
    columns: (source, names) => session.once("columns", source, { names }),
  };
  await run.settled();
  if (!session.calls.some(isSupported)) throw new Error("These settings have no result, so there is no script.");
  download(`${name}.${EXTENSIONS[language]}`, await script(language, session.calls, engine));
}
