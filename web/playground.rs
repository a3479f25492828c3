//! Builds `playground.html`: the browser view with the library in it, as one file.
//!
//! ```sh
//! rustup target add wasm32-unknown-unknown
//! cargo run --example playground
//! ```
//!
//! Given the path of a module that is built already, it uses that one.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use lozenge::web::{Host, page};

const TARGET: &str = "wasm32-unknown-unknown";

fn main() -> ExitCode {
    match build() {
        Ok(page) => println!("Made {}", page.display()),
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

fn build() -> Result<PathBuf, Box<dyn Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let module = env::args_os().nth(1).map_or_else(|| compile(root), |path| Ok(path.into()))?;
    let file = root.join("playground.html");
    fs::write(&file, page(Host::Wasm(&fs::read(module)?)))?;
    Ok(file)
}

fn compile(root: &Path) -> Result<PathBuf, Box<dyn Error>> {
    let flags = [
        "--locked",
        "--package",
        "lozenge-playground",
        "--profile",
        "playground",
        "--target",
        TARGET,
    ];
    let mut cargo = Command::new(env!("CARGO"));
    if !cargo
        .arg("build")
        .args(flags)
        .args(["--target-dir", "target"])
        .current_dir(root)
        .status()?
        .success()
    {
        return Err(format!(
            "the module was not built; has `rustup target add {TARGET}` been run?"
        )
        .into());
    }
    Ok(root.join("target").join(TARGET).join("playground/lozenge_playground.wasm"))
}
