/** Code that draws from the `mixture` population of src/populations/. */

export const pythonMixture = (share = 0.5) => `\
centres = np.array([[(-1.5, -0.3), (-0.5, 1), (0.6, 0.1), (-1.6, 1.5)],
                    [(-0.5, -0.7), (0.7, -1.4), (1.7, -0.1), (1, 1.4)]])
def draw(n):  # Two classes, each made of four blobs.
    y = rng.binomial(1, ${share}, n)
    return rng.normal(centres[y, rng.integers(4, size=n)], 0.55), y`;

export const rMixture = (share = 0.5) => `\
draw <- function(n) {  # Two classes, each made of four blobs.
  y <- rbinom(n, 1, ${share})
  blob <- 4 * y + sample(4, n, replace = TRUE)
  x1 <- rnorm(n, c(-1.5, -0.5, 0.6, -1.6, -0.5, 0.7, 1.7, 1)[blob], 0.55)
  x2 <- rnorm(n, c(-0.3, 1, 0.1, 1.5, -0.7, -1.4, -0.1, 1.4)[blob], 0.55)
  data.frame(x1, x2, y = factor(y))
}`;
