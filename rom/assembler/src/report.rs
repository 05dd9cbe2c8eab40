//! What a linked cartridge tells debuggers and its programmers.

use crate::link::Image;

impl Image {
    /// The labels in the `.sym` format that debuggers read.
    pub fn symbol_file(&self) -> String {
        self.symbols.iter().map(|label| format!("{:02x}:{:04x} {}\n", label.bank, label.address, label.name)).collect()
    }

    /// How full each bank in use is, and what it holds.
    pub fn usage_report(&self) -> String {
        let mut placements: Vec<_> = self.placements.iter().collect();
        placements.sort_by_key(|placement| (placement.region.start, placement.bank, placement.span.start));
        let mut report = String::new();
        for bank in placements.chunk_by(|a, b| (a.region, a.bank) == (b.region, b.bank)) {
            let (region, number) = (bank[0].region, bank[0].bank);
            let used: usize = bank.iter().map(|placement| placement.span.len()).sum();
            report += &format!("{} bank {number}: {used} bytes used, {} free\n", region.name, region.size - used);
            for placement in bank {
                let (start, size) = (placement.span.start, placement.span.len());
                report += &format!("    ${start:04X} {size:5}  {}\n", placement.section);
            }
        }
        report
    }
}
