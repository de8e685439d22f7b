/** An interval's or a test's script in R. Each recipe leaves `value`, `low` and `high`. */
import { R } from "../../../lessons/scripts/languages.js";

/** @import { Script } from "./index.js" */

/** @type {Record<string, [string, string]>} A statistic on the scale that is nearest normal, and the way back. */
const JACKKNIFED = {
  mean: ["weighted.mean(rows$y, rows$weight)", ""],
  sd: ["log(sd(rows$y))", "exp"],
  correlation: ["atanh(cor(rows$x, rows$y))", "tanh"],
  portfolio: ["(var(rows$y) - cov(rows$x, rows$y)) / var(rows$x - rows$y)", ""],
};

/** @type {(script: Script) => string} */
const inflated = ({ inflation }) =>
  inflation > 1 ? `\nse <- se * sqrt(${inflation})  # Neighbouring blocks are still a little alike.` : "";

/** @type {(script: Script) => string} */
const sharing = ({ contrasts = 1 }) =>
  contrasts > 1 ? `alpha <- 1 - (1 - alpha)^(1 / ${contrasts})  # So that the intervals hold together.\n` : "";

/** @type {(call: string, value: string) => string} Without a call, the value as it is. */
const applied = (call, value) => (call ? `${call}(${value})` : value);

/** @type {(back: string, margin: string) => string} */
const ends = (back, margin) => `\
low <- ${applied(back, `value - ${margin}`)}
high <- ${applied(back, `value + ${margin}`)}${back && `\nvalue <- ${back}(value)`}`;

const ARMS = "arms <- split(rows$y, rows$arm)\nreference <- arms[[1]]";

/** @type {(script: Script) => string} */
function studentized({ statistic, seed }) {
  const spread = `\
  squares <- units[, 3]
  parts <- squares - 2 * mean * total + size * (2 * mean^2 - sum(squares) / sum(size))
  c((sum(squares) - sum(total) * mean) / (sum(size) - 1), sqrt(sum(parts^2)) / sum(size))`;
  const isSd = statistic === "sd";
  const back = isSd ? "sqrt" : "";
  return `\
units <- rowsum(rows$weight * outer(rows$y, 0:${isSd ? 2 : 1}, "^"), rows$unit)

with_se <- function(units) {
  size <- units[, 1]
  total <- units[, 2]
  mean <- sum(total) / sum(size)
${isSd ? spread : "  c(mean, sqrt(sum((total - mean * size)^2)) / sum(size))"}
}

${R.seed(seed)}
whole <- with_se(units)
drawn <- replicate(9999, with_se(units[sample(nrow(units), replace = TRUE), ]))
pivots <- (drawn[1, ] - whole[1]) / drawn[2, ]
ends <- whole[1] - whole[2] * quantile(pivots, c(1 - alpha / 2, alpha / 2), names = FALSE, na.rm = TRUE)
value <- ${applied(back, "whole[1]")}
low <- ${isSd ? "sqrt(max(ends[1], 0))" : "ends[1]"}
high <- ${applied(back, "ends[2]")}`;
}

/** @type {(script: Script) => string} */
function jackknife(script) {
  const [statistic, back] = JACKKNIFED[script.statistic];
  return `\
statistic <- function(rows) ${statistic}

left_out <- sapply(unique(rows$unit), function(unit) statistic(rows[rows$unit != unit, ]))
se <- sqrt(mean((left_out - mean(left_out))^2) * (length(left_out) - 1))${inflated(script)}
margin <- qt(1 - alpha / 2, ${script.dfs[0]}) * se
value <- statistic(rows)
${ends(back, "margin")}`;
}

/** @type {(script: Script) => string} */
function designOf({ contrasts, isWithin }) {
  if (!contrasts) return "X <- cbind(intercept = 1, as.matrix(rows[-(1:3)]))\ny <- rows$y";
  const within = `\
own_sum <- function(values) ave(values, rows$unit, FUN = sum)
less_own_mean <- function(values) values - own_sum(rows$weight * values) / own_sum(rows$weight)
X <- round(apply(X, 2, less_own_mean), 12)
y <- less_own_mean(rows$y)`;
  return `\
X <- cbind(sapply(c(arm = 1:${contrasts}), function(arm) 1 * (rows$arm == arm)), as.matrix(rows[-(1:4)]))
${isWithin ? within : "X <- cbind(X, intercept = 1)\ny <- rows$y"}`;
}

const SANDWICH = `\
basis <- qr.Q(fit$qr)[, kept, drop = FALSE]
residuals <- sqrt(fit$weights) * fit$residuals
# Each unit's part in the error, corrected for its leverage.
parts <- sapply(split(seq_along(y), rows$unit), function(own) {
  left <- eigen(diag(fit$rank) - crossprod(basis[own, , drop = FALSE]), symmetric = TRUE)
  scores <- crossprod(basis[own, , drop = FALSE], residuals[own])
  left$vectors %*% (crossprod(left$vectors, scores) / sqrt(pmax(left$values, 1e-9)))
})
se <- sqrt(rowSums((to_terms %*% matrix(parts, fit$rank))^2))`;

/** @type {(script: Script) => string} */
function regression(script) {
  const { isLogistic, isWald, isPrediction, dfs } = script;
  const logistic =
    "glm.fit(X, y, rows$weight / mean(rows$weight), family = quasibinomial(), control = list(epsilon = 1e-12))";
  return `\
${designOf(script)}
fit <- ${isLogistic ? logistic : "lm.wfit(X, y, rows$weight, tol = 1e-11)"}
kept <- seq_len(fit$rank)
to_terms <- backsolve(qr.R(fit$qr)[kept, kept, drop = FALSE], diag(fit$rank))
${isWald ? "se <- sqrt(rowSums(to_terms^2))" : SANDWICH}${inflated(script)}
value <- fit$coefficients[1:${dfs.length}]
df <- ${isWald ? "Inf" : `${R.list(dfs)}  # Satterthwaite's, from the page.`}
${isPrediction ? "" : `cat("p, for each alone:", signif(2 * pt(-abs(value / se[1:${dfs.length}]), df), 3), "\\n")\n`}\
${sharing(script)}critical <- qt(1 - alpha / 2, df)
${ends(isLogistic ? (isPrediction ? "plogis" : "exp") : "", `critical * se[1:${dfs.length}]`)}`;
}

/** @type {(script: Script) => string} */
const shuffling = ({ seed }) => `\
${R.seed(seed)}
least_p <- replicate(1999, {
  shuffled <- split(sample(rows$y), rows$arm)
  min(sapply(shuffled[-1], function(arm) t.test(arm, shuffled[[1]])$p.value))
})
alpha <- min(alpha, quantile(least_p, alpha))  # Stricter, if shuffles pass too often.
`;

/** @type {(script: Script, together: string) => string} `together` gives both margins for one arm. */
const newcombe = (script, together) => `\
${sharing(script)}
margins <- function(arm) {  # To the ends of Wilson's interval.
  wilson <- suppressWarnings(prop.test(sum(arm), length(arm), conf.level = 1 - alpha, correct = FALSE))
  abs(wilson$conf.int - mean(arm))
}
both <- sapply(arms[-1], ${together})
value <- sapply(arms[-1], mean) - mean(reference)
# An interval never excludes what the exact test allows.
low <- pmin(value - both[1, ], ifelse(p > alpha, 0, Inf))
high <- pmax(value + both[2, ], ifelse(p > alpha, 0, -Inf))`;

/** @type {Record<Script["recipe"], (script: Script) => string>} */
const RECIPES = {
  studentized,
  jackknife,
  regression,
  student: () =>
    "ends <- t.test(rows$y, conf.level = 1 - alpha)$conf.int\nvalue <- mean(rows$y)\nlow <- ends[1]\nhigh <- ends[2]",
  binomial: ({ worth }) => `\
size <- ${worth}  # How many independent rows these are worth.
value <- weighted.mean(rows$y, rows$weight)
events <- value * size
low <- qbeta(alpha / 2, events, size - events + 1)
high <- qbeta(1 - alpha / 2, events + 1, size - events)`,
  ranks: ({ worth, p }) => `\
p <- ${p}
size <- ${Math.floor(Number(worth) + 1e-6)}  # How many independent rows these are worth.
y <- sort(rows$y)
shares <- c(p, 1 - p)
least <- (1 - shares)^size  # The chance that even the least, or the greatest, value misses.
allowed <- alpha / 2
if (max(least) > alpha / 2 && sum(least) <= alpha) {  # One end borrows from the other.
  allowed <- ifelse(least > alpha / 2, least * 1.000001, alpha - max(least))
}
ranks <- (qbinom(allowed, size, shares) * (length(y) + 1)) %/% (size + 1)
value <- quantile(y, p, names = FALSE)
low <- if (ranks[1] > 0) y[ranks[1]] else NA
high <- if (ranks[2] > 0) rev(y)[ranks[2]] else NA`,
  welch: (script) => `\
${ARMS}
cat("Welch's overall p:", signif(oneway.test(y ~ arm, rows)$p.value, 3), "\\n")
${script.isShuffled ? shuffling(script) : sharing(script)}\
ends <- sapply(arms[-1], function(arm) t.test(arm, reference, conf.level = 1 - alpha)$conf.int)
value <- sapply(arms[-1], mean) - mean(reference)
low <- ends[1, ]
high <- ends[2, ]`,
  fisher: (script) => `\
${ARMS}
counts <- function(arm) c(sum(arm), sum(1 - arm))
p <- sapply(arms[-1], function(arm) fisher.test(rbind(counts(arm), counts(reference)))$p.value)
cat("Fisher's p, for each pair alone:", signif(p, 3), "\\n")\
${Number(script.contrasts) > 1 ? `\ncat("Chi-squared p, of all:", signif(summary(table(rows$arm, rows$y))$p.value, 3), "\\n")` : ""}
${newcombe(script, "function(arm) sqrt(margins(arm)^2 + rev(margins(reference))^2)")}`,
  mcnemar: (script) => `\
${script.contrasts ? `rows <- rows[order(rows$unit), ]\n${ARMS}` : "arms <- list(rows$y, rows$x)\nreference <- rows$y"}
fewer <- function(arm) min(sum(arm > reference), sum(arm < reference))
p <- sapply(arms[-1], function(arm) min(1, 2 * pbinom(fewer(arm), sum(arm != reference), 0.5)))
cat("McNemar's p, for each pair alone:", signif(p, 3), "\\n")

together <- function(arm) {
  covariance <- mean(arm * reference) - mean(arm) * mean(reference)
  covariance <- covariance - min(max(covariance, 0), 0.5 / length(arm))  # Newcombe's correction.
  correlation <- covariance / max(sqrt(prod(mean(arm), mean(1 - arm), mean(reference), mean(1 - reference))), 1e-100)
  own <- margins(arm)
  other <- rev(margins(reference))
  sqrt(own^2 + other^2 - 2 * correlation * own * other)
}
${newcombe(script, "together")}`,
  medians: (script) => `\
${ARMS}
${sharing(script)}z <- qnorm(1 - alpha / 2)

margins <- function(arm, z) {  # From the median to the values that lie z standard errors away in rank.
  wanted <- z * sqrt(length(arm)) / 2 / (length(arm) - 1)
  share <- min(wanted, 0.5)
  abs(quantile(arm, 0.5 + c(-share, share)) - median(arm)) * wanted / share
}
both <- sapply(arms[-1], function(arm) {  # Each arm takes a part of z, by its spread.
  spreads <- c(sum(margins(arm, z)), sum(margins(reference, z))) + 1e-100
  parts <- spreads / sqrt(sum(spreads^2))
  sqrt((margins(arm, parts[1] * z) / parts[1])^2 + rev(margins(reference, parts[2] * z) / parts[2])^2)
})
value <- sapply(arms[-1], median) - median(reference)
low <- value - both[1, ]
high <- value + both[2, ]`,
  resampled: (script) => `\
contrasts <- function(rows) {
  arms <- split(rows, factor(rows$arm, 0:${script.contrasts}))
  values <- sapply(arms, function(arm) ${script.statistic === "median" ? "median(arm$y)" : "weighted.mean(arm$y, arm$weight)"})
  values[-1] ${script.isRatio ? "/" : "-"} values[1]
}

${R.seed(script.seed)}
units <- split(seq_len(nrow(rows)), rows$unit)
drawn <- rbind(replicate(1000, contrasts(rows[unlist(sample(units, replace = TRUE)), ])))
${sharing(script)}value <- contrasts(rows)
low <- apply(drawn, 1, quantile, alpha / 2, na.rm = TRUE)
high <- apply(drawn, 1, quantile, 1 - alpha / 2, na.rm = TRUE)`,
};

/** @param {Script} script */
export function r(script) {
  const { file, legend, alpha, recipe, note, summary } = script;
  return `\
# ${legend}
rows <- read.csv(${R.text(file)}, fileEncoding = "UTF-8-BOM", check.names = FALSE)
alpha <- ${alpha}

${RECIPES[recipe](script)}

# ${note}
print(cbind(value, low, high), digits = 7)
cat("The page says:", ${R.text(summary)}, "\\n")
`;
}
