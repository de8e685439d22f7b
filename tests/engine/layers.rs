//! The engine's folders are layers, and each imports only from those before it.

use std::fs;
use std::path::{Path, PathBuf};

/// As in docs/architecture.md.
const LAYERS: [&str; 19] = [
    "diagnostic",
    "math",
    "schema",
    "data",
    "hazards",
    "resample",
    "formula",
    "learn",
    "fitting",
    "steps",
    "metrics",
    "models",
    "statistics",
    "populations",
    "estimate",
    "api",
    "analysis",
    "calls",
    "wasm",
];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

fn code(path: &Path) -> String {
    let text = fs::read_to_string(path).unwrap();
    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

fn src() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

#[test]
fn every_file_is_in_a_layer() {
    for entry in fs::read_dir(src()).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        assert!(name == "lib.rs" || LAYERS.contains(&name.as_str()), "src/{name} is in no layer");
    }
}

#[test]
fn no_import_runs_the_wrong_way() {
    let mut faults = Vec::new();
    for (depth, layer) in LAYERS.iter().enumerate() {
        for path in sources(&src().join(layer)) {
            let code = code(&path);
            // A name at the crate's root, or a list of paths, would hide its layer.
            for rest in code.split("crate::").skip(1) {
                let named: String = rest.chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect();
                if !LAYERS[..=depth].contains(&named.as_str()) {
                    faults.push(format!("{} uses crate::{named}", path.display()));
                }
            }
            let modules =
                path.strip_prefix(src()).unwrap().components().count() - usize::from(path.ends_with("mod.rs"));
            let outside_tests = code.split("#[cfg(test)]").next().unwrap();
            if outside_tests.contains(&"super::".repeat(modules)) {
                faults.push(format!("{} leaves its layer by super::", path.display()));
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}
