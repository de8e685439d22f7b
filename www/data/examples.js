/** The tables that a lesson can be switched to. */

/**
 * @typedef {object} Example
 * @property {string} about
 * @property {string} noun for one row
 * @property {string[]} x in order of preference: a role takes the first that suits it
 * @property {string[]} y likewise
 * @property {string[]} [twins] each gives the other away, so neither is a feature unless it is chosen
 * @property {boolean} [isSeries]
 */

/** @type {Record<import("../engine/sources.js").TableName, Example>} */
export const TABLES = {
  Auto: { about: "fuel use of cars", noun: "car", x: ["horsepower", "weight"], y: ["mpg"] },
  Carseats: { about: "sales by store", noun: "store", x: ["Price", "Advertising", "Population"], y: ["Sales", "US"] },
  OJ: { about: "orange juice", noun: "shopper", x: ["LoyalCH", "PriceDiff"], y: ["Purchase", "PriceDiff"] },
  Portfolio: { about: "two investments", noun: "day", x: ["X"], y: ["Y"] },
  Default: {
    about: "credit card debt",
    noun: "customer",
    x: ["balance", "income"],
    y: ["default", "income"],
  },
  Weekly: {
    about: "stock market",
    noun: "week",
    isSeries: true,
    x: ["Lag1", "Lag2"],
    y: ["Direction", "Today"],
    twins: ["Direction", "Today"],
  },
  Boston: { about: "house values", noun: "suburb", x: ["lstat", "rm"], y: ["medv", "chas"] },
};

/**
 * @param {string | undefined} name
 * @returns {name is import("../engine/sources.js").TableName}
 */
export const isExample = (name) => Object.hasOwn(TABLES, name ?? "");
