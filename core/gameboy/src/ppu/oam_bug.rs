//! On a DMG, an address in OAM on the CPU's bus garbles the row that the scan is reading.
//! Pan Docs, "OAM Corruption Bug".

use super::registers::Oam;

const ROWS: usize = 20;

#[derive(Clone, Copy)]
pub enum Clash {
    Read,
    Write,
    /// What comes before a [`Clash::Read`] whose register is stepped in the same cycle.
    SteppedRead,
}

impl Clash {
    pub fn corrupt(self, oam: &mut Oam, row: usize) {
        let mut rows: [[u16; 4]; ROWS] = bytemuck::cast(*oam);
        if !(1..ROWS).contains(&row) {
            return;
        }
        let (own, [above, _, third, _]) = (rows[row][0], rows[row - 1]);
        match self {
            Clash::SteppedRead if (4..ROWS - 1).contains(&row) => {
                let higher = rows[row - 2][0];
                rows[row - 1][0] = above & (higher | own | third) | higher & own & third;
                (rows[row - 2], rows[row]) = (rows[row - 1], rows[row - 1]);
            }
            Clash::SteppedRead => {}
            Clash::Read | Clash::Write => {
                rows[row] = rows[row - 1];
                rows[row][0] = own & third | above & if let Clash::Read = self { u16::MAX } else { own | third };
            }
        }
        *oam = bytemuck::cast(rows);
    }
}
