/** `fitPlan`: what new rows get, and whether it holds for them. */
import assert from "node:assert/strict";
import { test } from "node:test";
import init, { assess, fit, fitPlan, readTable } from "../../js/index.js";
import { line, monthOf, normals, rareEvents, table, walk } from "../tables.mjs";

await init();

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const codes = ({ warnings }) => warnings.map(({ code }) => code);

async function modelOf(content, request) {
  const own = await readTable(content);
  return fitPlan(own, assess(own, { target: "y", seed: 1, ...request }).plan);
}

test("a 95% interval holds 95% of quiet rows, and of noisy ones", async () => {
  const mixed = (seed, rows) => {
    const draw = normals(seed);
    return table("x,z,y", rows, () => {
      const [x, z] = [draw(), draw()];
      return [x, z, (3 * x + (z > 0 ? 4 : 1) * draw()).toFixed(2)];
    });
  };
  const fresh = await readTable(mixed(2, 4000));
  const { low, high } = (await modelOf(mixed(1, 1500))).predict(fresh, { level: 0.95 });
  const [z, y] = ["z", "y"].map((name) => fresh.column(name));
  for (const side of [-1, 1]) {
    const held = mean(y.flatMap((value, i) => (side * z[i] > 0 ? Number(low[i] <= value && value <= high[i]) : [])));
    assert.ok(held > 0.92 && held < 0.985, `${held} on side ${side}`);
  }
});

test("a forecast's interval widens with the distance in time, and ends with the horizon", async () => {
  const model = await modelOf(walk(1, 480), { horizon: 12 });
  const months = [489, 480, 600, 100];
  const predicted = model.predict(await readTable(table("month,x", 4, (i) => [monthOf(months[i]), 0])), { level: 0.9 });
  const [far, near] = predicted.high.map((high, i) => high - predicted.low[i]);
  assert.ok(near > 2.3 && near < 5 && far > 2 * near, `${near} and ${far}`);
  assert.deepEqual(predicted.low.slice(2), [null, null]);
  assert.deepEqual(predicted.notes, ["", "", "further ahead than was tested", "within the record, so no forecast"]);
  assert.ok(codes(predicted).includes("beyond-horizon"));
});

test("a row that is out of range or has an unseen level is marked, and gets no interval", async () => {
  const draw = normals(1);
  const content = table("x,kind,y", 200, () => {
    const x = draw();
    return [x, draw() > 0 ? "a" : "b", (x + draw()).toFixed(2)];
  });
  const fresh = await readTable("x,kind\n0.5,a\n99999,a\n0.5,c\n");
  const { notes, low } = (await modelOf(content)).predict(fresh, { level: 0.95 });
  assert.deepEqual(notes, ["", "out of range: x", "unseen level: kind"]);
  assert.deepEqual(
    low.map((end) => end === null),
    [false, true, true],
  );
  const plain = fit(await readTable(content), { target: "y", features: ["x", "kind"], models: [{ type: "linear" }] });
  assert.deepEqual(plain.predict(fresh).notes, notes);
});

test("new rows that differ as a whole are pointed out, and like ones are not", async () => {
  const model = await modelOf(line(1, 300));
  const draw = normals(5);
  const shifted = async (by) =>
    codes(model.predict(await readTable(table("a,b", 200, () => [(draw() + by).toFixed(2), draw()])))).includes(
      "shifted-rows",
    );
  assert.deepEqual([await shifted(0), await shifted(1)], [false, true]);
});

test("sets of classes hold their level, and balanced classes return to their true shares", async () => {
  const fresh = await readTable(rareEvents(2, 4000));
  const events = fresh.column("event").map(Number);
  for (const balance of [false, true]) {
    const model = await modelOf(rareEvents(1, 2000), { target: "event", balance });
    const { sets, probabilities } = model.predict(fresh, { level: 0.95 });
    const held = mean(sets.flatMap((set, i) => (set ? Number(set.includes(events[i])) : [])));
    assert.ok(held > 0.93 && held < 0.97 && sets.some((set) => set?.length === 2), String(held));
    assert.ok(Math.abs(mean(probabilities.map((own) => own[1])) - mean(events)) < 0.025);
  }
});
