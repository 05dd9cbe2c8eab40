//! Labels, from a `.sym` file.

use std::collections::HashMap;

use crate::address::Address;

#[derive(Clone, Default)]
pub struct Symbols(HashMap<String, Address>);

impl Symbols {
    /// Reads the lines of the form `BANK:ADDRESS Name`. Debuggers skip any other, and so does this.
    pub fn parse(text: &str) -> Self {
        let entry = |line: &str| {
            let mut words = line.split(';').next()?.split_whitespace();
            let (bank, offset) = words.next()?.split_once(':')?;
            let [bank, offset] = [bank, offset].map(|number| u16::from_str_radix(number, 16).ok());
            Some((words.next()?.to_string(), Address { bank: Some(bank?), offset: offset? }.normalized()))
        };
        Symbols(text.trim_start_matches('\u{FEFF}').split(['\n', '\r']).filter_map(entry).collect())
    }

    pub fn get(&self, name: &str) -> Option<Address> {
        self.0.get(name).copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, Address)> {
        self.0.iter().map(|(name, &address)| (name.as_str(), address))
    }

    /// Where several labels share an address, a global one wins. One that only marks an end loses.
    pub fn by_address(&self) -> HashMap<Address, &str> {
        let mut labels: Vec<(&str, Address)> = self.iter().collect();
        labels.sort_by_key(|&(name, _)| std::cmp::Reverse((name.contains('.'), name.ends_with("End"), name)));
        labels.into_iter().map(|(name, address)| (address, name)).collect()
    }
}

/// For the labels of our own cartridge, which are there by construction.
impl std::ops::Index<&str> for Symbols {
    type Output = Address;

    fn index(&self, name: &str) -> &Address {
        self.0.get(name).unwrap_or_else(|| panic!("the cartridge has no label {name}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_read_as_rgbds_and_editors_write_them() {
        let symbols =
            Symbols::parse("\u{FEFF}00:4200 Table\r\n00:d123 wHigh\r\n00:c123 wNote;a comment\n;02:4000 Gone\n");
        let mut found: Vec<_> = symbols.iter().map(|(name, at)| (name, at.bank, at.offset)).collect();
        found.sort();
        assert_eq!(found, [("Table", Some(1), 0x4200), ("wHigh", Some(1), 0xD123), ("wNote", Some(0), 0xC123)]);
    }
}
