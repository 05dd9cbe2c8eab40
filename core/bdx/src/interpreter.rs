//! Runs a thread until it suspends, ends or faults.

use crate::{
    Cause, Fault, Host, Machine, Signature,
    arithmetic::{binary, cell_of, unary, wrapped_radians},
    instruction::word_at,
    machine::{LINK_SIZE, TEXT, WORK, stack_of},
    system,
};

const BYTES_COPIED_PER_STEP: u32 = 16;

/// A thread that has ended is gone, and leaves its operand stack.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Suspended,
    Returned(Vec<u32>),
    Exited(Vec<u32>),
}

struct Run<'a> {
    machine: &'a mut Machine,
    steps: &'a mut u32,
    /// The address of the thread's frame stack, and its size.
    stack: u32,
    stack_size: u32,
    pc: u32,
    sp: u32,
    operands: Vec<u32>,
    most_operands: usize,
}

enum Stop {
    Halt,
    Return,
    Exit,
    Fault(Cause),
}

impl From<Cause> for Stop {
    #[cold]
    fn from(cause: Cause) -> Self {
        Stop::Fault(cause)
    }
}

impl Run<'_> {
    #[inline]
    fn fetch(&mut self) -> Result<u16, Cause> {
        let Some(word) = word_at(&self.machine.text, self.pc) else { return Err(Cause::OutsideFile) };
        self.pc += 1;
        Ok(word)
    }

    #[inline]
    fn fetch_signed(&mut self) -> Result<u32, Cause> {
        Ok(self.fetch()? as i16 as u32)
    }

    #[inline]
    fn fetch_cell(&mut self) -> Result<u32, Cause> {
        Ok(u32::from(self.fetch()?) | u32::from(self.fetch()?) << 16)
    }

    #[inline]
    fn push(&mut self, cell: u32) -> Result<(), Cause> {
        if self.operands.len() >= self.most_operands {
            return Err(Cause::OperandOverflow);
        }
        self.operands.push(cell);
        Ok(())
    }

    #[inline]
    fn pop(&mut self) -> Result<u32, Cause> {
        let Some(cell) = self.operands.pop() else { return Err(Cause::OperandUnderflow) };
        Ok(cell)
    }

    #[inline]
    fn spend(&mut self, steps: u32) -> Result<(), Cause> {
        let Some(left) = self.steps.checked_sub(steps) else { return Err(Cause::Endless) };
        *self.steps = left;
        Ok(())
    }

    #[inline]
    fn load(&mut self, address: u32) -> Result<u32, Cause> {
        Ok(u32::from_le_bytes(*self.machine.bytes(address)?))
    }

    #[inline]
    fn store(&mut self, address: u32, cell: u32) -> Result<(), Cause> {
        self.machine.bytes(address).map(|bytes| *bytes = cell.to_le_bytes())
    }

    fn copy(&mut self, from: u32, to: u32, size: u16) -> Result<(), Cause> {
        self.spend(u32::from(size) / BYTES_COPIED_PER_STEP)?;
        self.machine.copy(from, to, size.into())
    }

    fn local(&self, offset: u32) -> u32 {
        self.stack.wrapping_add(self.sp).wrapping_add(offset)
    }

    /// The address that the instruction's mode and its next operand name.
    #[inline]
    fn place(&mut self, word: u16) -> Result<u32, Cause> {
        let operand = self.fetch()?;
        match word >> 6 {
            0 => Ok(self.local(operand as i16 as u32)),
            1 => Ok(WORK + u32::from(operand)),
            2 => Ok(self.load(self.local(0))?.wrapping_add(operand as i16 as u32)),
            3 => Ok(TEXT + 2 * u32::from(operand)),
            _ => Err(Cause::InvalidWord(word)),
        }
    }

    fn call(&mut self, cells: u16, displacement: u32) -> Result<(), Cause> {
        let size = 4 * u32::from(cells);
        if size < LINK_SIZE {
            return Err(Cause::ShortFrame);
        }
        self.sp = self.sp.checked_add(size).filter(|&sp| sp <= self.stack_size).ok_or(Cause::FrameOverflow)?;
        self.store(self.local(0) - 4, self.pc)?;
        self.store(self.local(0) - 8, size)?;
        self.pc = self.pc.wrapping_add(displacement);
        Ok(())
    }

    fn come_back(&mut self) -> Result<(), Stop> {
        // A script may ask for no frame stack at all.
        let link = if self.stack_size < LINK_SIZE { 0 } else { self.load(self.local(0).wrapping_sub(4))? };
        if link == 0 {
            return Err(Stop::Return);
        }
        let size = self.load(self.local(0).wrapping_sub(8))?;
        (self.pc, self.sp) =
            (link, self.sp.checked_sub(size).filter(|&sp| sp >= LINK_SIZE).ok_or(Cause::FrameUnderflow)?);
        Ok(())
    }

    #[inline]
    fn syscall(&mut self, table: u16, index: u16, host: &mut impl Host) -> Result<(), Cause> {
        let signature = if table == system::TABLE { system::signature(index) } else { host.signature(table, index) };
        let Some(Signature { arguments, has_result, steps }) = signature else {
            return Err(Cause::UnknownSyscall(table, index));
        };
        self.spend(steps.into())?;
        let Some(first) = self.operands.len().checked_sub(arguments.into()) else {
            return Err(Cause::OperandUnderflow);
        };
        let result = match table {
            system::TABLE => system::call(index, &self.operands[first..], self.machine, host)?,
            _ => host.call(table, index, &self.operands[first..], self.machine)?,
        };
        self.operands.truncate(first);
        if has_result { self.push(result) } else { Ok(()) }
    }

    fn map_float(&mut self, function: fn(f32) -> f32) -> Result<u32, Cause> {
        Ok(cell_of(function(f32::from_bits(self.pop()?))))
    }

    #[inline]
    fn step(&mut self, host: &mut impl Host) -> Result<(), Stop> {
        self.spend(1)?;
        let word = self.fetch()?;
        let (sub, inline, invalid) = (word >> 4 & 3, word >> 6, || Cause::InvalidWord(word));
        let result = match (word & 0xF, inline) {
            (0, _) if sub < 2 => self.fetch_cell()?,
            (0, _) if sub == 2 => self.place(word)?,
            (0, _) => self.place(word).and_then(|address| self.load(address))?,
            (1, _) => {
                let (address, cell) = (self.place(word)?, self.pop()?);
                return Ok(self.store(address, cell)?);
            }
            (2, _) => {
                let (size, to, from) = (self.fetch()?, self.place(word)?, self.pop()?);
                return Ok(self.copy(from, to, size)?);
            }
            (3, _) => self
                .fetch_signed()
                .and_then(|offset| Ok(self.pop()?.wrapping_add(offset)))
                .and_then(|at| self.load(at))?,
            (4, size) => {
                let (from, to) = (self.pop()?, self.pop()?);
                return Ok(if size == 0 { self.store(to, from) } else { self.copy(from, to, size) }?);
            }
            (5, _) => unary(word >> 4, self.pop()?).ok_or_else(invalid)?,
            (6, _) => {
                let (right, left) = (self.pop()?, self.pop()?);
                binary(word >> 4, left, right).ok_or_else(invalid)?
            }
            (7, 0..=2) => {
                let displacement = self.fetch_signed()?;
                if inline == 0 || (self.pop()? == 0) == (inline == 1) {
                    self.pc = self.pc.wrapping_add(displacement);
                }
                return Ok(());
            }
            (8, cells) => return Ok(self.fetch_signed().and_then(|displacement| self.call(cells, displacement))?),
            (11, cells) => return Ok(self.fetch_cell().and_then(|displacement| self.call(cells, displacement))?),
            (9, 0) => return Err(Stop::Halt),
            (9, 1) => return Err(Stop::Exit),
            (9, 2) => return self.come_back(),
            (9, 3) => return Ok(self.pop().map(drop)?),
            (9, 5) => *self.operands.last().ok_or(Cause::OperandUnderflow)?,
            (9, 6) => self.map_float(libm::sinf)?,
            (9, 7) => self.map_float(libm::cosf)?,
            (9, 8) => self.map_float(wrapped_radians)?,
            (9, 9) => self.map_float(f32::to_degrees)?,
            (10, table) => return Ok(self.fetch().and_then(|index| self.syscall(table, index, host))?),
            _ => return Err(invalid().into()),
        };
        Ok(self.push(result)?)
    }
}

impl Machine {
    /// Takes each instruction off `steps`, and faults if those run out. A thread that faults is gone.
    pub fn run(&mut self, number: usize, host: &mut impl Host, steps: &mut u32) -> Result<Outcome, Fault> {
        let Some(Some(thread)) = self.threads.get_mut(number) else { return Ok(Outcome::Exited(vec![])) };
        let mut run = Run {
            stack: stack_of(number),
            stack_size: thread.frames.len() as u32,
            pc: thread.pc,
            sp: thread.sp,
            operands: std::mem::take(&mut thread.operands),
            most_operands: thread.most_operands as usize,
            machine: self,
            steps,
        };
        let (address, stop) = loop {
            let address = run.pc;
            host.trace(run.machine, number, address, &run.operands);
            if let Err(stop) = run.step(host) {
                break (address, stop);
            }
        };
        let Run { pc, sp, operands, .. } = run;
        let outcome = match stop {
            Stop::Halt => {
                if let Some(thread) = &mut self.threads[number] {
                    (thread.pc, thread.sp, thread.operands) = (pc, sp, operands);
                }
                return Ok(Outcome::Suspended);
            }
            Stop::Return => Ok(Outcome::Returned(operands)),
            Stop::Exit => Ok(Outcome::Exited(operands)),
            Stop::Fault(cause) => Err(Fault { address, cause }),
        };
        self.stop(number);
        outcome
    }
}
