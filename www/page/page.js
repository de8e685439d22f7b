/** The site round the element. Only this folder touches the URL and storage. */
import { html, nothing, render } from "lit";
import { HEADINGS, findLesson } from "../element/catalogue.js";
import { DISPLAY_ATTRIBUTES, ResampleLab } from "../element/resample-lab.js";
import { readLink, writeLink } from "../link.js";
import { writeSettings } from "../settings.js";
import { markFinished } from "./finished.js";
import { Gestures, currentEntry, writeEntry } from "./history.js";
import { Links } from "./links.js";
import { anticipate, anticipateLinks, failureNotice, isMissing, loadLessons, loadingNotice } from "./loading.js";
import { banner, neighbour, onward } from "./navigation.js";
import { SHOWN_AT_HOME, home } from "./home.js";
import homeStyles from "./home.css";
import styles from "./page.css";
import { openTableStore } from "./table-store.js";

/** @typedef {{ name: string, pairs: [string, string][], entry: ReturnType<typeof currentEntry> }} Visit one arrival at a link */

/** @type {(pair: [string, string]) => boolean} */
const isDisplay = ([key, text]) => DISPLAY_ATTRIBUTES.includes(key) || (key === "view" && text === "embed");

/** @type {(element: ResampleLab, options: Map<string, string>) => void} */
function setDisplay(element, options) {
  element.fills = options.has("view") ? "frame" : "site";
  const hide = [options.get("hide"), options.has("view") && "actions"].filter(Boolean).join();
  for (const key of DISPLAY_ATTRIBUTES) {
    const text = key === "hide" ? hide : options.get(key);
    if (text) element.setAttribute(key, text);
    else element.removeAttribute(key);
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
  const [links, gestures] = [new Links(), new Gestures()];
  /** @type {[string, string][]} */
  let display = [];
  let shown = "";
  /** @type {Visit | undefined} A lesson may arrive after the reader has gone elsewhere. */
  let latest;

  /** @type {(element: ResampleLab, isNew: boolean) => void} Puts the element's settings into the address. */
  const record = (element, isNew) => {
    const pairs = [...writeSettings(findLesson(shown)?.controls ?? {}, element.settings), ...display];
    const [hash, table] = [writeLink(shown, pairs), element.tables?.own?.id];
    links.note(shown, pairs);
    if (hash !== location.hash || table !== currentEntry()?.table) writeEntry({ hash, table, isNew });
  };

  const elementFor = (/** @type {string} */ name) => {
    const element =
      elements.get(name) ?? Object.assign(new ResampleLab(), { lesson: name, site: location.href.split("#")[0] });
    if (elements.has(name)) return element;
    if (name === "workbench") element.tables?.keepIn(openTableStore());
    element.addEventListener("finish", () => {
      markFinished(name);
      anticipate(neighbour(name, 1));
    });
    element.addEventListener("settingschange", (event) => {
      const change = /** @type {CustomEvent} */ (event).detail;
      if (name === shown) record(element, !gestures.continues(change) && !change.isMinor);
    });
    elements.set(name, element);
    return element;
  };

  /** @type {(element: ResampleLab, link: { id?: string, isPlain: boolean, isFirstVisit: boolean }) => Promise<void>} */
  const restoreTable = async (element, { id, isPlain, isFirstVisit }) => {
    const { hash } = location;
    await element.tables?.restore({ id, resumes: isPlain && isFirstVisit });
    if (location.hash !== hash) return;
    if (isPlain) record(element, false);
    else writeEntry({ table: id ?? element.tables?.own?.id });
  };

  /** @param {Visit} visit Gives the lesson's element, set up as the link says. */
  const setUp = ({ name, pairs, entry }) => {
    const isFirstVisit = !elements.has(name);
    const element = elementFor(name);
    // The workbench's plain link leads to the work in hand. Any other link, and Back, say what to show.
    const isPlain = name === "workbench" && !entry && pairs.every(([key]) => key === "theme");
    setDisplay(element, new Map(display));
    if (!isPlain) element.settings = Object.fromEntries(pairs.filter((pair) => !isDisplay(pair)));
    if (name === "workbench") restoreTable(element, { id: entry?.table, isPlain, isFirstVisit });
    return element;
  };

  /** @type {(visit: Visit, failure?: unknown) => void} Draws as much as has been loaded. */
  const draw = (visit, failure) => {
    const { name } = visit;
    const frame = (/** @type {unknown} */ part) => (new Map(display).has("view") ? nothing : part);
    const content = () => {
      if (!HEADINGS.has(name)) return html`${failure}${home(name, links)}`;
      if (isMissing(name)) return failure ?? loadingNotice;
      return html`${setUp(visit)}${frame(onward(name, links))}`;
    };
    render(
      html`${frame(banner(name, links))}
        <main tabindex="-1">${content()}</main>`,
      body,
    );
  };

  /** @param {Visit} visit Draws at once, and again if there were lessons to wait for. */
  const show = (visit) => {
    const missing = (HEADINGS.has(visit.name) ? [visit.name] : SHOWN_AT_HOME).filter(isMissing);
    draw(visit);
    if (missing.length === 0) return;
    const retry = () => {
      show(visit);
      body.querySelector("main")?.focus({ preventScroll: true });
    };
    loadLessons(missing).then(
      () => visit === latest && draw(visit),
      (error) => visit === latest && draw(visit, failureNotice(error, retry)),
    );
  };

  /** @param {Event} [event] none when the page first opens */
  const route = (event) => {
    const { lesson: name, pairs } = readLink(location.hash);
    const [entry, left] = [currentEntry(), shown];
    [shown, display] = [name, pairs.filter(isDisplay)];
    links.note(name, pairs);
    gestures.end();
    if (!entry) writeEntry({});
    const options = new Map(display);
    document.title = HEADINGS.has(name) ? `${HEADINGS.get(name)?.title} · Resample Lab` : "Resample Lab";
    document.documentElement.dataset.theme = options.get("theme") ?? "";
    body.classList.toggle("embedded", options.has("view"));
    latest = { name, pairs, entry };
    show(latest);
    if (!entry && name !== left) scrollTo(0, 0);
    // The link that led here is gone, and the keyboard would start again from the header.
    if (event && document.activeElement?.matches("body, main")) {
      const card = entry && body.querySelector(`.parts a[href="${CSS.escape(links.firstStep(left))}"]`);
      /** @type {HTMLElement} */ (card ?? body.querySelector("main")).focus({ preventScroll: true });
    }
  };
  // Unlike hashchange, this comes before the browser scrolls back to the reader's place, which must by then be there.
  addEventListener("popstate", route);
  // The workbench's element is out of the page during a visit to a lesson, and cannot ask for itself.
  addEventListener(
    "beforeunload",
    (event) => elements.get("workbench")?.tables?.hasUnkeptWork && event.preventDefault(),
  );
  route();
  anticipateLinks(body);
  reportHeight(body);
}
