/** Opens Explore pages in Node, on the real engine. */
import { Job } from "../../js/index.js";
import { uniforms } from "../random.mjs";
import { LESSONS, ask, setUp, tableOf } from "./player.mjs";

/** These have a figure that is empty until a whole call is done. */
export const FILLING_IN = ["bagging", "tuning", "permutation"];

/** The result after so many units of work, as a reader sees it while a long call runs. */
async function askPartly(call, source, request, units) {
  const table = source && (await tableOf(source.recipe));
  const job = new Job(call, table, request);
  try {
    job.absorb(job.compute(0, Math.min(units, job.units)));
    return job.result();
  } finally {
    job.free();
    table?.free();
  }
}

/**
 * The page at these settings, with the engine's calls behind it.
 * With `units`, it is caught early: long calls have done that many, and those that it never waits for have no result.
 */
export async function pageOf(name, given, units) {
  const [lesson, { settings, table }] = [LESSONS.get(name), await setUp(name, given)];
  const [answers, waiting] = [new Map(), []];
  const keyOf = (call, source, request) => JSON.stringify([call, source?.key, request]);
  const lab = {
    async run(call, source, request, isLong) {
      const key = keyOf(call, source, request);
      if (!answers.has(key)) {
        const result = await (isLong && units ? askPartly(call, source, request, units) : ask(call, source, request));
        answers.set(key, { call, source, request, result });
      }
      return answers.get(key).result;
    },
    later(...order) {
      if (!answers.has(keyOf(...order))) waiting.push(order);
      return { result: answers.get(keyOf(...order))?.result };
    },
    once: ask,
    elapsed: () => 1,
  };
  let data = await lesson.compute(settings, lab, table);
  while (!units && waiting.length > 0) {
    for (const order of waiting.splice(0)) await lab.run(...order);
    data = await lesson.compute(settings, lab, table);
  }
  const where = `#${name}?${new URLSearchParams(settings)}${units ? ` after ${units} units` : ""}`;
  const view = lesson.view(data, settings, table);
  const code = lesson.code({ settings, stats: view.stats, table, data });
  return { ...view, code, data, table, settings, calls: [...answers.values()], where };
}

/** Settings drawn at random from the controls' stops, with the ends as likely as all the rest together. */
export function someSettings(name, seed) {
  const uniform = uniforms(seed * 7919 + 104729);
  const below = (count) => Math.floor(uniform() * count);
  const valueOf = ({ kind, values = [true, false] }) => {
    if (kind === "seed") return seed;
    return kind === "choice" || below(2) ? values[below(values.length)] : values.at(-below(2));
  };
  const controls = Object.entries(LESSONS.get(name).controls).filter(([, { absent }]) => !absent);
  return Object.fromEntries(controls.map(([key, control]) => [key, valueOf(control)]));
}

function markup(value) {
  if (Array.isArray(value)) return value.map(markup).join("");
  if (!value?.strings) return typeof value === "symbol" ? "" : String(value ?? "");
  return value.strings
    .map((text, i) => text + (text.endsWith("=") ? `"${markup(value.values[i])}"` : markup(value.values[i])))
    .join("");
}

/** A chart as the text of its SVG. */
export const drawn = (chart, width = 600, height = 300) => markup(chart({ width, height, label: "" }));

export const labelsIn = (svg) => [...svg.matchAll(/<text[^>]*>([^<]+)</g)].map(([, text]) => text);

/** The parts of each path that has all these classes. */
export const shapesIn = (svg, ...classes) =>
  [...svg.matchAll(/<path class="([^"]*)" d="([^"]*)"/g)]
    .filter(([, own]) => classes.every((name) => own.split(" ").includes(name)))
    .flatMap(([, , path]) => path.split("M").slice(1));

/** The page's own sentences: its answer, text, titles, warnings and the notes of its Working. */
export const sentencesOf = ({ answer, text, figures }) =>
  [
    answer,
    ...text,
    ...figures.flatMap(({ title, warnings = [], working }) => [
      title,
      ...warnings.map(({ message }) => message),
      working().note,
    ]),
  ].filter(Boolean);
