//! Prints `include/hitmask.h`. Run it from the repository's root, as `make header` does.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let config = cbindgen::Config::from_file("tools/header/cbindgen.toml")?;
    cbindgen::Builder::new().with_config(config).with_src("src/lib.rs").generate()?.write(std::io::stdout());
    Ok(())
}
