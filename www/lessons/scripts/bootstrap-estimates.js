/** Code for the bootstrap's estimates of error, from a `model` (in R, a `predictor`) and a `loss`. */

/** In the order in which both functions give them. */
export const ESTIMATES = ["training", "corrected", "leaveOneOut", "e632", "e632plus"];

/** @param {number} repeats */
export const pythonEstimates = (repeats) => `\
def estimates(X, y):  # Training, corrected, LOO bootstrap, .632 and .632+.
    fitted = model.fit(X, y).predict(X)
    training, guessing = loss(y, fitted).mean(), loss(y[:, None], fitted).mean()
    resamples = rng.integers(len(y), size=(${repeats}, len(y)))
    losses = np.array([loss(y, model.fit(X[r], y[r]).predict(X)) for r in resamples])
    copies = np.array([np.bincount(r, minlength=len(y)) for r in resamples])
    optimism = losses.mean() - np.average(losses, weights=copies)
    left_out = np.ma.array(losses, mask=copies > 0).mean(axis=0).mean()
    e632 = 0.368 * training + 0.632 * left_out
    climb = max(min(left_out, guessing) - training, 0)
    R = climb / (guessing - training) if climb > 0 else 0
    plus = e632 + climb * 0.368 * 0.632 * R / (1 - 0.368 * R)
    return np.array([training, training + optimism, left_out, e632, plus])`;

/** @param {number} repeats */
export const rEstimates = (repeats) => `\
estimates <- function(data) {  # Training, corrected, LOO bootstrap, .632 and .632+.
  fitted <- predictor(data, data)
  training <- mean(loss(data$y, fitted))
  guessing <- mean(outer(data$y, fitted, loss))
  fits <- boot::boot(data, \\(d, rows) loss(d$y, predictor(d[rows, ], d)), R = ${repeats})
  copies <- boot::boot.array(fits)
  optimism <- mean(fits$t) - weighted.mean(fits$t, copies)
  left_out <- mean(colSums(fits$t * !copies) / colSums(!copies), na.rm = TRUE)
  e632 <- 0.368 * training + 0.632 * left_out
  climb <- max(min(left_out, guessing) - training, 0)
  R <- if (climb > 0) climb / (guessing - training) else 0
  plus <- e632 + climb * 0.368 * 0.632 * R / (1 - 0.368 * R)
  c(training, training + optimism, left_out, e632, plus)
}`;
