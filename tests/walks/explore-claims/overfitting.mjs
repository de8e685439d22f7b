import { drawn, labelsIn } from "../explorer.mjs";
import { said } from "../player.mjs";
import { column, isLeast, isNear, leastAt, stat } from "./measures.mjs";

/** Overfitting's trees, from the first figure's Working alone. */
function treesOf({ figures: [figure] }) {
  const [errors, ses] = [column(figure, "validation error"), column(figure, "SE")];
  const sizes = column(figure, "candidate").map((name) => Number(/\d+/.exec(name)));
  const ceiling = errors[leastAt(errors)] + ses[leastAt(errors)];
  const training = column(figure, "training error");
  return { sizes, errors, training, ceiling, isWithin: errors.map((error) => error <= ceiling * (1 + 1e-12)) };
}

function plateauOf(page) {
  const [, from, to = from] = /(?:plateau, from|wide here, at) (\d+)(?: to (\d+))?/.exec(
    page.text[1].replace(/,(?=\d)/g, ""),
  );
  return [from, to].map((size) => treesOf(page).sizes.indexOf(Number(size)));
}

export default [
  [
    said("Only up to a point. Validation error is least at # lea"),
    (page, size) => isLeast(treesOf(page).errors, treesOf(page).sizes.indexOf(size)) && size < 192,
  ],
  [/but here it does/, (page) => isLeast(treesOf(page).errors, treesOf(page).sizes.length - 1)],
  [
    /both errors fall/,
    (page) => [treesOf(page).errors, treesOf(page).training].every((own) => own[plateauOf(page)[0]] < own[0]),
  ],
  [
    said("from # to # leaves, validation error is within one standard error of its minimum"),
    (page, from, to) => {
      const { sizes, isWithin } = treesOf(page);
      return from < to && sizes.every((size, i) => size < from || size > to || isWithin[i]);
    },
  ],
  [said("so at most #%"), (page, most) => isNear(100 * treesOf(page).ceiling, most, 0.05)],
  [/only one tree wide/, (page) => [-1, 1].every((side) => !treesOf(page).isWithin[plateauOf(page)[0] + side])],
  [
    said("From # leaves on.*training error falls further, while the error on .* stays above that margin"),
    (page, size) => {
      const { sizes, training, isWithin } = treesOf(page);
      return !isWithin.includes(true, sizes.indexOf(size)) && training.at(-1) < training[plateauOf(page)[1]];
    },
  ],
  [/Even the largest tree is within/, (page) => treesOf(page).isWithin.at(-1)],
  [
    /wanders in and out/,
    (page) => treesOf(page).isWithin.filter(Boolean).length > plateauOf(page)[1] - plateauOf(page)[0] + 1,
  ],
  [
    /plateau/,
    (page) => {
      const [{ sizes, isWithin }, [first, last]] = [treesOf(page), plateauOf(page)];
      const place = sizes.indexOf(page.settings.leaves);
      return {
        learning: place < isWithin.indexOf(true),
        plateau: first <= place && place <= last,
        overfitting: place > isWithin.lastIndexOf(true),
        unclear: page.text[1].includes("unclear") && (place < first || place > last),
      }[stat(page, "Phase")];
    },
  ],
  [/phase there is unclear/, ({ figures }) => labelsIn(drawn(figures[0].chart)).includes("unclear")],
  [said("its SE: #% \\+ #% ≈ #%"), (_, least, se, sum) => isNear(least + se, sum, 0.06)],
];
