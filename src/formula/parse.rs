//! Reads a formula as it is typed or printed: `x^2`, `x**2` and `x²` are the same.

use crate::diagnostic::{Result, limits, refuse, require};
use winnow::ascii::{digit0, digit1, multispace0};
use winnow::combinator::{
    Infix, Postfix, Prefix, alt, delimited, expression, not, opt, peek, preceded, separated, terminated,
};
use winnow::error::ContextError;
use winnow::prelude::*;
use winnow::token::{one_of, take_till, take_while};

const QUOTES: [char; 4] = ['"', '`', '“', '”'];
/// How tightly each kind of operator binds.
const COMPARISON: i64 = 1;
const SUM: i64 = 3;
const PRODUCT: i64 = 5;
const SIGN: i64 = 7;
const POWER: i64 = 9;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    /// A number before a name or a bracket, as in `2x`.
    Scale,
    Divide,
    Power,
    Below,
    AtMost,
    Above,
    AtLeast,
}

#[derive(Debug, Clone)]
pub(super) enum Expression {
    Number(f64),
    Name(String),
    Call(String, Vec<Expression>),
    Binary(Operator, Box<[Expression; 2]>),
}

pub(crate) struct Formula {
    pub text: String,
    /// Of the column that it makes: what stands before `=`, or else all of it.
    pub name: String,
    pub(super) expression: Expression,
}

impl Formula {
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.trim();
        // This also bounds how deeply it nests.
        limits::FORMULA.check("A formula", text.chars().count() as f64)?;
        let (name, expression) =
            (opt(column_name), whole_expression).parse(text).map_err(|error| match text[error.offset()..].trim() {
                "" => refuse::unfinished_formula("formulas", text),
                rest => refuse::unreadable_formula("formulas", text, rest),
            })?;
        require!(!expression.is_ambiguous(), ambiguous_formula("formulas", text));
        Ok(Self { text: text.into(), name: name.unwrap_or(text).into(), expression })
    }

    /// The names that it uses, in order.
    pub fn names(&self) -> Vec<&str> {
        self.expression.names()
    }
}

impl Expression {
    fn parts(&self) -> &[Self] {
        match self {
            Self::Number(_) | Self::Name(_) => &[],
            Self::Call(_, arguments) => arguments,
            Self::Binary(_, sides) => &sides[..],
        }
    }

    fn names(&self) -> Vec<&str> {
        match self {
            Self::Name(name) => vec![name],
            _ => self.parts().iter().flat_map(Self::names).collect(),
        }
    }

    /// People differ on what `1/2x` and `x^2y` mean.
    fn is_ambiguous(&self) -> bool {
        let is_at_fault = match self {
            Self::Binary(Operator::Divide | Operator::Power, sides) => sides[1].is_scaled(),
            _ => false,
        };
        is_at_fault || self.parts().iter().any(Self::is_ambiguous)
    }

    fn is_scaled(&self) -> bool {
        match self {
            // Outside brackets, only a minus sign puts a product after `/` or `^`.
            Self::Binary(Operator::Multiply, sides) => sides[1].is_scaled(),
            _ => matches!(self, Self::Binary(Operator::Scale, _)),
        }
    }
}

fn binary(operator: Operator, left: Expression, right: Expression) -> Expression {
    Expression::Binary(operator, Box::new([left, right]))
}

fn spaced<'a, O>(parser: impl Parser<&'a str, O, ContextError>) -> impl Parser<&'a str, O, ContextError> {
    delimited(multispace0, parser, multispace0)
}

fn quoted<'a>(input: &mut &'a str) -> winnow::Result<&'a str> {
    delimited(one_of(QUOTES), take_till(1.., QUOTES), one_of(QUOTES)).parse_next(input)
}

fn column_name<'a>(input: &mut &'a str) -> winnow::Result<&'a str> {
    let plain = take_till(1.., ['=', '<', '>', '!']).map(str::trim);
    terminated(alt((spaced(quoted), plain)), ('=', not('='))).parse_next(input)
}

fn word<'a>(input: &mut &'a str) -> winnow::Result<&'a str> {
    let first = one_of(|mark: char| mark.is_alphabetic() || mark == '_');
    let rest = take_while(0.., |mark: char| mark.is_alphabetic() || mark.is_ascii_digit() || "_.".contains(mark));
    (first, rest).take().parse_next(input)
}

fn number(input: &mut &str) -> winnow::Result<Expression> {
    let digits = alt(((digit1, opt(('.', digit0))).void(), ('.', digit1).void()));
    let exponent = (one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1);
    let written = (digits, opt(exponent)).take().parse_to();
    let value = Expression::Number(alt((written, 'π'.value(std::f64::consts::PI))).parse_next(input)?);
    let is_factor = peek(alt((word, quoted, "(")));
    let factor = preceded((multispace0, is_factor), |input: &mut &str| expression_from(POWER, input));
    Ok(match opt(factor).parse_next(input)? {
        Some(factor) => binary(Operator::Scale, value, factor),
        None => value,
    })
}

fn operand(input: &mut &str) -> winnow::Result<Expression> {
    let arguments = delimited('(', separated(0.., whole_expression, ','), (multispace0, ')'));
    let named = (word, opt(preceded(multispace0, arguments))).map(|(name, arguments)| match arguments {
        Some(arguments) => Expression::Call(name.to_lowercase(), arguments),
        None => Expression::Name(name.into()),
    });
    // Brackets make a call of no name, which ends any doubt about what they hold.
    let bracketed = delimited('(', whole_expression, ')').map(|inside| Expression::Call(String::new(), vec![inside]));
    spaced(alt((number, named, quoted.map(|name| Expression::Name(name.into())), bracketed))).parse_next(input)
}

fn whole_expression(input: &mut &str) -> winnow::Result<Expression> {
    expression_from(0, input)
}

/// Takes only the operators that bind at least so tightly.
fn expression_from(binding: i64, input: &mut &str) -> winnow::Result<Expression> {
    macro_rules! infix {
        ($mark:expr, $grouping:ident($binding:expr), $operator:ident) => {
            $mark.value(Infix::$grouping($binding, |_, left, right| Ok(binary(Operator::$operator, left, right))))
        };
    }
    let minus = || one_of(['-', '−', '–']);
    let comparisons = alt((
        infix!(alt(("<=", "≤")), Neither(COMPARISON), AtMost),
        infix!(alt((">=", "≥")), Neither(COMPARISON), AtLeast),
        infix!('<', Neither(COMPARISON), Below),
        infix!('>', Neither(COMPARISON), Above),
    ));
    expression(operand)
        .current_precedence_level(binding)
        .prefix(spaced(alt((
            minus().value(Prefix(SIGN, |_, value| Ok(binary(Operator::Multiply, Expression::Number(-1.0), value)))),
            '+'.value(Prefix(SIGN, |_, value| Ok(value))),
        ))))
        .postfix(spaced(alt((
            '²'.value(Postfix(POWER + 1, |_, base| Ok(binary(Operator::Power, base, Expression::Number(2.0))))),
            '³'.value(Postfix(POWER + 1, |_, base| Ok(binary(Operator::Power, base, Expression::Number(3.0))))),
        ))))
        .infix(alt((
            infix!(alt(("^", "**")), Right(POWER), Power),
            infix!(one_of(['*', '×', '·']), Left(PRODUCT), Multiply),
            infix!(one_of(['/', '÷']), Left(PRODUCT), Divide),
            infix!('+', Left(SUM), Add),
            infix!(minus(), Left(SUM), Subtract),
            comparisons,
        )))
        .parse_next(input)
}
