//! Decimal text as the nearest number.

#[cfg(not(page_engine))]
pub(crate) fn parse_decimal(text: &str) -> Option<f64> {
    text.parse().ok()
}

/// The host's parser serves, which rounds as Rust's does and spares the download a table of 10 kB.
#[cfg(page_engine)]
pub(crate) fn parse_decimal(text: &str) -> Option<f64> {
    #[wasm_bindgen::prelude::wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_name = Number)]
        fn number(text: &str) -> f64;
    }

    let is_word = |word| text.strip_prefix(['+', '-']).unwrap_or(text).eq_ignore_ascii_case(word);
    if let Some(value) = short(text) {
        Some(value)
    } else if !text.is_empty()
        && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'+' | b'-' | b'.' | b'e' | b'E'))
    {
        // Unchecked, JavaScript would also take spaces, hexadecimal and empty text.
        Some(number(text)).filter(|value| !value.is_nan())
    } else if is_word("inf") || is_word("infinity") {
        Some(if text.starts_with('-') { f64::NEG_INFINITY } else { f64::INFINITY })
    } else {
        is_word("nan").then_some(f64::NAN)
    }
}

/// Most cells, for which asking the host would double the time to read a file. Up to 15 digits and their power of ten
/// are both exact, so the division is the only rounding.
#[cfg(page_engine)]
fn short(text: &str) -> Option<f64> {
    // The reader gives every number that it respells an exponent.
    let text = text.strip_suffix("e0").unwrap_or(text);
    let (sign, unsigned) = text.strip_prefix('-').map_or((1.0, text), |unsigned| (-1.0, unsigned));
    let (mut digits, mut count, mut whole) = (0_u64, 0, None);
    for byte in unsigned.bytes() {
        match byte {
            b'0'..=b'9' if count < 15 => (digits, count) = (10 * digits + u64::from(byte - b'0'), count + 1),
            b'.' if whole.is_none() => whole = Some(count),
            _ => return None,
        }
    }
    (count > 0).then(|| sign * digits as f64 / 10_u64.pow(count - whole.unwrap_or(count)) as f64)
}
