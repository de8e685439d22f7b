import assert from "node:assert/strict";
import { test } from "node:test";
import { mark } from "../../www/questions/marking.js";
import { pickerFor, seedOf } from "../../www/questions/seeds.js";

const verdictOn = (typed, answer, more) => mark(typed, { answer, because: "", hint: "", ...more }, false).isRight;

test("a number is right however it is written, to the digits that the page shows", () => {
  for (const [answer, right, wrong, unmarked] of [
    [
      "19.25",
      ["19.25", " 19,25 ", "19.2534", "+19.250", "１９.２５"],
      ["19.26", "19.24", "1925", "-19.25", "20"],
      ["19.3", "19", "", "19.25 or 20", "1.2.3"],
    ],
    ["63.2%", ["63.2", "63.2 %", "0.632", ",632"], ["6.32", "0.632%", "36.8"], ["63", "0.63"]],
    ["0.050", [".05", "5%", "5e-2"], ["5", "0.051", "0.1"], []],
    ["−0.40", ["-0.4", "−0,40"], ["0.4"], []],
    ["1,250", ["1250", "1,250", "1 250"], ["1.25", "1251"], []],
    ["4,129,000", ["4129000", "4,129,078"], ["4129600", "4129"], []],
    ["7", ["7", "7.0"], ["8", "6", "0.07"], ["seven"]],
  ]) {
    for (const [typings, verdict] of [
      [right, true],
      [wrong, false],
      [unmarked, undefined],
    ])
      for (const typed of typings) assert.equal(verdictOn(typed, answer), verdict, `“${typed}” for ${answer}`);
  }
});

test("a usual mistake that ties with the answer is right", () => {
  assert.equal(verdictOn("4.2", "4.2", { mistakes: [{ answer: "4.2", because: "" }] }), true);
});

test("a name gives the seed and the draws that it gave when it was marked", () => {
  assert.deepEqual(
    ["Ada Lovelace", "  ada   LOVELACE ", "Zoë", "Zoe\u0308"].map(seedOf),
    [969376314, 969376314, 1749235491, 1749235491],
  );
  const pick = pickerFor(7, "estimate");
  assert.deepEqual(
    Array.from({ length: 6 }, () => pick([0, 1, 2, 3, 4, 5, 6, 7, 8, 9])),
    [8, 4, 2, 3, 5, 4],
  );
});

test("a class of a thousand like ids has a thousand seeds", () => {
  assert.equal(new Set(Array.from({ length: 1000 }, (_, i) => seedOf(`s${2026000 + i}`))).size, 1000);
});

test("a right answer with a dot between its thousands costs nothing", () => {
  assert.deepEqual([verdictOn("1.250", "1250"), verdictOn("1.251", "1250")], [undefined, false]);
});
