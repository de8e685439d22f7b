/** The licences of what a bundle holds. */
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { root } from "./shell.mjs";

const read = (/** @type {string} */ path) => readFileSync(join(root, path), "utf8");

/** @param {string[]} inputs the bundled files */
export function notices(inputs) {
  const packages = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const notice = (/** @type {string} */ folder) => {
    const file = readdirSync(join(root, folder)).find((name) => /^licen[sc]e/i.test(name));
    return `${folder.split("node_modules/").pop()}\n\n${file ? read(join(folder, file)) : ""}`;
  };
  return [read("LICENSE-MIT"), read("data/LICENSE"), ...[...packages].map(notice)].join("\n\n");
}
