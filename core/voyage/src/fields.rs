//! Reads the cartridge's numbers: the fields of a record, and its codes.

use crate::Point;

/// Defines an enum of the cartridge's codes, with `code` and `from_code`.
macro_rules! codes {
    ($(#[$note:meta])* $name:ident { $($(#[$about:meta])* $variant:ident = $code:ident,)* }) => {
        $(#[$note])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum $name {
            $($(#[$about])* $variant,)*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn code(self) -> u8 {
                match self {
                    $(Self::$variant => nineisles_rom::constants::$code,)*
                }
            }

            pub fn from_code(code: u8) -> Option<Self> {
                match code {
                    $(nineisles_rom::constants::$code => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}
pub(crate) use codes;

/// The fields of a record, or of a part of one, at the cartridge's offsets. What is past its end reads as zeros.
#[derive(Clone, Copy)]
pub struct Fields<'a>(pub &'a [u8]);

impl<'a> Fields<'a> {
    pub fn from(self, offset: impl Into<i32>) -> Fields<'a> {
        Fields(self.0.get(offset.into() as usize..).unwrap_or_default())
    }

    pub fn bytes<const N: usize>(self, offset: impl Into<i32>) -> [u8; N] {
        self.from(offset).0.first_chunk().copied().unwrap_or([0; N])
    }

    pub fn byte(self, offset: impl Into<i32>) -> u8 {
        self.bytes::<1>(offset)[0]
    }

    pub fn word(self, offset: impl Into<i32>) -> u16 {
        u16::from_le_bytes(self.bytes(offset))
    }

    pub fn cell(self, offset: impl Into<i32>) -> Option<Point> {
        let [x, y] = self.bytes(offset).map(usize::from);
        (x != 0).then_some(Point { x, y })
    }
}
