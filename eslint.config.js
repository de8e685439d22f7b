import js from "@eslint/js";
import globals from "globals";

/** One expression does one thing, so an assignment is a statement, a loop's step or all of an arrow function. */
const HIDDEN_ASSIGNMENT = {
  selector: ":not(ExpressionStatement, ForStatement, ArrowFunctionExpression) > AssignmentExpression",
  message: "Give this assignment a statement of its own.",
};

export default [
  { ignores: ["dist", "pkg", "python/resample_lab/static", "target", "test-results"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-restricted-syntax": ["error", HIDDEN_ASSIGNMENT],
      "no-sequences": ["error", { allowInParentheses: false }],
      "no-void": "error",
    },
  },
];
