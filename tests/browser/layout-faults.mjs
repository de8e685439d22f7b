/** Each of these runs in the page, on the element, and lists what does not fit, is cut off, or lies on something else. */

export function stepFaults(lab) {
  const [root, found] = [lab.shadowRoot, []];
  const boxOf = (selector) => root.querySelector(selector).getBoundingClientRect();
  const [stage, moves] = ["resample-lab-stage", ".moves"].map(boxOf);
  const isWide = !!root.querySelector(".walk-frame.wide");
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth) found.push("the page scrolls sideways");
  if (isWide && scrollHeight > innerHeight) found.push("the page scrolls");
  if (stage.top < 0 || stage.bottom > innerHeight || moves.bottom > innerHeight + 1)
    found.push("the stage or buttons are off the first screen");
  const told = boxOf(".telling > :last-child");
  if (told.bottom > moves.top + 6)
    found.push(`the words run ${Math.round(told.bottom - moves.top)} px under the buttons`);
  return found;
}

export function labelFaults(lab) {
  const [picture, found] = [lab.shadowRoot.querySelector("resample-lab-stage, resample-lab-chart"), []];
  const { left, right, top, bottom } = picture.getBoundingClientRect();
  const labels = [...picture.querySelectorAll("text")]
    .filter((label) => label.textContent)
    .map((label) => ({
      text: label.textContent,
      isOnMark: label.matches(".reversed"),
      ...label.getBoundingClientRect().toJSON(),
    }));
  for (const [i, a] of labels.entries()) {
    // Larger letters have more air round them.
    const room = Math.max(4, Math.min(a.height, a.width) / 4);
    if (a.left < left - room || a.right > right + room || a.top < top - room || a.bottom > bottom + room)
      found.push(`“${a.text}” sticks out`);
    const overlaps = (b) =>
      a.isOnMark === b.isOnMark &&
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > room / 2 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.35 * Math.min(a.height, b.height);
    for (const b of labels.slice(0, i).filter(overlaps)) found.push(`“${a.text}” lies on “${b.text}”`);
  }
  return found;
}

/** The labels that stick out at the side of any of Explore's charts. */
export function clippedLabelFaults(lab) {
  return [...lab.shadowRoot.querySelectorAll("svg.chart text")]
    .filter((label) => {
      const [own, chart] = [label, label.closest(".chart")].map((node) => node.getBoundingClientRect());
      return own.width > 0 && (own.left < chart.left - 2 || own.right > chart.right + 2);
    })
    .map((label) => `“${label.textContent}” sticks out`);
}

/** For what must fill its window, with no text under `least` pixels. */
export function slideFaults(lab, least) {
  const [root, found] = [lab.shadowRoot, []];
  for (const node of [document.documentElement, lab, ...root.querySelectorAll(".card, .telling, .offers button")])
    if (node.scrollHeight > node.clientHeight + 2 || node.scrollWidth > node.clientWidth + 2)
      found.push(`${node.className || node.localName} overflows`);
  for (const node of root.querySelectorAll("*")) {
    const hasText =
      node.matches("select, input[type=number]") ||
      [...node.childNodes].some((child) => child.nodeType === 3 && child.data.trim());
    const { width, right, bottom } = node.getBoundingClientRect();
    if (!hasText || width <= 1) continue;
    const { a = 1, b = 0 } = node.getScreenCTM?.() ?? {};
    const size = parseFloat(getComputedStyle(node).fontSize) * Math.hypot(a, b);
    const text = node.textContent.trim().slice(0, 30);
    if (size < least) found.push(`“${text}” is ${size.toFixed(1)} px`);
    if (right > innerWidth + 1 || bottom > innerHeight + 1) found.push(`“${text}” is off the screen`);
  }
  const { height } = root.querySelector("resample-lab-stage, resample-lab-chart").getBoundingClientRect();
  if (height < innerHeight / 2) found.push(`the picture is only ${Math.round(height)} px high`);
  return found;
}
