//! The SM83. It sees the machine only through [`Bus`].
//!
//! Everything here is inlined into one loop, so that the registers stay in the host's registers.

mod arithmetic;
mod decode;
mod flow;
mod registers;

pub use registers::Registers;

/// The machine, as the CPU sees it.
pub trait Bus {
    /// Reads, then spends one M-cycle.
    fn read(&mut self, address: u16) -> u8;
    /// The same, for a byte of an instruction.
    #[inline(always)]
    fn fetch(&mut self, address: u16) -> u8 {
        self.read(address)
    }
    /// Whether to stop before the instruction at `address`. Takes no time.
    #[inline(always)]
    fn breaks_at(&mut self, _address: u16) -> bool {
        false
    }
    /// Writes, then spends one M-cycle.
    fn write(&mut self, address: u16, value: u8);
    /// Spends one M-cycle.
    fn idle(&mut self);
    /// A register that holds `address` is stepped in the coming M-cycle, which puts it on the bus. Takes no time.
    fn will_step(&mut self, _address: u16, _is_reading: bool) {}
    /// The interrupts that are both requested and enabled. Takes no time.
    fn pending_interrupts(&mut self) -> u8;
    /// Withdraws the request for an interrupt. Takes no time.
    fn acknowledge(&mut self, interrupt: u8);
    /// Whether the next instruction may follow without a look at interrupts. Takes no time.
    fn is_undisturbed(&self) -> bool;
    /// Makes `is_undisturbed` false after this instruction. Takes no time.
    fn disturb(&mut self);
    /// Carries out `stop`, which may skip the byte at `pc`, and says how the CPU is left.
    fn stop(&mut self, pc: &mut u16) -> Activity;
    /// A relative jump has gone backward. Spends the time of any turns of the loop that would change nothing.
    fn looped(&mut self, registers: &Registers);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Activity {
    #[default]
    Running,
    /// Until an interrupt is pending.
    Halted,
    /// Until a button is pressed.
    Stopped,
    /// Until the clock has settled at its new speed, or an interrupt is pending.
    SwitchingSpeed,
    /// For good, by an opcode that does not exist.
    Locked,
}

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Cpu {
    pub registers: Registers,
    pub activity: Activity,
    /// IME.
    pub interrupts_enabled: bool,
    /// `ei` takes effect after the next instruction.
    pub enabling_interrupts: bool,
    /// The halt bug: the next opcode is fetched without advancing PC.
    pub repeats_fetch: bool,
}

impl Cpu {
    /// Enters a pending interrupt, or else runs one instruction and then more until the bus is disturbed.
    #[inline(always)]
    pub fn run(&mut self, bus: &mut impl Bus) {
        if self.interrupts_enabled && bus.pending_interrupts() != 0 {
            return self.enter_interrupt(bus);
        }
        if bus.breaks_at(self.registers.pc) {
            return;
        }
        if std::mem::take(&mut self.enabling_interrupts) {
            self.interrupts_enabled = true;
            bus.disturb();
        }
        let mut opcode = self.fetch(bus);
        self.registers.pc = self.registers.pc.wrapping_sub(std::mem::take(&mut self.repeats_fetch).into());
        loop {
            self.dispatch(bus, opcode);
            if !bus.is_undisturbed() || bus.breaks_at(self.registers.pc) {
                return;
            }
            opcode = self.fetch(bus);
        }
    }

    #[inline(always)]
    fn fetch(&mut self, bus: &mut impl Bus) -> u8 {
        let byte = bus.fetch(self.registers.pc);
        self.registers.pc = self.registers.pc.wrapping_add(1);
        byte
    }

    #[inline(always)]
    fn fetch_word(&mut self, bus: &mut impl Bus) -> u16 {
        u16::from_le_bytes([self.fetch(bus), self.fetch(bus)])
    }
}
