/** The tables that are on their way to the workbench. The latest choice wins, however slow an earlier one is to read. */
export class Openings {
  /** @type {Set<Promise<unknown>>} */
  #underWay = new Set();
  #latest = new AbortController();
  #session;

  /** @param {import("../../engine/session.js").Session} session */
  constructor(session) {
    this.#session = session;
  }

  get areUnderWay() {
    return this.#underWay.size > 0;
  }

  /** Stops those under way, and gives the signal that the next choice will abort. */
  supersede() {
    this.#latest.abort();
    this.#session.cancelOneOffs();
    this.#latest = new AbortController();
    return this.#latest.signal;
  }

  /** @param {(signal: AbortSignal) => Promise<void>} open */
  async start(open) {
    const opening = open(this.supersede());
    this.#underWay.add(opening);
    await opening.finally(() => this.#underWay.delete(opening));
  }

  async finished() {
    while (this.areUnderWay) await Promise.allSettled(this.#underWay);
  }
}
