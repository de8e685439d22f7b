import { html, nothing } from "lit";
import { LESSONS } from "../lessons/index.js";

/** @param {string} asked the lesson that the link named, if any */
export const home = (asked) =>
  html`<div class="home">
    ${asked ? html`<p class="notice" role="alert">Ignored “${asked.slice(0, 60)}”: there is no such lesson. Here are all of them.</p>` : nothing}
    <div class="hero">
      <div>
        <h1>How good is your model, really?</h1>
        <p>See hold-out, cross-validation and the bootstrap at work. Every figure is computed live, in your browser.</p>
      </div>
      <p class="start">
        <a class="primary" href="#overfitting">Start the course</a><a href="#workbench">Use your own data</a>
      </p>
    </div>
    <ol>
      ${[...LESSONS].map(
        ([name, { title, question }], i) =>
          html`<li>
            <a href="#${name}"
              ><resample-lab lesson=${name} cover aria-hidden="true"></resample-lab>
              <h2>${i + 1}. ${title}</h2>
              <p>${question}</p></a
            >
          </li>`,
      )}
      <li class="own">
        <a href="#workbench"
          ><h2>The workbench</h2>
          <p>Drop in a CSV or a workbook, and get an honest error estimate. Your data never leaves this browser.</p></a
        >
      </li>
    </ol>
    <p class="credit">
      The Auto, Carseats, OJ and Portfolio data come from the ISLP package by James, Witten, Hastie, Tibshirani and
      Taylor (BSD 3-clause).
    </p>
  </div>`;
