/** The site round the element. Only this folder touches the URL and storage. */
import { html, nothing, render } from "lit";
import { HEADINGS } from "../element/catalogue.js";
import { loadEngine } from "../engine/load.js";
import { readLink } from "../stored/link.js";
import { Elements, isDisplay } from "./elements.js";
import { currentEntry, writeEntry } from "./history.js";
import { Links } from "./links.js";
import { anticipateLinks, failureNotice, isMissing, loadLessons, loadingNotice } from "./loading.js";
import { EDITOR, banner, onward } from "./navigation.js";
import { SHOWN_AT_HOME, home } from "./home.js";
import homeStyles from "./home.css";
import styles from "../ui/page.css";

/** @import { Visit } from "./elements.js" */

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
  const links = new Links();
  const elements = new Elements(links);
  /** @type {Visit | undefined} A lesson may arrive after the reader has gone elsewhere. */
  let latest;

  /** @type {typeof import("./course-page.js") | undefined} */
  let courses;

  /** @type {(visit: Visit, name: string, main: () => unknown) => void} `name` is the page's, for the banner. */
  const drawPage = (visit, name, main) => {
    const drawLinks = () =>
      render(
        html`${visit.display.get("view") === "embed" ? nothing : banner(name, links)}
          <main tabindex="-1">${main()}</main>`,
        body,
      );
    links.onCarriedChange = drawLinks;
    drawLinks();
  };

  /** @param {Visit} visit */
  const showCourse = async (visit) => {
    drawPage(visit, "", () => loadingNotice);
    loadEngine().catch(() => {});
    try {
      courses ??= await import("./course-page.js");
      const { title, content } = await courses.coursePage(new Map(visit.pairs));
      if (visit !== latest) return;
      document.title = `${title ?? EDITOR} · Resample Lab`;
      drawPage(visit, title ? "" : "course", () => content);
    } catch (error) {
      if (visit === latest)
        drawPage(visit, "", () => failureNotice(/** @type {Error} */ (error), () => showCourse(visit)));
    }
  };

  /** @type {(visit: Visit, failure?: unknown) => void} Draws as much as has been loaded. */
  const draw = (visit, failure) => {
    const { name } = visit;
    const content = () => {
      if (!HEADINGS.has(name)) return html`${failure}${home(name, links)}`;
      if (isMissing(name)) return failure ?? loadingNotice;
      return elements.setUp(visit);
    };
    const main = content();
    const hasEnd = HEADINGS.has(name) && !isMissing(name) && visit.display.get("view") !== "embed";
    drawPage(visit, name, () => html`${main}${hasEnd ? onward(name, links) : nothing}`);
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
    const entry = currentEntry();
    const left = latest?.name ?? "";
    const display = new Map(pairs.filter(isDisplay));
    latest = { name, pairs, display, entry };
    links.onCarriedChange = undefined;
    links.note(name, pairs);
    elements.arrive(latest);
    if (!entry) writeEntry({});
    document.title = HEADINGS.has(name) ? `${HEADINGS.get(name)?.title} · Resample Lab` : "Resample Lab";
    document.documentElement.dataset.theme = display.get("theme") ?? "";
    body.classList.toggle("embedded", display.get("view") === "embed");
    (name === "course" ? showCourse : show)(latest);
    if (!entry && name !== left) scrollTo(0, 0);
    // The link that led here is gone, and the keyboard would start again from the header.
    if (event && document.activeElement?.matches("body, main")) {
      const card = entry && body.querySelector(`.parts a[href="${CSS.escape(links.firstStep(left))}"]`);
      /** @type {HTMLElement} */ (card ?? body.querySelector("main")).focus({ preventScroll: true });
    }
  };
  // Unlike hashchange, this comes before the browser scrolls back to the reader's place, which must by then be there.
  addEventListener("popstate", route);
  // An element is out of the page during a visit to another lesson, and cannot ask for itself.
  addEventListener(
    "beforeunload",
    (event) => (elements.hasUnkeptWork || courses?.hasUnkeptWork()) && event.preventDefault(),
  );
  route();
  anticipateLinks(body);
  reportHeight(body);
}
