/** A SCORM package, from the Embed dialog to a gradebook. scorm-again stands in for the platform. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { strFromU8 } from "fflate";
import { seedOf } from "../../www/questions/seeds.js";
import { LAB, hostFile, hostPage, settled, site, stat, violations, visit } from "./harness.mjs";
import { answer, pick, setUpFor, question, setAsAsked } from "./student.mjs";
import { QUIZ, packCourse, packHomework } from "./teacher.mjs";

const TITLE = "Week 3: <folds> & “bias”";
const runtime = hostFile(
  "/scorm12.js",
  readFileSync(new URL("../../node_modules/scorm-again/dist/scorm12.min.js", import.meta.url)),
);
let packed;

/** Serves the package under a policy, and gives its launch address. */
async function unpacked(t, workers = "blob:") {
  packed ??= packHomework(t, TITLE, ["Leave-one-out"]);
  const files = await packed;
  const folder = `/package-${workers.replace(/\W/g, "")}/`;
  const policy = `default-src 'none'; img-src data:; script-src 'self' 'wasm-unsafe-eval'; worker-src ${workers}`;
  hostFile(`${folder}resample-lab.js`, files["resample-lab.js"]);
  return hostFile(`${folder}index.html`, files["index.html"], { "content-security-policy": policy });
}

/** Opens the package two frames below the API, as Moodle does. `errors` lists the calls that the runtime refused. */
async function launch(t, address, cmi) {
  const start = `window.errors = []; window.API = new Scorm12API({ logLevel: 5 }); API.loadFromJSON(${JSON.stringify(cmi)});
    for (const name of ["LMSInitialize", "LMSGetValue", "LMSSetValue", "LMSCommit", "LMSFinish"]) {
      const call = API[name].bind(API);
      API[name] = (...given) => { const reply = call(...given); if (API.LMSGetLastError() !== "0") errors.push([name, ...given]); return reply; };
    }`;
  const frame = (source) =>
    `<body style="margin: 0"><iframe title="Course" src="${source}" style="width: 100%; height: 96vh; border: 0"></iframe>`;
  const page = await visit(
    t,
    hostPage(`<script src="${runtime}"></script><script>${start}</script>${frame(hostPage(frame(address)))}`),
  );
  const lessons = page.frameLocator("iframe").frameLocator("iframe");
  await settled(lessons);
  const leave = async () => {
    await page.locator("iframe").evaluate((frame) => frame.remove());
    assert.deepEqual(await page.evaluate(() => [window.errors, window.API.isTerminated()]), [[], true]);
    return page.evaluate(() => window.API.renderCMIToJSONObject().cmi);
  };
  return { page, lessons, leave };
}

const placeOf = (scope) =>
  scope.locator(LAB).evaluate(({ lesson, step, settings }) => [lesson, step, settings.student]);
const explore = async (scope) => {
  await scope.getByRole("button", { name: "Explore", exact: true }).first().click();
  await settled(scope);
};

test("the manifest is well formed, and lists every file", async (t) => {
  packed ??= packHomework(t, TITLE, ["Leave-one-out"]);
  const files = await packed;
  const page = await visit(t, "about:blank");
  const read = await page.evaluate((text) => {
    const manifest = new DOMParser().parseFromString(text, "application/xml");
    const [item, resource] = ["item", "resource"].map((tag) => manifest.querySelector(tag));
    return {
      version: manifest.querySelector("schemaversion").textContent,
      title: item.textContent,
      isLinked: item.getAttribute("identifierref") === resource.getAttribute("identifier"),
      type: resource.getAttributeNS("http://www.adlnet.org/xsd/adlcp_rootv1p2", "scormtype"),
      files: ["imsmanifest.xml", ...[...resource.children].map((file) => file.getAttribute("href"))],
    };
  }, strFromU8(files["imsmanifest.xml"]));
  assert.deepEqual(read, { version: "1.2", title: TITLE, isLinked: true, type: "sco", files: Object.keys(files) });
});

for (const workers of ["blob:", "'none'"]) {
  test(`with worker-src ${workers}, it seeds by the learner, reports the score, and resumes`, async (t) => {
    const address = await unpacked(t, workers);
    const first = await launch(t, address, { core: { student_id: "s-1042" } });
    assert.deepEqual(await placeOf(first.lessons), ["leave-one-out", 1, "s-1042"]);
    assert.equal(first.page.workers().length > 0, workers === "blob:");
    await first.lessons.getByLabel("Section", { exact: true }).selectOption({ index: 1 });
    await explore(first.lessons);
    assert.equal(await first.lessons.locator("#seed").inputValue(), String(seedOf("s-1042")));
    await setAsAsked(first.lessons, 4);
    assert.match(await answer(first.lessons, 4, await stat(first.lessons, "Cross-validated error")), /^Right\./);
    await first.lessons.getByRole("button", { name: "Next: Leave-one-out" }).click();
    await first.lessons.getByRole("button", { name: /^3\./ }).click();
    const { core, suspend_data } = await first.leave();
    assert.deepEqual([core.lesson_status, core.exit], ["incomplete", "suspend"]);

    const second = await launch(t, address, { core: { student_id: "s-1042", entry: "resume" }, suspend_data });
    assert.deepEqual(await placeOf(second.lessons), ["leave-one-out", 3, "s-1042"]);
    await explore(second.lessons);
    await question(second.lessons, 1).waitFor();
    const others = await second.lessons.locator(".question").all();
    for (const [i, other] of others.entries()) {
      await setUpFor(second.lessons, i + 1);
      const entry = other.locator("input").first();
      await ((await entry.getAttribute("type")) === "radio" ? entry.check() : entry.fill("987654"));
      await other.getByRole("button", { name: "Check" }).click();
      await other.locator(".feedback").waitFor();
    }
    const right = 1 + (await second.lessons.locator(".badge.right").count());
    await second.lessons.getByText("Your work is in the gradebook").waitFor();
    const last = (await second.leave()).core;
    const percent = (count) => String(Number(((100 * count) / (others.length + 1)).toFixed(2)));
    assert.deepEqual([core.score.raw, last.score.raw, last.lesson_status], [percent(1), percent(right), "completed"]);
  });
}

test("progress that cannot be read, and a review, leave the gradebook as it is", async (t) => {
  for (const [mode, suspend_data, notice] of [
    ["normal", '[3,"from a later release"]', "could not be read"],
    ["review", '[1,"k-fold",2]', "nothing is recorded"],
  ]) {
    const core = { student_id: "a", lesson_mode: mode, lesson_status: "completed", score: { raw: "80" } };
    const { lessons, leave } = await launch(t, await unpacked(t), { core, suspend_data });
    await lessons.getByText(notice).waitFor();
    await explore(lessons);
    const after = await leave();
    assert.deepEqual(
      [after.suspend_data, after.core.score.raw, after.core.lesson_status],
      [suspend_data, "80", "completed"],
    );
  }
});

test("outside a platform, or below one on another origin, it works and says that nothing is recorded", async (t) => {
  const address = await unpacked(t);
  const page = await visit(t, address);
  await settled(page);
  await page.getByText("No gradebook was found").waitFor();
  assert.deepEqual(await violations(page), []);
  const host = await visit(t, `${site}index.html`);
  await host.setContent(`<iframe src="${address}" width="1000" height="700"></iframe>`);
  await host.frameLocator("iframe").getByText("No gradebook was found").waitFor();
});

test("a teacher's course reports each question, and an answer outlasts the visit", async (t) => {
  const files = await packCourse(t, QUIZ);
  hostFile("/own/resample-lab.js", files["resample-lab.js"]);
  const address = hostFile("/own/index.html", files["index.html"]);
  const first = await launch(t, address, { core: { student_id: "ada" } });
  const [right, wrong] = await Promise.all(
    ["Cross-validated error", "Training error"].map((label) => stat(first.lessons, label)),
  );
  await answer(first.lessons, 1, wrong);
  await pick(first.lessons, 2, "The deal");
  await question(first.lessons, 3).getByRole("textbox").fill("Déjà vu");
  const { interactions, core, suspend_data } = await first.leave();
  assert.deepEqual(
    Object.values(interactions).map((own) => [
      own.id,
      own.type,
      own.student_response,
      own.correct_responses[0]?.pattern,
      own.result,
    ]),
    [
      ["Q1_What_is_the_error", "numeric", String(wrong), right.toFixed(2), "wrong"],
      ["Q2_What_is_random", "choice", "2", "2", "correct"],
      ["Q3_Why", "fill-in", "Déjà vu", undefined, "neutral"],
    ],
  );
  assert.deepEqual([core.score.raw, core.lesson_status], ["50", "completed"]);
  const second = await launch(t, address, { core: { student_id: "ada", entry: "resume" }, suspend_data });
  assert.equal(await question(second.lessons, 3).getByRole("textbox").inputValue(), "Déjà vu");
  await second.lessons.getByText("1 of 2 right · Complete").waitFor();
});

test("a package and its progress of version 1 open whole", async (t) => {
  packed ??= packHomework(t, TITLE, ["Leave-one-out"]);
  const files = await packed;
  const own = [
    ["ask", "What is *it*?"],
    ["ask-about", "Standard error"],
    ["ask-at", "k=5"],
  ];
  const pairs = [["k", "5"], ["questions", "estimate"], ...own];
  const course = JSON.stringify({ version: 1, title: "Week 1", units: [{ lesson: "k-fold", pairs }] });
  const page = strFromU8(files["index.html"]).replace(/\{"version":2,.*\}/, course);
  hostFile("/first/resample-lab.js", files["resample-lab.js"]);
  const name = `own-${seedOf(own.map(([, text]) => text).join()).toString(36)}`;
  const suspend_data = `[1,"k-fold",null,["k-fold",1,["estimate","19.25",1],["${name}","2",0]]]`;
  const { lessons } = await launch(t, hostFile("/first/index.html", page), { core: { student_id: "a" }, suspend_data });
  await lessons.getByText("1 of 2 right · Complete").waitFor();
  assert.equal(await question(lessons, 2).locator(".ask").innerText(), "What is *it*?");
  assert.deepEqual(await placeOf(lessons), ["k-fold", null, "a"]);
});
