/** The site round the element. This is the only code that touches the URL. */
import { html, nothing, render } from "lit";
import { DISPLAY_ATTRIBUTES, ResampleLab, findLesson } from "../element/resample-lab.js";
import { LESSONS } from "../lessons/index.js";
import { readLink, writeLink } from "../link.js";
import { writeSettings } from "../settings.js";
import { home } from "./home.js";
import styles from "./page.css";

const ORDER = [...LESSONS.keys()];

/** @param {string} name the lesson on show */
function banner(name) {
  const index = ORDER.indexOf(name);
  /** @type {(steps: number, label: string, arrow: string) => unknown} */
  const step = (steps, label, arrow) => {
    const lesson = LESSONS.get(ORDER[index + steps]);
    return index >= 0 && lesson
      ? html`<a
          class="step"
          href="#${ORDER[index + steps]}"
          aria-label="${label}: ${lesson.title}"
          title=${lesson.title}
          >${arrow}</a
        >`
      : nothing;
  };
  return html`<header>
    <a class="brand" href="#">Resample Lab</a>
    <div class="place">
      ${step(-1, "Previous", "←")}
      ${findLesson(name) ? html`<h1>${index >= 0 ? `${index + 1}. ` : ""}${findLesson(name)?.title}</h1>` : nothing}
      ${step(1, "Next", "→")}
    </div>
    <nav aria-label="Site"><a href="#">Lessons</a><a href="#workbench">Workbench</a></nav>
  </header>`;
}

/**
 * Changes the address without navigating. A sandboxed frame may refuse, and then only the link goes stale.
 * @param {string} hash
 * @param {boolean} isNewEntry
 */
function setAddress(hash, isNewEntry) {
  try {
    history[isNewEntry ? "pushState" : "replaceState"](null, "", hash);
  } catch {
    // See above.
  }
}

/** @param {HTMLElement} body */
function reportHeight(body) {
  const report = () =>
    parent.postMessage({ subject: "lti.frameResize", height: Math.ceil(body.getBoundingClientRect().height) }, "*");
  if (parent !== window) new ResizeObserver(report).observe(body);
}

/** @param {HTMLElement} body */
export function startPage(body) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  document.adoptedStyleSheets = [sheet];
  /** @type {Map<string, ResampleLab>} Kept, so that the workbench still has its file after a visit to a lesson. */
  const elements = new Map();
  /** @type {[string, string][]} */
  let display = [];
  let [shown, isMidChange] = ["", false];

  const elementFor = (/** @type {string} */ name) => {
    const element =
      elements.get(name) ?? Object.assign(new ResampleLab(), { lesson: name, site: location.href.split("#")[0] });
    if (elements.has(name)) return element;
    element.addEventListener("settingschange", (event) => {
      const hash = writeLink(name, [...writeSettings(findLesson(name)?.controls, element.settings), ...display]);
      // One drag is one history entry. In a frame there are none, as they would take over the host's Back button.
      if (hash !== location.hash) setAddress(hash, !isMidChange && parent === window);
      isMidChange = !(/** @type {CustomEvent} */ (event).detail.commit);
    });
    elements.set(name, element);
    return element;
  };

  const route = () => {
    const { lesson: name, pairs } = readLink(location.hash);
    const isDisplay = (/** @type {[string, string]} */ [key, text]) =>
      DISPLAY_ATTRIBUTES.includes(key) || (key === "view" && text === "embed");
    [display, isMidChange] = [pairs.filter(isDisplay), false];
    const options = new Map(display);
    const element = findLesson(name) && elementFor(name);
    if (element) {
      const hide = [options.get("hide"), options.has("view") && "actions"].filter(Boolean).join();
      for (const [key, text] of Object.entries({
        ...Object.fromEntries(DISPLAY_ATTRIBUTES.map((key) => [key, options.get(key)])),
        hide,
      })) {
        if (text) element.setAttribute(key, text);
        else element.removeAttribute(key);
      }
      // Returning to the workbench by its plain link keeps the work there.
      if (name !== "workbench" || pairs.length > 0 || shown === name)
        element.settings = Object.fromEntries(pairs.filter((pair) => !isDisplay(pair)));
    }
    document.title = element ? `${findLesson(name)?.title} · Resample Lab` : "Resample Lab";
    document.documentElement.dataset.theme = options.get("theme") ?? "";
    render(
      html`${options.has("view") ? nothing : banner(name)}
        <main>${element ?? home(name)}</main>`,
      body,
    );
    if (name !== shown) scrollTo(0, 0);
    shown = name;
  };
  addEventListener("hashchange", route);
  route();
  reportHeight(body);
}
