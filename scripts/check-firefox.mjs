/** Opens each lesson's first step and its Explore in Firefox, and checks that it says what it says in Chromium. */
import { spawn } from "node:child_process";
import { setTimeout as wait } from "node:timers/promises";
import { launchChromium } from "./browser.mjs";
import { findProgram, stop } from "./shell.mjs";

if (!findProgram("geckodriver")) stop("Install Firefox and geckodriver, and put them on the PATH.");
const PORT = 4459;
const address = new URL("../dist/standalone.html", import.meta.url).href;
const ANSWER = `new Promise((done) => setInterval(() => {
  const lab = document.querySelector("main > resample-lab");
  if (lab && lab.status !== "busy") done(lab.status + ": " + lab.result?.answer);
}, 200))`;

/** @type {(path: string, body?: object) => Promise<any>} */
async function command(path, body) {
  const response = await fetch(`http://127.0.0.1:${PORT}/session${path}`, {
    method: body ? "POST" : "DELETE",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  const { value } = await response.json();
  if (!response.ok) throw new Error(value.message);
  return value;
}

const driver = spawn("geckodriver", ["--port", String(PORT)], { stdio: "ignore" });
const chromium = await launchChromium();
try {
  const page = await chromium.newPage();
  await page.goto(address);
  const firstSteps = await page
    .locator("li a")
    .evaluateAll((links) => links.map((link) => String(Reflect.get(link, "href"))));
  const links = [...firstSteps, ...firstSteps.map((link) => link.split("?")[0]), `${address}#workbench`];
  await wait(1000);
  const options = { "moz:firefoxOptions": { args: ["-headless"] }, timeouts: { script: 120_000 } };
  const { sessionId } = await command("", { capabilities: { alwaysMatch: options } });
  for (const url of links) {
    await Promise.all([page.goto(url), command(`/${sessionId}/url`, { url })]);
    const inFirefox = command(`/${sessionId}/execute/sync`, { script: `return ${ANSWER}`, args: [] });
    const [expected, answer] = await Promise.all([page.evaluate(ANSWER), inFirefox]);
    const agrees = answer === expected && answer.startsWith("ready");
    console.log(agrees ? "ok" : `FAIL (${answer})`, new URL(url).hash);
    if (!agrees) process.exitCode = 1;
  }
  await command(`/${sessionId}`);
} finally {
  driver.kill();
  await chromium.close();
}
