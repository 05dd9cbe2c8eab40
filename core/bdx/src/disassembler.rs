//! From a program to `.bdscript` that assembles to the same words.
//!
//! Scripts hold code addresses as plain numbers, so nothing may move. What cannot be reached, or would be encoded
//! otherwise, is written as data.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    Instruction, Program,
    assembler::{Header, HeaderTrigger},
    instruction::{Operand, word_at},
    program::first_address,
};

const WORDS_PER_LINE: usize = 8;
const SHORTEST_STRING: usize = 3;
const THREAD_START: [i64; 2] = [0, 9];

/// Every instruction that a trigger can lead to, and the entry of each thread that those start.
fn explore(program: &Program) -> (BTreeMap<u32, Instruction>, BTreeSet<i64>) {
    let (mut code, mut entries) = (BTreeMap::new(), BTreeSet::new());
    let mut paths: Vec<i64> = program.triggers.iter().map(|trigger| trigger.entry.into()).collect();
    while let Some(start) = paths.pop() {
        let (Ok(mut address), mut pushes) = (u32::try_from(start), Vec::new()) else { continue };
        while let Some(instruction) =
            Instruction::decode(&program.text, address).filter(|_| !code.contains_key(&address))
        {
            let (name, words) = (instruction.form.name, instruction.form.words());
            paths.extend(
                instruction
                    .operands()
                    .filter(|operand| matches!(operand.0, Operand::Near | Operand::Far))
                    .map(|operand| operand.1),
            );
            if let (true, Some(&[Some(entry), _, _, _])) =
                (name == "syscall" && instruction.values == THREAD_START, pushes.last_chunk())
            {
                entries.insert(entry);
                paths.push(entry);
            }
            pushes.push((name == "push").then(|| instruction.values[0]));
            code.insert(address, instruction);
            if let "b" | "ret" | "exit" = name {
                break;
            }
            address += words;
        }
    }
    (code, entries)
}

fn write_data(out: &mut String, mut bytes: &[u8]) {
    while !bytes.is_empty() {
        let letters = bytes.iter().take_while(|&&letter| (b' '..=b'~').contains(&letter) && letter != b'\'').count();
        let (line, rest);
        if letters >= SHORTEST_STRING && bytes.get(letters) == Some(&0) {
            (line, rest) = bytes.split_at((letters + 1).next_multiple_of(2));
            let ends: String = line[letters..].iter().map(|byte| format!(", {byte}")).collect();
            *out += &format!(" db '{}'{ends}\n", String::from_utf8_lossy(&line[..letters]));
        } else {
            // Past the letters, so that a long run of them is counted only once.
            (line, rest) = bytes.split_at(bytes.len().min((2 * WORDS_PER_LINE).max(letters & !1)));
            for words in line.as_chunks().0.chunks(WORDS_PER_LINE) {
                let words: Vec<String> =
                    words.iter().map(|&word| format!("{:#06X}", u16::from_le_bytes(word))).collect();
                *out += &format!(" dw {}\n", words.join(", "));
            }
        }
        bytes = rest;
    }
}

pub fn disassemble(program: &Program) -> String {
    let (mut code, mut targets) = explore(program);
    let (first, end) = (first_address(program.triggers.len()), program.text.len() as u32 / 2);
    let mut free = first;
    code.retain(|&address, instruction| (address >= free).then(|| free = address + instruction.form.words()).is_some());
    let mut globals = BTreeSet::from([0]);
    for (operand, value) in code.values().flat_map(Instruction::operands) {
        _ = match operand {
            Operand::Near | Operand::Far | Operand::Text => targets.insert(value),
            Operand::Work if value < program.work_size.into() => globals.insert(value),
            _ => false,
        };
    }
    targets.extend(program.triggers.iter().map(|trigger| i64::from(trigger.entry)));
    let is_inside =
        |address: u32| code.range(..address).next_back().is_some_and(|(at, before)| at + before.form.words() > address);
    let labels: BTreeSet<u32> = targets
        .into_iter()
        .filter_map(|target| target.try_into().ok())
        .filter(|&at| (first..end).contains(&at) && !is_inside(at))
        .collect();
    let label = |operand, value: i64| match operand {
        Operand::Near | Operand::Far | Operand::Text => labels.get(&value.try_into().ok()?).map(|at| format!("L{at}")),
        Operand::Work => globals.get(&value).map(|at| format!("W{at}")),
        _ => None,
    };

    let triggers = program.triggers.iter().map(|trigger| HeaderTrigger {
        key: trigger.key.into(),
        addr: label(Operand::Far, trigger.entry.into()).unwrap_or(trigger.entry.to_string()),
    });
    let Program { work_size, stack_size, temp_size, .. } = *program;
    let header = Header { name: program.name(), work_size, stack_size, temp_size, triggers: triggers.collect() };
    let mut out = format!("---\n{}---\n section .text\n", serde_norway::to_string(&header).expect("it is plain data"));
    let mut address = first;
    while address < end {
        out.extend(labels.get(&address).map(|at| format!("L{at}:\n")));
        let stops = [code.range(address..).next().map(|entry| entry.0), labels.range(address + 1..).next()];
        let next = match code.get(&address) {
            Some(instruction) => address + instruction.form.words(),
            None => stops.into_iter().flatten().fold(end, |next, &stop| next.min(stop)),
        };
        match code.get(&address) {
            Some(instruction) if instruction.is_plain => out += &format!(" {}\n", instruction.describe(label)),
            Some(instruction) => {
                let words: Vec<String> = (address..next)
                    .filter_map(|at| word_at(&program.text, at))
                    .map(|word| format!("{word:#06X}"))
                    .collect();
                out += &format!(" dw {} ; {instruction}\n", words.join(", "));
            }
            None => write_data(&mut out, &program.text[2 * address as usize..2 * next as usize]),
        }
        address = next;
    }
    out += "\n section .bss\n";
    for (start, end) in globals.iter().zip(globals.iter().skip(1).chain([&work_size.into()])) {
        out += &format!("W{start}:\n resb {}\n", end - start);
    }
    out
}
