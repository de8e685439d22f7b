/**
 * Tells a screen reader when the words of anything marked `data-spoken` have changed. A live region round those words would
 * not do: Orca reads only the part that changed, and leaves out each term that can be tapped.
 */

/** In milliseconds. After this, a reader who goes down the page no longer meets the words twice. */
const LINGER = 3000;

export class Announcer {
  node = Object.assign(document.createElement("div"), { className: "unseen announcer" });
  #region = Object.assign(document.createElement("div"), { ariaLive: "polite" });
  /** @type {WeakMap<Element, string>} */
  #said = new WeakMap();
  #hasListened = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #clearing;

  constructor() {
    // Closed, so that a script which reads the page finds each sentence once.
    this.node.attachShadow({ mode: "closed" }).append(this.#region);
  }

  /**
   * @param {ParentNode} root
   * @param {boolean} isAlone whether to say its first words too. On a page of many, they would all speak at once.
   */
  listenTo(root, isAlone) {
    const news = [...root.querySelectorAll("[data-spoken]")].flatMap((part) => {
      const [before, words] = [this.#said.get(part), String(part.textContent).replace(/\s+/g, " ").trim()];
      this.#said.set(part, words);
      return words && words !== before ? words : [];
    });
    if (news.length > 0 && (this.#hasListened || isAlone)) this.#say(news);
    this.#hasListened = true;
  }

  /** @param {string[]} passages */
  #say(passages) {
    const sentences = passages.map((words) => words.replace(/[^.?!]$/, "$&."));
    this.#region.replaceChildren(Object.assign(document.createElement("p"), { textContent: sentences.join(" ") }));
    clearTimeout(this.#clearing);
    this.#clearing = setTimeout(() => this.#region.replaceChildren(), LINGER);
  }
}
