//! For tests: a checksum of how a type is serialized, over the names, types and order of all that it contains.

use serde::de::DeserializeOwned;
use serde_reflection::{Error, Tracer, TracerConfig};

use crate::{cartridge::Mapper, cpu::Activity, ppu, snapshot::ChipDetails};

pub fn checksum<T: DeserializeOwned>() -> u32 {
    let trace = |enums: &[String]| {
        let mut tracer = Tracer::new(TracerConfig::default());
        // The tracer sees all variants of an enum only if it is given that enum by itself.
        for name in enums {
            match name.as_str() {
                "Activity" => tracer.trace_simple_type::<Activity>().map(drop),
                "ChipDetails" => tracer.trace_simple_type::<ChipDetails>().map(drop),
                "Mapper" => tracer.trace_simple_type::<Mapper>().map(drop),
                "Mode" => tracer.trace_simple_type::<ppu::Mode>().map(drop),
                "Step" => tracer.trace_simple_type::<ppu::Step>().map(drop),
                _ => panic!("add the enum {name} to this list"),
            }?;
        }
        let (format, _) = tracer.trace_simple_type::<T>()?;
        Ok((format, tracer.registry()?))
    };
    let layout = match trace(&[]) {
        Err(Error::MissingVariants(enums)) => trace(&enums),
        traced => traced,
    };
    crc32fast::hash(&serde_json::to_vec(&layout.unwrap()).unwrap())
}
