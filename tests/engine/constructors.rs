//! A constructor with its options means what the same JSON means.

use resample_lab::*;
use serde_json::json;

#[test]
fn a_scheme_has_one_variant_whatever_its_options() -> Result<()> {
    let plain = Scheme::rolling_origin(3);
    let windowed = plain.with_option("window", 10)?;
    assert_eq!(plain, parse_request(&json!({ "method": "rollingOrigin", "k": 3 }))?);
    assert!(matches!(windowed, Scheme::RollingOrigin { k: 3, window: Some(10), .. }));
    Ok(())
}

#[test]
fn so_has_a_tuned_model() -> Result<()> {
    let tuned = Model::tuned([Model::knn([1, 3])], Scheme::kfold(5), Rule::Min).with_option("selectBy", "mae")?;
    assert_eq!(tuned, Model::tuned_by(NamedMetric::Mae, [Model::knn([1, 3])], Scheme::kfold(5), Rule::Min));
    assert!(matches!(tuned, Model::Tuned { select_by: Some(NamedMetric::Mae), .. }));
    Ok(())
}

#[test]
fn so_have_statistics_and_populations() -> Result<()> {
    let of_medians = Statistic::difference("y", "arm").with_option("of", "median")?;
    assert_eq!(
        of_medians,
        parse_request(&json!({ "type": "difference", "column": "y", "by": "arm", "of": "median" }))?
    );
    assert!(matches!(of_medians, Statistic::Difference { of: GroupSummary::Median, .. }));
    let rare = Population::mixture().with_option("share", 0.1)?;
    assert_eq!(rare, parse_request(&json!({ "type": "mixture", "share": 0.1 }))?);
    Ok(())
}
