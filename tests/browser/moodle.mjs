/**
 * Runs in a host page, and gives it a SCORM 1.2 runtime that behaves as Moodle 4.4's does. It sends only the values that
 * have changed, counts them as sent before the request, answers "true" offline, and ends "not attempted" as "completed".
 * `server` is what the gradebook holds, and `failures` how many of the next requests fail.
 */
export function startMoodle(stored) {
  const values = { "cmi.core.lesson_status": "not attempted", "cmi.core.lesson_mode": "normal", ...stored };
  const sent = { ...values };
  const moodle = { server: { ...values }, failures: 0, isUnreachable: false };
  window.moodle = moodle;
  const commit = () => {
    const changed = Object.fromEntries(Object.entries(values).filter(([name, value]) => sent[name] !== value));
    Object.assign(sent, changed);
    if (!navigator.onLine || moodle.isUnreachable) return "true";
    if (moodle.failures-- > 0) return "false";
    Object.assign(moodle.server, changed);
    return "true";
  };
  window.API = {
    LMSInitialize: () => "true",
    LMSGetValue: (name) => values[name] ?? "",
    LMSSetValue(name, value) {
      values[name] = value;
      return "true";
    },
    LMSCommit: commit,
    LMSFinish() {
      if (values["cmi.core.lesson_status"] === "not attempted") values["cmi.core.lesson_status"] = "completed";
      return commit();
    },
  };
}
