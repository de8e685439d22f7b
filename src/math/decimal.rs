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

    match text.strip_prefix(['+', '-']).unwrap_or(text).to_ascii_lowercase().as_str() {
        "inf" | "infinity" => Some(if text.starts_with('-') { f64::NEG_INFINITY } else { f64::INFINITY }),
        "nan" => Some(f64::NAN),
        // JavaScript would also take empty text, spaces and hexadecimal.
        "" => None,
        rest if rest.bytes().any(|byte| !matches!(byte, b'0'..=b'9' | b'+' | b'-' | b'.' | b'e')) => None,
        _ => Some(number(text)).filter(|value| !value.is_nan()),
    }
}
