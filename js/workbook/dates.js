/** A workbook stores a date as a count of days, and only the cell's format tells it from a number. */

/**
 * A "calendar" format shows a year or month, a "clock" only days or less, and "elapsed" hours go past 24.
 * @typedef {"number" | "calendar" | "clock" | "elapsed"} Format
 */

/** The serial number of 1970-01-01, in the two systems. */
const EPOCH = { 1900: 25569, 1904: 24107 };
/** Some 27 years. So many days are a date, even under a format that shows only its time. */
const LONGEST_DURATION = 10_000;

/** @param {number} id of a format that a workbook need not spell out; those from 27 are East Asian or Thai */
export function builtInFormat(id) {
  const within = (/** @type {number} */ first, /** @type {number} */ last) => first <= id && id <= last;
  if (id === 46 || id === 79) return "elapsed";
  if (within(18, 21) || within(32, 33) || within(45, 47) || within(75, 76) || id === 78 || id === 80) return "clock";
  return within(14, 22) || within(27, 36) || within(50, 58) || within(71, 81) ? "calendar" : "number";
}

/** @param {string} code such as `d/m/yy` or `[h]:mm` */
export function customFormat(code) {
  const unquoted = code.toLowerCase().replace(/"[^"]*"|[\\_*]./g, "");
  if (/\[(h+|m+|s+)\]/.test(unquoted)) return "elapsed";
  const [symbols] = unquoted.replace(/\[[^\]]*\]|general|am\/pm|(?<=s)[.,]0+/g, "").split(";");
  if (/[0#?]/.test(symbols)) return "number";
  // Beside hours or seconds, m and mm are minutes.
  if (/y|mmm/.test(symbols) || (symbols.includes("m") && !/[hs]/.test(symbols))) return "calendar";
  return /[dhms]/.test(symbols) ? "clock" : "number";
}

/**
 * Days since 1970-01-01, unless the serial number is a plain number, a time of day or a duration.
 * @param {number} serial
 * @param {Format} format
 * @param {1900 | 1904} system
 */
export function daysOf(serial, format, system) {
  if (format === "number" || format === "elapsed") return undefined;
  if (format === "clock" && serial < LONGEST_DURATION) return undefined;
  if (system === 1904 || serial < 0 || serial >= 60) return serial - EPOCH[system];
  // The 1900 system starts at day 1, and counts a 29 February 1900 that never was.
  return serial < 1 ? undefined : serial + 1 - EPOCH[system];
}

/**
 * A cell stored in ISO 8601, as days since 1970-01-01 or as a share of a day. No time zone means UTC.
 * @param {string} text
 * @param {Format} format
 */
export function isoValue(text, format) {
  const duration = /^(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?$/.exec(text);
  if (duration) {
    const [days, hours, minutes, seconds] = duration.slice(2).map((part) => Number(part ?? 0));
    return { value: (duration[1] ? -1 : 1) * (days + (hours * 3600 + minutes * 60 + seconds) / 86400), isDate: false };
  }
  const [, date, time = "00:00", zone = "Z"] = /^(\d{4}-\d\d-\d\d)?T?([\d:.]+)?(Z|[+-]\d\d:\d\d)?$/.exec(text) ?? [];
  if (!date && !text.includes(":")) return { value: NaN, isDate: false };
  const milliseconds = Date.parse(`${date ?? "1970-01-01"}T${time}${zone}`);
  // A time of day may be written on the day before the calendar starts.
  const serial = (milliseconds + EPOCH[1900] * 864e5) / 864e5;
  if (date && (format === "elapsed" || (format === "clock" && serial < LONGEST_DURATION))) {
    return { value: date === "1899-12-31" && format === "clock" ? serial - 1 : serial, isDate: false };
  }
  return { value: milliseconds / 864e5, isDate: date !== undefined };
}
