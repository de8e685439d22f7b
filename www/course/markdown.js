/** Markdown as tokens, and tokens as a page. No text ever becomes markup, and nothing in it makes a request. */
import { tex } from "@mdit/plugin-tex";
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { html as tagged, unsafeStatic } from "lit/static-html.js";
import MarkdownIt from "markdown-it";
import temml from "temml";
import { filledIn } from "../questions/numbers.js";

/** @typedef {ReturnType<typeof MarkdownIt.prototype.parse>[number]} Token */
/** @typedef {(reference: string) => string} NumberAt */

// Without text_join an escaped brace stays a token of its own, and so starts no live number.
const parser = new MarkdownIt({ html: false }).use(tex, { delimiters: "all", render: () => "" }).disable("text_join");
// Markdown would take the stars of 2*3*4 for emphasis, and show 234.
parser.inline.ruler.before("emphasis", "product", (state, isSilent) => {
  if (!/^[a-z\d)]\*[a-z\d(]/i.test(state.src.slice(state.pos - 1, state.pos + 2))) return false;
  if (!isSilent) state.pending += "*";
  state.pos += 1;
  return true;
});
/** In ems and points. */
const LARGEST_IN_FORMULA = /** @type {[number, number]} */ ([20, 200]);

/** @param {string} text */
export const blockTokens = (text) => parser.parse(text, {});

/** @param {string} text */
export const inlineTokens = (text) => parser.parseInline(text, {});

/** @param {Token} image Any other would be fetched, and so tell its server who is reading. */
export const isEmbedded = (image) => String(image.attrGet("src")).startsWith("data:");

/** @type {(source: string, displayMode: boolean) => Element} Throws if it is not valid TeX. */
function formulaOf(source, displayMode) {
  const holder = document.createElement("span");
  temml.render(source, holder, { displayMode, throwOnError: true, maxSize: LARGEST_IN_FORMULA });
  return holder;
}

/** @type {(source: string, displayMode: boolean) => string | undefined} */
export function faultOfFormula(source, displayMode) {
  try {
    temml.renderToString(source, { displayMode, throwOnError: true });
  } catch (error) {
    return /** @type {Error} */ (error).message
      .replace(/^.*?: +/, "")
      .split(" at position")[0]
      .trim();
  }
}

/** @type {(source: string, isDisplayed: boolean) => unknown} */
const renderFormula = (source, isDisplayed) =>
  guard([source], () =>
    faultOfFormula(source, isDisplayed) ? html`<code>${source}</code>` : formulaOf(source, isDisplayed),
  );

/** @type {(token: Token, numberAt: NumberAt) => unknown} */
function renderLeaf(token, numberAt) {
  const { type, content, children } = token;
  switch (type) {
    case "inline":
      return renderTokens(children ?? [], numberAt);
    case "text":
      return filledIn(content, numberAt);
    case "softbreak":
      return "\n";
    case "hardbreak":
      return html`<br />`;
    case "hr":
      return html`<hr />`;
    case "code_inline":
      return html`<code>${content}</code>`;
    case "fence":
    case "code_block":
      return html`<pre tabindex="0"><code>${content}</code></pre>`;
    case "math_inline":
      return renderFormula(content, false);
    case "math_block":
      return html`<div class="displayed" tabindex="0">${renderFormula(content, true)}</div>`;
    case "image":
      return isEmbedded(token) ? html`<img src=${String(token.attrGet("src"))} alt=${content} />` : `[${content}]`;
    default:
      return content;
  }
}

/** @type {(opening: Token, inside: unknown[]) => unknown} */
function renderBranch(opening, inside) {
  const { tag, hidden } = opening;
  const alignment = opening.attrGet("style")?.replace("text-align:", "") ?? nothing;
  if (hidden) return inside;
  if (tag === "a")
    return html`<a href=${String(opening.attrGet("href"))} target="_blank" rel="noreferrer">${inside}</a>`;
  if (tag === "ol")
    return html`<ol dir="auto" start=${opening.attrGet("start") ?? 1}>
      ${inside}
    </ol>`;
  if (tag === "table")
    return html`<div class="table" tabindex="0">
      <table dir="auto">
        ${inside}
      </table>
    </div>`;
  if (tag === "th") return html`<th scope="col" class=${alignment}>${inside}</th>`;
  // The parser chooses the tag, from a fixed few. The page's own title is its one h1.
  const name = unsafeStatic(tag === "h1" ? "h2" : tag);
  const direction = /^(p|h\d|ul|blockquote)$/.test(tag) ? "auto" : nothing;
  return tagged`<${name} dir=${direction} class=${alignment}>${inside}</${name}>`;
}

/** @type {(tokens: Token[], numberAt: NumberAt) => unknown[]} */
export function renderTokens(tokens, numberAt) {
  /** @type {{ opening?: Token, inside: unknown[] }[]} */
  const open = [{ inside: [] }];
  for (const token of tokens) {
    if (token.nesting === 1) open.push({ opening: token, inside: [] });
    else {
      const closed = token.nesting === -1 ? open.pop() : undefined;
      open[open.length - 1].inside.push(
        closed?.opening ? renderBranch(closed.opening, closed.inside) : renderLeaf(token, numberAt),
      );
    }
  }
  return open[0].inside;
}

/** @type {(text: string, numberAt: NumberAt) => unknown} */
export const renderInline = (text, numberAt) => renderTokens(inlineTokens(text), numberAt);

/** @param {Token[]} tokens Their words, for where there can be no markup. */
export const plainTextOf = (tokens) =>
  tokens
    .flatMap((token) => token.children ?? token)
    .map(({ type, content }) => (type === "softbreak" ? " " : content))
    .join("");
