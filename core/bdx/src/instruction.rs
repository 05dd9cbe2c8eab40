//! The instructions' names and operands, for the text form.

use std::fmt;

/// What follows an instruction's name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand {
    /// The top ten bits of the instruction's own word.
    Inline,
    Integer,
    Float,
    Signed,
    Unsigned,
    /// An offset into work memory.
    Work,
    /// An address in the file.
    Text,
    /// An address, as a displacement from the next instruction.
    Near,
    Far,
}

impl Operand {
    pub fn words(self) -> u32 {
        match self {
            Operand::Inline => 0,
            Operand::Integer | Operand::Float | Operand::Far => 2,
            _ => 1,
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct Form {
    pub word: u16,
    pub name: &'static str,
    /// OpenKH's earlier name for it.
    pub old_name: &'static str,
    pub operands: &'static [Operand],
}

macro_rules! forms {
    ($($word:literal $name:literal $old:literal $($operand:ident)*,)*) => {
        &[$(Form { word: $word, name: $name, old_name: $old, operands: &[$(Operand::$operand),*] },)*]
    };
}

const FORMS: &[Form] = forms![
    0x0000 "push" "pushImm" Integer,
    0x0010 "push.s" "pushImmf" Float,
    0x0020 "push.sp" "pushFromPSp" Signed,
    0x0060 "push.wp" "pushFromPWp" Work,
    0x00A0 "push.sp.d" "pushFromPSpVal" Signed,
    0x00E0 "push.bd" "pushFromPAi" Text,
    0x0030 "push.d.sp" "pushFromFSp" Signed,
    0x0070 "push.d.wp" "pushFromFWp" Work,
    0x00B0 "push.d.sp.d" "pushFromFSpVal" Signed,
    0x00F0 "push.d.bd" "pushFromFAi" Text,
    0x0001 "pop.sp" "popToSp" Signed,
    0x0041 "pop.wp" "popToWp" Work,
    0x0081 "pop.sp.d" "popToSpVal" Signed,
    0x00C1 "pop.bd" "popToAi" Text,
    0x0002 "memcpy.sp" "memcpyToSp" Unsigned Signed,
    0x0042 "memcpy.wp" "memcpyToWp" Unsigned Work,
    0x0082 "memcpy.sp.d" "memcpyToSpVal" Unsigned Signed,
    0x00C2 "memcpy.bd" "memcpyToSpAi" Unsigned Text,
    0x0003 "push.d.pop" "fetchValue" Signed,
    0x0004 "memcpy" "" Inline,
    0x0005 "cvt.w.s" "citf", 0x0085 "neg" "", 0x00C5 "not" "inv", 0x0105 "seqz" "eqz", 0x0145 "abs" "",
    0x0185 "sltz" "msb", 0x01C5 "slez" "info", 0x0205 "seqz" "eqz", 0x0245 "snez" "neqz", 0x0285 "sgez" "msbi",
    0x02C5 "sgtz" "ipos",
    0x0055 "cvt.s.w" "cfti", 0x0095 "neg.s" "negf", 0x0155 "abs.s" "absf", 0x0195 "sltz.s" "infzf",
    0x01D5 "slez.s" "infoezf", 0x0215 "seqz.s" "eqzf", 0x0255 "snez.s" "neqzf", 0x0295 "sgez.s" "supoezf",
    0x02D5 "sgtz.s" "supzf",
    0x0006 "add" "", 0x0046 "sub" "", 0x0086 "mul" "", 0x00C6 "div" "", 0x0106 "mod" "", 0x0146 "and" "",
    0x0186 "or" "", 0x01C6 "xor" "", 0x0206 "sll" "", 0x0246 "sra" "", 0x0286 "land" "eqzv", 0x02C6 "lor" "neqzv",
    0x0016 "add.s" "addf", 0x0056 "sub.s" "subf", 0x0096 "mul.s" "mulf", 0x00D6 "div.s" "divf", 0x0116 "mod.s" "modf",
    0x0007 "b" "jmp" Near, 0x0047 "beqz" "jz" Near, 0x0087 "bnez" "jnz" Near,
    0x0008 "jal" "gosub" Inline Near, 0x000B "jal32" "gosub32" Inline Far,
    0x0009 "halt" "", 0x0049 "exit" "", 0x0089 "ret" "", 0x00C9 "drop" "", 0x0149 "dup" "",
    0x0189 "sin" "", 0x01C9 "cos" "", 0x0209 "degr" "", 0x0249 "radd" "",
    0x000A "syscall" "" Inline Unsigned,
];

const SUB: u16 = 0x0030;
const INLINE: u16 = 0xFFC0;
pub const INLINE_SHIFT: u32 = INLINE.trailing_zeros();

impl Form {
    pub fn named(name: &str) -> Option<&'static Form> {
        FORMS.iter().find(|form| form.name.eq_ignore_ascii_case(name) || form.old_name.eq_ignore_ascii_case(name))
    }

    /// Without the fields that the VM ignores, or that are an operand.
    fn of(word: u16) -> Option<&'static Form> {
        let ignored = match word & 0xF {
            0 if word & 0x20 == 0 => INLINE,
            0 | 5 | 6 => 0,
            1 | 2 | 7 | 9 => SUB,
            _ => SUB | INLINE,
        };
        FORMS.iter().find(|form| form.word == word & !ignored)
    }

    pub fn words(&self) -> u32 {
        1 + self.operands.iter().map(|operand| operand.words()).sum::<u32>()
    }
}

pub fn word_at(text: &[u8], address: u32) -> Option<u16> {
    text.as_chunks().0.get(address as usize).map(|&bytes| u16::from_le_bytes(bytes))
}

pub struct Instruction {
    pub(crate) form: &'static Form,
    /// A float's bits, and a branch's target as an address.
    pub(crate) values: Vec<i64>,
    /// Whether its text assembles to the same words.
    pub(crate) is_plain: bool,
}

impl Instruction {
    pub fn decode(text: &[u8], address: u32) -> Option<Self> {
        let word = word_at(text, address)?;
        let form = Form::of(word)?;
        let (mut at, next) = (address + 1, i64::from(address + form.words()));
        let mut values = Vec::new();
        for operand in form.operands {
            let cell = (0..operand.words())
                .try_rfold(0, |cell, index| Some(cell << 16 | u32::from(word_at(text, at + index)?)))?;
            at += operand.words();
            values.push(match operand {
                Operand::Inline => (word >> INLINE_SHIFT).into(),
                Operand::Integer => (cell as i32).into(),
                Operand::Signed => (cell as i16).into(),
                Operand::Near => next + i64::from(cell as i16),
                Operand::Far => next + i64::from(cell as i32),
                _ => cell.into(),
            });
        }
        let inline = if form.operands.first() == Some(&Operand::Inline) { word & INLINE } else { 0 };
        let is_finite = form.operands != [Operand::Float] || f32::from_bits(values[0] as u32).is_finite();
        Some(Instruction { form, values, is_plain: is_finite && Form::named(form.name)?.word | inline == word })
    }

    pub(crate) fn operands(&self) -> impl Iterator<Item = (Operand, i64)> {
        self.form.operands.iter().copied().zip(self.values.iter().copied())
    }

    /// `label` may name an operand.
    pub(crate) fn describe(&self, label: impl Fn(Operand, i64) -> Option<String>) -> String {
        let written = |(operand, value)| match operand {
            Operand::Float => format!("{:?}", f32::from_bits(value as u32)),
            _ => label(operand, value).unwrap_or_else(|| value.to_string()),
        };
        format!("{} {}", self.form.name, self.operands().map(written).collect::<Vec<_>>().join(", ")).trim_end().into()
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&self.describe(|_, _| None))
    }
}
