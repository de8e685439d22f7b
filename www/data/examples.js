/** The tables that come with the lab. */

/**
 * @typedef {object} Example
 * @property {string} about
 * @property {string} noun for one row
 * @property {string[]} x in order of preference: a role takes the first that suits it
 * @property {string[]} y likewise
 * @property {string[]} [classes] the columns of two classes that may be predicted
 * @property {string[]} [leaks] they give a target away, so none is a feature unless it is chosen
 * @property {boolean} [isSeries]
 */

/** @type {Record<import("../engine/sources.js").TableName, Example>} */
export const TABLES = {
  Auto: { about: "fuel use of cars", noun: "car", x: ["horsepower", "weight"], y: ["mpg"] },
  Carseats: {
    about: "sales by store",
    noun: "store",
    x: ["Price", "Advertising", "Population"],
    y: ["Sales", "US"],
    classes: ["US", "Urban"],
  },
  OJ: {
    about: "orange juice",
    noun: "shopper",
    x: ["LoyalCH", "PriceDiff"],
    y: ["Purchase", "PriceDiff"],
    classes: ["Purchase"],
  },
  Portfolio: { about: "two investments", noun: "day", x: ["X"], y: ["Y"] },
  Default: {
    about: "credit card debt",
    noun: "customer",
    x: ["balance", "income"],
    y: ["default", "income"],
    classes: ["default", "student"],
  },
  Weekly: {
    about: "stock market",
    noun: "week",
    isSeries: true,
    x: ["Lag1", "Lag2"],
    y: ["Direction", "Today"],
    classes: ["Direction"],
    leaks: ["Direction", "Today"],
  },
  Boston: { about: "house values", noun: "suburb", x: ["lstat", "rm"], y: ["medv", "chas"], classes: ["chas"] },
  Bank: {
    about: "sales calls, half of them successful",
    noun: "client",
    x: ["euribor3m", "age"],
    y: ["y"],
    classes: ["y"],
    // How long a call lasts is known only once it is over.
    leaks: ["duration"],
  },
};

/**
 * @param {string | undefined} name
 * @returns {name is import("../engine/sources.js").TableName}
 */
export const isExample = (name) => Object.hasOwn(TABLES, name ?? "");
