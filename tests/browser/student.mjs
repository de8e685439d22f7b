/** Ways to answer questions, as a student would. */
import { pickerFor, seedOf } from "../../www/questions/seeds.js";
import { LAB, settled } from "./harness.mjs";

export const question = (scope, number) => scope.getByRole("group", { name: `Question ${number}` });

/** For any lesson: sets what its question first looks at. */
export async function setUpFor(scope, number) {
  const lab = scope.locator(LAB);
  const [lesson, student] = await lab.evaluate(({ lesson, settings }) => [lesson, settings.student]);
  const { name, pose } = (await import(`../../www/lessons/${lesson}/questions.js`)).default[number - 1];
  const changes = await pose(pickerFor(seedOf(student), name))
    .solve((changes = {}) => Promise.reject(changes))
    .catch((changes) => changes);
  await lab.evaluate((element, settings) => (element.settings = settings), { ...changes, student });
  await settled(scope);
}

/** Moves k-fold's sliders to what the question names. */
export async function setAsAsked(scope, number) {
  const [, degree, k] = /degree-(\d+).* (\d+) folds/.exec(await question(scope, number).locator(".ask").innerText());
  await scope.locator("#k").fill(String(k - 2));
  await scope.locator("#degree").fill(String(degree - 1));
  await settled(scope);
}

/** Gives the feedback. */
export async function answer(scope, number, typed) {
  await question(scope, number).getByRole("textbox").fill(String(typed));
  await question(scope, number).getByRole("button", { name: "Check" }).click();
  return question(scope, number).locator(".feedback").innerText();
}

/** The same for a choice. */
export async function pick(scope, number, option) {
  await question(scope, number).getByRole("radio", { name: option }).check();
  await question(scope, number).getByRole("button", { name: "Check" }).click();
  return question(scope, number).locator(".feedback").innerText();
}
