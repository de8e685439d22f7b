/** The ways to put a lesson, as it is set up, into another page. */
/* global resampleLab */
import { writeLink } from "../link.js";

/** @typedef {{ lesson: string, title: string, pairs: [string, string][], site: string, height: number }} Embed */

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** @param {Embed} embed */
export const link = ({ site, lesson, pairs }) => site + writeLink(lesson, pairs);

/** @param {Embed} embed */
export function iframe(embed) {
  const source = link({ ...embed, pairs: [...embed.pairs, ["view", "embed"]] });
  return `<iframe src="${escaped(source)}" title="${escaped(embed.title)}" width="100%" height="${embed.height}" style="border: 0" loading="lazy"></iframe>`;
}

/** @type {(embed: Embed, inside?: string) => string} */
function element({ lesson, pairs }, inside = "") {
  const attributes = pairs.map(([name, text]) => ` ${name}="${escaped(text)}"`).join("");
  return `<resample-lab lesson="${lesson}"${attributes}>${inside}</resample-lab>`;
}

/** @param {Embed} embed */
export const scriptTag = (embed) =>
  `<script src="${escaped(new URL("resample-lab.js", embed.site).href)}"></script>\n${element(embed)}`;

/**
 * One offline file. The element's children show wherever scripts are blocked.
 * @param {Embed} embed
 * @param {{ answer: string, pictures: { title: string, url: string }[], analysis?: string }} still
 */
export function htmlFile(embed, { answer, pictures, analysis }) {
  const images = pictures.map(({ title, url }) => `<img alt="${escaped(title)}" src="${escaped(url)}">`).join("\n");
  const data = analysis ? `<script type="application/json">${analysis.replaceAll("<", "\\u003c")}</script>` : "";
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(embed.title)}</title>
<style>html{color-scheme:light dark;font:16px/1.5 system-ui,sans-serif}body{margin:0 auto;max-width:1280px}img{max-width:100%;break-inside:avoid}resample-lab:not(:defined){display:block;padding:16px}</style>
<main>${element(embed, `<h1>${escaped(embed.title)}</h1><p>${escaped(answer)}</p>\n${images}${data}`)}</main>
<script>(${resampleLab})()</script></html>\n`;
}
