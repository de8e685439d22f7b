// Installs the package and the crate outside the checkout, as a user would, and runs the README's examples.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { build, preview } from "vite";
import { launchChromium } from "../../scripts/browser.mjs";
import { root } from "../../scripts/shell.mjs";

const read = (name) => readFileSync(join(root, name), "utf8");
const example = (language) => new RegExp("```" + language + "\\n([^]*?)```").exec(read("README.md"))[1];
const expected = /\/\/ (.*)\n$/.exec(example("js"))[1];
const gitFlags = /`npm install (.*)git\+<its URL>`/.exec(read("README.md"))[1].split(" ").filter(Boolean);

const scratch = mkdtempSync(join(tmpdir(), "resample-lab-"));
const repository = join(scratch, "repository");
const runWith =
  (env) =>
  (cwd, program, ...args) =>
    execFileSync(program, args, { cwd, env: { ...process.env, ...env }, encoding: "utf8", stdio: "pipe" }).trim();
// The checkout's target folder already holds the compiled dependencies.
const run = runWith({ CARGO_TARGET_DIR: process.env.CARGO_TARGET_DIR ?? join(root, "target") });
// What is tested is the installing, so the wasm is compiled in the quickest way, and where it cannot replace the real one.
const runUnoptimized = runWith({
  CARGO_TARGET_DIR: join(root, "target", "install-test"),
  CARGO_PROFILE_RELEASE_OPT_LEVEL: "0",
  CARGO_PROFILE_RELEASE_LTO: "off",
});

function project(name, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(scratch, name, path)), { recursive: true });
    writeFileSync(join(scratch, name, path), text);
  }
  return join(scratch, name);
}

/** A repository of the working tree, so that uncommitted changes are tested too. */
function gitUrl() {
  if (!existsSync(repository)) {
    const tracked = run(root, "git", "ls-files", "-z").split("\0");
    for (const path of tracked.filter((path) => path && existsSync(join(root, path)))) {
      cpSync(join(root, path), join(repository, path));
    }
    const author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
    run(repository, "git", "init");
    run(repository, "git", "add", "--all");
    run(repository, "git", ...author, "commit", "--no-gpg-sign", "--message=test");
  }
  return pathToFileURL(repository).href;
}

async function firstLog(url) {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    const failed = new Promise((_, reject) => page.on("pageerror", reject));
    const logged = page.waitForEvent("console", (message) => message.type() === "log");
    const [message] = await Promise.all([Promise.race([logged, failed]), page.goto(url)]);
    return message.text();
  } finally {
    await browser.close();
  }
}

const TYPED = `${example("js")}
import type { AssessResult } from "resample-lab";
export const typed: AssessResult = answer;
// @ts-expect-error: unless the types have decayed to any.
assess(table, { target: "gain", models: [{ type: "unknown" }] });
`;
const compilerOptions = { strict: true, noEmit: true, module: "nodenext", target: "esnext", types: [] };

const SOURCES = {
  pack: () => [join(scratch, run(root, "npm", "pack", "--silent", "--pack-destination", scratch))],
  git: () => [...gitFlags, `git+${gitUrl()}`],
};

after(() => rmSync(scratch, { recursive: true, force: true }));

for (const [name, source] of Object.entries(SOURCES)) {
  describe(`the package, from ${name}`, () => {
    let app;
    before(() => {
      app = project(name, {
        "package.json": JSON.stringify({ private: true, type: "module" }),
        // npm 12's default, so that the README's command must work there whichever npm runs this.
        ".npmrc": "allow-git=none\n",
        "tsconfig.json": JSON.stringify({ compilerOptions, files: ["typed.ts"] }),
        "index.html": '<!doctype html><script type="module" src="/main.js"></script>',
        "main.js": example("js"),
        "typed.ts": TYPED,
      });
      runUnoptimized(app, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", ...source());
    });

    test("runs in Node", () => assert.equal(run(app, process.execPath, "main.js"), expected));

    test("has types", () => assert.equal(run(app, "tsc"), ""));

    test("runs in a Vite app", async () => {
      await build({ root: app, logLevel: "error" });
      const server = await preview({ root: app, logLevel: "error", preview: { host: "127.0.0.1", port: 0 } });
      try {
        assert.equal(await firstLog(server.resolvedUrls.local[0]), expected);
      } finally {
        await server.close();
      }
    });
  });
}

test("the crate runs as a git dependency", () => {
  // The checkout's versions and profile, so that its compiled dependencies serve.
  const profile = /^\[profile\.dev\][^[]*/m.exec(read("Cargo.toml"))?.[0] ?? "";
  const app = project("crate", {
    "Cargo.toml": `[package]\nname = "readme-example"\nedition = "2024"\n${profile}\n[profile.dev.package.resample-lab]\nopt-level = 0\n
[dependencies]\nresample-lab = { git = "${gitUrl()}" }\n`,
    "Cargo.lock": read("Cargo.lock"),
    "src/main.rs": example("rust"),
  });
  assert.equal(run(app, "cargo", "run", "--quiet"), expected);
});
