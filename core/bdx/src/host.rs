//! What a program can call outside the VM.

use crate::{Cause, Machine};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Signature {
    pub arguments: u8,
    pub has_result: bool,
    /// What it costs, in instructions.
    pub steps: u16,
}

/// The syscall tables other than 0, and what that one needs.
pub trait Host {
    fn signature(&self, table: u16, index: u16) -> Option<Signature>;
    /// The first argument is the one that was pushed first.
    fn call(&mut self, table: u16, index: u16, arguments: &[u32], machine: &mut Machine) -> Result<u32, Cause>;
    fn print(&mut self, line: String);
    /// Before each instruction.
    fn trace(&mut self, _machine: &Machine, _thread: usize, _address: u32, _operands: &[u32]) {}
}
