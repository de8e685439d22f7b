//! Prints every call's request and result as JSON Schema. The Python package's types are made from it.

fn main() {
    println!("{}", resample_lab::calls::schema());
}
