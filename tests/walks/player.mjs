/** Acts the walk-throughs out in Node, on the real engine, so that many seeds can be tried quickly. */
import { build } from "esbuild";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import init, * as engine from "../../js/index.js";
import { tableOf as fromRecipe } from "../../www/engine/tables.js";

const { outputFiles } = await build({
  entryPoints: [fileURLToPath(new URL("front-end.js", import.meta.url))],
  bundle: true,
  platform: "node",
  format: "esm",
  loader: { ".csv": "text" },
  write: false,
});
export const frontEnd = await import(
  `data:text/javascript;base64,${Buffer.from(outputFiles[0].text).toString("base64")}`
);
export const { LESSONS } = frontEnd;
await init();

export const WIDE = { left: 0, top: 0, right: 845, bottom: 560, em: 15, isNarrow: false };
export const PHONE = { left: 0, top: 0, right: 351, bottom: 320, em: 12, isNarrow: true };

const exampleText = (name) => readFileSync(new URL(`../../data/${name}.csv`, import.meta.url), "utf8");
export const tableOf = (recipe) => fromRecipe(recipe.example ? { content: exampleText(recipe.example) } : recipe);

async function askEach({ calls, fields }, askOne) {
  const results = [];
  for (const { call, source, request } of calls) results.push(await askOne(call, source, request));
  return fields ? results.map((result) => Object.fromEntries(fields.map((name) => [name, result[name]]))) : results;
}

export async function ask(call, source, request) {
  if (call === "batch") return askEach(request, ask);
  const table = source && (await tableOf(source.recipe));
  try {
    if (call === "describe") return table.describe();
    if (call === "columns") return Object.fromEntries(request.names.map((name) => [name, table.column(name)]));
    return table ? engine[call](table, request) : engine[call](request);
  } finally {
    table?.free();
  }
}

/** Stands in for an element's session. */
export function newLab() {
  const answers = new Map();
  const lab = {
    calls: [],
    async run(call, source, request) {
      if (call === "batch") return askEach(request, lab.run);
      const key = JSON.stringify([call, source?.key, request]);
      if (!answers.has(key)) answers.set(key, ask(call, source, request));
      const result = await answers.get(key);
      lab.calls.push({ call, request, result });
      return result;
    },
    once: ask,
    later: () => ({}),
    elapsed: () => 0,
  };
  return lab;
}

export const settingsOf = (name, given = {}) =>
  frontEnd.readSettings(
    LESSONS.get(name).controls,
    Object.entries(given).map(([key, value]) => [key, String(value)]),
  ).settings;

/** The table that `data`, `x` and `y` name, and the settings on it. `file` is the text or bytes of the teacher's own. */
export async function setUp(name, { file, ...given } = {}) {
  const { needs, controls } = LESSONS.get(name);
  const settings = settingsOf(name, file ? { data: "own", ...given } : given);
  const [choice, lab] = [needs && new frontEnd.DataChoice(needs), { once: ask }];
  if (file) await choice.open(Promise.resolve({ name: "own.csv", content: file, options: {} }), lab, () => {});
  const table = await choice?.resolve(settings, lab);
  const fitted = frontEnd.controlsFor(controls, table);
  return { table, controls: fitted, settings: frontEnd.onStops(fitted, settings) };
}

/**
 * Every screen of one step: at the start, after each act, at each stop of each slider, and after each button.
 * Each has the view, the engine's calls behind it, and the step's state.
 */
export async function screensOf(name, given, lab = newLab()) {
  let view;
  const { settings, table } = await setUp(name, given);
  const host = {
    settings,
    adoptPoints: (points) => (host.settings = { ...host.settings, points }),
    finish() {},
    async refresh() {
      lab.calls = [];
      view = await run.show(host.settings, lab, run.step === run.steps.at(-1) ? table : undefined);
    },
  };
  const run = new frontEnd.WalkRun(LESSONS.get(name).walk, host);
  const screens = [];
  const look = async (changes = {}) => {
    Object.assign(run.progress, { state: { ...run.progress.state, ...changes } });
    await host.refresh();
    const where = `${name} ${JSON.stringify(settings)} ${JSON.stringify(run.progress)}`;
    screens.push({ ...view, ...run.progress, calls: lab.calls, table, settings: host.settings, where });
  };
  await look();
  while (run.nextAct && !view.isAwkward) {
    await run.act({ isInstant: true, choice: run.nextAct.options && (given.seed ?? 0) % run.nextAct.options.length });
    await look();
  }
  for (const [part, { values }] of Object.entries(run.step.sliders ?? {})) {
    const before = run.progress.state[part];
    for (const value of [...values, before]) await look({ [part]: value });
  }
  for (const [i] of (view.buttons ?? []).entries()) {
    view.buttons[i].press();
    await look();
  }
  return screens;
}

/** The screens of all a lesson's steps. */
export async function walk(name, given = {}) {
  const [screens, lab] = [[], newLab()];
  for (const [i] of LESSONS.get(name).walk.steps.entries())
    screens.push(...(await screensOf(name, { ...given, step: i + 1 }, lab)));
  return screens;
}

export const marksOf = (screen, stage = WIDE) => frontEnd.flatten(screen.scene(stage));

export const labelsOf = (screen, stage) =>
  marksOf(screen, stage).flatMap(({ kind, text }) => (kind === "label" ? [text] : []));

const pieceText = (piece) =>
  typeof piece === "string"
    ? piece
    : (piece.text ?? (piece.root ?? [...piece.over, "/", ...piece.under]).map(pieceText).join(" "));

export const formulaOf = ({ formula }) => (formula || []).flat().map(pieceText).join(" ");

/** A number that is missing, a dash in its place, or a plural that is wrong. */
export const SLIP =
  /undefined|NaN|Infinity|\[object|–|\bnull\b(?! hypothesis)|(?<![\d.,]|degree |fold |turn |at |skew of )\b1 (?!is\b|has\b|keeps|stays|scores|holds|shows|less|gets|means|leaves the)[a-z]+[^s\W]s\b/;

/** The engine's names for things, which mean nothing to a lesson's reader: fields, quoted columns, options and its plurals. */
export const ENGINE_WORDS =
  /\b(?:scheme|models?|inner|population|statistic)[.[]\w|"[\w.]+"|\w\(s\)|\b(?:raise|lower) repeats|(?<!λ \(“)\blambda\b|\brng\b|\bkfold\b|\bstrat(?:a|um)\b|\breplicates?\b|\b[a-z]{2,}[A-Z][a-z]+\b|^In [a-z]+, (?:a|the|k) /;

/** A claim's pattern, in which # stands for a number. */
export const said = (text) => new RegExp(text.replaceAll("#", String.raw`(−?[\d,]*\.?\d+)`));

export const valueOf = (group) =>
  /^−?[\d.,]*\d$/.test(group) ? Number(group.replace("−", "-").replaceAll(",", "")) : group;

export function assertSound(screen) {
  const texts = [screen.words, screen.spoken, formulaOf(screen), ...labelsOf(screen, WIDE), ...labelsOf(screen, PHONE)];
  for (const text of texts) for (const fault of [SLIP, ENGINE_WORDS]) assert.doesNotMatch(text, fault, screen.where);
  assert.ok(screen.words.split(/\s+/).length <= 60, `more than 60 words: ${screen.where}`);
  const keys = marksOf(screen).map(({ kind, key }) => `${kind} ${key}`);
  assert.equal(new Set(keys).size, keys.length, `keys used twice: ${screen.where}`);
}

/** Explore's view. */
export async function viewOf(name, settings, lab) {
  const lesson = LESSONS.get(name);
  return lesson.view(await lesson.compute(settings, lab), settings);
}
