//! The sentences about an estimate.

use super::EstimatedTerm;
use crate::analysis::comparison::Compared;
use crate::analysis::inference::{Cases, Form, date, p_equals, tie, with_interval};
use crate::analysis::methods::InferenceMethod;
use crate::analysis::methods::interval::tidied;
use crate::analysis::numbers::counted;
use crate::data::{Cell, Column};
use crate::diagnostic::{listed, quoted};
use crate::statistics::{Formula, Regression};

const MOST_NAMED: usize = 8;

/// What the terms are of.
pub(super) struct About {
    pub terms: Vec<String>,
    /// With no article.
    pub subject: String,
    pub form: Form,
    pub event: Option<String>,
    /// What follows a value.
    unit: &'static str,
    /// The regression, with its article.
    model: Option<String>,
    are_coefficients: bool,
}

impl About {
    pub fn new(term: &str, subject: String, form: Form) -> Self {
        Self { terms: vec![term.into()], subject, form, event: None, unit: "", model: None, are_coefficients: false }
    }

    pub fn of_own(terms: Vec<String>) -> Self {
        let names = listed(terms.iter().map(|name| quoted(name)).collect(), MOST_NAMED);
        let subject = format!("{} {names}", if terms.len() > 1 { "statistics" } else { "statistic" });
        Self { terms, ..Self::new("", subject, Form::Number) }
    }

    /// Whether it has several terms, none of which is an intercept.
    fn is_a_list(&self) -> bool {
        self.model.is_none() && self.terms.len() > 1
    }

    pub fn in_days(self, is_of_dates: bool) -> Self {
        Self { unit: if is_of_dates { " days" } else { "" }, ..self }
    }

    pub fn of_two_arms(compared: &Compared) -> Self {
        let (name, subject) = compared.about.only_contrast();
        Self { unit: compared.about.unit(), ..Self::new(&name, subject, compared.about.contrast_form()) }
    }

    pub fn of_regression(formula: Formula, regression: &Regression, targets: &Column) -> Self {
        let event = targets.levels().map(|classes| classes[1].clone());
        let target = quoted(formula.target);
        let outcome = event.as_ref().map_or(target.clone(), |event| format!("{target} being {}", quoted(event)));
        let mut features = listed(formula.features.iter().map(|name| quoted(name)).collect(), 40);
        if features.is_empty() {
            features += "a constant";
        } else if let Some(degree) = formula.degree.filter(|&degree| degree > 1) {
            features += &format!(", with every product of the numeric features up to degree {degree}");
        }
        let model = format!(
            "a {} regression of {outcome} on {features}",
            if event.is_some() { "logistic" } else { "least-squares" }
        );
        let is_date = |name: &str| regression.data.features().column(name).is_ok_and(|column| column.date);
        let setting = |(name, cell): (&String, &Cell)| match cell {
            Cell::Number(days) if is_date(name) => format!("{} is {}", quoted(name), date(*days, true)),
            Cell::Number(number) => format!("{} is {number}", quoted(name)),
            Cell::Level(level) => format!("{} is {}", quoted(name), quoted(level)),
        };
        let place = formula.at.map(|at| match at.len() {
            0 => String::new(),
            1..=3 => format!(" where {}", listed(at.iter().map(setting).collect(), 3)),
            _ => " at that point".into(),
        });
        let (subject, form) = match (&place, &event) {
            (Some(place), Some(_)) => (format!("chance of {outcome}{place}"), Form::Percent),
            (Some(place), None) => {
                (format!("mean of {target}{place}"), if targets.date { Form::Date } else { Form::Number })
            }
            (None, Some(_)) => (format!("odds ratios for {outcome}"), Form::Odds),
            (None, None) => (format!("coefficients for {target}"), Form::Number),
        };
        Self {
            terms: regression.terms.clone(),
            subject,
            form,
            event,
            unit: "",
            model: Some(model),
            are_coefficients: place.is_none(),
        }
    }

    fn has_slopes(&self) -> bool {
        self.are_coefficients && self.terms.len() > 1
    }

    /// The terms but for an intercept, each with its place and its name in a sentence.
    pub fn of_interest(&self) -> Vec<(usize, String)> {
        match self.has_slopes() {
            true => self.terms.iter().map(|name| quoted(name)).enumerate().skip(1).collect(),
            false => vec![(0, format!("the {}", self.subject))],
        }
    }

    /// What a slope is called, and its value where there is no effect.
    fn slope(&self) -> (&'static str, &'static str) {
        if self.event.is_some() { ("odds ratio", "1") } else { ("slope", "zero") }
    }

    pub fn headline(&self, terms: &[EstimatedTerm], cases: &Cases) -> String {
        let (level, (noun, _)) = (cases.level_in_words(), self.slope());
        let (what, term) = match terms {
            [term, ..] if self.is_a_list() => (format!("statistic {}", quoted(&term.name)), term),
            [term] if self.are_coefficients => ("intercept".into(), term),
            [term] => (self.subject.clone(), term),
            [_, term] => (format!("{noun} for {}", quoted(&term.name)), term),
            _ => return self.tally(&terms[1..], &level),
        };
        match term.value {
            Some(_) => format!("The {what} is {}", with_interval(&term.written, self.unit, &level)),
            None => format!("The {what} cannot be worked out on these rows"),
        }
    }

    /// Of several slopes.
    fn tally(&self, slopes: &[EstimatedTerm], level: &str) -> String {
        let (noun, nil) = self.slope();
        let tested = slopes.iter().filter(|term| term.low.or(term.high).is_some()).count();
        let all = counted(slopes.len() as f64, noun);
        if tested == 0 {
            return format!("On these rows, no interval can be worked out for any of the {all}");
        }
        let clear = slopes.iter().filter(|term| excludes_zero(term)).count();
        let (some, verb) = match clear {
            0 if slopes.len() == 2 => ("Neither".into(), "has"),
            0 => ("None".into(), "has"),
            _ if clear == slopes.len() => ("Each".into(), "has"),
            _ => (clear.to_string(), if clear == 1 { "has" } else { "have" }),
        };
        let untested = match slopes.len() - tested {
            0 => String::new(),
            count => format!(", and for {count} no interval can be worked out"),
        };
        format!("{some} of the {all} {verb} a {level} interval that excludes {nil}{untested}")
    }

    /// A value that was tested against.
    fn stated(&self, value: f64) -> String {
        if self.form == Form::Number { value.to_string().replace('-', "−") } else { self.form.one(value) }
    }

    pub fn detail(&self, terms: &[EstimatedTerm], against: Option<f64>, cases: &Cases) -> Vec<String> {
        if self.is_a_list() {
            let (level, others) = (cases.level_in_words(), &terms[1..terms.len().min(MOST_NAMED)]);
            let sentence = |term: &EstimatedTerm| match term.value {
                Some(_) => format!("{} is {}.", quoted(&term.name), with_interval(&term.written, "", &level)),
                None => format!("{} cannot be worked out on these rows.", quoted(&term.name)),
            };
            return others.iter().map(sentence).collect();
        }
        if terms.len() > 2 {
            let clear: Vec<String> =
                terms[1..].iter().filter(|term| excludes_zero(term)).map(|term| quoted(&term.name)).collect();
            let which = (1..terms.len() - 1).contains(&clear.len()).then(|| {
                format!("{} {}.", if clear.len() == 1 { "It is" } else { "They are" }, listed(clear, MOST_NAMED))
            });
            let by_chance = (terms.len() > 5).then(|| {
                format!("Of terms with no effect at all, about {}% would pass by chance.", tidied(100.0 * cases.alpha))
            });
            return which.into_iter().chain(by_chance).collect();
        }
        let term = &terms[terms.len() - 1];
        let test = against.zip(term.p).map(|(stated, p)| {
            let stated = self.stated(stated);
            match p <= cases.alpha {
                true => format!(
                    "If it were truly {stated}, chance would rarely put it this far off ({}).",
                    p_equals(p, cases.alpha)
                ),
                false => format!(
                    "It could truly be {stated} ({}), which does not show that it is.",
                    p_equals(p, cases.alpha)
                ),
            }
        });
        let is_of_numbers = self.model.is_some() && !self.are_coefficients && self.event.is_none();
        let of_mean = is_of_numbers.then(|| "The interval is for that mean. A single new row varies more.".to_string());
        [tie(term.low, term.high), test, of_mean].into_iter().flatten().collect()
    }

    pub fn aim(&self, cases: &Cases) -> String {
        let (size, level) = (cases.size_in_words(), cases.level_in_words());
        match &self.model {
            Some(model) if self.are_coefficients => {
                format!("We fitted {model}, in {size}, and give {level} intervals.")
            }
            Some(model) => {
                format!("We estimated the {}, with a {level} interval, from {model}, in {size}.", self.subject)
            }
            None => format!("We estimated the {}, with a {level} interval, from {size}.", self.subject),
        }
    }

    pub fn closing(&self, against: Option<f64>, method: InferenceMethod) -> Vec<String> {
        let scale = match &self.terms[0][..] {
            _ if method != InferenceMethod::Jackknife => None,
            "correlation" => Some("They were made on the scale of Fisher's z.".to_string()),
            "auc" => Some("They were made on the scale of log-odds, from DeLong's placements.".to_string()),
            "r2" => Some("They were made on the logarithm of the share left unexplained.".to_string()),
            "sd" => Some("They were made on the scale of logarithms.".to_string()),
            _ => None,
        };
        let test = against.map(|stated| {
            format!("The two-sided p-value against {} comes from inverting the interval.", self.stated(stated))
        });
        let many = (self.terms.len() > 2 || self.is_a_list())
            .then(|| "No allowance was made for the number of terms.".to_string());
        [scale, test, many].into_iter().flatten().collect()
    }
}

fn excludes_zero(term: &EstimatedTerm) -> bool {
    term.low.is_some_and(|low| low > 0.0) || term.high.is_some_and(|high| high < 0.0)
}
