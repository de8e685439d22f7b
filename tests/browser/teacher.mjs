/** Sets homework, as a teacher would. */
import { unzipSync } from "fflate";
import { openLesson, saved, site, visit } from "./harness.mjs";

/** The files of a SCORM package: k-fold with one question, and `others` with all of their own. */
export async function packHomework(t, title, others = []) {
  const page = await openLesson(t, "k-fold");
  await page.getByRole("button", { name: "Embed" }).click();
  await page.getByText("Add questions").click();
  await page.getByLabel("Which error to expect").check();
  await page.getByText("Set it as homework").click();
  for (const name of others) await page.getByRole("checkbox", { name, exact: true }).check();
  await page.getByLabel("Title").fill(title);
  const files = unzipSync(await saved(page, "Download the SCORM package"));
  await page.close();
  return files;
}

export const block = (heading, ...lines) => ["```" + heading, ...lines, "```", ""].join("\n");

/** A figure, a live number and a question of each kind. */
export const QUIZ = [
  "# Week 3\n",
  block("figure k-fold 3", "k: 5"),
  "With {{k}} folds it is {{Cross-validated error}}.\n",
  block(
    "question",
    "ask: What is the error?",
    "answer: {{Cross-validated error}}",
    "wrong: {{Training error}}",
    "hint: It has seen those rows.",
  ),
  block("question", "ask: What is random?", "wrong: The model", "hint: It is the same.", "right: The deal"),
  block("question", "ask: Why?"),
].join("\n");

export const textBox = (page) => page.getByRole("textbox", { name: "The course's text" });

/** Waits until the editor has read its text and computed its figures, and gives the mistakes. */
export async function mistakesIn(page) {
  const editor = await page.locator("resample-lab-editor").elementHandle();
  await page.waitForFunction((editor) => editor.course?.text === editor.text && !editor.isChecking, editor);
  return editor.evaluate(({ mistakes }) => mistakes);
}

/** The editor, with this text or else the one that it starts with. */
export async function openEditor(t, text, options) {
  const page = await visit(t, `${site}index.html#course`, options);
  await mistakesIn(page);
  if (text) await textBox(page).fill(text);
  await mistakesIn(page);
  return page;
}

export async function packCourse(t, text) {
  const page = await openEditor(t, text);
  await page.getByRole("button", { name: "Share" }).click();
  const files = unzipSync(await saved(page, "Download the SCORM package"));
  await page.close();
  return files;
}
