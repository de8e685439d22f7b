/** Every lesson's questions, put to many students. STUDENTS sets how many. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { isPlainNumber, mark } from "../../www/questions/marking.js";
import { pickerFor, seedOf } from "../../www/questions/seeds.js";
import { stops } from "../../www/settings/settings.js";
import { ENGINE_WORDS, LESSONS, SLIP, ask, frontEnd, settingsOf, viewOf } from "../walks/player.mjs";

const STUDENTS = Number(process.env.STUDENTS ?? 4);
const SEEDS = [1, ...Array.from({ length: STUDENTS - 1 }, (_, i) => seedOf(`student ${i}`))];

for (const [name, { controls }] of LESSONS) {
  test(`${name}: its questions can be answered from the page, are marked rightly, and differ by student`, async () => {
    const { default: questions } = await import(`../../www/lessons/${name}/questions.js`);
    assert.ok([2, 3].includes(new Set(questions.map(({ name }) => name)).size));
    const answers = new Map(questions.map((question) => [question, new Set()]));
    for (const seed of SEEDS) {
      const base = settingsOf(name, "seed" in controls ? { seed } : {});
      const look = frontEnd.pageComputer((settings, lab) => viewOf(name, settings, lab), ask, base);
      for (const question of questions) {
        const where = `${name} ${question.name} at seed ${seed}`;
        const posed = question.pose(pickerFor(seed, question.name));
        let looks = 0;
        const solution = await posed.solve((changes = {}) => {
          looks += 1;
          for (const [setting, value] of Object.entries(changes)) {
            const reachable = stops({ values: [true, false], ...controls[setting] }, { ...base, ...changes });
            assert.ok(question.moves.includes(setting) && reachable.includes(value), `${setting}=${value}: ${where}`);
          }
          return look(changes);
        });
        assert.ok(looks > 0, `needs no figure: ${where}`);

        const [rights, isChoice] = [[solution.answer].flat(), !!posed.options];
        const { mistakes = [], because, hint } = solution;
        for (const answer of rights) {
          assert.ok(isChoice ? posed.options.includes(answer) : isPlainNumber(answer), `${answer}: ${where}`);
          assert.deepEqual(mark(answer, solution, isChoice), { isRight: true, feedback: because }, where);
        }
        assert.ok(rights.length > 0 && mistakes.length > 0, where);
        for (const text of [posed.ask, because, hint, ...mistakes.map(({ because }) => because)])
          for (const fault of [SLIP, ENGINE_WORDS]) assert.doesNotMatch(text, fault, where);
        answers.get(question).add(`${rights}`);
      }
    }
    assert.ok(
      [...answers.values()].some(({ size }) => size > 1),
      "every student has the same answers",
    );
  });
}

test("learning-curve: a hold-out's mean is right as either figure gives it", async () => {
  const { default: questions } = await import("../../www/lessons/learning-curve/questions.js");
  const viewAt = (settings, lab) => viewOf("learning-curve", settings, lab);
  const look = frontEnd.pageComputer(viewAt, ask, settingsOf("learning-curve"));
  const solution = await questions[2].pose((values) => values[0]).solve(look);
  const page = await look({ n: 60, leaves: 6 });
  const onCurve = page.column(2, "tree, true")[page.column(2, "rows").indexOf(30)];
  for (const shown of [onCurve, page.column(3, "mean estimate")[0]])
    assert.equal(mark(shown.toFixed(2), solution, false).isRight, true);
});
