/** Writing a course, and seeing its class. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { zipSync } from "fflate";
import { embedCode, saved, settled, stat, violations, visit } from "./harness.mjs";
import { answer, pick, question } from "./student.mjs";
import { QUIZ, block, mistakesIn, openEditor, textBox } from "./teacher.mjs";

const press = (scope, name) => scope.getByRole("button", { name }).first().click();

test("buttons alone make a page with a figure as it was set, and a question about it", async (t) => {
  const page = await openEditor(t, "# Mine");
  const dialog = page.getByRole("dialog");
  await press(page, /Figure$/);
  await settled(dialog);
  await dialog.locator("#k").press("ArrowLeft");
  await settled(dialog);
  assert.deepEqual(await violations(page), []);
  await press(dialog, /^Figure 3/);
  await page.locator(".preview .as-figure").waitFor();
  await settled(page.locator(".preview"));
  await page.locator(".preview #degree").press("ArrowLeft");
  await press(page, /Question$/);
  await dialog.getByLabel("The question").fill("How sure?");
  await dialog.getByLabel("Its answer, from").selectOption("Standard error");
  assert.deepEqual(await violations(page), []);
  await press(dialog, "Insert it");
  await question(page, 1).waitFor();
  const written = [
    block("figure k-fold 3", "k: 9"),
    block("question", "ask: How sure?", "at: degree=1", "answer: {{Standard error}}"),
  ];
  assert.equal(await textBox(page).inputValue(), ["# Mine\n", ...written].join("\n"));
  await settled(page.locator(".preview"));
  await page.locator(".preview #degree").press("ArrowLeft");
  await settled(page.locator(".preview"));
  assert.match(await answer(page, 1, await stat(page.locator(".preview"), "Standard error")), /^Right\./);
  assert.deepEqual(await violations(page), []);
});

test("a step's words can be rewritten round its live numbers", async (t) => {
  const page = await openEditor(t, "# Mine");
  const dialog = page.getByRole("dialog");
  await press(page, /Figure$/);
  await dialog.getByLabel("Choose a lesson").selectOption("validation-set");
  await dialog.getByText("one random split").first().waitFor();
  await press(dialog, /^3\./);
  await settled(dialog);
  const [score] = /\d+\.\d/.exec(await dialog.locator(".words").innerText());
  await press(dialog, "with words to rewrite");
  await page.locator(".preview .as-step").waitFor();
  const text = await textBox(page).inputValue();
  await textBox(page).fill(text.replace(/words: .*?(\{\{.*?\}\}).*/, "words: Ce tirage donne $1 !"));
  await page.getByText(`Ce tirage donne ${score} !`).waitFor();
});

test("mistakes are listed by line, those that need a figure too, and a course with one is not shared", async (t) => {
  const page = await openEditor(t, [block("explore k-fold"), "{{Eror}}\n", block("step k-fold")].join("\n"));
  const [missing, unnumbered] = await mistakesIn(page);
  assert.deepEqual([missing.line, unnumbered.line], [4, 6]);
  assert.match(missing.message, /no number called “Eror”.*\{\{Training error\}\}/);
  await press(page, "Line 4");
  assert.equal(
    await textBox(page).evaluate((box) => box.value.slice(box.selectionStart, box.selectionStart + 4)),
    "{{Er",
  );
  await press(page, "Share");
  await page.getByText("The course has 2 mistakes").waitFor();
});

test("work outlasts a reload, and opening another course loses none", async (t) => {
  const page = await openEditor(t, "# Mine");
  await textBox(page).pressSequentially(" alone");
  await page.reload();
  assert.equal(await textBox(page).inputValue(), "# Mine alone");
  await press(page, "Open");
  await press(page, "Start a new one");
  await page.getByRole("heading", { name: "My first course" }).waitFor();
  await press(page, "Open");
  await press(page, /^Mine alone/);
  await page.getByRole("heading", { name: "Mine alone" }).waitFor();
});

test("on a phone the text and the preview take turns, and nothing is wider than the screen", async (t) => {
  const page = await openEditor(t, undefined, { viewport: { width: 375, height: 667 } });
  await press(page, "Preview");
  await settled(page);
  assert.deepEqual(
    [await textBox(page).isVisible(), await page.evaluate(() => document.body.scrollWidth)],
    [false, 375],
  );
});

test("a class's files give its marks and its commonest mistake", async (t) => {
  const editor = await openEditor(t, QUIZ);
  await press(editor, "Share");
  const link = await embedCode(editor, "Link");
  await press(editor, "Close");
  const files = {};
  for (const [name, label] of Object.entries({
    Ada: "Cross-validated error",
    "=Bo": "Training error",
    Cy: "Training error",
  })) {
    const page = await visit(t, `${link}&student=${encodeURIComponent(name)}`);
    await settled(page);
    await answer(page, 1, await stat(page, label));
    await pick(page, 2, "The deal");
    await question(page, 3).getByRole("textbox").fill(`${name} <b>says</b>`);
    files[`${name}.json`] = await saved(page, "Hand in as a file");
    await page.close();
  }
  await press(editor, "Class");
  await editor.locator("dialog input[type=file]").setInputFiles([
    { name: "all.zip", mimeType: "application/zip", buffer: Buffer.from(zipSync(files)) },
    {
      name: "earlier.json",
      mimeType: "application/json",
      buffer: Buffer.from(String(files["Ada.json"]).replace("Week 3", "Week 2").replace('"Ada"', '"Di"')),
    },
    { name: "essay.json", mimeType: "application/json", buffer: Buffer.from("{") },
  ]);
  await editor.getByText("3 students").waitFor();
  await editor.getByText("Left out: 1 file for the course “Week 2”.").waitFor();
  await editor.getByText("essay.json is not a file of answers").waitFor();
  assert.match(await editor.locator(".tallies > li").first().innerText(), /1 of 3.*2.*It has seen those rows/s);
  assert.deepEqual(await violations(editor), []);
  const marks = String(await saved(editor, "Download the marks"));
  assert.match(marks, /^'=Bo,1,2,0,[\d.]+,1,The deal,'=Bo <b>says<\/b>\s+Ada,2,2,1,/m);
});
