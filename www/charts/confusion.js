import { svg } from "lit";
import { shortened, whole } from "../text/format.js";
import { canvas, textWidth } from "./frame.js";

/** @param {string} name Capitals are wider. */
const letterWidth = (name) => (/\p{Lu}{2}/u.test(name) ? 9.5 : 7);

/**
 * Counts by true class and predicted class, shaded by their share of the true class.
 * @param {{ classes: string[], counts: number[][] }} spec
 * @returns {import("./frame.js").Chart}
 */
export const confusion =
  ({ classes, counts }) =>
  (size) =>
    canvas(size, [], () => {
      const left = 28 + Math.max(...classes.map((name) => textWidth(shortened(name, 12))));
      const width = (size.width - left - 8) / classes.length;
      const height = (size.height - 46) / classes.length;
      const lines = counts.map((line, i) => {
        const total = line.reduce((sum, count) => sum + count, 0) || 1;
        const cells = line.map((count, j) => {
          const x = left + j * width;
          const y = 4 + i * height;
          return svg`<rect class="fill ${i === j ? "a" : "validation"}" fill-opacity=${0.06 + (0.5 * count) / total} x=${x} y=${y} width=${width * 0.98} height=${height * 0.97} rx="3"/>
          <text class="middle name ${height > 45 && width > 90 ? "count" : ""}" x=${x + width / 2} y=${y + height / 2 + 4}>${height > 13 && width > textWidth(whole(count)) ? whole(count) : ""}</text>`;
        });
        return svg`${cells}<text class="end" x=${left - 6} y=${8 + (i + 0.5) * height}>${height > 12 ? shortened(classes[i], 12) : ""}</text>
        <text class="middle" x=${left + (i + 0.5) * width} y=${size.height - 26}>${width > 14 ? shortened(classes[i], Math.floor(width / letterWidth(classes[i]))) : ""}</text>`;
      });
      return svg`${lines}<text class="middle name" x=${(left + size.width) / 2} y=${size.height - 5}>predicted class</text>
      <text class="middle name" dominant-baseline="central" transform="translate(9 ${size.height / 2 - 20}) rotate(-90)">true class</text>`;
    });
