/** The sheet of answers and score that a student hands in. */
import { html, nothing } from "lit";
import { printPage } from "../export/print.js";
import styles from "./sheet.css";

/**
 * @typedef {object} Sheet
 * @property {string} title
 * @property {string} [student]
 * @property {number} [seed]
 * @property {{ ask: unknown, isOpen?: boolean, given?: unknown, isRight?: boolean, seed?: number }[]} entries with a seed where it is not the sheet's
 */

export const UNPRINTABLE = "This page may not print by itself. Use your browser's Print command instead.";
export const PRACTICE = "This page marks practice, not exams, since it runs on your own device.";

/** @param {(boolean | undefined)[]} marks undefined where there is no answer yet */
export function scoreLine(marks) {
  const waiting = marks.filter((isRight) => isRight === undefined).length;
  if (waiting === marks.length) return "Your first answer to each is the one that counts.";
  const score = `${marks.filter(Boolean).length} of ${marks.length} right at the first try`;
  return `${score}${waiting > 0 ? `, with ${waiting} to go` : ""}.`;
}

/** @param {Sheet} sheet */
const renderSheet = ({ title, student, seed, entries }) =>
  html`<h1>${title}</h1>
    <p>
      <b>${student ?? "Name: ______________________"}</b> ·
      ${new Date().toLocaleDateString(undefined, { dateStyle: "long" })}
      ${seed === undefined ? nothing : `· seed ${seed}`}
    </p>
    <table>
      <thead>
        <tr>
          <th></th>
          <th>Question</th>
          <th>First answer</th>
          <th>Mark</th>
        </tr>
      </thead>
      <tbody>
        ${entries.map(
          ({ ask, given, isRight, seed }, i) =>
            html`<tr>
              <td>${i + 1}</td>
              <td>
                ${ask}${seed === undefined ? nothing : ` (Answered before this name was given, with seed ${seed}.)`}
              </td>
              <td>${given ?? "none"}</td>
              <td>${isRight ? "✓ right" : isRight === false ? "✗ wrong" : ""}</td>
            </tr>`,
        )}
      </tbody>
    </table>
    <h2>
      Score: ${entries.filter(({ isRight }) => isRight).length} of ${entries.filter(({ isOpen }) => !isOpen).length}
    </h2>
    <p class="note">Resample Lab. ${PRACTICE}</p>`;

/** @param {Sheet} sheet Returns false in a sandbox. */
export const printSheet = (sheet) =>
  printPage([sheet.title, sheet.student].filter(Boolean).join(" - "), renderSheet(sheet), styles);
