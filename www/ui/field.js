/** @param {Event} event one that a form's field sent */
export const field = (event) => /** @type {HTMLInputElement} */ (event.target);
