//! The VM, its assembler and its disassembler.

mod instructions;
mod text;

use nineisles_bdx::{Fault, Machine, Outcome, Program, SourceError, assemble, system::Printer};

const HEADER: &str =
    "---\nName: test\nWorkSize: 64\nStackSize: 64\nTempSize: 32\nTriggers:\n- Key: 0\n  Addr: start\n---\nstart:\n";

/// `|` ends a line.
fn try_build(body: &str) -> Result<Program, SourceError> {
    let source = format!("{HEADER}{}\nret\n", body.replace('|', "\n"));
    assemble("test", source.as_bytes(), &mut |name| match name {
        "seven.inc" => Ok(b"\xEF\xBB\xBFSEVEN equ 7\r\n".into()),
        "self.inc" => Ok(b"%include \"self.inc\"".into()),
        _ => Err(format!("there is no {name}")),
    })
}

fn build(body: &str) -> Program {
    try_build(body).unwrap_or_else(|error| panic!("{body}: {error}"))
}

/// Runs all threads for some frames. Returns how each run ended, and what was printed.
fn play(program: &Program, frames: usize) -> (Vec<Result<Outcome, Fault>>, Vec<String>) {
    let (mut outcomes, mut lines) = (Vec::new(), Vec::new());
    let Ok(mut machine) = Machine::new(program, 1 << 16) else { return Default::default() };
    program.triggers.iter().for_each(|trigger| _ = machine.start(trigger.entry, &[]));
    for _ in 0..frames {
        let mut from = 0;
        while let Some(thread) = machine.next_thread(from) {
            outcomes.push(machine.run(thread, &mut Printer(|line| lines.push(line)), &mut 10_000));
            from = thread + 1;
        }
    }
    assert!(machine.is_plausible(1 << 16));
    (outcomes, lines)
}
