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

/** @typedef {{ saved: string, location: string, isComplete: boolean, percent?: number, interactions: Record<string, string>, needsInteractions: boolean }} Report */

/** @type {(report: Report) => Record<string, string>} */
const valuesOf = ({ saved, location, isComplete, percent, interactions }) => ({
  ...interactions,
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
});

/**
 * Moodle sends only the values that have changed, and counts them as sent even if the request fails. So before values are
 * sent again, each that it is not known to have is first changed to one that does no harm.
 * @type {(values: Record<string, string>, confirmed: Record<string, string>) => Record<string, string>}
 */
function respelt(values, confirmed) {
  const respell = (/** @type {string} */ name, /** @type {string} */ value) => {
    if (name.startsWith("cmi.core.score")) return value.includes(".") ? `${value}0` : `${value}.0`;
    if (name === "cmi.core.lesson_status") return value === "completed" ? "incomplete" : "browsed";
    if (name === "cmi.core.exit") return "";
    if (name.endsWith(".id")) return `${value}_`;
    if (name.endsWith(".type")) return "performance";
    if (name.endsWith(".result")) return "unanticipated";
    return name === "cmi.core.session_time" ? value : `${value} `;
  };
  const inDoubt = Object.entries(values).filter(([name, value]) => confirmed[name] !== value);
  return Object.fromEntries(inDoubt.map(([name, value]) => [name, respell(name, value)]));
}

/** Whether the server that this page came from answers. */
const reachesServer = () =>
  fetch(location.href, { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(5000) }).then(
    ({ ok, redirected }) => ok && !redirected,
    () => false,
  );

export class Gradebook {
  #api;
  /** Whether a save may have been lost since the last whole one. */
  #isBehind = false;
  /** Whether the platform has all that was sent so far. */
  #isWhole = Promise.resolve(true);
  /** @type {Record<string, string>} the values of the last whole save */
  #confirmed = {};
  /** A platform's policy may forbid the page to ask its server anything. */
  #canCheck = reachesServer();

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
    const mode = read("cmi.core.lesson_mode");
    /** @type {"normal" | "browse" | "review"} "browse" is a preview. Work is recorded only in "normal". */
    this.mode = mode === "browse" || mode === "review" ? mode : "normal";
    // Moodle takes a lesson that is left as "not attempted" for completed, even after a preview.
    if (this.mode === "browse" && ["", "not attempted"].includes(read("cmi.core.lesson_status")))
      this.#commit({ "cmi.core.lesson_status": "browsed" });
  }

  /**
   * @param {Record<string, string>} values
   * @param {boolean} [needsInteractions] whether they hold something that the other values do not
   */
  #commit(values, needsInteractions = false) {
    try {
      // Interactions are optional in SCORM 1.2, so a platform that refuses them has still taken the grade.
      const replies = Object.entries(values).map(
        ([name, value]) =>
          succeeded(this.#api.LMSSetValue(name, value)) || (!needsInteractions && name.startsWith("cmi.interactions")),
      );
      return [...replies, this.#api.LMSCommit("")].every(succeeded);
    } catch {
      // The platform's window has been closed, or has gone elsewhere.
      return false;
    }
  }

  /**
   * Sends the report at once.
   * @param {Report} report
   * @returns {Promise<boolean>} whether the platform has it all
   */
  async record(report) {
    const values = valuesOf(report);
    const sendsAll = this.#isBehind;
    const isReset = !sendsAll || this.#commit(respelt(values, this.#confirmed));
    // Offline, Moodle still answers "true".
    const isTaken = this.#commit(values, report.needsInteractions) && isReset && navigator.onLine;
    this.#isBehind = !isTaken;
    // This save lacks what an earlier one sent, and that one may yet turn out to be lost.
    const conditions = [isTaken && this.#isServerThere(), sendsAll || this.#isWhole];
    this.#isWhole = Promise.all(conditions).then((all) => all.every(Boolean));
    const isWhole = await this.#isWhole;
    if (isWhole) this.#confirmed = values;
    else this.#isBehind = true;
    return isWhole;
  }

  async #isServerThere() {
    return !(await this.#canCheck) || reachesServer();
  }

  finish() {
    if (this.mode === "normal") this.#api.LMSSetValue("cmi.core.session_time", timespan(performance.now()));
    this.#api.LMSFinish("");
  }
}
