/** The ways to put a lesson, as it is set up, into another page. */
import { versioned, writeLink } from "../stored/link.js";
import { escaped, scriptText } from "./escape.js";
import { NARROWEST, WIDEST } from "./frame-height.js";

/** @typedef {{ lesson: string, title: string, pairs: [string, string][], site?: string, height: number }} Embed */

/** In pixels: what a host page usually leaves beside a frame on a small screen. */
const HOST_MARGINS = 40;

/** In pixels: the size of a slide. */
const SLIDE = { width: 960, height: 540 };

/** @type {(embed: Embed, setting: string) => boolean} */
export const sets = ({ pairs }, setting) => pairs.some(([name]) => name === setting);

/** @param {Embed} embed The height of what fits itself to its frame, where Explore takes the room that it needs. */
export function fixedHeight(embed) {
  if (sets(embed, "step")) return embed.height;
  return sets(embed, "figure") ? SLIDE.height : undefined;
}

/** @type {(embed: Embed, page: string) => string} */
export const link = ({ lesson, pairs }, page) => page + writeLink(lesson, pairs);

/** @type {(embed: Embed, page: string, heights: import("./frame-height.js").Heights) => string} */
export function iframe(embed, page, { wide, narrow }) {
  const source = link({ ...embed, pairs: [...embed.pairs, ["view", "embed"]] }, page);
  // An attribute cannot hold a media query, but this steep a clamp switches heights as one would.
  const onPhones = `; height: clamp(${wide}px, (${NARROWEST + HOST_MARGINS}px - 100vw) * 1000, ${narrow}px)`;
  const style = `border: 0; max-width: ${sets(embed, "figure") ? SLIDE.width : WIDEST}px${narrow > wide ? onPhones : ""}`;
  return `<iframe src="${escaped(source)}" title="${escaped(embed.title)}" width="100%" height="${wide}" style="${style}" loading="lazy"></iframe>`;
}

/** @type {(embed: Pick<Embed, "lesson" | "pairs">, inside?: string) => string} */
function element({ lesson, pairs }, inside = "") {
  const attributes = versioned(lesson, pairs)
    .map(([name, text]) => ` ${name}="${escaped(text)}"`)
    .join("");
  return `<resample-lab lesson="${lesson}"${attributes}>${inside}</resample-lab>`;
}

/** @type {(embed: Embed, script: string) => string} */
export const scriptTag = (embed, script) => `<script src="${escaped(script)}"></script>\n${element(embed)}`;

/**
 * One offline file.
 * @param {Pick<Embed, "lesson" | "title" | "pairs">} embed
 * @param {string} inside the element's children, which show wherever scripts are blocked
 */
export async function pageFile(embed, inside) {
  const { default: wholeLab } = await import("built:whole-lab");
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(embed.title)}</title>
<style>html{color-scheme:light dark;font:16px/1.5 system-ui,sans-serif}body{margin:0 auto;max-width:1280px}resample-lab[figure]{--rl-height:100vh}img{max-width:100%;break-inside:avoid}resample-lab:not(:defined){display:block;padding:16px}</style>
<main>${element(embed, `<h1>${escaped(embed.title)}</h1>${inside}`)}</main>
<script>${wholeLab}</script></html>\n`;
}

/** @type {(embed: Embed, still: { answer: string, pictures: { title: string, url: string }[], analysis?: string }) => Promise<string>} */
export function htmlFile(embed, { answer, pictures, analysis }) {
  const images = pictures.map(({ title, url }) => `<img alt="${escaped(title)}" src="${escaped(url)}">`).join("\n");
  const data = analysis ? `<script type="application/json">${scriptText(JSON.parse(analysis))}</script>` : "";
  return pageFile(embed, `<p>${sets(embed, "answer") ? "" : escaped(answer)}</p>\n${images}${data}`);
}
