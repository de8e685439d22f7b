/** Prints from a frame of its own, so that none of the host page comes with it. */
import { render } from "lit";

/**
 * It stays until the next page, since some browsers print after `print` returns.
 * @type {HTMLIFrameElement | undefined}
 */
let frame;

/**
 * @param {string} title
 * @param {unknown} content
 * @param {string} styles
 * @returns {Promise<boolean>} false in a sandbox, which shuts us out of our own frame
 */
export async function printPage(title, content, styles) {
  frame?.remove();
  frame = Object.assign(document.createElement("iframe"), { title: "Page to print", inert: true });
  frame.style.cssText = "position: fixed; width: 0; height: 0; border: 0";
  const page = document.body.appendChild(frame).contentDocument;
  if (!page?.defaultView) return false;
  const rules = new page.defaultView.CSSStyleSheet();
  rules.replaceSync(styles);
  page.adoptedStyleSheets = [rules];
  page.title = title;
  render(content, page.body);
  await Promise.allSettled([...page.images].map((image) => image.decode()));
  page.defaultView?.print();
  return true;
}
