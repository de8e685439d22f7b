//! The parts that several models and statistics fit with. None of them knows a request.

pub(crate) mod basis;
pub(crate) mod cart;
pub(crate) mod centred;
pub(crate) mod coding;
pub(crate) mod design;
pub(crate) mod discriminant;
pub(crate) mod dual;
pub(crate) mod monomials;
pub(crate) mod own_units;
pub(crate) mod row_space;
pub(crate) mod tree_counts;
