//! The emulator against public suites. Each test is skipped if its suite is not in the folder of suites.

mod shootout;
mod single_step;
