//! The score interval for a share (Wilson 1927), which has a width even where there are no events.

/// How far below and above the `share` of so many rows the truth may lie.
pub(crate) fn margins(share: f64, size: f64, z: f64) -> [f64; 2] {
    let shift = z * z * (0.5 - share) / (size + z * z);
    let half = z * (size * share * (1.0 - share) + z * z / 4.0).sqrt() / (size + z * z);
    [(half - shift).max(0.0), (half + shift).max(0.0)]
}
