/** Ways to answer k-fold's questions, as a student would. */
import { settled } from "./harness.mjs";

export const question = (scope, number) => scope.getByRole("group", { name: `Question ${number}` });

/** Moves the sliders to what the question names. */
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
