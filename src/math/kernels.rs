//! The inner loops. Each fixes its order of summation, so that it gives the same bits on every
//! platform; ndarray's own products pick fused instructions at run time. `multiversion` compiles a loop for AVX2 as well,
//! and chooses at run time, which changes its speed alone.

use super::lanes::Quad;
use multiversion::multiversion;
use ndarray::Array2;

/// A row-major matrix. Its rows are called vectors here, since a design is held transposed: one vector per term.
pub(crate) type Matrix = Array2<f64>;

pub(crate) trait RowSlices {
    fn row_slice(&self, i: usize) -> &[f64];
    fn row_slice_mut(&mut self, i: usize) -> &mut [f64];
    /// All vectors, end to end.
    fn entries(&self) -> &[f64];
    fn entries_mut(&mut self) -> &mut [f64];
}

impl RowSlices for Matrix {
    #[inline]
    fn row_slice(&self, i: usize) -> &[f64] {
        self.row(i).to_slice().expect("matrices are row-major")
    }

    #[inline]
    fn row_slice_mut(&mut self, i: usize) -> &mut [f64] {
        self.row_mut(i).into_slice().expect("matrices are row-major")
    }

    #[inline(never)]
    fn entries(&self) -> &[f64] {
        self.as_slice().expect("matrices are row-major")
    }

    #[inline(never)]
    fn entries_mut(&mut self) -> &mut [f64] {
        self.as_slice_mut().expect("matrices are row-major")
    }
}

/// Stacks vectors of equal `length`.
pub(crate) fn stack<L: AsRef<[f64]>>(length: usize, vectors: impl IntoIterator<Item = L>) -> Matrix {
    let vectors = vectors.into_iter();
    let mut count = 0;
    let mut values = Vec::with_capacity(length * vectors.size_hint().0);
    for vector in vectors {
        values.extend_from_slice(vector.as_ref());
        count += 1;
    }
    Matrix::from_shape_vec((count, length), values).expect("the vectors are of equal length")
}

/// The values of every vector at `positions`.
pub(crate) fn gather_columns(matrix: &Matrix, positions: &[u32]) -> Matrix {
    // Every row in order is the commonest long list.
    if positions.len() == matrix.ncols() && positions.iter().copied().eq(0..positions.len() as u32) {
        return matrix.clone();
    }
    let mut gathered = Vec::with_capacity(matrix.nrows() * positions.len());
    for vector in matrix.entries().chunks_exact(matrix.ncols().max(1)) {
        gathered.extend(positions.iter().map(|&at| vector[at as usize]));
    }
    Matrix::from_shape_vec((matrix.nrows(), positions.len()), gathered).expect("each vector gave every position")
}

/// The values in runs of four, and those left over.
#[inline(always)]
fn in_fours(values: &[f64]) -> (&[[f64; 4]], &[f64]) {
    values.as_chunks()
}

/// Σ f(aᵢ, bᵢ), over the shorter slice.
#[multiversion(targets("x86_64+avx2"))]
#[inline]
pub(super) fn sum_by(a: &[f64], b: &[f64], f: impl Fn(Quad, Quad) -> Quad) -> f64 {
    let length = a.len().min(b.len());
    let (a, a_rest) = a[..length].as_chunks::<8>();
    let (b, b_rest) = b[..length].as_chunks::<8>();
    // More sums would not fit in wasm's registers.
    let [mut p, mut q] = [Quad::all(0.0); 2];
    for (a, b) in a.iter().zip(b) {
        let term = |i: usize| f(Quad::new(in_fours(a).0[i]), Quad::new(in_fours(b).0[i]));
        (p, q) = (p + term(0), q + term(1));
    }
    let mut sum = (p.folded() + q.folded()).sum();
    for (&a, &b) in a_rest.iter().zip(b_rest) {
        sum += f(a.into(), b.into()).values()[0];
    }
    sum
}

/// targetᵢ ← f(targetᵢ, aᵢ, bᵢ), over the shortest slice.
#[multiversion(targets("x86_64+avx2"))]
#[inline]
pub(super) fn update_with(target: &mut [f64], a: &[f64], b: &[f64], f: impl Fn(Quad, Quad, Quad) -> Quad) {
    let length = target.len().min(a.len()).min(b.len());
    let target = &mut target[..length];
    let a = &a[..length];
    let b = &b[..length];
    for ((target, &a), &b) in target.as_chunks_mut().0.iter_mut().zip(in_fours(a).0).zip(in_fours(b).0) {
        *target = f(Quad::new(*target), Quad::new(a), Quad::new(b)).values();
    }
    for i in length & !3..length {
        target[i] = f(target[i].into(), a[i].into(), b[i].into()).values()[0];
    }
}

/// targetᵢ ← f(targetᵢ, aᵢ), over the shorter slice.
#[inline(always)]
pub(super) fn update(target: &mut [f64], a: &[f64], f: impl Fn(Quad, Quad) -> Quad) {
    update_with(target, a, a, |target, a, _| f(target, a));
}

/// valueᵢ ← f(valueᵢ)
#[multiversion(targets("x86_64+avx2"))]
#[inline]
pub(super) fn transform(values: &mut [f64], f: impl Fn(Quad) -> Quad) {
    let (fours, rest) = values.as_chunks_mut();
    fours.iter_mut().for_each(|four| *four = f(Quad::new(*four)).values());
    rest.iter_mut().for_each(|last| *last = f(Quad::all(*last)).values()[0]);
}

/// Whether no value is infinite or NaN.
pub(crate) fn all_finite(values: &[f64]) -> bool {
    sum_by(values, values, |value, _| value * 0.0) == 0.0
}

/// Whether no value is NaN, or further from 0 than `bound`.
pub(crate) fn all_within(values: &[f64], bound: f64) -> bool {
    sum_by(values, values, |value, _| (value.abs() - bound).at_least(0.0)) == 0.0
}

/// target = target / divisor, element by element
#[inline(never)]
pub(crate) fn divide(target: &mut [f64], divisors: &[f64]) {
    update(target, divisors, |target, divisor| target / divisor);
}

#[inline(never)]
pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    sum_by(a, b, |a, b| a * b)
}

/// The first four vectors, where vector `last` stands in for any beyond it.
#[inline(always)]
fn four_vectors(vectors: &[f64], stride: usize, length: usize, last: usize) -> [&[f64]; 4] {
    let start = |i: usize| i.min(last) * stride;
    [&vectors[..length], &vectors[start(1)..][..length], &vectors[start(2)..][..length], &vectors[start(3)..][..length]]
}

/// Adds to each of `sums` the dot product of `a` with a vector. The vectors start `stride` apart in `vectors`.
#[multiversion(targets("x86_64+avx2"))]
#[inline(never)]
pub(crate) fn add_dots(sums: &mut [f64], a: &[f64], vectors: &[f64], stride: usize) {
    let runs = in_fours(a).0;
    // Four vectors at once, so that each value of `a` is loaded a quarter as often.
    for (four, sums) in sums.chunks_mut(4).enumerate() {
        if let [sum] = sums {
            *sum += dot(a, &vectors[4 * four * stride..][..a.len()]);
            break;
        }
        let four = four_vectors(&vectors[4 * four * stride..], stride, a.len(), sums.len() - 1);
        let runs_of = |i: usize| &in_fours(four[i]).0[..runs.len()];
        let b = runs_of(0);
        let c = runs_of(1);
        let d = runs_of(2);
        let e = runs_of(3);
        let [mut p, mut q, mut r, mut s] = [Quad::all(0.0); 4];
        for (i, &a) in runs.iter().enumerate() {
            let term = |run: [f64; 4]| Quad::new(a) * Quad::new(run);
            (p, q, r, s) = (p + term(b[i]), q + term(c[i]), r + term(d[i]), s + term(e[i]));
        }
        let [mut p, mut q, mut r, mut s] = [p.sum(), q.sum(), r.sum(), s.sum()];
        for (i, a) in (runs.len() * 4..).zip(in_fours(a).1) {
            (p, q, r, s) = (p + a * four[0][i], q + a * four[1][i], r + a * four[2][i], s + a * four[3][i]);
        }
        sums.iter_mut().zip(&[p, q, r, s]).for_each(|(sum, dot)| *sum += dot);
    }
}

/// target += factor · source
#[inline(never)]
pub(crate) fn add_scaled(target: &mut [f64], factor: f64, source: &[f64]) {
    update(target, source, |target, source| target + source * factor);
}

/// target += Σ factor · vector. The vectors start `stride` apart in `vectors`.
#[multiversion(targets("x86_64+avx2"))]
#[inline(never)]
pub(crate) fn add_combination(target: &mut [f64], factors: &[f64], vectors: &[f64], stride: usize) {
    let length = target.len();
    // Four vectors at once, so that the target is stored a quarter as often.
    for (four, factors) in factors.chunks(4).enumerate() {
        let vectors = &vectors[4 * four * stride..];
        let [p, q, r, s] = match *factors {
            [p, q, r, s] => [p, q, r, s],
            [p, q, r] => [p, q, r, 0.0],
            [p, q] => [p, q, 0.0, 0.0],
            _ => return add_scaled(target, factors[0], &vectors[..length]),
        };
        let [a, b, c, d] = four_vectors(vectors, stride, length, factors.len() - 1);
        let runs_of = |vector| in_fours(vector).0.iter().map(|&run| Quad::new(run));
        for ((((run, a), b), c), d) in
            target.as_chunks_mut().0.iter_mut().zip(runs_of(a)).zip(runs_of(b)).zip(runs_of(c)).zip(runs_of(d))
        {
            *run = (Quad::new(*run) + a * p + b * q + c * r + d * s).values();
        }
        for i in length & !3..length {
            target[i] = target[i] + a[i] * p + b[i] * q + c[i] * r + d[i] * s;
        }
    }
}

/// target = a · b, element by element
#[inline(never)]
pub(crate) fn multiply(target: &mut [f64], a: &[f64], b: &[f64]) {
    update_with(target, a, b, |_, a, b| a * b);
}

/// values ← (values − centre) · factor
#[inline(never)]
pub(crate) fn rescale(values: &mut [f64], centre: f64, factor: f64) {
    transform(values, |value| (value - centre) * factor);
}

/// The dot product of each vector with `vector`.
pub(crate) fn times(vectors: &Matrix, vector: &[f64]) -> Vec<f64> {
    let mut dots = vec![0.0; vectors.nrows()];
    add_dots(&mut dots, vector, vectors.entries(), vectors.ncols());
    dots
}

/// Element by element.
pub(crate) fn squared(mut matrix: Matrix) -> Matrix {
    transform(matrix.entries_mut(), |value| value * value);
    matrix
}

/// How many values of each vector are worked on at once, to stay in cache.
pub(crate) const BLOCK: usize = 512;

/// The lower triangle of Σ wᵢ·zᵢzᵢᵀ over the positions of the vectors.
pub(crate) fn gram(vectors: &Matrix, weights: &[f64]) -> Matrix {
    let size = vectors.nrows();
    let mut gram = Matrix::zeros((size, size));
    add_gram(gram.entries_mut(), size, vectors.entries(), vectors.ncols(), weights);
    gram
}

/// `gram` with weights of 1.
pub(crate) fn plain_gram(vectors: &Matrix) -> Matrix {
    let (size, length) = vectors.dim();
    let values = vectors.entries();
    let mut gram = Matrix::zeros((size, size));
    let square = gram.entries_mut();
    for start in (0..length).step_by(BLOCK) {
        let values = &values[start..];
        let span = BLOCK.min(length - start);
        (0..size).for_each(|i| add_dots(&mut square[i * size..][..=i], &values[i * length..][..span], values, length));
    }
    gram
}

/// Adds `gram` to a square of side `size`. The vectors start `stride` apart in `vectors`.
pub(crate) fn add_gram(square: &mut [f64], size: usize, vectors: &[f64], stride: usize, weights: &[f64]) {
    let mut weighted = vec![0.0; weights.len().min(BLOCK)];
    for (block, weights) in weights.chunks(BLOCK).enumerate().filter(|_| size > 0) {
        let vectors = &vectors[block * BLOCK..];
        let weighted = &mut weighted[..weights.len()];
        for i in 0..size {
            multiply(weighted, weights, &vectors[i * stride..]);
            add_dots(&mut square[i * size..][..=i], weighted, vectors, stride);
        }
    }
}

/// Eight at a time, as every fit and every resample starts with this.
#[multiversion(targets("x86_64+avx2"))]
pub(crate) fn counts_as_weights(counts: &[u32]) -> Vec<f64> {
    let mut weights = vec![0.0; counts.len()];
    let (eights, rest) = counts.as_chunks::<8>();
    let (runs, last) = weights.as_chunks_mut::<8>();
    for (weights, counts) in runs.iter_mut().zip(eights) {
        let four = |i: usize| Quad::of_counts(counts.as_chunks().0[i]).values();
        *weights = bytemuck::cast([four(0), four(1)]);
    }
    last.iter_mut().zip(rest).for_each(|(weight, &count)| *weight = f64::from(count));
    weights
}
