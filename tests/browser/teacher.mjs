/** Sets homework, as a teacher would. */
import { unzipSync } from "fflate";
import { openLesson, saved } from "./harness.mjs";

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
