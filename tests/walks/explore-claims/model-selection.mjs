import { said } from "../player.mjs";
import { column, isLeast } from "./measures.mjs";

export default [
  [said("it flatters.*averages #% on the rows that chose it, and #%"), (_, own, test) => own < test],
  [said("does not flatter.*averages #% on the rows that chose it, and #%"), (_, own, test) => own >= test],
  [
    said("learning from # rows where the candidates had #"),
    ({ figures }, refit, before) => {
      const parts = column(figures[0], "part");
      return (
        parts.filter((part) => part !== "test").length === refit &&
        parts.filter((part) => part === "train").length === before
      );
    },
  ],
  [
    said("winner \\((.+?)\\) scores #%"),
    ({ figures }, name) =>
      isLeast(column(figures[1], "validation error"), column(figures[1], "candidate").indexOf(name)),
  ],
];
