/** @param {string} text It stays text in HTML, in an element or in a quoted attribute. */
export const escaped = (text) => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** @param {unknown} data As JSON that cannot end the script element which holds it. */
export const scriptText = (data) => JSON.stringify(data).replaceAll("<", "\\u003c");
