//! How many of a series' times to look ahead.

use crate::analysis::assess::AssessRequest;
use crate::analysis::notice::Notices;
use crate::diagnostic::explain;

/// The origins of a horizon of 0, unless the request gives their number.
const EQUAL_BLOCKS: usize = 5;
const HORIZONS: [usize; 17] = [1, 2, 3, 4, 6, 7, 12, 24, 50, 100, 250, 500, 1000, 2500, 5000, 10_000, 50_000];

/// It leaves a block to test, and before that more than a block to choose a model on.
pub(super) fn horizon(request: &AssessRequest, times: usize, seasons: &[f64], notices: &mut Notices) -> usize {
    let longest = (times - 1) / 2;
    match request.horizon.map(|asked| asked as usize) {
        None => usual_horizon(times, seasons),
        Some(0) => ((times - 1) / request.splitting().k.map_or(EQUAL_BLOCKS, |k| k as usize).saturating_add(1))
            .clamp(1, longest),
        Some(asked) => {
            notices.warn((asked > longest).then(|| explain::shorter_horizon(longest, asked, times)));
            asked.min(longest)
        }
    }
}

/// A round number, such that the later half of the record holds some ten blocks; or one season, if it holds four.
fn usual_horizon(times: usize, seasons: &[f64]) -> usize {
    let season = seasons
        .first()
        .map(|&period| period.round() as usize)
        .filter(|&period| (8 * period..=60 * period).contains(&times));
    season.unwrap_or_else(|| HORIZONS.into_iter().rfind(|&horizon| 20 * horizon <= times).unwrap_or(1))
}
