# Writes intervals.json: what R and its packages give for the methods of estimate and compareGroups.
# Run `Rscript tests/reference/intervals.R` from the project's root. The tests read only the JSON.

library(boot)
library(clubSandwich)
library(survey)
source("tests/reference/common.R")

juice <- read.csv("data/OJ.csv", stringsAsFactors = TRUE)
AS_ROWS <- list(groups = NA, series = FALSE, copies = FALSE)

term <- function(name, data, statistic, ends, ..., more = list(), roles = AS_ROWS, tolerance = 1e-7) {
  expect <- c(list("terms.0.low" = ends[[1]], "terms.0.high" = ends[[2]]), more)
  case(name, data, "estimate", c(list(statistic = statistic, ...), roles), expect, tolerance)
}
of <- function(type, column, ...) list(type = type, column = column, ...)

student <- t.test(seats$Sales, mu = 7.2)
term(
  "t.test", "Carseats.csv", of("mean", "Sales"), student$conf.int,
  method = "jackknife", against = 7.2, more = list("terms.0.p" = student$p.value)
)

with_variance <- list(
  mean = \(y) c(mean(y), var(y) / length(y)),
  sd = \(y) c(var(y), var((y - mean(y))^2) / length(y))
)
for (type in names(with_variance)) {
  set.seed(11)
  drawn <- boot(auto$horsepower, \(y, rows) with_variance[[type]](y[rows]), 999)
  ends <- boot.ci(drawn, type = "stud")$student[4:5]
  term(paste("boot.ci's studentized", type), "Auto.csv", of(type, "horsepower"), if (type == "sd") sqrt(ends) else ends, repeats = 999)
}

exact <- binom.test(sum(seats$US == "Yes"), 400, 0.6, "greater")
term(
  "binom.test", "Carseats.csv", of("proportion", "US", value = "Yes"), binom.test(exact$statistic, 400)$conf.int,
  against = 0.6, more = list("terms.0.p" = 2 * exact$p.value)
)
ranks <- qbinom(c(0.025, 0.975), 400, 0.9) + 0:1
term("order statistics", "Carseats.csv", of("quantile", "Sales", p = 0.9), sort(seats$Sales)[ranks])

# The jackknife and survey's linearization differ in the fourth digit.
weighted <- svydesign(~1, weights = ~Population, data = seats)
term(
  "svyciprop", "Carseats.csv", of("proportion", "US", value = "Yes"), confint(svyciprop(~ I(US == "Yes"), weighted, "beta")),
  weights = "Population", tolerance = 1e-3
)
replicated <- as.svrepdesign(svydesign(~year, weights = ~ I(0 * mpg + 1), data = auto), "JK1")
by_year <- list(groups = "year")
case(
  "survey's jackknife over clusters", "Auto.csv", "estimate", c(list(statistic = of("mean", "mpg")), by_year),
  list("terms.0.se" = SE(svymean(~mpg, replicated)))
)
z <- withReplicates(as.svrepdesign(svydesign(~1, weights = ~ I(0 * mpg + 1), data = auto), "JK1"), \(w, d) {
  atanh(cov.wt(d[c("mpg", "weight")], w, cor = TRUE)$cor[1, 2])
})
term("a jackknife of Fisher's z", "Auto.csv", list(type = "correlation", x = "mpg", y = "weight"), tanh(coef(z) + qt(c(0.025, 0.975), 391) * SE(z)))

sandwich <- function(name, data, fit, cluster, statistic, roles, tolerance = 1e-7) {
  own <- conf_int(fit, "CR2", cluster = cluster, inverse_var = TRUE)
  expect <- list("terms.*.value" = own$beta, "terms.*.df" = own$df, "terms.*.low" = own$CI_L, "terms.*.high" = own$CI_U)
  case(name, data, "estimate", c(list(statistic = c(type = "coefficients", statistic)), roles), expect, tolerance)
}
sandwich(
  "clubSandwich by row, with a reference level", "Carseats.csv", lm(Sales ~ Price + relevel(ShelveLoc, "Medium"), seats), 1:400,
  list(target = "Sales", features = c("Price", "ShelveLoc"), references = list(ShelveLoc = "Medium")), AS_ROWS
)
quadratic <- lm(mpg ~ horsepower + I(horsepower^2), auto)
curve <- list(target = "mpg", features = list("horsepower"), degree = 2)
sandwich("clubSandwich by cluster, on a quadratic", "Auto.csv", quadratic, auto$year, curve, by_year)
at <- linear_contrast(quadratic, "CR2", cluster = auto$year, contrasts = rbind(c(1, 98, 98^2)))
term("clubSandwich at a point", "Auto.csv", c(type = "prediction", curve, list(at = list(horsepower = 98))), c(at$CI_L, at$CI_U), roles = by_year)
sandwich(
  "clubSandwich on clusters of a few rows", "Carseats.csv", lm(Sales ~ Price + Age + Income + ShelveLoc, seats), seats$Population,
  list(target = "Sales", features = c("Price", "Age", "Income", "ShelveLoc")), list(groups = "Population")
)

logistic <- glm(Purchase ~ LoyalCH + PriceDiff, binomial, juice, control = list(epsilon = 1e-14))
odds <- list(type = "coefficients", target = "Purchase", features = c("LoyalCH", "PriceDiff"))
wald <- confint.default(logistic)
case("confint.default", "OJ.csv", "estimate", c(list(statistic = odds), AS_ROWS), list("terms.*.low" = wald[, 1], "terms.*.high" = wald[, 2]), 1e-6)
surveyed <- svyglm(US ~ Price + Income, weighted, family = quasibinomial, control = list(epsilon = 1e-14))
request <- c(list(statistic = list(type = "coefficients", target = "US", features = c("Price", "Income")), weights = "Population"), AS_ROWS)
case("svyglm", "Carseats.csv", "estimate", request, list("terms.*.value" = coef(surveyed)), 1e-6)
case("svyglm's errors, which have no leverages", "Carseats.csv", "estimate", request, list("terms.*.se" = SE(surveyed)), 0.02)

compared <- function(name, data, expect, ..., roles = AS_ROWS, tolerance = 1e-7) {
  case(name, data, "compareGroups", c(list(...), roles), expect, tolerance)
}
first <- function(value, ends) list("contrasts.0.value" = value, "contrasts.0.low" = ends[[1]], "contrasts.0.high" = ends[[2]])

welch <- t.test(Sales ~ relevel(US, "Yes"), seats)
compared("Welch's t", "Carseats.csv", c(first(-diff(welch$estimate), welch$conf.int), p = welch$p.value), column = "Sales", by = "US", method = "welch")
good <- with(seats, t.test(Price[ShelveLoc == "Good"], Price[ShelveLoc == "Bad"], conf.level = sqrt(0.95)))
compared(
  "oneway.test, and Šidák's level", "Carseats.csv", c(first(-diff(good$estimate), good$conf.int), p = oneway.test(Price ~ ShelveLoc, seats)$p.value),
  column = "Price", by = "ShelveLoc", method = "welch"
)
compared("fisher.test", "Carseats.csv", list(p = fisher.test(seats$US, seats$Urban)$p.value), column = "US", by = "Urban")
compared("chisq.test", "Carseats.csv", list(p = chisq.test(seats$US, seats$ShelveLoc)$p.value), column = "US", by = "ShelveLoc")

contrast <- function(fit, cluster) {
  own <- conf_int(fit, "CR2", cluster = cluster, coefs = 2)
  first(own$beta, c(own$CI_L, own$CI_U))
}
compared(
  "clubSandwich, adjusted", "Carseats.csv", contrast(lm(Sales ~ US + Price + ShelveLoc, seats), 1:400),
  column = "Sales", by = "US", adjust = c("Price", "ShelveLoc")
)
compared(
  "clubSandwich, within subjects", "Carseats.csv", contrast(lm(Sales ~ US + factor(Education), seats), seats$Education),
  column = "Sales", by = "US", roles = list(groups = "Education")
)

write_cases(c("boot", "clubSandwich", "survey"), "tests/reference/intervals.json")
