# Writes r.json: what R, boot and MASS give for the engine's requests.
# Run `Rscript tests/reference/generate.R` from the project's root. The tests read only the JSON.

library(boot)
source("tests/reference/common.R")

modelling <- function(formula, model, scheme, ...) {
  columns <- all.vars(formula)
  list(target = columns[1], features = as.list(columns[-1]), models = list(model), scheme = scheme, ...)
}

loo <- list(method = "loo")

# The streams. Above 32,768 rows a draw joins two outputs, which the golden tests cover.
for (seed in c(0, 11, 2147483647)) {
  set.seed(seed)
  train <- replicate(2, sort(sample(100, 70)) - 1, simplify = FALSE)
  request <- list(scheme = list(method = "monteCarlo", test = 30, repeats = 2))
  case(paste("sample() at seed", seed), "Portfolio.csv", "split", request, list("splits.*.train" = train), seed = seed)
}
set.seed(11)
bags <- boot.array(boot(portfolio, function(data, rows) 0, R = 3), indices = TRUE)
request <- list(scheme = list(method = "bootstrap", repeats = 3))
case("boot()'s rows", "Portfolio.csv", "split", request, list("splits.*.train" = lapply(1:3, \(b) sort(bags[b, ]) - 1)))

# Least squares and logistic regression.
for (k in c(5, 10)) {
  errors <- sapply(1:4, function(degree) {
    set.seed(11)
    cv.glm(auto, glm(bquote(mpg ~ poly(horsepower, .(degree))), data = auto), K = k)$delta[1]
  })
  request <- modelling(mpg ~ horsepower, list(type = "linear", degree = 1:4), list(method = "kfold", k = k))
  case(paste("cv.glm with K =", k), "Auto.csv", "crossValidate", request, list("candidates.*.error" = errors))
}

fit <- lm(Sales ~ poly(Price, Age, degree = 2) + ShelveLoc + US, seats)
request <- modelling(Sales ~ Price + ShelveLoc + Age + US, list(type = "linear", degree = 2), loo, keep = list("leverages"))
case("lm's leverages, with categories", "Carseats.csv", "crossValidate", request, list(
  "candidates.0.leverages" = hatvalues(fit),
  "candidates.0.error" = mean(rstandard(fit, type = "predictive")^2)
))

formula <- US ~ Price + Income + ShelveLoc
costs <- list(
  misclassification = \(y, p) mean(abs(y - p) > 0.5),
  brier = \(y, p) mean((y - p)^2),
  log = \(y, p) -mean(dbinom(y, 1, p, log = TRUE))
)
for (loss in names(costs)) {
  set.seed(11)
  error <- cv.glm(seats, glm(formula, binomial, seats, epsilon = 1e-13), costs[[loss]], K = 8)$delta[1]
  request <- modelling(formula, list(type = "logistic"), list(method = "kfold", k = 8), loss = loss)
  case(paste("binomial cv.glm,", loss), "Carseats.csv", "crossValidate", request, list("candidates.0.error" = error), 1e-7)
}

# Discriminant analysis, with priors from each training set.
for (type in c("lda", "qda")) {
  for (formula in c(ShelveLoc ~ Sales + Price + US, US ~ Sales + ShelveLoc + Population)) {
    set.seed(11)
    train <- sample(400, 250)
    predicted <- predict(getExportedValue("MASS", type)(formula, seats[train, ]), seats[-train, ])
    truth <- seats[-train, all.vars(formula)[1]]
    errors <- list(
      log = -mean(log(predicted$posterior[cbind(seq_along(truth), as.integer(truth))])),
      misclassification = mean(predicted$class != truth)
    )
    for (loss in names(errors)) {
      request <- modelling(formula, list(type = type), list(method = "holdout", test = 150), loss = loss)
      name <- paste0(type, " for ", request$target, ", ", loss)
      case(name, "Carseats.csv", "crossValidate", request, list("candidates.0.error" = errors[[loss]]))
    }
  }
}

# Trees that split a category by subset.
for (formula in c(Sales ~ ShelveLoc + Price + US, US ~ ShelveLoc + Sales, ShelveLoc ~ Sales + US + Price)) {
  target <- seats[[all.vars(formula)[1]]]
  fit <- rpart::rpart(formula, seats, cp = -1, maxdepth = 3, minbucket = 10, minsplit = 20, xval = 0)
  is_class <- is.factor(target)
  error <- if (is_class) mean(rowSums((predict(fit) - diag(nlevels(target))[target, ])^2)) / 2 else mean(resid(fit)^2)
  model <- list(type = "tree", maxDepth = 3, minLeaf = 10)
  request <- modelling(formula, model, list(method = "kfold", k = 2), loss = if (is_class) "brier" else "squared")
  case(paste("rpart for", request$target), "Carseats.csv", "crossValidate", request, list("candidates.0.trainError" = error))
}

# smooth.spline finds lambda only roughly, and approximates the penalty's 1/3 by 0.3330.
fits <- lapply(c(4, 9), \(df) smooth.spline(auto$horsepower, auto$mpg, df = df, all.knots = TRUE))
request <- modelling(mpg ~ horsepower, list(type = "spline", df = sapply(fits, `[[`, "df")), loo)
errors <- sapply(fits, \(fit) mean((predict(fit, auto$horsepower)$y - auto$mpg)^2))
case("smooth.spline by df", "Auto.csv", "crossValidate", request, list("candidates.*.trainError" = errors), 1e-4)

# boot() and boot.ci's normal interval. Its other intervals interpolate differently, so quantile() stands in.
bootstrap_case <- function(name, data, statistic, measure) {
  set.seed(11)
  result <- boot(read.csv(file.path("data", data)), \(table, rows) measure(table[rows, ]), R = 400)
  terms <- seq_along(result$t0)
  case(name, data, "bootstrap", list(statistic = statistic, repeats = 400), list(
    "terms.*.estimate" = as.list(unname(result$t0)),
    "terms.*.bias" = lapply(terms, \(i) mean(result$t[, i]) - result$t0[i]),
    "terms.*.se" = lapply(terms, \(i) sd(result$t[, i])),
    "terms.*.normal" = lapply(terms, \(i) boot.ci(result, type = "norm", index = i)$normal[2:3]),
    "terms.*.percentile" = lapply(terms, \(i) quantile(result$t[, i], c(0.025, 0.975)))
  ))
}
bootstrap_case("boot() of a median", "Auto.csv", list(type = "median", column = "mpg"), \(d) median(d$mpg))
bootstrap_case("boot() of an SD", "Auto.csv", list(type = "sd", column = "weight"), \(d) sd(d$weight))
bootstrap_case(
  "boot() of the portfolio share", "Portfolio.csv", list(type = "portfolio", x = "X", y = "Y"),
  \(d) (var(d$Y) - cov(d$X, d$Y)) / var(d$X - d$Y)
)
bootstrap_case(
  "boot() of coefficients with a category", "Carseats.csv",
  list(type = "coefficients", target = "Sales", features = c("Price", "ShelveLoc", "Age")),
  \(d) coef(lm(Sales ~ Price + ShelveLoc + Age, d))
)

write_cases(c("boot", "MASS"), "tests/reference/r.json")
