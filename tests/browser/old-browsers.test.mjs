// The build rewrites the stylesheets for older browsers, and must change no colour in doing so.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { bundleSite } from "../../scripts/build-site.mjs";
import { OLDEST_BROWSERS } from "../../scripts/oldest-browsers.mjs";
import { hostPage, settled, site, visit } from "./harness.mjs";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const asWritten = await bundleSite((path) => readFileSync(path, "utf8"));

test("the site has no light-dark(), which Safari lacks before 17.5", () => {
  const assets = readdirSync(new URL("../../dist/assets", import.meta.url)).map((name) => `assets/${name}`);
  for (const name of ["index.html", "resample-lab.js", ...assets])
    assert.ok(!read(`dist/${name}`).includes("light-dark("), name);
});

test("the README names the browsers that the build targets", () => {
  const readme = read("README.md").toLowerCase().replaceAll("\n", " ");
  for (const browser of Object.entries(OLDEST_BROWSERS)) assert.ok(readme.includes(browser.join(" ")), String(browser));
});

/** Each kind of element with its colours, on the page and in every shadow root. */
function colours() {
  const names = "color background-color border-left-color outline-color text-decoration-color fill stroke".split(" ");
  const within = (root) => {
    for (const animation of root.getAnimations()) if (animation instanceof CSSTransition) animation.finish();
    return [...root.querySelectorAll("*")].flatMap((node) => {
      const style = getComputedStyle(node);
      const own = [node.localName, node.classList, ...names.map((name) => style.getPropertyValue(name))].join(" ");
      return node.shadowRoot ? [own, ...within(node.shadowRoot)] : own;
    });
  };
  return [...new Set(within(document))].sort();
}

function setTheme(theme) {
  document.documentElement.dataset.theme = theme;
  document.querySelector("resample-lab").setAttribute("theme", theme);
}

const LOOKS = [
  { colorScheme: "light", theme: "", isDark: false },
  { colorScheme: "dark", theme: "", isDark: true },
  { colorScheme: "light", theme: "dark", isDark: true },
  { colorScheme: "dark", theme: "light", isDark: false },
  { colorScheme: "dark", theme: "dark", media: "print", isDark: false },
];
const TRAINING = { light: "rgb(11, 108, 189)", dark: "rgb(92, 176, 247)" };

for (const hash of ["k-fold", "classification?step=1", "validation-set?step=2"]) {
  test(`${hash} has the colours of its stylesheets in every theme`, async (t) => {
    const pages = [];
    for (const address of [`${site}standalone.html`, hostPage(asWritten["standalone.html"])]) {
      pages.push(await visit(t, `${address}#${hash}`));
      await settled(pages.at(-1));
    }
    for (const { theme, isDark, ...media } of LOOKS) {
      const seen = [];
      for (const page of pages) {
        await page.emulateMedia({ media: "screen", ...media });
        await page.evaluate(setTheme, theme);
        await settled(page);
        seen.push(await page.evaluate(colours));
      }
      assert.deepEqual(seen[0], seen[1]);
      if (hash === "k-fold") assert.ok(seen[0].join().includes(TRAINING[isDark ? "dark" : "light"]));
    }
  });
}
