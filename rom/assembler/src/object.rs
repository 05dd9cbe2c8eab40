//! What the assembler makes, and the linker takes.

use std::{collections::HashMap, rc::Rc};

use crate::{
    charmap::Charmaps,
    section::{Assertion, Labels, Section},
    source::Line,
};

/// An assembled program whose sections have no addresses yet.
#[derive(Default)]
pub struct Object {
    pub(crate) sections: Vec<Section>,
    pub(crate) labels: Labels,
    pub(crate) assertions: Vec<Assertion>,
    pub(crate) constants: HashMap<String, i32>,
    pub(crate) exports: Vec<(String, i32)>,
    pub(crate) macros: HashMap<String, Rc<[Line]>>,
    pub(crate) charmaps: Charmaps,
}
