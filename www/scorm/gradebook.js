/** The learning platform, through SCORM 1.2's run-time API. */

/**
 * @typedef {object} Api Each call that changes something answers "true" or "false".
 * @property {(none: "") => string} LMSInitialize
 * @property {(name: string) => string} LMSGetValue
 * @property {(name: string, value: string) => string} LMSSetValue
 * @property {(none: "") => string} LMSCommit
 * @property {(none: "") => string} LMSFinish
 */

/** @type {(start: Window | null) => Api | undefined} The standard puts it in a window above ours. */
function apiAbove(start) {
  if (!start) return undefined;
  // A window of another origin lists only a few keys, and throws if it is asked for any other.
  const api = Reflect.ownKeys(start).includes("API") ? Reflect.get(start, "API") : undefined;
  return api ?? (start.parent === start ? undefined : apiAbove(start.parent));
}

/** @param {unknown} reply Some platforms answer with a boolean. */
const succeeded = (reply) => String(reply) === "true";

/** @param {number} milliseconds As hours, minutes and seconds. */
function timespan(milliseconds) {
  const seconds = Math.round(milliseconds / 1000);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(part).padStart(2, "0")).join(":");
}

export class Gradebook {
  #api;

  /** @returns {Gradebook | undefined} nothing outside a platform */
  static connect() {
    const api = apiAbove(window) ?? apiAbove(window.top?.opener);
    return api && succeeded(api.LMSInitialize("")) ? new Gradebook(api) : undefined;
  }

  /** @param {Api} api */
  constructor(api) {
    const read = (/** @type {string} */ name) => String(api.LMSGetValue(name) ?? "");
    this.#api = api;
    this.learner = read("cmi.core.student_id");
    this.saved = read("cmi.suspend_data");
    /** In review, or in a teacher's preview, nothing may change. */
    this.isRecording = !["browse", "review"].includes(read("cmi.core.lesson_mode"));
  }

  /**
   * @param {{ saved: string, location: string, isComplete: boolean, percent?: number }} report
   * @returns {boolean} whether the platform took it all
   */
  record({ saved, location, isComplete, percent }) {
    const values = {
      "cmi.suspend_data": saved,
      "cmi.core.lesson_location": location,
      ...(percent !== undefined && {
        "cmi.core.score.min": "0",
        "cmi.core.score.max": "100",
        "cmi.core.score.raw": String(Math.round(percent * 100) / 100),
      }),
      "cmi.core.lesson_status": isComplete ? "completed" : "incomplete",
      // Now, since a closing window may get no further word to the platform.
      "cmi.core.exit": "suspend",
      "cmi.core.session_time": timespan(performance.now()),
    };
    try {
      const replies = Object.entries(values).map(([name, value]) => this.#api.LMSSetValue(name, value));
      return [...replies, this.#api.LMSCommit("")].every(succeeded);
    } catch {
      // The platform's window has been closed, or has gone elsewhere.
      return false;
    }
  }

  finish() {
    if (this.isRecording) this.#api.LMSSetValue("cmi.core.session_time", timespan(performance.now()));
    this.#api.LMSFinish("");
  }
}
