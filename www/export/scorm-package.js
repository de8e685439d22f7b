/** Writes a course as a SCORM 1.2 package: one page, which plays it. */
import { strToU8, zipSync } from "fflate";
import { escaped, scriptText } from "./escape.js";

/** @typedef {{ title: string, text: string }} Course */

/** Version 1 listed lessons, where this holds a course's text. */
const VERSION = 2;

/** @type {(title: string, files: string[]) => string} */
const manifest = (title, files) => `<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="resample-lab" version="1" xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2" xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata><schema>ADL SCORM</schema><schemaversion>1.2</schemaversion></metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>${escaped(title)}</title>
      <item identifier="lessons" identifierref="page" isvisible="true"><title>${escaped(title)}</title></item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="index.html">
      ${files.map((file) => `<file href="${file}"/>`).join("")}
    </resource>
  </resources>
</manifest>
`;

/** @param {Course} course The script is a file of its own, since a platform may forbid inline ones. */
const page = (course) => `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(course.title)}</title><link rel="icon" href="data:,">
<body><noscript>These lessons compute in your browser, so they need JavaScript.</noscript>
<script type="application/json" id="resample-lab-course">${scriptText({ version: VERSION, text: course.text })}</script>
<script src="resample-lab.js"></script></body></html>
`;

/** @param {Course} course */
export async function scormPackage(course) {
  const { default: wholeLab } = await import("built:whole-lab");
  const files = { "index.html": page(course), "resample-lab.js": wholeLab };
  // XML cannot hold these, even escaped.
  const title = course.title.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ");
  const all = Object.entries({ "imsmanifest.xml": manifest(title, Object.keys(files)), ...files });
  return zipSync(Object.fromEntries(all.map(([name, text]) => [name, strToU8(text)])));
}
