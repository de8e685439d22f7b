/** Questions, as a student answers them and a teacher sets them. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { seedOf } from "../../www/questions/seeds.js";
import {
  asksBeforeLeaving,
  forEachEmbed,
  hostPage,
  onDisk,
  openLesson,
  saved,
  settled,
  site,
  stat,
  violations,
  visit,
} from "./harness.mjs";
import { answer, question, setAsAsked, setUpFor } from "./student.mjs";

const script = `<script src="${site}resample-lab.js"></script>`;

test("a question is marked against the figure, explains the usual mistake, and counts the first answer", async (t) => {
  const page = await openLesson(t, "k-fold?student=Ada+Lovelace&shuffle=false");
  await question(page, 1).getByRole("button", { name: "Take it to the figure" }).click();
  assert.ok(await page.locator("#shuffle").isChecked());
  const { y, height } = await question(page, 1).boundingBox();
  assert.ok(y + height <= 800 && (await page.evaluate(() => scrollY)) < 100, "the question stays in view");
  await setAsAsked(page, 1);
  assert.match(await answer(page, 1, "about twenty"), /Type one number/);
  assert.match(await answer(page, 1, await stat(page, "Training error")), /^Not quite\. That is the training error/);
  assert.match(await answer(page, 1, await stat(page, "Cross-validated error")), /^Right, though not at the first/);
  assert.match(await page.locator(".score").innerText(), /^0 of \d right at the first try/);
  assert.deepEqual(await violations(page), []);
});

test("a name sets the seed, goes on to the next lesson, and loses no answers when it changes", async (t) => {
  const page = await openLesson(t, "k-fold");
  const rename = async (name) => {
    await page.locator("#student").fill(name);
    await page.locator("#student").blur();
    await settled(page);
    return page.locator("resample-lab").evaluate(({ settings, answers }) => [settings.seed, Object.keys(answers)]);
  };
  assert.deepEqual(await rename("Ada"), [seedOf("Ada"), []]);
  assert.ok(await page.locator("#seed").isDisabled());
  await setAsAsked(page, 1);
  await answer(page, 1, 1000);
  assert.deepEqual(await rename(""), [1, []]);
  assert.deepEqual(await rename(" ADA "), [seedOf("Ada"), ["estimate"]]);
  assert.match(await page.getByRole("link", { name: "Next lesson" }).getAttribute("href"), /student=ADA$/);
  await page.reload();
  await page.getByText("Your first answer, “1000”, was wrong.").waitFor();
});

const marksOn = async (page) => {
  await question(page, 1).waitFor();
  return page.locator(".badge.right, .badge.wrong").count();
};

test("marks outlast the tab and a reload of the one-file form, and can be cleared and brought back", async (t) => {
  const page = await openLesson(t, "k-fold");
  await page.getByRole("button", { name: "Embed" }).click();
  await page.getByText("Add questions").click();
  await page.getByLabel("Which error to expect").check();
  const file = onDisk(t, await saved(page, "Download one HTML file"));
  for (const url of [page.url(), file]) {
    const first = await visit(t, url);
    await settled(first);
    await setAsAsked(first, 1);
    await answer(first, 1, 1000);
    assert.equal(await asksBeforeLeaving(first), false);
    const second = await first.context().newPage();
    await first.close();
    await second.goto(url);
    assert.equal(await marksOn(second), 1, url);
    await second.getByRole("button", { name: "Clear them" }).click();
    await second.getByRole("button", { name: "Bring them back" }).click();
    await second.getByRole("button", { name: "Clear them" }).click();
    await second.reload();
    assert.equal(await marksOn(second), 0, url);
  }
});

test("the answers that the last release kept for the tab are found", async (t) => {
  const page = await openLesson(t, "k-fold");
  const stored = JSON.stringify({ version: 1, answers: { estimate: { given: "7", isRight: false } } });
  await page.evaluate((stored) => sessionStorage.setItem("resample-lab-answers k-fold 1", stored), stored);
  await page.reload();
  await page.getByText("Your first answer, “7”, was wrong.").waitFor();
});

test("where storage is blocked, the page says so and asks before leaving", async (t) => {
  const frame = `<iframe sandbox="allow-scripts" width="1200" height="700" src="${site}standalone.html#k-fold"></iframe>`;
  const page = await visit(t, hostPage(frame));
  const lesson = page.frameLocator("iframe");
  await settled(lesson);
  await setAsAsked(lesson, 1);
  await answer(lesson, 1, 1000);
  await lesson.getByText("cannot keep your answers").waitFor();
  assert.equal(await asksBeforeLeaving(page.frames()[1]), true);
});

test("marks stay when a name is typed after them, with the question as it was asked", async (t) => {
  const page = await openLesson(t, "k-fold");
  const asked = await question(page, 1).locator(".ask").innerText();
  await setAsAsked(page, 1);
  await answer(page, 1, await stat(page, "Cross-validated error"));
  await page.locator("#student").fill("Grace");
  await page.locator("#student").blur();
  await page.reload();
  assert.equal(await marksOn(page), 1);
  assert.equal(await question(page, 1).locator(".ask").innerText(), asked);
  assert.match(await page.locator(".score").innerText(), /^1 of 3 right/);
});

test("a name does not take an earlier student's marks unless it asks for them", async (t) => {
  const page = await openLesson(t, "k-fold");
  await setAsAsked(page, 1);
  await answer(page, 1, 1000);
  await page.reload();
  await page.locator("#student").fill("Bob");
  await page.locator("#student").blur();
  await page.getByText("1 answer without a name").waitFor();
  assert.equal(await marksOn(page), 0);
  await page.getByRole("button", { name: "Count it as mine" }).click();
  await page.getByText("Your first answer, “1000”, was wrong.").waitFor();
});

for (const [lesson, number, stray] of [
  ["bagging", 3, { tries: 2 }],
  ["permutation", 2, { experiment: 7 }],
]) {
  test(`${lesson} ${number} is marked, whatever an earlier question left that has no bearing on it`, async (t) => {
    const page = await openLesson(t, `${lesson}?student=Ada`);
    await setUpFor(page, number);
    await page.locator("resample-lab").evaluate((lab, stray) => (lab.settings = { ...lab.settings, ...stray }), stray);
    await settled(page);
    await question(page, number).getByRole("radio").first().check();
    await question(page, number).getByRole("button", { name: "Check" }).click();
    assert.match(await question(page, number).locator(".feedback").innerText(), /^(Right|Not quite)\./);
  });
}

test("a number read while a study runs is not marked, even once it has ended", async (t) => {
  const page = await openLesson(t, "learning-curve?student=Ada");
  const early = await page.locator("resample-lab").evaluate(
    async (lab, [, leaves]) => {
      lab.settings = { ...lab.settings, leaves };
      const shown = () => (lab.result.settings.leaves === Number(leaves) ? lab.result.stats[0].value : undefined);
      while (!shown()) await new Promise(requestAnimationFrame);
      return lab.status === "busy" && shown();
    },
    /(\d+) leaves/.exec(await question(page, 1).locator(".ask").innerText()),
  );
  assert.ok(early, "the study showed no number before its end");
  await settled(page);
  assert.match(await answer(page, 1, early), /Not marked\. The figures had not finished/);
  assert.equal(await marksOn(page), 0);
});

test("a true reading of the wrong figure is not marked", async (t) => {
  const page = await openLesson(t, "k-fold?data=Carseats");
  const read = async () => answer(page, 1, await stat(page, "Cross-validated error"));
  await setAsAsked(page, 1);
  assert.match(await read(), /Not marked\. Set the figures up/);
  await question(page, 1).getByRole("button", { name: "Set the figures up" }).click();
  await page.locator("#k").fill("0");
  await settled(page);
  assert.match(await read(), /Not marked\..*“Folds, k”/);
  await setAsAsked(page, 1);
  assert.match(await read(), /^Right\./);
});

test("a teacher's question on another table is marked at the settings that the page shows", async (t) => {
  const own = new URLSearchParams({
    ask: "How far out?",
    "ask-about": "This row's leverage",
    "ask-at": "data=Portfolio",
  });
  const page = await openLesson(t, `leave-one-out?data=Portfolio&${own}`);
  assert.match(await answer(page, 1, await stat(page, "This row's leverage")), /^Right\./);
});

test("the printed sheet has the name, the answers and the score, all as text", async (t) => {
  const name = "<b>Ada</b> & co";
  const page = await openLesson(t, `k-fold?questions=estimate&student=${encodeURIComponent(name)}`);
  await setAsAsked(page, 1);
  const right = await stat(page, "Cross-validated error");
  await answer(page, 1, right);
  await page.getByRole("button", { name: "Print my answers" }).click();
  const sheet = await page.frameLocator('iframe[title="Page to print"]').locator("body").textContent();
  for (const text of [name, String(right), "Score: 1 of 1", "practice, not exams"])
    assert.ok(sheet.includes(text), text);
});

test("a teacher picks questions and adds one, and every form asks just those", async (t) => {
  const page = await openLesson(t, "k-fold?k=4");
  const ask = 'How unsure is it? <i>"A & B"</i>';
  await page.getByRole("button", { name: "Embed" }).click();
  await page.getByText("Add questions").click();
  await page.getByLabel("How far one fold").check();
  await page.getByLabel("A question of your own").fill(ask);
  await page.locator("#embed-about").selectOption("Standard error");
  await forEachEmbed(t, page, async (scope, url) => {
    assert.equal(await question(scope, 2).locator(".ask").innerText(), ask, url);
    assert.equal(await scope.locator(".question").count(), 2, url);
    await scope.locator("#student").fill("Ada");
    await scope.locator("#student").blur();
    await settled(scope);
    const se = await stat(scope, "Standard error");
    assert.match(await answer(scope, 2, await stat(scope, "Training error")), /under “Training error”/, url);
    assert.match(await answer(scope, 2, se), /^Right/, url);
  });
});

test("an embed has no questions unless it asks, and says which it cannot put", async (t) => {
  const elements = ["", 'questions="estimate,nonsense,worst-fold" lock="degree"'];
  const page = await visit(
    t,
    hostPage(script + elements.map((more) => `<resample-lab lesson="k-fold" ${more}></resample-lab>`).join("")),
  );
  const [plain, asking] = await page.locator("resample-lab").all();
  await asking.getByText("This lesson has no question “nonsense”.").waitFor();
  await asking.getByText("need a locked or hidden control").waitFor();
  assert.deepEqual([await plain.locator(".question").count(), await asking.locator(".question").count()], [0, 1]);
});
