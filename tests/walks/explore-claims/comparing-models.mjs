import { said } from "../player.mjs";
import { stat } from "./measures.mjs";

export default [
  [said("partly cancels: the differences have an SD of #.*against #"), (_, shared, separate) => shared < separate],
  [said("it does not: the differences have an SD of #.*against #"), (_, shared, separate) => shared >= separate],
  [/and it usually does/, (page) => stat(page, "Wilcoxon false alarms") > 50],
  [said("it does in #% of the data sets"), (page, rate) => stat(page, "Wilcoxon false alarms") === rate],
  [/cannot reach 0\.05|can never convince it/, ({ data }) => data.alarms.wilcoxon.p.every((p) => p > 0.05)],
];
