/** Each lesson's claim, in the numbers on screen, before and after moving a control. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { below, choose, lessonNames, near, openLesson, press, settled, site, stat } from "./harness.mjs";

const stats = (page, ...labels) => Promise.all(labels.map((label) => stat(page, label)));

test("overfitting: a large tree trains better and validates worse", async (t) => {
  const page = await openLesson(t, "overfitting");
  const small = await stats(page, "Training error", "Validation error", "Phase");
  await press(page, "leaves", "End");
  const large = await stats(page, "Training error", "Validation error", "Phase");
  below(large[0], small[0] / 2);
  below(small[1] + 3, large[1]);
  await press(page, "leaves", "Home");
  assert.deepEqual([await stat(page, "Phase"), small[2], large[2]], ["learning", "plateau", "overfitting"]);
});

test("validation-set: the R and Python streams give the textbook's numbers", async (t) => {
  const page = await openLesson(t, "validation-set");
  const degrees = () => stats(page, "Degree 1", "Degree 2", "Degree 3");
  await choose(page, "rng", "r");
  assert.deepEqual(await degrees(), [23.27, 18.72, 18.79]);
  await choose(page, "rng", "python");
  await press(page, "seed", "ArrowDown");
  assert.deepEqual(await degrees(), [23.62, 18.76, 18.8]);
  await press(page, "split", "ArrowRight");
  assert.notEqual(await stat(page, "Degree 1"), 23.62);
});

test("leave-one-out: the closed form equals the refits", async (t) => {
  const page = await openLesson(t, "leave-one-out");
  assert.deepEqual(await stats(page, "Closed form", "392 refits"), [19.25, 19.25]);
  await press(page, "degree", "Home");
  assert.deepEqual(await stats(page, "Closed form", "392 refits"), [24.23, 24.23]);
  for (const model of ["ridge", "kernel"]) {
    await choose(page, "model", model);
    const [closed, refits] = await stats(page, "Closed form", "392 refits");
    assert.notEqual(closed, 24.23);
    assert.equal(closed, refits);
  }
});

test("k-fold: with k = n it is leave-one-out", async (t) => {
  const page = await openLesson(t, "k-fold");
  assert.deepEqual(await stats(page, "Leave-one-out, degree 1", "Leave-one-out, degree 2"), [24.23, 19.25]);
  assert.notEqual(await stat(page, "Cross-validated error"), 19.25);
  await press(page, "k", "End");
  assert.equal(await stat(page, "Cross-validated error"), 19.25);
});

test("stratification: stratified folds vary less", async (t) => {
  const page = await openLesson(t, "stratification");
  for (const target of ["skewed", "rare"]) {
    await choose(page, "target", target);
    below(await stat(page, "SD of one fold, stratified"), 0.9 * (await stat(page, "SD of one fold, plain")));
  }
});

test("repeated-cv: more splits test every row, and the estimates agree", async (t) => {
  const page = await openLesson(t, "repeated-cv");
  near(await stat(page, "Rows Monte Carlo never tested"), 392 * 0.9 ** 20, 20);
  await press(page, "splits", "End");
  assert.equal(await stat(page, "Rows Monte Carlo never tested"), 0);
  near(await stat(page, "Monte Carlo"), await stat(page, "Repeated k-fold"), 0.8);
});

test("true-error: cross-validation rises and falls with the true error", async (t) => {
  const page = await openLesson(t, "true-error");
  const middle = await stats(page, "True error", "10-fold", "Leave-one-out");
  for (const key of ["Home", "End"]) {
    await press(page, "df", key);
    (await stats(page, "True error", "10-fold", "Leave-one-out")).forEach((error, i) => below(middle[i], error));
  }
  below(await stat(page, "Training error"), 1);
});

test("classification: 1-NN has no training error, but cannot beat Bayes", async (t) => {
  const page = await openLesson(t, "classification");
  const [cubic, bayes] = await stats(page, "True error", "Bayes error");
  below(bayes, cubic);
  await choose(page, "model", "knn");
  await press(page, "level", "End");
  assert.equal(await stat(page, "Training error"), 0);
  below(cubic, await stat(page, "True error"));
});

test("model-selection: the winner flatters itself, less with more validation rows", async (t) => {
  const page = await openLesson(t, "model-selection");
  const gap = async () => (await stat(page, "Winner on test")) - (await stat(page, "Winner on validation"));
  const few = await gap();
  below(3, few);
  await press(page, "validation", "End");
  below(await gap(), few);
});

test("comparing-models: Wilcoxon cries wolf and the corrected t does not", async (t) => {
  const page = await openLesson(t, "comparing-models");
  below(70, await stat(page, "Wilcoxon false alarms"));
  below(await stat(page, "Corrected t false alarms"), 10);
  await press(page, "repeats", "Home");
  assert.equal(await stat(page, "Wilcoxon false alarms"), 0);
});

test("bootstrap: the portfolio share, its standard error and the 63.2%", async (t) => {
  const page = await openLesson(t, "bootstrap");
  assert.equal(await stat(page, "Portfolio share"), 0.576);
  near(await stat(page, "Bootstrap SE"), 0.09, 0.005);
  near(await stat(page, "SD of fresh samples"), 0.083, 0.006);
  near(await stat(page, "Rows drawn"), 63.2, 1);
  await press(page, "repeats", "Home");
  assert.equal(await stat(page, "Bootstrap SE"), "–");
});

test("bootstrap-error: .632 fails on 1-NN and .632+ recovers", async (t) => {
  const page = await openLesson(t, "bootstrap-error");
  near(await stat(page, ".632"), 31.6, 2);
  near(await stat(page, ".632+"), 50, 4);
  await press(page, "k", "End");
  near(await stat(page, ".632"), 50, 5);
});

test("estimator-race: the variance of leave-one-out depends on the model", async (t) => {
  const page = await openLesson(t, "estimator-race");
  const ratio = async () => Number(/has ([\d.]+) times/.exec(await page.locator(".answer").innerText())[1]);
  below(1, await ratio());
  await choose(page, "model", "line");
  below(await ratio(), 1);
  const leaveOneOut = await stat(page, "Its RMSE");
  await choose(page, "estimator", "holdout");
  below(leaveOneOut, await stat(page, "Its RMSE"));
});

test("leakage: each leak flatters, and its cure does not", async (t) => {
  const page = await openLesson(t, "leakage");
  for (const leak of ["groups", "time", "features"]) {
    await choose(page, "leak", leak);
    const [leaky, sound, truth] = await stats(page, "Leaky estimate", "Sound estimate", "True error");
    below(leaky, truth / 2);
    near(sound, truth, truth / 8);
  }
});

test("coverage: skew breaks the promise", async (t) => {
  const page = await openLesson(t, "coverage");
  below(await stat(page, "Coverage"), 90);
  below(await stat(page, "Too high"), await stat(page, "Too low"));
  await press(page, "skew", "Home");
  await press(page, "n", "End");
  near(await stat(page, "Coverage"), 95, 2.5);
});

test("every formula stays in its box, however narrow", async (t) => {
  const sticksOut = (formulas) =>
    formulas.some((formula) => {
      const box = formula.getBoundingClientRect();
      const parts = [...formula.querySelectorAll("mi, mn, mo, mtext")].map((part) => part.getBoundingClientRect());
      return parts.some(({ left, right, width }) => width > 0 && (left < box.left || right > box.right));
    });
  const [page, found] = [await openLesson(t, "sampling"), []];
  for (const name of await lessonNames(t)) {
    await page.goto(`${site}index.html#${name}`);
    for (const width of [320, 720, 768]) {
      await page.setViewportSize({ width, height: 800 });
      await page
        .locator(`[lesson="${name}"] .lesson${width < 720 ? ".narrow" : ":not(.narrow)"} .formula`)
        .first()
        .waitFor();
      if (await page.locator(".formula").evaluateAll(sticksOut)) found.push(`${name} at ${width}`);
    }
  }
  assert.deepEqual(found, []);
});

test("pointing at a fold shows it in the other figures, and keys do too", async (t) => {
  const page = await openLesson(t, "k-fold");
  await page.locator('figure:first-of-type [data-pick="4"] .hit').hover();
  await page.getByText("Fold 4: the degree-2 fit").waitFor();
  assert.equal(new URL(page.url()).hash, "#k-fold");
  await page.mouse.move(0, 0);
  await page.locator(".pickable").first().press("ArrowDown");
  await settled(page);
  assert.match(await page.locator("figcaption").nth(1).innerText(), /^Fold 2:/);
});

test("step, play and reset move a process", async (t) => {
  const page = await openLesson(t, "k-fold?k=3");
  const fold = () => page.locator("#fold").getAttribute("aria-valuetext");
  await page.getByRole("button", { name: "Step" }).click();
  assert.equal(await fold(), "2");
  await page.getByRole("button", { name: "Reset" }).click();
  assert.equal(await fold(), "1");
  await page.getByRole("button", { name: "Play" }).click();
  await page.getByText("Fold 3: the degree-2 fit").waitFor();
  assert.equal(await page.getByRole("button", { name: "Pause" }).count(), 0);
});
