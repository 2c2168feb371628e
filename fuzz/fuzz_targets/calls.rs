//! Any sequence of calls of the C ABI, beside a naive model that must agree.
#![no_main]
#![allow(unsafe_op_in_unsafe_fn, reason = "the driver is a C caller")]

#[path = "../../tests/robust/driver/mod.rs"]
mod driver;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    driver::play(bytes, false, driver::Tally::default());
});
