/** The session's history. An entry that has been shown holds `{ version: 1, table, edits }`. */

/**
 * @typedef {object} Entry
 * @property {string} [table] the id of the reader's table
 * @property {import("../walk/point-editor.js").Edits} [edits] to the reader's dots
 */

const VERSION = 1;
const STEPPING_KEYS = /^(Arrow|Page|Home$|End$)/;

/** @returns {Entry | undefined} nothing, if a link has only just made the entry */
export const currentEntry = () => (history.state?.version === VERSION ? history.state : undefined);

/**
 * Changes the address without navigating. A sandboxed frame may refuse, and then only the link goes stale.
 * @param {Entry & { hash?: string, isNew?: boolean }} entry
 */
export function writeEntry({ hash, isNew = false, ...entry }) {
  try {
    // In a frame there are no new entries, as they would take over the host's Back button.
    history[isNew && parent === window ? "pushState" : "replaceState"]({ version: VERSION, ...entry }, "", hash);
  } catch {
    // See above.
  }
}

/** One drag, or one run of arrow keys on a control, is one gesture, and earns one entry. */
export class Gestures {
  /** @type {{ setting?: string, isOpen: boolean } | undefined} the last change; `isOpen` if its drag goes on */
  #last;
  #isStepping = false;

  constructor() {
    const notice = (/** @type {Event} */ event) => {
      this.#isStepping = event instanceof KeyboardEvent && STEPPING_KEYS.test(event.key);
      if (!this.#isStepping && !this.#last?.isOpen) this.end();
    };
    for (const type of ["keydown", "pointerdown"]) addEventListener(type, notice, true);
  }

  /**
   * Notes a change, and says whether it belongs to the gesture that made the last one.
   * @param {{ setting?: string, commit: boolean }} change
   */
  continues({ setting, commit }) {
    // Each step of a walk-through is a place of its own.
    const isRun = this.#isStepping && !!setting && setting === this.#last?.setting && setting !== "step";
    const continues = isRun || !!this.#last?.isOpen;
    this.#last = commit && !this.#isStepping ? undefined : { setting, isOpen: !commit };
    return continues;
  }

  end() {
    this.#last = undefined;
  }
}
