//! The models, and one table for each of all that sets it apart. No device asks which model it is in.
//!
//! A quirk's last line names its source: a section of Pan Docs, or the file of SameBoy that records the research.

use crate::clock::Dot;

/// The size of a CGB's boot ROM, which is the largest.
pub const MAX_BOOT_ROM_SIZE: usize = 0x900;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Model {
    Dmg,
    Cgb,
}

impl Model {
    pub(crate) const ALL: [Model; 2] = [Model::Dmg, Model::Cgb];

    pub(crate) fn quirks(self) -> &'static Quirks {
        match self {
            Model::Dmg => &DMG_B,
            Model::Cgb => &CGB_E,
        }
    }
}

impl std::fmt::Display for Model {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(self.quirks().name)
    }
}

/// What a PPU register holds for one dot while it changes.
#[derive(Clone, Copy)]
pub enum Transient {
    /// Bits are set a dot before others are cleared.
    OldOrNew,
    AllOnes,
}

/// How a write by the CPU reaches a PPU register.
#[derive(Clone, Copy)]
pub struct WriteTiming {
    /// How many dots before the CPU's access the PPU sees the register change.
    pub lead: Dot,
    pub transient: Option<Transient>,
}

/// How a boot ROM leaves the machine. Pan Docs, "Console state after boot ROM hand-off".
pub struct Handover {
    /// AF, BC, DE and HL.
    pub registers: [u16; 4],
    pub divider: u16,
    /// The PPU's line, which is in VBlank.
    pub line: u8,
    pub dot: Dot,
}

pub struct Quirks {
    pub name: &'static str,
    /// The family, model and revision, as BESS spells them.
    pub bess_id: [u8; 4],
    /// Palette RAM, banks of VRAM and work RAM, double speed and the VRAM DMA.
    /// Pan Docs, "CGB Registers".
    pub has_color: bool,

    pub boot_rom_size: usize,
    /// For a cartridge that runs in monochrome, and for one that runs in colour.
    pub handovers: [Handover; 2],
    /// The boot ROM leaves H and C clear if the header's checksum is zero.
    /// Pan Docs, "CPU registers".
    pub boot_flags_follow_checksum: bool,
    /// The boot ROM leaves the logo in the tile map, as well as in the tiles.
    /// Pan Docs, "Power-Up Sequence".
    pub boot_leaves_logo_map: bool,
    /// The DMA register after the boot ROM.
    /// Pan Docs, "Hardware registers".
    pub boot_dma_page: u8,
    /// The two bytes that repeat through wave RAM after the boot ROM.
    /// SameBoy, `BootROMs/cgb_boot.asm`.
    pub boot_wave_pattern: [u8; 2],

    /// A halted CPU looks at its interrupts in the middle of an M-cycle, not at its start.
    /// SameBoy, `Core/sm83_cpu.c`.
    pub halt_wakes_mid_cycle: bool,
    /// `stop` stops the PPU too. Otherwise it runs on, and shows black unless it was drawing at the time.
    /// Pan Docs, "Using the STOP Instruction".
    pub stop_blanks_lcd: bool,
    /// Work RAM does not share the cartridge's bus, so an OAM DMA from one leaves the other to the CPU.
    /// Pan Docs, "OAM DMA bus conflicts".
    pub work_ram_has_own_bus: bool,

    /// An address in OAM on the CPU's bus garbles the row that the scan is reading.
    /// Pan Docs, "OAM Corruption Bug".
    pub scan_corrupts_oam: bool,
    /// The last dots of the OAM scan already hold VRAM against reads, and let writes through to OAM.
    /// SameBoy, `Core/display.c`.
    pub scan_ends_early: bool,
    /// OAM is held against writes from the line's first dot, before STAT shows mode 2.
    /// SameBoy, `Core/display.c`.
    pub scan_blocks_writes_early: bool,
    /// STAT shows mode 0 for a dot between VBlank and the first scan.
    /// SameBoy, `Core/display.c`.
    pub vblank_ends_in_mode_0: bool,
    /// On line 153, LY goes back to 0 at dot 3 instead of 5, and LYC is compared with 153 only from dot 3 to dot 5.
    /// SameBoy, `Core/display.c`.
    pub ly_wraps_early: bool,
    /// STAT's LYC flag is clear for the moment after LY changes, instead of keeping its value.
    /// SameBoy, `Core/display.c`.
    pub lyc_flag_drops_between_lines: bool,

    /// A write to STAT can select every source for a moment.
    /// Pan Docs, "Spurious STAT interrupts".
    pub stat_write: WriteTiming,
    /// Of BGP, OBP0 and OBP1.
    /// SameBoy, `Core/sm83_cpu.c`.
    pub palette_write: WriteTiming,
    /// Of SCX and SCY.
    /// SameBoy, `Core/sm83_cpu.c`.
    pub scroll_write: WriteTiming,
    /// Some bits of LCDC reach the PPU two dots before the CPU's access, and the others one dot before.
    /// SameBoy, `Core/sm83_cpu.c`.
    pub lcdc_write_is_staggered: bool,
    /// A bit plane that is read just as LCDC leaves the low block of tiles comes out as the tile's number.
    /// SameBoy, `Core/display.c`.
    pub tile_block_change_garbles_fetch: bool,
    /// Objects take their time to fetch even while LCDC hides them.
    /// SameBoy, `Core/display.c`.
    pub fetches_hidden_objects: bool,
    /// A tile fetch works out its row again for each bit plane, and so follows SCY at once.
    /// SameBoy, `Core/display.c`.
    pub fetch_follows_scroll: bool,
    /// A match of WX while the window is off lasts into the next pixel, and can insert a blank one.
    /// Pan Docs, "Window mid-frame behavior".
    pub window_match_lingers: bool,

    /// The length counters keep their values, and can be written, while the sound is off.
    /// Pan Docs, "NR52: Audio master control".
    pub lengths_ignore_power: bool,
    /// Restarting the wave channel as it fetches a byte overwrites the start of wave RAM.
    /// Pan Docs, "Audio Details", "Obscure Behavior".
    pub wave_restart_corrupts_ram: bool,
    /// While the wave channel plays, the CPU reaches wave RAM only at the moment of a fetch.
    /// Pan Docs, "Wave pattern RAM".
    pub wave_ram_opens_only_on_fetch: bool,
}

impl Quirks {
    pub fn handover(&self, color_mode: bool) -> &Handover {
        &self.handovers[usize::from(color_mode)]
    }
}

const DMG_HANDOVER: Handover =
    Handover { registers: [0x01B0, 0x0013, 0x00D8, 0x014D], divider: 0xABCC, line: 153, dot: 396 };

static DMG_B: Quirks = Quirks {
    name: "Game Boy",
    bess_id: *b"GDB ",
    has_color: false,

    boot_rom_size: 0x100,
    handovers: [DMG_HANDOVER; 2],
    boot_flags_follow_checksum: true,
    boot_leaves_logo_map: true,
    boot_dma_page: 0xFF,
    boot_wave_pattern: [0x00, 0x00],

    halt_wakes_mid_cycle: true,
    stop_blanks_lcd: true,
    work_ram_has_own_bus: false,

    scan_corrupts_oam: true,
    scan_ends_early: true,
    scan_blocks_writes_early: false,
    vblank_ends_in_mode_0: true,
    ly_wraps_early: true,
    lyc_flag_drops_between_lines: true,

    stat_write: WriteTiming { lead: 0, transient: Some(Transient::AllOnes) },
    palette_write: WriteTiming { lead: 2, transient: Some(Transient::OldOrNew) },
    scroll_write: WriteTiming { lead: 2, transient: None },
    lcdc_write_is_staggered: true,
    tile_block_change_garbles_fetch: false,
    fetches_hidden_objects: false,
    fetch_follows_scroll: true,
    window_match_lingers: true,

    lengths_ignore_power: true,
    wave_restart_corrupts_ram: true,
    wave_ram_opens_only_on_fetch: true,
};

static CGB_E: Quirks = Quirks {
    name: "Game Boy Color",
    bess_id: *b"CCE ",
    has_color: true,

    boot_rom_size: MAX_BOOT_ROM_SIZE,
    handovers: [
        Handover { registers: [0x1180, 0x0000, 0x0008, 0x007C], divider: 0x2678, line: 148, dot: 352 },
        Handover { registers: [0x1180, 0x0000, 0xFF56, 0x000D], divider: 0x1EA0, line: 144, dot: 164 },
    ],
    boot_flags_follow_checksum: false,
    boot_leaves_logo_map: false,
    boot_dma_page: 0x00,
    boot_wave_pattern: [0x00, 0xFF],

    halt_wakes_mid_cycle: false,
    stop_blanks_lcd: false,
    work_ram_has_own_bus: true,

    scan_corrupts_oam: false,
    scan_ends_early: false,
    scan_blocks_writes_early: true,
    vblank_ends_in_mode_0: false,
    ly_wraps_early: false,
    lyc_flag_drops_between_lines: false,

    stat_write: WriteTiming { lead: 0, transient: None },
    palette_write: WriteTiming { lead: 2, transient: None },
    scroll_write: WriteTiming { lead: 0, transient: None },
    lcdc_write_is_staggered: false,
    tile_block_change_garbles_fetch: true,
    fetches_hidden_objects: true,
    fetch_follows_scroll: false,
    window_match_lingers: false,

    lengths_ignore_power: false,
    wave_restart_corrupts_ram: false,
    wave_ram_opens_only_on_fetch: false,
};
