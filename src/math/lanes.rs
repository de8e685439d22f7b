//! Two or four numbers that are worked on at once. A compiler may not reorder a sum to vectorize it, so a kernel spells
//! its lanes out. Every operation is exact to the last bit on both sides of the `cfg`, and at any width of register.

use std::ops::{Add, Div, Mul, Sub};

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use std::arch::wasm32::*;

#[derive(Clone, Copy)]
pub(super) struct Pair(Lanes);

/// One register under AVX2, and two elsewhere.
#[derive(Clone, Copy)]
pub(super) struct Quad(Pair, Pair);

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
type Lanes = v128;
#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
type Lanes = [f64; 2];

/// The first expression in wasm with SIMD, and the second elsewhere.
macro_rules! simd_or {
    ($simd:expr, $plain:expr) => {{
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        let result = $simd;
        #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
        let result = $plain;
        result
    }};
}

static EXP_CONSTANTS: [f64; 11] = [
    -700.0,
    std::f64::consts::LOG2_E,
    // Adding this leaves the nearest whole number, plus the exponent's bias, in the lowest bits.
    6_755_399_441_055_744.0 + 1023.0,
    // ln 2, in two parts.
    0.693_147_180_369_123_8,
    1.908_214_929_270_587_7e-10,
    // The [6/6] Padé approximant, exact to rounding for |r| ≤ ln 2 / 2.
    665_280.0,
    332_640.0,
    75_600.0,
    10_080.0,
    840.0,
    42.0,
];

impl Pair {
    #[inline(always)]
    pub fn new(values: [f64; 2]) -> Self {
        Self(simd_or!(bytemuck::cast(values), values))
    }

    #[inline(always)]
    pub fn all(value: f64) -> Self {
        Self(simd_or!(f64x2_splat(value), [value; 2]))
    }

    /// Counts are below 2³¹, and the signed conversion is the fast one.
    #[inline(always)]
    fn of_counts(counts: [u32; 2]) -> Self {
        Self(simd_or!(
            f64x2_convert_low_i32x4(u64x2_splat(bytemuck::cast(counts))),
            [counts[0] as i32 as f64, counts[1] as i32 as f64]
        ))
    }

    #[inline(always)]
    pub fn values(self) -> [f64; 2] {
        bytemuck::cast(self.0)
    }

    #[inline(always)]
    pub fn sum(self) -> f64 {
        let [first, second] = self.values();
        first + second
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(simd_or!(f64x2_abs(self.0), [self.0[0].abs(), self.0[1].abs()]))
    }

    /// In each lane, `yes` if this is less than `bound`, and otherwise `no`.
    #[inline(always)]
    fn if_below(self, Self(bound): Self, Self(yes): Self, Self(no): Self) -> Self {
        Self(simd_or!(
            v128_bitselect(yes, no, f64x2_lt(self.0, bound)),
            [if self.0[0] < bound[0] { yes[0] } else { no[0] }, if self.0[1] < bound[1] { yes[1] } else { no[1] }]
        ))
    }

    /// Raised to `floor` where it is less; NaN stays.
    #[inline(always)]
    pub fn at_least(self, floor: impl Into<Self>) -> Self {
        let floor = floor.into();
        simd_or!(Self(f64x2_pmax(self.0, floor.0)), self.if_below(floor, floor, self))
    }

    /// 2 to the power of the whole number in each lane's lowest bits, less the exponent's bias.
    #[inline(always)]
    fn as_exponent(self) -> Self {
        Self(simd_or!(
            i64x2_shl(self.0, 52),
            [f64::from_bits(self.0[0].to_bits() << 52), f64::from_bits(self.0[1].to_bits() << 52)]
        ))
    }
}

/// Each is the pair's, on both halves.
impl Quad {
    #[inline(always)]
    pub fn new(values: [f64; 4]) -> Self {
        let [first, second]: [Lanes; 2] = bytemuck::cast(values);
        Self(Pair(first), Pair(second))
    }

    #[inline(always)]
    pub fn all(value: f64) -> Self {
        Self(Pair::all(value), Pair::all(value))
    }

    #[inline(always)]
    pub fn of_counts([a, b, c, d]: [u32; 4]) -> Self {
        Self(Pair::of_counts([a, b]), Pair::of_counts([c, d]))
    }

    #[inline(always)]
    pub fn values(self) -> [f64; 4] {
        bytemuck::cast([self.0.0, self.1.0])
    }

    /// The sum of its halves.
    #[inline(always)]
    pub fn folded(self) -> Pair {
        // Seeing the four stored side by side, a native compiler keeps them in one register through the loop before.
        let Self(first, second) = simd_or!(self, std::hint::black_box(self));
        first + second
    }

    #[inline(always)]
    pub fn sum(self) -> f64 {
        self.folded().sum()
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self(self.0.abs(), self.1.abs())
    }

    #[inline(always)]
    pub fn if_below(self, bound: impl Into<Self>, yes: impl Into<Self>, no: impl Into<Self>) -> Self {
        let (bound, yes, no) = (bound.into(), yes.into(), no.into());
        Self(self.0.if_below(bound.0, yes.0, no.0), self.1.if_below(bound.1, yes.1, no.1))
    }

    #[inline(always)]
    pub fn at_least(self, floor: impl Into<Self>) -> Self {
        let floor = floor.into();
        Self(self.0.at_least(floor.0), self.1.at_least(floor.1))
    }

    /// eˣ for x ≤ 0. Below −700 it gives e⁻⁷⁰⁰.
    #[inline(always)]
    pub fn exp_of_negative(self) -> Self {
        let (above, below) = self.exp_as_fraction();
        above / below
    }

    /// The numerator and denominator of `exp_of_negative`, for a caller that divides anyway.
    #[inline(always)]
    pub fn exp_as_fraction(self) -> (Self, Self) {
        // Read from memory, since a wasm compiler would build each constant afresh on every pass of a loop.
        let constants = simd_or!(std::hint::black_box(&EXP_CONSTANTS), &EXP_CONSTANTS);
        let [floor, log2_e, rounder, ln_2_high, ln_2_low, p0, p1, p2, p3, p4, p5] = *constants;
        let x = self.at_least(floor);
        let rounded = x * log2_e + rounder;
        let power = rounded - rounder;
        let r = x - power * ln_2_high - power * ln_2_low;
        let square = r * r;
        let even = ((square + p4) * square + p2) * square + p0;
        let odd = ((square * p5 + p3) * square + p1) * r;
        ((even + odd) * Self(rounded.0.as_exponent(), rounded.1.as_exponent()), even - odd)
    }
}

impl From<f64> for Pair {
    #[inline(always)]
    fn from(value: f64) -> Self {
        Self::all(value)
    }
}

impl From<f64> for Quad {
    #[inline(always)]
    fn from(value: f64) -> Self {
        Self::all(value)
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $simd:ident),*) => {$(
        impl<T: Into<Pair>> $trait<T> for Pair {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                let a = self.0;
                let b = other.into().0;
                Self(simd_or!($simd(a, b), [a[0].$method(b[0]), a[1].$method(b[1])]))
            }
        }

        impl<T: Into<Quad>> $trait<T> for Quad {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                let other = other.into();
                Self(self.0.$method(other.0), self.1.$method(other.1))
            }
        }
    )*};
}

operators!(Add add f64x2_add, Sub sub f64x2_sub, Mul mul f64x2_mul, Div div f64x2_div);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exp_matches_libm() {
        for step in 0..70_000 {
            let x = -f64::from(step) / 100.0;
            assert!((Quad::all(x).exp_of_negative().values()[1] / libm::exp(x) - 1.0).abs() < 1e-15, "{x}");
        }
    }
}
