//! What columns' names suggest. A name may raise a question or a warning, but never makes a decision.

pub(super) const SUBJECTS: &str = "id subject subj patient person participant worker operator rater judge observer student \
    child family household animal rat mouse dog pig cow bird fish tree plant plot block batch lot site centre center \
    clinic hospital school classroom teacher lab laboratory farm store firm company team unit device cluster";
/// What is set by design or known from the start, and takes the same few values again in new rows.
pub(super) const DESIGN: &str = "treat treatment trt arm dose diet drug condition group type kind species variety breed \
    method level grade stage race sex gender education age time year yr month quarter season week day weekday hour visit \
    period occasion trial temp temperature conc concentration";
pub(super) const LATITUDES: &str = "lat latitude northing north ycoord";
pub(super) const LONGITUDES: &str = "lon long lng longitude easting east xcoord";
pub(super) const COUNTS: &str = "freq frequency count counts n";
pub(super) const WEIGHTS: &str = "weight weights wt wgt wts pweight sampwt svywt finalwt fnlwgt perwt pw";
pub(super) const DURATIONS: &str =
    "time futime stime survtime survival surv duration days weeks months years followup os";
pub(super) const EVENTS: &str = "status event cens censor censored censoring dead death died delta fustat relapse";

/// Whether one of the name's words is in the list. `patientID`, `patient_id` and `Patient 2` all have "patient".
pub(super) fn suggests(name: &str, list: &str) -> bool {
    let mut spaced = String::new();
    for letter in name.chars() {
        let starts_word = letter.is_uppercase() && spaced.ends_with(char::is_lowercase);
        spaced.extend(starts_word.then_some(' '));
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
    }
    spaced.split_whitespace().any(|word| is_one_of(word, list))
}

/// Whether the whole name is in the list.
pub(super) fn is_one_of(name: &str, list: &str) -> bool {
    list.split_whitespace().any(|word| word.eq_ignore_ascii_case(name))
}
