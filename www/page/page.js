/** The site round the element. This is the only code that touches the URL. */
import { html, nothing, render } from "lit";
import { DISPLAY_ATTRIBUTES, ResampleLab, findLesson } from "../element/resample-lab.js";
import { readLink, writeLink } from "../link.js";
import { writeSettings } from "../settings.js";
import { markFinished } from "./finished.js";
import { banner, onward } from "./navigation.js";
import { home } from "./home.js";
import homeStyles from "./home.css";
import styles from "./page.css";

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
  sheet.replaceSync(styles + homeStyles);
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
    element.addEventListener("finish", () => markFinished(name));
    element.addEventListener("settingschange", (event) => {
      const { commit, isMinor } = /** @type {CustomEvent} */ (event).detail;
      const hash = writeLink(name, [...writeSettings(findLesson(name)?.controls, element.settings), ...display]);
      // One drag is one history entry. In a frame there are none, as they would take over the host's Back button.
      if (hash !== location.hash) setAddress(hash, !isMidChange && !isMinor && parent === window);
      isMidChange = !commit;
    });
    elements.set(name, element);
    return element;
  };

  /** @param {Event} [event] none when the page first opens */
  const route = (event) => {
    const { lesson: name, pairs } = readLink(location.hash);
    const isDisplay = (/** @type {[string, string]} */ [key, text]) =>
      DISPLAY_ATTRIBUTES.includes(key) || (key === "view" && text === "embed");
    [display, isMidChange] = [pairs.filter(isDisplay), false];
    const options = new Map(display);
    const element = findLesson(name) && elementFor(name);
    if (element) {
      element.fills = options.has("view") ? "frame" : "site";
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
    body.classList.toggle("embedded", options.has("view"));
    render(
      html`${options.has("view") ? nothing : banner(name)}
        <main tabindex="-1">${element ?? home(name)}${options.has("view") ? nothing : onward(name)}</main>`,
      body,
    );
    if (name !== shown) scrollTo(0, 0);
    // The link that led here is gone, and the keyboard would start again from the header.
    if (event && document.activeElement === body) body.querySelector("main")?.focus({ preventScroll: true });
    shown = name;
  };
  addEventListener("hashchange", route);
  route();
  reportHeight(body);
}
