/** @param {string} text It stays text in HTML, in an element or in a quoted attribute. */
export const escaped = (text) => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
