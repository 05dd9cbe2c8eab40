//! One running script: its memory and its threads.

use serde::{Deserialize, Serialize};

use crate::Program;

pub const MAX_THREADS: usize = 16;
/// The outermost frame's link, which is zero.
pub(crate) const LINK_SIZE: u32 = 8;
const MAX_STRING_SIZE: usize = 256;
pub(crate) const VECTOR_SIZE: usize = 16;
const SCRATCH_VECTORS: usize = 8;

// An address is a region in its top byte, and an offset.
pub(crate) const TEXT: u32 = 1 << 24;
pub(crate) const WORK: u32 = 2 << 24;
const SCRATCH: u32 = 3 << 24;
const STACKS: u32 = 16 << 24;
const OFFSET: u32 = (1 << 24) - 1;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Cause {
    #[error("the word {0:#06X} is no instruction")]
    InvalidWord(u16),
    #[error("it ran out of the file")]
    OutsideFile,
    #[error("the operand stack is full")]
    OperandOverflow,
    #[error("the operand stack is empty")]
    OperandUnderflow,
    #[error("the frame stack is full")]
    FrameOverflow,
    #[error("a frame's link is damaged")]
    FrameUnderflow,
    #[error("a call must step over at least 2 cells")]
    ShortFrame,
    #[error("there is no memory at {0:#010X}")]
    WildAddress(u32),
    #[error("there is no syscall {0}, {1}")]
    UnknownSyscall(u16, u16),
    #[error("it ran too long without a halt")]
    Endless,
    #[error("it needs more than {0} bytes of memory, or {MAX_THREADS} threads")]
    OutOfMemory(usize),
    #[error("{0}")]
    Host(Box<str>),
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("at {address}: {cause}")]
pub struct Fault {
    /// Of the instruction.
    pub address: u32,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Thread {
    pub pc: u32,
    /// An offset into `frames`.
    pub sp: u32,
    #[serde(with = "serde_bytes")]
    pub frames: Vec<u8>,
    pub operands: Vec<u32>,
    pub most_operands: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Machine {
    #[serde(with = "serde_bytes")]
    pub(crate) text: Vec<u8>,
    #[serde(with = "serde_bytes")]
    work: Vec<u8>,
    /// The last few vectors that table 0 has returned.
    #[serde(with = "serde_bytes")]
    scratch: Vec<u8>,
    vectors_made: u8,
    pub(crate) threads: Vec<Option<Thread>>,
    /// The header's, for the frame stack and the operand stack.
    stack_sizes: [u32; 2],
    memory_limit: usize,
    pub random: u32,
}

pub(crate) fn stack_of(thread: usize) -> u32 {
    STACKS + ((thread as u32) << 24)
}

impl Machine {
    /// `memory_limit` is for the file, its work memory and the stacks of all its threads.
    pub fn new(program: &Program, memory_limit: usize) -> Result<Self, Cause> {
        let stack_sizes = [program.stack_size, program.temp_size];
        if program.text.len() + (program.work_size + program.stack_size + program.temp_size) as usize > memory_limit {
            return Err(Cause::OutOfMemory(memory_limit));
        }
        let (text, work) = (program.text.clone(), vec![0; program.work_size as usize]);
        Ok(Machine {
            text,
            work,
            scratch: vec![],
            vectors_made: 0,
            threads: vec![],
            stack_sizes,
            memory_limit,
            random: 0,
        })
    }

    fn footprint(&self) -> usize {
        let stacks =
            self.threads.iter().flatten().map(|thread| thread.frames.len() + 4 * thread.most_operands as usize);
        self.text.len() + self.work.len() + stacks.sum::<usize>()
    }

    /// Whether one that has been decoded keeps within `memory_limit`.
    pub fn is_plausible(&self, memory_limit: usize) -> bool {
        let fits = |thread: &Thread| thread.operands.len() <= thread.most_operands as usize;
        self.memory_limit.max(self.footprint()) <= memory_limit
            && self.scratch.len() <= SCRATCH_VECTORS * VECTOR_SIZE
            && self.threads.len() <= MAX_THREADS
            && self.threads.iter().flatten().all(fits)
    }

    /// Makes a thread, and returns its number. It has not run yet.
    pub fn start(&mut self, entry: u32, arguments: &[u32]) -> Result<usize, Cause> {
        self.start_with(entry, arguments, [0; 2])
    }

    /// A size of 0 is the header's.
    pub(crate) fn start_with(&mut self, entry: u32, arguments: &[u32], sizes: [u32; 2]) -> Result<usize, Cause> {
        let [frames, operands] =
            [0, 1].map(|stack| if sizes[stack] == 0 { self.stack_sizes[stack] } else { sizes[stack] });
        let number = self.threads.iter().position(Option::is_none).unwrap_or(self.threads.len());
        if number == MAX_THREADS
            || u64::from(frames) + u64::from(operands) + self.footprint() as u64 > self.memory_limit as u64
        {
            return Err(Cause::OutOfMemory(self.memory_limit));
        } else if arguments.len() > operands as usize / 4 {
            return Err(Cause::OperandOverflow);
        }
        self.threads.resize(self.threads.len().max(number + 1), None);
        let (frames, most_operands) = (vec![0; frames as usize], operands / 4);
        self.threads[number] =
            Some(Thread { pc: entry, sp: LINK_SIZE, frames, operands: arguments.into(), most_operands });
        Ok(number)
    }

    pub fn stop(&mut self, thread: usize) {
        self.threads.get_mut(thread).map(Option::take);
    }

    /// The first thread from that number on.
    pub fn next_thread(&self, from: usize) -> Option<usize> {
        (from..self.threads.len()).find(|&number| self.threads[number].is_some())
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// From `address` to the end of its region.
    #[inline]
    fn rest(&mut self, address: u32) -> Option<&mut [u8]> {
        let region = match address & !OFFSET {
            TEXT => &mut self.text,
            WORK => &mut self.work,
            SCRATCH => &mut self.scratch,
            stack => &mut self.threads.get_mut((stack.checked_sub(STACKS)? >> 24) as usize)?.as_mut()?.frames,
        };
        region.get_mut((address & OFFSET) as usize..)
    }

    #[inline]
    pub fn bytes<const N: usize>(&mut self, address: u32) -> Result<&mut [u8; N], Cause> {
        match self.rest(address).and_then(<[u8]>::first_chunk_mut) {
            Some(bytes) => Ok(bytes),
            None => Err(Cause::WildAddress(address)),
        }
    }

    /// The two may overlap. An empty copy touches neither.
    pub(crate) fn copy(&mut self, from: u32, to: u32, size: usize) -> Result<(), Cause> {
        if size > 0 {
            let bytes = self.rest(from).and_then(|rest| rest.get(..size)).ok_or(Cause::WildAddress(from))?.to_vec();
            self.rest(to).and_then(|rest| rest.get_mut(..size)).ok_or(Cause::WildAddress(to))?.copy_from_slice(&bytes);
        }
        Ok(())
    }

    /// Up to a zero, or the end of its region.
    pub fn string(&mut self, address: u32) -> Result<String, Cause> {
        let rest = self.rest(address).ok_or(Cause::WildAddress(address))?;
        let size = rest.iter().take(MAX_STRING_SIZE).take_while(|&&letter| letter != 0).count();
        Ok(String::from_utf8_lossy(&rest[..size]).replace(char::is_control, " "))
    }

    /// The address of room for a vector, which is not used again for the next seven.
    pub(crate) fn scratch_vector(&mut self) -> u32 {
        self.scratch.resize(SCRATCH_VECTORS * VECTOR_SIZE, 0);
        self.vectors_made = self.vectors_made.wrapping_add(1);
        SCRATCH + (usize::from(self.vectors_made) % SCRATCH_VECTORS * VECTOR_SIZE) as u32
    }
}
