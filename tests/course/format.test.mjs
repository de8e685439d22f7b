/** The text of a course: what it is read as, and the line of each mistake. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { readCourse } from "../../www/course/course.js";
import { inlineTokens, plainTextOf } from "../../www/course/markdown.js";
import { mark } from "../../www/questions/marking.js";
import { rewritten, withLiveNumbers } from "../../www/questions/own-words.js";

const fenced = (text) => text.replaceAll("'''", "```");
const read = (text) => readCourse(fenced(text));
const COURSE = `---
resample-lab: 1
title: Semaine 3
language: fr
---

## Les plis

'''figure k-fold 3
k: 5
'''

'''question
ask: Quelle est
  l'erreur ?
answer: {{Cross-validated error}}
'''

## Fin

'''question
ask: Pourquoi ?
'''
`;

test("a course has its title, language, sections and questions, however the file was saved", async () => {
  for (const text of [COURSE, `\uFEFF${COURSE.replaceAll("\n", "\r\n")}`, COURSE.replaceAll("\n", "  \n")]) {
    const { title, language, sections, questions, mistakes } = await read(text);
    assert.deepEqual([title, language, mistakes], ["Semaine 3", "fr", []]);
    assert.deepEqual(
      sections.map(({ title }) => title),
      ["Les plis", "Fin"],
    );
    assert.deepEqual(
      questions.map(({ question, isMarked, block }) => [question.title, isMarked, block.line]),
      [
        ["Quelle est\nl'erreur ?", true, 13],
        ["Pourquoi ?", false, 21],
      ],
    );
  }
});

test("a later version is refused", () =>
  assert.rejects(read(COURSE.replace("resample-lab: 1", "resample-lab: 2")), /format version 2; open it in a newer/));

const MISTAKES = [
  ["Text\n\n'''figure kfold 1\n'''", 3, /no lesson “kfold”/],
  ["'''figure k-fold\n'''", 1, /Start this block with “figure k-fold 1”/],
  ["'''step k-fold 99\n'''", 1, /cannot be “99”/],
  ["'''explore k-fold\nk: 5\nfolds: 5\n'''", 3, /no setting “folds”/],
  ["'''explore k-fold\nk: 1\n'''", 2, /“k” cannot be “1”/],
  ["'''explore k-fold\nonclick: alert(1)\n'''", 2, /no setting “onclick”/],
  ["'''explore k-fold\ndata: trial\n'''", 2, /no table “trial”/],
  ["'''explore k-fold\nk: 5\n", 1, /never ends/],
  ["'''question\nask: Which?\nwrong: This\n'''", 1, /None of these options is right/],
  ["'''question\nask: How many?\nanswer: some\n'''", 3, /not one plain number/],
  ["'''question\nask: Why?\n'''\n'''question\nask: Why?\n'''", 4, /same question as on line 1/],
  ["'''question\nask: What?\nanswer: 0.632\nwithin: 5%\n'''", 4, /with no %/],
  ["'''question\nask: What?\nanswer: 0.63\nwrong: 0.632\n'''", 4, /would be marked right/],
  ["One\n\n$x \\tag{1}$", 3, /cannot be set: .tag/],
  ["'''explore k-fold\nlock: k\n'''\n'''question\nask: What?\nat: k=5\nanswer: {{k}}\n'''", 6, /cannot set “k”/],
  ["One\n\n##Two", 3, /put a space after/],
  ["One\ntwo {{Training error}}", 2, /nearest figure above/],
  ["One\n\n![a plot](https://example.org/plot.png)", 3, /loads nothing from elsewhere/],
  ["One\n\n$\\frac{1}$", 3, /formula cannot be set/],
];
for (const [text, line, message] of MISTAKES) {
  test(`${message.source} is found on its line`, async () => {
    const { mistakes } = await read(text);
    assert.deepEqual(
      mistakes.map(({ line }) => line),
      [line],
    );
    assert.match(mistakes[0].message, message);
  });
}

test("a question keeps its name when others are added, and loses it when its answer changes", async () => {
  const idOf = async (text) => (await read(text)).questions.findLast(({ isMarked }) => isMarked).id;
  const id = await idOf(COURSE);
  assert.equal(await idOf(COURSE.replace("## Les plis", "'''question\nask: Nouveau ?\n'''")), id);
  assert.equal(await idOf(COURSE.replace("k: 5", "k: 5\ntext: off")), id);
  assert.equal(await idOf("'''step k-fold 1\n'''\n'''lesson k-fold\nquestions: estimate\n'''"), "k-fold.estimate");
  assert.notEqual(await idOf(COURSE.replace("k: 5", "k: 6")), id);
});

test("a teacher's words take the step's numbers, and give way where one is missing", () => {
  const own = withLiveNumbers("Fold 2 scores 21.5, and fold 3 scores −1,200.4.").replace("Fold", "Le pli");
  assert.equal(
    rewritten(own, "Fold 4 scores 7.25, and fold 5 scores 80%.", () => {}).words,
    "Le pli 4 scores 7.25, and fold 5 scores 80%.",
  );
  assert.equal(rewritten(own, "Add 2 more dots.", () => {}).words, "Add 2 more dots.");
});

test("a teacher's number is exact if it is a count or has one digit, and otherwise rounded", async () => {
  const cases = [
    ["10000", "10,000", "9999"],
    ["1", "1.0", "0.632"],
    ["0", "0", "0.368"],
    ["0.07", "7%", "0.074"],
    ["0.63", "0.632", "0.64"],
    ["63%", "0.632", "64"],
  ];
  for (const [answer, ...typed] of cases) {
    const [{ question }] = (await read(`'''question\nask: What?\nanswer: ${answer}\n'''`)).questions;
    const solution = await question.pose().solve();
    assert.deepEqual(
      typed.map((own) => mark(own, solution, false).isRight),
      [true, false],
      answer,
    );
  }
});

test("text between two opening rules is no header", async () => {
  assert.equal((await read("---\nMy first slide.\n\n---\nSecond")).blocks.length, 4);
});

test("a product keeps its stars", () => {
  assert.equal(plainTextOf(inlineTokens("2*3*4 is a*(b+c)*d, *not* this")), "2*3*4 is a*(b+c)*d, not this");
});
