/** The front end's folders are layers, and each imports only from those before it. Types may be named from anywhere. */
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";

/** As in docs/architecture.md. */
const LAYERS = [
  "text",
  "settings",
  "stored",
  "engine",
  "charts",
  "export",
  "ui",
  "stage",
  "walk",
  "data",
  "questions",
  "lessons",
  "workbench",
  "results",
  "element",
  "course",
  "scorm",
  "editor",
  "page",
  "entry",
];
/** What only some layers may touch. */
const RESERVED = [
  [/\b(indexedDB|idb-keyval|history\.\w+State)\b/, ["page"]],
  // Answers are kept wherever they are given, and tables only by the lab's own page.
  [/\b(localStorage|sessionStorage)\b/, ["page", "questions", "course", "scorm"]],
  [/\b(new Worker|pkg\/engine\.js)\b/, ["engine"]],
  [/\bLMS[A-Z]\w+/, ["scorm"]],
];

const www = new URL("../www/", import.meta.url);
const sources = readdirSync(www, { recursive: true })
  .filter((path) => path.endsWith(".js"))
  .map((found) => {
    const path = found.replaceAll("\\", "/");
    const code = readFileSync(new URL(path, www), "utf8").replace(/\/\*\*.*?\*\//gs, "");
    const named = [...code.matchAll(/\b(?:from |import |import\()["`](\.[^"`]*)/g)];
    const imports = named.map(([, relative]) => posix.join(posix.dirname(path), relative));
    return { path, layer: path.split("/")[0], code, imports };
  });

test("every file is in a layer", () => {
  assert.deepEqual(readdirSync(www).sort(), LAYERS.toSorted());
});

test("no import runs the wrong way", () => {
  const faults = sources.flatMap(({ path, layer, imports }) =>
    imports
      .filter((other) => LAYERS.indexOf(other.split("/")[0]) > LAYERS.indexOf(layer))
      .map((other) => `${path} imports ${other}`),
  );
  assert.deepEqual(faults, []);
});

test("no file imports itself through others", () => {
  const importsOf = new Map(sources.map(({ path, imports }) => [path, imports]));
  const circles = sources.flatMap(({ path, imports }) => {
    const reached = new Set(imports);
    for (const other of reached) importsOf.get(other)?.forEach((next) => reached.add(next));
    return reached.has(path) ? [path] : [];
  });
  assert.deepEqual(circles, []);
});

test("storage, the engine and the gradebook are touched only by their own layers", () => {
  const faults = sources.flatMap(({ path, layer, code }) =>
    RESERVED.filter(([pattern, owners]) => pattern.test(code) && !owners.includes(layer)).map(
      ([pattern]) => `${path} uses ${pattern.exec(code)[0]}`,
    ),
  );
  assert.deepEqual(faults, []);
});
