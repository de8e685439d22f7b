/** The workbench loses no work. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { COMPARISON, click, load, set, planOf, resultOf, table, textOf, valueOf, visits } from "./bench.mjs";
import {
  asksBeforeLeaving,
  choose,
  hostPage,
  onDisk,
  openLesson,
  press,
  saved,
  settled,
  site,
  stat,
  violations,
  visit,
} from "./harness.mjs";

const WORKBENCH = `${site}index.html#workbench`;
const PORTFOLIO = `workbench?data=Portfolio&deep=off&${new URLSearchParams(COMPARISON)}`;
const other = table("a,b", 30, (i) => `${(i * 7) % 11},${(i * 3) % 17}`);

async function grouped(page) {
  await load(page, "visits.csv", visits);
  await set(page, { ...COMPARISON, task: "models", deep: "off" });
  await choose(page, "groups", "patient");
  return page;
}

const start = async (t) => grouped(await openLesson(t, PORTFOLIO));

async function newTab(page, url = WORKBENCH) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  await settled(tab);
  return tab;
}

async function go(page, move) {
  await page[move]();
  await settled(page);
}

async function setType(page, column, type) {
  await page.getByText("Check how it was read").click();
  await page.getByLabel(`Type of ${column}`, { exact: true }).selectOption(type);
  await settled(page);
}

const storedRecords = (page) =>
  page.evaluate(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open("resample-lab"));
    const records = await result(database.transaction("tables").objectStore("tables").getAll());
    return records.map((record) => (record instanceof Uint8Array ? record.length : [record.version, record.name]));
  });

test("a reload and a new tab bring back the table, how it is read, and the settings", async (t) => {
  const page = await start(t);
  await setType(page, "z", "category");
  const before = await resultOf(page);
  assert.match(await textOf(page), /visits.csv and its settings are kept in this browser/);
  assert.deepEqual(await violations(page), []);
  assert.equal(await asksBeforeLeaving(page), false);
  await go(page, "reload");
  assert.deepEqual(await resultOf(page), before);
  const tab = await newTab(page);
  assert.deepEqual(await resultOf(tab), before);
  assert.equal(tab.url(), page.url());
});

test("a link's settings win over the kept ones, and do not replace them", async (t) => {
  const page = await start(t);
  const own = await newTab(
    page,
    `${WORKBENCH}?v=2&data=own&file=visits.csv&scheme=kfold&k=3&repeats=1&strata=y&deep=off`,
  );
  const { scheme, groups } = await planOf(own);
  assert.deepEqual([scheme.method, scheme.k, scheme.repeats, scheme.strata, groups], ["kfold", 3, 1, "y", null]);
  const example = await newTab(page, `${WORKBENCH}?v=2&data=Portfolio&deep=off`);
  assert.equal(await stat(example, "Rows used"), 100);
  await click(example, "Your table");
  assert.equal(await valueOf(example, "groups"), "patient");
  const stranger = await newTab(page, `${WORKBENCH}?v=2&data=own&file=theirs.csv`);
  assert.match(await textOf(stranger), /A link carries no data/);
});

test("a link that came without its table keeps its settings for it", async (t) => {
  const page = await openLesson(t, "workbench?v=2&data=own&file=visits.csv&groups=patient&strata=site&deep=off");
  await load(page, "visits.csv", visits);
  assert.equal((await planOf(page)).groups, "patient");
  assert.match(await textOf(page), /no column "site" \(Strata\)/);
});

test("the same file, or a new version of it, takes over the settings, and another table does not", async (t) => {
  const page = await start(t);
  await setType(page, "z", "category");
  const before = await resultOf(page);
  await load(page, "visits.csv", visits);
  assert.deepEqual(await resultOf(page), before);
  assert.equal((await storedRecords(page)).length, 2);
  await load(page, "visits (1).csv", `${visits}p1,1,1,1\n`);
  assert.deepEqual((await resultOf(page)).settings, { ...before.settings, file: "visits (1).csv" });
  assert.match(await page.getByRole("alert").innerText(), /takes over the settings of the earlier visits.csv/);
  await load(page, "visits.csv", other);
  assert.doesNotMatch(page.url(), /groups|reading|deep/);
  await load(page, "visits.csv", visits);
  assert.deepEqual(await resultOf(page), before);
});

test("a file that cannot be read leaves the kept one alone", async (t) => {
  const page = await start(t);
  const before = await resultOf(page);
  await load(page, "visits.csv", "a,b\n1,2\n3,4\n5,6,7\n");
  await go(page, "reload");
  assert.deepEqual(await resultOf(page), before);
});

test("two tabs keep their own tables, even of one name, and Back and Forward find the right one", async (t) => {
  const page = await start(t);
  const tab = await newTab(page);
  await load(tab, "visits.csv", other);
  for (const each of [page, tab]) await go(each, "reload");
  assert.deepEqual([await stat(page, "Rows used"), await stat(tab, "Rows used")], [120, 30]);
  await go(tab, "goBack");
  assert.deepEqual(await resultOf(tab), await resultOf(page));
  await go(tab, "goForward");
  assert.equal(await stat(tab, "Rows used"), 30);
  await tab.getByText("1 earlier table is kept").click();
  await click(tab, "Open visits.csv");
  assert.equal(await valueOf(tab, "groups"), "patient");
});

test("a bookmark opens its own file, and never another of the same name", async (t) => {
  const page = await openLesson(t, "workbench?task=bootstrap");
  await load(page, "data.csv", "y\n1\n2\n9\n");
  const bookmark = page.url();
  await load(page, "data.csv", "y\n10\n20\n90\n");
  const tab = await newTab(page, bookmark);
  assert.equal(await stat(tab, "Estimate"), 4);

  const released = await newTab(page, bookmark.replace(/&checksum=\w+/, ""));
  assert.match(await textOf(released), /has 2 tables named data.csv/);
  await released.getByRole("button", { name: "Open data.csv" }).first().click();
  await released.locator(".stats dd").first().waitFor();

  await click(tab, "Forget this table");
  const late = await newTab(page, bookmark);
  assert.match(await textOf(late), /made for another data.csv/);
  assert.equal(await late.locator(".stats dd").count(), 0);
});

test("Forget removes the table for good, and another tab that shows it says so", async (t) => {
  const page = await start(t);
  assert.deepEqual(await storedRecords(page), [[1, "visits.csv"], visits.length]);
  const tab = await newTab(page);
  await click(page, "Forget this table");
  assert.doesNotMatch(await textOf(page), /visits|Your table/);
  await tab.getByText("visits.csv is not kept").waitFor();
  await press(tab, "k", "Home");
  assert.deepEqual(await storedRecords(page), []);
  assert.deepEqual([await asksBeforeLeaving(page), await asksBeforeLeaving(tab)], [false, true]);
  await go(page, "goBack");
  assert.match(await textOf(page), /Choose the table again/);
});

test("every table is kept, and a slider never rewrites one", async (t) => {
  const page = await openLesson(t, "workbench?task=bootstrap");
  for (const name of "abcdef") await load(page, `${name}.csv`, `${name}\n1\n2\n9\n`);
  const names = (await storedRecords(page)).flatMap((record) => record[1] ?? []);
  assert.deepEqual(names.sort(), ["a.csv", "b.csv", "c.csv", "d.csv", "e.csv", "f.csv"]);
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    window.written = new Set();
    IDBObjectStore.prototype.put = function (value, key) {
      window.written.add(key.split(":")[0]);
      return put.call(this, value, key);
    };
  });
  await page.locator(".more:not([open]) summary").click();
  await press(page, "level", "Home", "End");
  await page.waitForFunction(() => window.written.size > 0);
  assert.deepEqual(await page.evaluate(() => [...window.written]), ["about"]);
});

test("where storage is full, the page says so, asks before leaving, and can try again", async (t) => {
  const page = await openLesson(t, PORTFOLIO);
  await page.evaluate(() => {
    window.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("No room.", "QuotaExceededError");
    };
  });
  await grouped(page);
  assert.match(await textOf(page), /visits.csv is not kept: this browser's storage is full/);
  await click(page, "Lessons", "link");
  assert.equal(await asksBeforeLeaving(page), true);
  await click(page, "Workbench", "link");
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = window.put;
  });
  await click(page, "Try again");
  assert.equal(await asksBeforeLeaving(page), false);
  assert.equal(await valueOf(await newTab(page), "groups"), "patient");
});

test("where storage is blocked, as in a sandboxed frame, leaving asks first", async (t) => {
  const frame = `<iframe sandbox="allow-scripts allow-modals" width="1200" height="700" src="${WORKBENCH}?data=Portfolio"></iframe>`;
  const page = await visit(t, hostPage(frame));
  await settled(page.frameLocator("iframe"));
  const inside = await grouped(page.frames()[1]);
  await inside.getByText("storage is blocked").click();
  const asked = page.waitForEvent("dialog");
  await inside.evaluate(() => {
    setTimeout(() => location.reload());
  });
  assert.equal((await asked).type(), "beforeunload");
  await (await asked).dismiss();
  assert.equal(await valueOf(inside, "groups"), "patient");
});

test("on a host's page nothing is stored, and leaving asks until the analysis is saved", async (t) => {
  const element = '<resample-lab lesson="workbench" data="Portfolio"></resample-lab>';
  const page = await visit(t, hostPage(`<script src="${site}resample-lab.js"></script>${element}`));
  await settled(page);
  assert.equal(await asksBeforeLeaving(page), false);
  await grouped(page);
  assert.match(await textOf(page), /visits.csv is not kept: this page stores nothing/);
  assert.deepEqual(await page.evaluate(async () => [await indexedDB.databases(), localStorage.length]), [[], 0]);
  assert.equal(await asksBeforeLeaving(page), true);
  await saved(page, "Save analysis");
  assert.equal(await asksBeforeLeaving(page), false);
  await press(page, "k", "Home");
  assert.equal(await asksBeforeLeaving(page), true);
});

test("a table that came inside the page needs no keeping, and is read as its author read it", async (t) => {
  const page = await start(t);
  await setType(page, "z", "category");
  await page.getByRole("button", { name: "Embed" }).click();
  const copy = await visit(t, onDisk(t, await saved(page, "Download one HTML file")));
  await settled(copy);
  assert.deepEqual(await resultOf(copy), await resultOf(page));
  await press(copy, "k", "Home");
  assert.doesNotMatch(await textOf(copy), /kept/);
  assert.equal(await asksBeforeLeaving(copy), false);
});

test("the settings survive Your table, the examples, a type changed on one, and the header's links", async (t) => {
  const page = await start(t);
  const [before, link] = [await resultOf(page), page.url()];
  await click(page, "Your table");
  await click(page, "Workbench", "link");
  assert.deepEqual(await resultOf(page), before);
  await click(page, "Auto");
  await setType(page, "origin", "category");
  await choose(page, "target", "origin");
  await press(page, "k", "Home");
  await go(page, "reload");
  const example = await resultOf(page);
  assert.equal(await valueOf(page, "loss"), "log");
  await click(page, "Your table");
  assert.deepEqual(await resultOf(page), before);
  await click(page, "Lessons", "link");
  await click(page, "Workbench", "link");
  assert.deepEqual([await resultOf(page), page.url()], [before, link]);
  await click(page, "Auto");
  assert.deepEqual(await resultOf(page), example);
});

test("the features follow the target and the groups after one is unticked, but a link's own list stands", async (t) => {
  const page = await openLesson(t, PORTFOLIO);
  const features = async () => (await planOf(page)).features.join(" ");
  await load(page, "visits.csv", visits);
  await set(page, { ...COMPARISON, task: "models", deep: "off" });
  await click(page, "z", "checkbox");
  assert.equal(await features(), "x");
  await choose(page, "groups", "patient");
  await choose(page, "target", "x");
  assert.equal(await features(), "y");
  await click(page, "patient", "checkbox");
  await go(page, "reload");
  assert.equal(await features(), "patient y");

  await page.goto(`${WORKBENCH}?v=2&data=Auto&deep=off&groups=year&features=%5B%22weight%22%2C%22year%22%5D`);
  await settled(page);
  assert.equal(await features(), "weight year");
  await click(page, "cylinders", "checkbox");
  assert.equal(await features(), "cylinders weight year");
});
