//! Syscall table 0: printing, vectors, threads and dice.

use crate::{Cause, Host, Machine, Signature, arithmetic::cell_of, machine::VECTOR_SIZE};

pub const TABLE: u16 = 0;

/// Defines a syscall table: an enum of its entries, `ENTRIES` with their names, and `signature`.
#[macro_export]
macro_rules! syscalls {
    ($($index:literal $name:ident($arguments:literal) -> $results:literal $(for $steps:literal)?,)*) => {
        $(const $name: u16 = $index;)*

        pub const ENTRIES: &[(&str, u16)] = &[$((stringify!($name), $index),)*];

        pub fn signature(index: u16) -> Option<$crate::Signature> {
            match index {
                $($index => Some($crate::Signature { arguments: $arguments, has_result: $results == 1, steps: 0 $(+ $steps)? }),)*
                _ => None,
            }
        }
    };
}

syscalls! {
    0 PUTI(2) -> 0 for 500,
    1 PUTF(2) -> 0 for 500,
    2 PUTS(1) -> 0 for 500,
    3 FRAMETIME(0) -> 1,
    4 VECTOR_ADD(2) -> 1,
    5 VECTOR_SUB(2) -> 1,
    6 VECTOR_LEN(1) -> 1,
    7 VECTOR_NORMALIZE(1) -> 1,
    9 THREAD_START(4) -> 1 for 500,
    16 RANDOM_GET(1) -> 1,
    17 RANDOM_GETF(1) -> 1,
    18 RANDOM_RANGE(2) -> 1,
    22 ABS(1) -> 1,
    23 ABSF(1) -> 1,
    60 ASSERT(1) -> 0,
}

type Vector = [f32; 4];

impl Machine {
    fn vector(&mut self, address: u32) -> Result<Vector, Cause> {
        let cells = self.bytes::<VECTOR_SIZE>(address)?.as_chunks().0;
        Ok(std::array::from_fn(|axis| f32::from_le_bytes(cells[axis])))
    }

    fn set_vector(&mut self, address: u32, vector: Vector) -> Result<(), Cause> {
        self.bytes::<VECTOR_SIZE>(address)?
            .copy_from_slice(vector.map(|axis| cell_of(axis).to_le_bytes()).as_flattened());
        Ok(())
    }

    /// A Weyl sequence through MurmurHash3's finalizer.
    fn roll(&mut self) -> u32 {
        self.random = self.random.wrapping_add(0x9E37_79B9);
        let mixed = (self.random ^ self.random >> 16).wrapping_mul(0x85EB_CA6B);
        let mixed = (mixed ^ mixed >> 13).wrapping_mul(0xC2B2_AE35);
        mixed ^ mixed >> 16
    }

    /// From 0 up to 1.
    fn roll_fraction(&mut self) -> f32 {
        (self.roll() >> 8) as f32 / (1 << 24) as f32
    }
}

/// The fourth part of a vector does not count.
fn length([x, y, z, _]: Vector) -> f32 {
    libm::sqrtf(x * x + y * y + z * z)
}

pub(crate) fn call(index: u16, arguments: &[u32], machine: &mut Machine, host: &mut impl Host) -> Result<u32, Cause> {
    let float = |at: usize| f32::from_bits(arguments[at]);
    Ok(match index {
        PUTI | PUTF | PUTS => {
            let label =
                if arguments[0] == 0 && index != PUTS { String::new() } else { machine.string(arguments[0])? };
            host.print(match index {
                PUTI => format!("{label}{}", arguments[1] as i32),
                PUTF => format!("{label}{:?}", float(1)),
                _ => label,
            });
            0
        }
        FRAMETIME => cell_of(1.0),
        VECTOR_ADD | VECTOR_SUB => {
            let (left, right, result) =
                (machine.vector(arguments[0])?, machine.vector(arguments[1])?, machine.scratch_vector());
            let sign = if index == VECTOR_ADD { 1.0 } else { -1.0 };
            machine.set_vector(result, std::array::from_fn(|axis| left[axis] + sign * right[axis]))?;
            result
        }
        VECTOR_LEN => cell_of(length(machine.vector(arguments[0])?)),
        VECTOR_NORMALIZE => {
            let vector @ [x, y, z, w] = machine.vector(arguments[0])?;
            let length = length(vector);
            machine.set_vector(
                arguments[0],
                if length == 0.0 { vector } else { [x / length, y / length, z / length, w] },
            )?;
            cell_of(length)
        }
        THREAD_START => {
            let started = machine.start_with(arguments[0], &arguments[1..2], [arguments[2], arguments[3]]);
            started.map_or(0, |number| number as u32 + 1)
        }
        RANDOM_GET => ((u64::from(machine.roll()) * (arguments[0] as i32).max(0) as u64) >> 32) as u32,
        RANDOM_GETF => cell_of(machine.roll_fraction() * float(0)),
        RANDOM_RANGE => cell_of(float(0) + machine.roll_fraction() * (float(1) - float(0))),
        ABS => (arguments[0] as i32).unsigned_abs(),
        ABSF => cell_of(float(0).abs()),
        ASSERT if arguments[0] == 0 => return Err(Cause::Host("an assertion has failed".into())),
        _ => 0,
    })
}

/// A host with no tables but this one.
pub struct Printer<F>(pub F);

impl<F: FnMut(String)> Host for Printer<F> {
    fn signature(&self, _: u16, _: u16) -> Option<Signature> {
        None
    }

    fn call(&mut self, table: u16, index: u16, _: &[u32], _: &mut Machine) -> Result<u32, Cause> {
        Err(Cause::UnknownSyscall(table, index))
    }

    fn print(&mut self, line: String) {
        self.0(line);
    }
}
