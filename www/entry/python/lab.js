/** Explore or the workbench with no page, on the Python package's own engine. Each function takes and gives JSON. */
import "./bare-host.js";
import { DataChoice } from "../../data/choice.js";
import { controlsFor, onStops } from "../../data/needs.js";
import { DISPLAY_ATTRIBUTES } from "../../element/display.js";
import { withContents } from "../../engine/sources.js";
import { LESSONS } from "../../lessons/index.js";
import { pageComputer } from "../../questions/look.js";
import { withStudent } from "../../questions/seeds.js";
import { notebookHtml } from "../../results/notebook.js";
import { readSettings, toText } from "../../settings/settings.js";
import { migrated, withVersion } from "../../stored/migrations.js";
import { Plans } from "../../workbench/table/plans.js";
import { asReading, sourceOf } from "../../workbench/table/source.js";
import workbench from "../../workbench/workbench.js";

/** @import { Session } from "../../engine/session.js" */
/** @import { UserFile } from "../../engine/sources.js" */
/** @import { Task } from "../../engine/task.js" */
/** @import { Lesson } from "../../lessons/lesson.js" */
/** @import { Settings } from "../../settings/settings.js" */

const ALL = new Map(/** @type {[string, Lesson][]} */ ([...LESSONS, ["workbench", workbench]]));

/** @param {string} json of a `lesson` and its `given` settings and attributes. Gives them whole, or else a `fault`. */
export function settle(json) {
  const { lesson: name, given } = JSON.parse(json);
  const lesson = ALL.get(name);
  if (!lesson)
    return JSON.stringify({ fault: `There is no lesson "${name}"; use one of ${[...ALL.keys()].join(", ")}.` });
  const { controls } = lesson;
  /** @type {[string, string][]} */
  const texts = Object.entries(given).map(([key, value]) => [key, toText(value)]);
  const attributes = texts.filter(([key]) => DISPLAY_ATTRIBUTES.includes(key));
  const { settings, ignored } = readSettings(
    controls,
    migrated(
      name,
      texts.filter((pair) => !attributes.includes(pair)),
    ).pairs,
  );
  const [wrong] = ignored[0]?.split("=") ?? [];
  const choices = wrong && Object.hasOwn(controls, wrong) ? controls[wrong].values : Object.keys(controls);
  return JSON.stringify({
    fault: wrong && `"${name}" cannot take ${ignored[0]}${choices ? `; use one of ${choices.join(", ")}` : ""}.`,
    settings: withVersion(name, withStudent(controls, settings)),
    attributes: Object.fromEntries(attributes),
    takesData: !!(lesson.needs || lesson.tables),
  });
}

/** @type {(ask: (json: string) => string) => Session["once"]} A table's recipe is sent only once. */
function engineBehind(ask) {
  const sent = new Set();
  /** @type {(task: Task) => Promise<any>} */
  const answer = async ({ call, source, request }) => {
    if (call === "batch") return Promise.all(Object(request).calls.map(answer));
    const { recipe } = source ? await withContents(source) : {};
    const question = { call, request, key: source?.key, recipe: sent.has(source?.key) ? undefined : recipe };
    const { result, error } = JSON.parse(ask(JSON.stringify(question)));
    if (error) throw Object.assign(new Error(error.message), error);
    sent.add(source?.key);
    return result;
  };
  return (call, source, request) => answer({ call, source, request });
}

/** @type {(settings: Settings, file?: UserFile) => any} What the workbench reads of its tables. */
function tablesFor(settings, file) {
  const reading = settings.reading || asReading(file?.options ?? {});
  const own = file && { id: "own", name: file.name, content: Object(file).content };
  const source = (/** @type {Settings} */ _, /** @type {Session} */ lab) =>
    sourceOf({ ...settings, reading }, own, lab);
  return { settings, source, plans: new Plans() };
}

/**
 * @param {string} json of a `lesson`, its `settings` and any `file`. Gives its `result` and a still in `html`, or else a `fault`.
 * @param {(json: string) => string} ask
 */
export async function look(json, ask) {
  const { lesson: name, settings: asked, file } = JSON.parse(json);
  const lesson = /** @type {Lesson} */ (ALL.get(name));
  const once = engineBehind(ask);
  const session = /** @type {Session} */ ({ once });
  try {
    const choice = lesson.needs && new DataChoice(lesson.needs);
    if (file) await choice?.open(Promise.resolve(file), session, () => {});
    const table = await choice?.resolve(asked, session);
    const settings = onStops(controlsFor(lesson.controls, table), asked);
    const tables = lesson.tables ? tablesFor(settings, file) : table;
    /** @type {Parameters<typeof pageComputer>[0]} */
    const viewAt = async (own, lab) => {
      const data = await lesson.compute(own, lab, tables);
      const view = lesson.view(data, own, tables, /** @type {any} */ ({}));
      const { code } = lesson;
      return code ? { ...view, code: () => code({ settings: own, stats: view.stats, table, data }) } : view;
    };
    const { view } = await pageComputer(viewAt, once, settings)();
    if (view.error) throw view.error;
    const {
      answer,
      stats,
      figures,
      estimate = null,
      warnings = figures.flatMap((figure) => figure.warnings ?? []),
    } = view;
    const { python, r } = view.code?.() ?? {};
    return JSON.stringify({
      result: { lesson: name, settings, answer, stats, estimate, warnings, code: python ? { python, r } : null },
      html: notebookHtml(view.outcome ?? { lead: lesson.question, detail: answer, stats, figures, cautions: warnings }),
    });
  } catch (error) {
    return JSON.stringify({ fault: /** @type {Error} */ (error).message });
  }
}
