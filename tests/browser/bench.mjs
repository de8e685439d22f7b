/** Ways to drive the workbench, and tables to try on it. */
import { csvParse } from "d3-dsv";
import { table } from "../tables.mjs";
import { settled } from "./harness.mjs";

export const resultOf = (page) => page.locator("resample-lab").evaluate((element) => element.result);
export const requestOf = async (page, name = "crossValidate") =>
  (await resultOf(page)).calls.find(({ call }) => call === name).request;
export const planOf = async (page) =>
  (await resultOf(page)).calls.findLast(({ call }) => call === "planAssessment").result.plan;
export const valueOf = (page, name) => page.locator(`#${name}`).inputValue();
export const textOf = (page) => page.locator(".lesson").innerText();
export const rowsOf = (file) => csvParse(String(file).replace("\uFEFF", ""));

export async function load(page, name, content, status) {
  await page
    .locator(".source input[type=file]")
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
  await settled(page, status);
}

export async function click(page, name, role = "button") {
  await page.getByRole(role, { name, exact: true }).click();
  await settled(page);
}

/** Changes settings as a host page would, in one go. */
export async function set(page, changes) {
  await page
    .locator("resample-lab")
    .evaluate((lab, changes) => (lab.settings = { ...lab.settings, ...changes }), changes);
  await settled(page);
}

export { table };

/** Opens the view of every estimate of error, with all its controls on show, on one round of ten folds. */
export const COMPARISON = {
  show: "comparison",
  scheme: "kfold",
  k: 10,
  repeats: 1,
  missing: "drop",
  binary: "numbers",
};

export const QUESTIONS = {
  models: "How well can I predict this?",
  bootstrap: "How sure is this number?",
  groups: "Do these groups differ?",
};
export const askQuestion = (page, task) => click(page, QUESTIONS[task], "radio");

/** Each patient has a level of y, so that only grouping gives an honest error. */
export const visits = table(
  "patient,x,z,y",
  120,
  (i) => `p${i % 20},${(i * 7) % 13},${(i * 5) % 11},${(((i % 20) * 37) % 41) + (i % 3) / 10}`,
);
