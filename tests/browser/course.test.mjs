/** A course, as its students meet it: in an element, from a link, as slides and on paper. */
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  LAB,
  embedCode,
  hostFile,
  hostPage,
  onDisk,
  saved,
  settled,
  site,
  stat,
  violations,
  visit,
} from "./harness.mjs";
import { answer, pick, question } from "./student.mjs";
import { QUIZ, block, mistakesIn, openEditor } from "./teacher.mjs";

const SCRIPT = `<html lang="en"><title>A course site</title><script src="${site}resample-lab.js"></script>`;

async function show(t, text, attributes = "") {
  const page = await visit(t, hostPage(`${SCRIPT}<resample-lab lesson="course" ${attributes}></resample-lab>`));
  await page.locator('[lesson="course"]').evaluate((element, text) => (element.course = text), text);
  return page;
}

/** Presses a button of the Share dialog, and gives the frame that it prints. */
async function printed(page, name) {
  await page.getByRole("button", { name }).click();
  await page.getByText("choose Save as PDF").waitFor();
  return page.frameLocator('iframe[title="Page to print"]');
}

test("live numbers follow the figure, and a question is marked at the teacher's settings", async (t) => {
  const page = await show(t, QUIZ);
  await settled(page);
  const [right, training] = await Promise.all(
    ["Cross-validated error", "Training error"].map((own) => stat(page, own)),
  );
  await page.getByText(`With 5 folds it is ${right}.`).waitFor();
  await page.locator("#k").press("ArrowLeft");
  await page.getByText("With 4 folds").waitFor();
  const other = await stat(page, "Cross-validated error");
  assert.match(await answer(page, 1, other), /^Not marked.*other settings of “Folds/);
  assert.equal(await answer(page, 1, training), "Not quite. It has seen those rows.");
  assert.match(await answer(page, 1, right), /^Right, though not at the first try/);
  assert.equal(await pick(page, 2, "The model"), "Not quite. It is the same.");
  assert.deepEqual(await violations(page), []);
});

test("each student has their own numbers, and their answers outlast a reload", async (t) => {
  const src = hostFile("/week-3.md", QUIZ);
  const page = await visit(t, hostPage(`${SCRIPT}<resample-lab lesson="course" src="${src}"></resample-lab>`));
  await settled(page);
  const unnamed = await stat(page, "Cross-validated error");
  await page.getByLabel("your name").fill("Ada");
  await page.getByLabel("your name").press("Enter");
  await page.locator(`${LAB}[student="Ada"][status="ready"]`).waitFor();
  const own = await stat(page, "Cross-validated error");
  assert.notEqual(own, unnamed);
  assert.match(await answer(page, 1, own), /^Right\./);
  await question(page, 3).getByRole("textbox").fill("Luck.");
  await page.reload();
  await page.getByText(`Your first answer, “${own}”, was right.`).waitFor();
  assert.equal(await question(page, 3).getByRole("textbox").inputValue(), "Luck.");
});

test("a question's words have the numbers that it is marked by, and a slide those of a figure not yet shown", async (t) => {
  const asked = block("question", "ask: With {{k}} folds?", "at: k=10", "answer: {{Standard error}}");
  const page = await show(t, [block("figure k-fold 3", "k: 5"), asked, "It is {{Cross-validated error}}."].join("\n"));
  await page.getByText("With 10 folds?").waitFor();
  const slides = await show(t, "# Empty", 'view="present"');
  await slides.locator('[lesson="course"]').evaluate(
    (element, text) => {
      element.course = text;
      element.courseRun.slide = 2;
    },
    `${block("figure k-fold 3", "k: 5")}\nIt is {{Cross-validated error}}.`,
  );
  await slides.getByText("It is 19.14.").waitFor();
});

test("answers may be assigned straight after the text", async (t) => {
  const page = await show(t, "# Empty");
  await page.locator('[lesson="course"]').evaluate(
    (element, text) => {
      element.course = text;
      element.answers = { why: { given: "Luck." } };
    },
    block("question", "name: why", "ask: Why?"),
  );
  assert.equal(await question(page, 1).getByRole("textbox").inputValue(), "Luck.");
});

test("the key to a lesson's own question is what the page marks as right", async (t) => {
  const text = block("explore k-fold", "questions: estimate");
  const editor = await openEditor(t, text);
  await editor.getByRole("button", { name: "Share", exact: true }).click();
  await editor.getByLabel("their name").fill("Ada");
  const key = await (await printed(editor, "Print the answer key")).locator(".key > b").textContent();
  const page = await show(t, text, 'student="Ada"');
  await settled(page);
  assert.match(await answer(page, 1, key), /^Right\./);
});

test("a course that is not there says so", async (t) => {
  const page = await visit(t, hostPage(`${SCRIPT}<resample-lab lesson="course" src="none.md"></resample-lab>`));
  await page.locator('[status="error"]').getByText("“none.md” was not loaded: its server answered 404").waitFor();
});

test("its text stays text, and asks no server for anything", async (t) => {
  const markup = '<img src="/seen" onerror="window.ran = 1"><script>window.ran = 1</script>';
  const page = await show(t, "# Empty");
  const requests = [];
  page.on("request", (request) => request.url().startsWith("http") && requests.push(request.url()));
  const text = [
    `# ${markup}\n\n${markup}\n\n![a picture](/seen) [a link](javascript:window.ran=1)`,
    String.raw`$\href{/seen}{x}$ $\includegraphics{/seen}$ $\style{background:url(/seen)}{x}$`,
    block("step k-fold 1", `title: ${markup}`, `words: ${markup}`),
    block("explore k-fold", "style: background: url(/seen)"),
    block("question", `ask: ${markup}`, `right: ${markup}`, "wrong: no"),
  ].join("\n\n");
  await page.locator('[lesson="course"]').evaluate((element, text) => (element.course = text), text);
  await settled(page);
  await pick(page, 1, "<img");
  assert.equal((await page.locator(".words").innerText()).replace(/\s/g, " "), markup);
  assert.equal(await page.locator(".course :is(img, script, a[href^=javascript], [href='/seen'])").count(), 0);
  assert.deepEqual([requests, await page.evaluate(() => window.ran)], [[], undefined]);
});

test("a link, an iframe and a file each hold the course", async (t) => {
  const editor = await openEditor(t, `${QUIZ}\n</script> ça`);
  await editor.getByRole("button", { name: "Share", exact: true }).click();
  const file = onDisk(t, await saved(editor, "Download one HTML file"));
  for (const url of [await embedCode(editor, "Link"), hostPage(await embedCode(editor, "Iframe")), file]) {
    const page = await visit(t, url);
    const scope = (await page.locator("iframe").count()) > 0 ? page.frameLocator("iframe") : page;
    await scope.getByText("With 5 folds it is 19.14.").waitFor();
    await scope.getByText("</script> ça").waitFor();
    await page.close();
  }
  const cut = await visit(t, (await embedCode(editor, "Link")).slice(0, -9));
  await cut.getByText("damaged, or was cut short").waitFor();
});

test("a clicker goes through the slides, and acts each step out on the way", async (t) => {
  const text = ["# Talk\n\n## One\n\nWords.", block("step k-fold 1"), "Last words."].join("\n\n");
  const page = await show(t, text, 'view="present"');
  const seen = [];
  await page.getByText("1 of 4").waitFor();
  while (!seen.includes("4 of 4") && seen.length < 20) {
    await page.keyboard.press("PageDown");
    seen.push(/\d of 4/.exec(await page.locator(".deck > footer").innerText())[0]);
    if (seen.at(-1) === "3 of 4") await settled(page);
  }
  assert.deepEqual([...new Set(seen)], ["2 of 4", "3 of 4", "4 of 4"]);
  assert.ok(seen.length > 3, "the step was not acted out");
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Present" }).first().waitFor();
});

test("a worksheet has the figure and no answers, and its key has that student's", async (t) => {
  const student = await show(t, QUIZ, 'student="Ada"');
  await settled(student);
  const own = (await stat(student, "Cross-validated error")).toFixed(2);
  const page = await openEditor(t, QUIZ);
  await page.getByRole("button", { name: "Share", exact: true }).click();
  await page.getByLabel("their name").fill("Ada");
  const sheet = await printed(page, "Print the worksheet");
  assert.equal(await sheet.locator("img").count(), 1);
  assert.match(await sheet.locator("main").textContent(), new RegExp(`Name: Ada.*it is ${own}.*What is random`, "s"));
  assert.equal(await sheet.locator(".key").count(), 0);
  assert.equal(await sheet.locator(".readings td").first().textContent(), own);
  const keys = await (await printed(page, "Print the answer key")).locator(".key > :first-child").allTextContents();
  assert.deepEqual(keys, [own, "(2) The deal", "Not marked."]);
});

/** The lab's are the textbook's, and R's for the simulated curve. */
const KEYS = {
  lecture: [/Nothing yet/, /other folds/, /^24\.52$/, /^19\.14$/, /Not marked/, /^0\.088$/, /^65\.13/, /the same/],
  lab: [
    /^67\.23/,
    /63\.2/,
    /%$/,
    /%$/,
    /Not/,
    /^0\.0002/,
    /^57\.1%$/,
    /^45\.0%$/,
    /^7\.2882/,
    /Degree 2$/,
    /Nothing/,
  ].concat([/Not/, /^22\.533$/, /^0\.4[01]/, /^0\.3[6-9]/, /^0\.(4[6-9]|5[0-3])/]),
};
for (const [example, expected] of Object.entries(KEYS)) {
  test(`the example ${example} has no mistake, and the right answers`, async (t) => {
    const page = await visit(t, `${site}index.html#course?example=${example}`);
    await page.getByRole("link", { name: "Edit a copy" }).click();
    assert.deepEqual(await mistakesIn(page), []);
    await page.getByRole("button", { name: "Share", exact: true }).click();
    const keys = await (await printed(page, "Print the answer key")).locator(".key > :first-child").allTextContents();
    assert.equal(keys.length, expected.length);
    keys.forEach((key, i) => assert.match(key, expected[i]));
  });
}
