/** Every lesson's code runs, draws, and prints the page's headline: exactly, wherever it says so. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { pageOf } from "../walks/explorer.mjs";
import { LESSONS } from "../walks/player.mjs";
import { CASES, OWN_FILES } from "./cases.mjs";
import { runAll, skipped } from "./runner.mjs";

const SAYS_SAME = /# .*the numbers are (the same|the page's)\./;
const SAYS_WHY_NOT = /# .*\bdiffers? from the page's/;
const SAYS_UNSTABLE = /# .* unstable/;

const numberIn = (text) => parseFloat(text.replace("−", "-").replaceAll(",", ""));
const formOf = (text) => text.replace(/^[^.%]*/, "").replace(/\d/g, "0");

function assertPrinted({ stats, code, where }, language, printed, { chance, unchecked, exact }) {
  const lines = new Map(printed.split("\n").map((line) => line.trim().split(": ")));
  assert.ok(lines.has(stats[0].label), `no headline at ${where}:\n${printed}`);
  const isSame = SAYS_SAME.test(code[language]);
  assert.notEqual(isSame, SAYS_WHY_NOT.test(code[language]), where);
  const [share, points] = [chance].flat();
  for (const { label, value } of stats.filter(({ label }) => lines.has(label))) {
    const own = lines.get(label);
    const message = `${label} is ${own}, where the page has ${value}, at ${where}`;
    if (isSame || exact?.test(label)) assert.equal(own.replace("e-0", "e-"), value.replace("−", "-"), message);
    else if (SAYS_UNSTABLE.test(code[language])) continue;
    else assert.equal(formOf(own), formOf(value), message);
    if (isSame || unchecked?.test(label)) continue;
    const room = value.endsWith("%") ? points : share * Math.abs(numberIn(value));
    assert.ok(Math.abs(numberIn(own) - numberIn(value)) <= room, message);
  }
}

const pages = new Map();

/** The two languages share a page, unless each has its own stream. */
function pageAt(name, link) {
  const { file, ...given } = Object.fromEntries(new URLSearchParams(link));
  const key = `${name}?${link}`;
  if (!pages.has(key)) pages.set(key, pageOf(name, { ...given, ...(file && { file: OWN_FILES[file] }) }));
  return pages.get(key);
}

for (const name of LESSONS.keys()) {
  for (const language of ["python", "r"]) {
    test(`${name} in ${language}`, { skip: skipped(language) }, async () => {
      const { links, ...tolerance } = CASES[name];
      const own = await Promise.all(links.map((link) => pageAt(name, link.replace("MATCHING", language))));
      const codes = own.map(({ code }) => code);
      for (const [i, { printed, hasFigure }] of (await runAll(language, name, codes)).entries()) {
        assert.ok(codes[i][language].trimEnd().split("\n").length <= 45, `too long at ${own[i].where}`);
        assert.ok(hasFigure, `no figure at ${own[i].where}`);
        if (links[i].includes("MATCHING")) assert.match(codes[i][language], SAYS_SAME);
        assert.equal(SAYS_UNSTABLE.test(codes[i][language]), /file=(skewed|ratings)/.test(links[i]), links[i]);
        assertPrinted(own[i], language, printed, tolerance);
      }
    });
  }
}
