/**
 * Opens every step, every Explore, the workbench and the courses in Firefox or WebKit, and checks that each says what it says in
 * Chromium, in the same colours. Screenshots go to test-results/.
 */
import { spawn } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as wait } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { launchChromium } from "./browser.mjs";
import { findProgram, root, stop } from "./shell.mjs";

/** @type {Record<string, { driver: string, options: object, advice: string }>} */
const BROWSERS = {
  firefox: {
    driver: "geckodriver",
    options: { "moz:firefoxOptions": { args: ["-headless"] } },
    advice: "Install Firefox and geckodriver, and put them on the PATH.",
  },
  webkit: {
    driver: "WebKitWebDriver",
    options: {},
    advice: "Install WebKitGTK's driver (Debian: webkit2gtk-driver). Without a display, run this under xvfb-run.",
  },
};
const name = process.argv[2];
const { driver, options, advice } = BROWSERS[name] ?? stop("Name a browser: firefox or webkit.");
if (!findProgram(driver)) stop(advice);

const COURSES = ["#course", "#course?example=lecture", "#course?example=lab", "#course?example=lab&view=present"];
const PORT = 4459;
const WINDOW = { width: 1280, height: 900 };
const address = new URL("../dist/standalone.html", import.meta.url).href;
const pictures = join(root, "test-results", name);

/** Runs in the page. Waits for the lesson, and gives what should be the same in every browser. */
async function observe() {
  const lab = /** @type {import("../www/element/resample-lab.js").ResampleLab} */ (
    document.querySelector("main > resample-lab")
  );
  do await new Promise((done) => setTimeout(done, 200));
  while (lab.status === "busy");
  const shadow = /** @type {ShadowRoot} */ (lab.shadowRoot);
  const probe = /** @type {Element} */ (shadow.querySelector(".root")).appendChild(document.createElement("i"));
  const colours = ["train", "validation", "test", "a", "b"].map((role) => {
    probe.className = role;
    return getComputedStyle(probe).color;
  });
  probe.remove();
  return {
    status: lab.status,
    answer: lab.result?.answer ?? null,
    colours,
    steps: Math.max(0, shadow.querySelectorAll(".stepper button").length - 1),
    overflows: document.documentElement.scrollWidth > innerWidth,
  };
}

/** Runs in the page. Gives the same of a course: its words and each of its figures' answers, and in the editor its mistakes. */
async function observeCourse() {
  /** @typedef {import("../www/element/resample-lab.js").ResampleLab} Lab */
  const editor = /** @type {import("../www/editor/editor.js").Editor | null} */ (
    document.querySelector("resample-lab-editor")
  );
  const course = /** @type {Lab} */ ((editor?.renderRoot ?? document).querySelector("resample-lab"));
  const labs = /** @type {Lab[]} */ ([...course.renderRoot.querySelectorAll("resample-lab")]);
  for (const lab of labs) await lab.finish();
  do await new Promise((done) => setTimeout(done, 200));
  while (editor?.isChecking);
  return {
    status: course.status,
    answers: labs.map((lab) => lab.result?.answer ?? null),
    words: [...course.renderRoot.querySelectorAll(".written, .ask")].map(({ textContent }) => textContent),
    mistakes: editor?.mistakes ?? [],
    steps: 0,
    overflows: document.documentElement.scrollWidth > innerWidth,
  };
}

/** @type {(method: string, path: string, body?: object) => Promise<unknown>} */
async function command(method, path, body) {
  const response = await fetch(`http://127.0.0.1:${PORT}/session${path}`, {
    method,
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  const { value } = await response.json();
  if (!response.ok) throw new Error(value.message);
  return value;
}

/** @param {import("playwright-core").Page} page @param {string} session */
async function checkLessons(page, session) {
  const execute = (/** @type {string} */ script) => command("POST", `/${session}/execute/sync`, { script, args: [] });
  /** @type {(hash: string, look?: () => Promise<{ status: string, steps: number }>) => Promise<{ steps: number }>} */
  async function check(hash, look = observe) {
    const url = address + hash;
    await Promise.all([page.goto(url), command("POST", `/${session}/url`, { url })]);
    await execute(`window.errors ??= []; onerror = onunhandledrejection = (e) => errors.push(String(e.reason ?? e))`);
    // Marks travel from the last step to this one.
    await wait(1000);
    const [expected, seen] = await Promise.all([page.evaluate(look), execute(`return (${look})()`)]);
    const errors = await execute("return errors.splice(0)");
    const picture = Buffer.from(String(await command("GET", `/${session}/screenshot`)), "base64");
    writeFileSync(join(pictures, `${hash.slice(1).replace(/[?&]\w+=/g, "-")}.png`), picture);
    if (expected.status === "ready" && isDeepStrictEqual([seen, errors], [expected, []])) console.log("ok", hash);
    else {
      console.log("FAIL", hash, { chromium: expected, [name]: seen, errors });
      process.exitCode = 1;
    }
    return expected;
  }

  await page.goto(address);
  const links = await page.locator("li a").evaluateAll((links) => links.map((link) => link.getAttribute("href") ?? ""));
  if (links.length === 0) throw new Error("The home page lists no lessons.");
  const lessons = links.map((link) => link.split("?")[0]);
  for (const hash of COURSES) await check(hash, observeCourse);
  for (const lesson of new Set([...lessons, "#workbench", "#workbench?data=simulated"])) {
    const { steps } = await check(lesson);
    for (let step = 1; step <= steps; step++) await check(`${lesson}?step=${step}`);
  }
}

mkdirSync(pictures, { recursive: true });
const server = spawn(driver, [`--port=${PORT}`], { stdio: "ignore" });
const chromium = await launchChromium();
try {
  const page = await chromium.newPage({ viewport: WINDOW });
  await wait(1000);
  const capabilities = { alwaysMatch: { ...options, timeouts: { script: 120_000 } } };
  const { sessionId } = /** @type {{ sessionId: string }} */ (await command("POST", "", { capabilities }));
  try {
    await command("POST", `/${sessionId}/window/rect`, WINDOW);
    const script = `return matchMedia("(prefers-color-scheme: dark)").matches`;
    const isDark = await command("POST", `/${sessionId}/execute/sync`, { script, args: [] });
    await page.emulateMedia({ colorScheme: isDark ? "dark" : "light" });
    await checkLessons(page, sessionId);
  } finally {
    await command("DELETE", `/${sessionId}`);
  }
} finally {
  server.kill();
  await chromium.close();
}
