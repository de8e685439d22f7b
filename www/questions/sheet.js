/** The sheet of answers and score that a student hands in. */
import { html, nothing, render } from "lit";
import styles from "./sheet.css";

/**
 * @typedef {object} Sheet
 * @property {string} title
 * @property {string} [student]
 * @property {number} [seed]
 * @property {{ ask: string, given?: string, isRight?: boolean, seed?: number }[]} entries with a seed where it is not the sheet's
 */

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
              <td>${isRight ? "✓ right" : given ? "✗ wrong" : ""}</td>
            </tr>`,
        )}
      </tbody>
    </table>
    <h2>Score: ${entries.filter(({ isRight }) => isRight).length} of ${entries.length}</h2>
    <p class="note">Resample Lab. ${PRACTICE}</p>`;

/**
 * It stays until the next sheet, since some browsers print after `print` returns.
 * @type {HTMLIFrameElement | undefined}
 */
let frame;

/**
 * Prints from a frame of its own, so that none of the host page comes with it.
 * @param {Sheet} sheet
 * @returns {boolean} false in a sandbox, which shuts us out of our own frame
 */
export function printSheet(sheet) {
  frame?.remove();
  frame = Object.assign(document.createElement("iframe"), { title: "Answer sheet", inert: true });
  frame.style.cssText = "position: fixed; width: 0; height: 0; border: 0";
  const page = document.body.appendChild(frame).contentDocument;
  if (!page?.defaultView) return false;
  const rules = new page.defaultView.CSSStyleSheet();
  rules.replaceSync(styles);
  page.adoptedStyleSheets = [rules];
  page.title = [sheet.title, sheet.student].filter(Boolean).join(" - ");
  render(renderSheet(sheet), page.body);
  page.defaultView.print();
  return true;
}
