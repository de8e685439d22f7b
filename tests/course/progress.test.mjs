/** What a gradebook keeps of a course, and what a teacher makes of the files that were handed in. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { readCourse } from "../../www/course/course.js";
import { readHandIn, writeHandIn } from "../../www/course/hand-in.js";
import { byStudent, tallyOf } from "../../www/editor/marks.js";
import { writeHomework } from "../../www/element/homework.js";
import { COURSE } from "../../www/lessons/course.js";
import { interactionsOf } from "../../www/scorm/interactions.js";
import { readProgress, writeProgress } from "../../www/scorm/progress.js";

test("every answer to every lesson fits in what SCORM 1.2 keeps", async () => {
  const course = await readCourse(writeHomework("All", [...COURSE.keys()], { lesson: "k-fold", pairs: [] }));
  const answers = course.questions.map(({ id }) => [id, { given: "1".repeat(16), isRight: false }]);
  const progress = { section: "k-fold", step: null, seen: [...COURSE.keys()], answers: Object.fromEntries(answers) };
  assert.equal(answers.length, 3 * COURSE.size);
  assert.match(writeProgress(progress), /^[ -~]{1,4096}$/);
  assert.deepEqual(readProgress(writeProgress(progress), course), progress);
});

test("a text that was cut to fit does not replace the gradebook's whole one", async () => {
  const course = await readCourse([1, 2, 3, 4].map((i) => `\`\`\`question\nask: Why ${i}?\n\`\`\`\n`).join(""));
  const answers = Object.fromEntries(course.questions.map(({ id }) => [id, { given: "答".repeat(250) }]));
  const saved = writeProgress({ section: "1", step: 1, seen: [], answers });
  assert.match(saved, /^[ -~]{1,4096}$/);
  const responseIn = (answers) => interactionsOf(course, answers)["cmi.interactions.3.student_response"];
  assert.deepEqual(
    [responseIn(answers), responseIn(readProgress(saved, course).answers)],
    ["答".repeat(250), undefined],
  );
});

test("progress of version 1 opens whole", () => {
  const text = '[1,"k-fold",3,["k-fold",1,["estimate","19,25",1],["own-1x","2",0]]]';
  assert.deepEqual(readProgress(text, { sections: [{ id: "sampling" }, { id: "k-fold" }] }), {
    section: "k-fold",
    step: 3,
    seen: ["k-fold"],
    answers: { "k-fold.estimate": { given: "19,25", isRight: true }, "own-1x": { given: "2", isRight: false } },
  });
});

test("a file of answers holds no right answer, and a damaged or later one is refused", () => {
  const text = writeHandIn("Week 3", "Ada", { q: { given: "1", isRight: false, right: "19.25" } });
  assert.deepEqual(readHandIn(text).answers, { q: { given: "1", isRight: false } });
  assert.throws(() => readHandIn(text.slice(0, -5)), /damaged/);
  assert.throws(() => readHandIn(text.replace('"version": 1', '"version": 2')), /newer/);
});

test("a student's first mark stands, and a mistake is counted by its hint", () => {
  const file = (student, savedAt, given, isRight, mistake) => ({
    student,
    savedAt,
    answers: { q: { given, isRight, mistake } },
  });
  const students = byStudent([
    file("ada ", "2", "19", true),
    file("Ada", "1", "18", false, "Training."),
    file("Bo", "1", "17", false, "Training."),
    file("Cy", "1", "20", true),
  ]);
  assert.deepEqual(tallyOf(students, { id: "q" }), {
    answered: 3,
    right: 1,
    mistakes: [{ count: 2, hint: "Training.", said: ["18", "17"] }],
  });
});
