//! A stack VM for AI scripts, in the `.bdx` format that OpenKH documents. `docs/captain-vm.md` describes it.
//!
//! A [`Machine`] is plain data, so a script that is suspended in the middle of a function can be put in a save state.

mod arithmetic;
mod assembler;
mod disassembler;
mod host;
mod instruction;
mod interpreter;
mod lexer;
mod machine;
mod program;
pub mod system;

pub use arithmetic::cell_of;
pub use assembler::{Includer, SourceError, assemble};
pub use disassembler::disassemble;
pub use host::{Host, Signature};
pub use instruction::Instruction;
pub use interpreter::Outcome;
pub use machine::{Cause, Fault, Machine};
pub use program::{FileError, MAX_SIZE, Program, Trigger};
