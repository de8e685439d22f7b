/** No homework is lost, and none is said to be saved that is not, under a runtime that behaves as Moodle's. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { strFromU8 } from "fflate";
import { LAB, below, hostFile, hostPage, settled, stat, visit } from "./harness.mjs";
import { startMoodle } from "./moodle.mjs";
import { answer, setAsAsked } from "./student.mjs";
import { packHomework } from "./teacher.mjs";

const SAVED = "Your work is in the gradebook";
const UNSAVED = "not in the gradebook yet";
let packed;

async function pack(t) {
  const files = await packHomework(t, "Week\uFFFF3");
  hostFile("/moodle/resample-lab.js", files["resample-lab.js"]);
  return { files, address: hostFile("/moodle/index.html", files["index.html"]) };
}

/** In `page`, if the student comes back in the same browser. */
async function launch(t, stored = {}, page = undefined) {
  packed ??= pack(t);
  const { address } = await packed;
  const url =
    hostPage(`<script>(${startMoodle})(${JSON.stringify({ "cmi.core.student_id": "ada", ...stored })})</script>
    <body style="margin: 0"><iframe title="Course" src="${address}" width="714" height="666" style="border: 0"></iframe>`);
  await page?.goto(url);
  page ??= await visit(t, url);
  const lesson = page.frameLocator("iframe");
  await settled(lesson);
  return { page, lesson, server: () => page.evaluate(() => window.moodle.server) };
}

async function toQuestion(lesson) {
  await lesson.getByRole("button", { name: "Explore", exact: true }).first().click();
  await settled(lesson);
  await setAsAsked(lesson, 1);
}

const answerRightly = async (lesson) => answer(lesson, 1, await stat(lesson, "Cross-validated error"));
const gradeOf = (server) => [server["cmi.core.lesson_status"], server["cmi.core.score.raw"]];

test("a title that XML cannot hold leaves the manifest valid", async (t) => {
  packed ??= pack(t);
  const { files } = await packed;
  assert.match(strFromU8(files["imsmanifest.xml"]), /<title>Week 3</);
});

test("a preview has other numbers than the student's, and leaves the attempt open", async (t) => {
  const { page, lesson, server } = await launch(t, { "cmi.core.lesson_mode": "browse" });
  assert.notEqual(await lesson.locator(LAB).evaluate(({ settings }) => settings.student), "ada");
  await toQuestion(lesson);
  await answerRightly(lesson);
  await page.locator("iframe").evaluate((frame) => frame.remove());
  assert.deepEqual(gradeOf(await server()), ["browsed", undefined]);
});

const OUTAGES = {
  "one failed save": [(page) => page.evaluate(() => (window.moodle.failures = 1)), async () => {}],
  "a browser that is offline": [(page) => page.context().setOffline(true), (page) => page.context().setOffline(false)],
  "a server out of reach": [
    (page) =>
      Promise.all([
        page.evaluate(() => (window.moodle.isUnreachable = true)),
        page.route("**", (route) => route.abort()),
      ]),
    (page) => Promise.all([page.evaluate(() => (window.moodle.isUnreachable = false)), page.unroute("**")]),
  ],
};

for (const [name, [begin, end]] of Object.entries(OUTAGES)) {
  test(`after ${name}, the warning is in view, and the grade arrives whole`, async (t) => {
    const { page, lesson, server } = await launch(t);
    await toQuestion(lesson);
    await begin(page);
    await answerRightly(lesson);
    const { y, height } = await lesson.getByText(UNSAVED).boundingBox();
    assert.ok(y >= 0 && y + height < 666, `the warning is at ${y} px`);
    assert.equal(await lesson.getByText(SAVED).count(), 0);
    assert.deepEqual(gradeOf(await server()), ["incomplete", undefined]);
    await end(page);
    // Coming back online sends it without being asked.
    if (!name.includes("offline")) await lesson.getByRole("button", { name: "Send it again" }).click();
    await lesson.getByText(SAVED).waitFor();
    assert.deepEqual(gradeOf(await server()), ["completed", "100"]);
    assert.match((await server())["cmi.suspend_data"], /"k-fold.estimate",.*\]$/);
    const reported = ["id", "type", "result"].map(async (name) => (await server())[`cmi.interactions.0.${name}`]);
    assert.deepEqual(await Promise.all(reported), ["Q1_Which_error_to_expect_on_new_rows", "numeric", "correct"]);
  });
}

test("a save that hangs is not made good by the next, which lacks its values", async (t) => {
  const { page, lesson, server } = await launch(t);
  await toQuestion(lesson);
  const hung = {};
  await page.route("**", (route) => Object.assign(hung, { route }), { times: 1 });
  await page.evaluate(() => (window.moodle.isUnreachable = true));
  await answerRightly(lesson);
  await page.evaluate(() => (window.moodle.isUnreachable = false));
  await lesson.getByRole("button", { name: /^2\./ }).click();
  await settled(lesson);
  await hung.route.abort();
  await lesson.getByRole("button", { name: "Send it again" }).click();
  await lesson.getByText(SAVED).waitFor({ state: "attached" });
  assert.deepEqual(gradeOf(await server()), ["completed", "100"]);
});

test("an answer that was never sent goes with the next visit, and one that was does not outlive its attempt", async (t) => {
  const first = await launch(t);
  await toQuestion(first.lesson);
  await first.page.evaluate(() => (window.moodle.failures = Infinity));
  await answerRightly(first.lesson);
  first.page.on("dialog", (dialog) => dialog.accept());
  const second = await launch(t, await first.server(), first.page);
  await second.lesson.getByText("1 of 1 right · Complete").waitFor();
  await second.lesson.getByText(SAVED).waitFor();
  assert.deepEqual(gradeOf(await second.server()), ["completed", "100"]);
  await second.page.goto("about:blank");
  await (await launch(t, {}, second.page)).lesson.getByText("1 to answer").waitFor();
});

test("in Moodle's frame, a step's words lie between its stage and its buttons", async (t) => {
  const { lesson } = await launch(t);
  const [stage, words, moves] = await Promise.all(
    ["resample-lab-stage", ".words", ".moves"].map((part) => lesson.locator(part).boundingBox()),
  );
  below(stage.y + stage.height, words.y + 1);
  below(words.y + words.height, moves.y + 1);
  below(moves.y + moves.height, 667);
});
