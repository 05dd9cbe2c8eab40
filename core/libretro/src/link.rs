//! How a second instance asks the first about files, progress and the date.
//!
//! RetroArch runs it from a copy of the library, in the same process and thread, and passes nothing between the two but
//! states. So a state that is made for it ends with the first's token, and the second offers that to each library in the
//! process that exports an [`Answerer`]. No address is ever taken from a state.

use std::{
    ffi::{OsString, c_void},
    hash::{BuildHasher, RandomState},
    slice,
};

use findshlibs::{SharedLibrary, TargetSharedLibrary};
use libloading::Library;
use nineisles_runtime::host::Link;

/// The bytes that a token takes at the end of a state. In a state for any other purpose they are zero.
pub const TOKEN_SIZE: usize = size_of::<u64>();

/// Replies and returns true, if its game has this token.
pub type Answerer = unsafe extern "C" fn(token: u64, question: *const u8, size: usize, reply: Reply) -> bool;
const ANSWERER_NAME: &str = "nineisles_answer_follower";

/// Where an answer goes. It is copied, because each copy of the library frees only what it has allocated.
#[repr(C)]
pub struct Reply {
    append: unsafe extern "C" fn(vector: *mut c_void, bytes: *const u8, size: usize),
    vector: *mut c_void,
}

impl Reply {
    /// # Safety
    /// The call of the [`Answerer`] that was given this has not returned.
    pub unsafe fn send(self, bytes: &[u8]) {
        // SAFETY: `ask` has paired `append` with a vector that outlives that call.
        unsafe { (self.append)(self.vector, bytes.as_ptr(), bytes.len()) }
    }
}

unsafe extern "C" fn append(vector: *mut c_void, bytes: *const u8, size: usize) {
    // SAFETY: `Reply::send` passes the vector of `ask`, and a slice.
    unsafe { (*vector.cast::<Vec<u8>>()).extend_from_slice(slice::from_raw_parts(bytes, size)) }
}

pub fn new_token() -> u64 {
    RandomState::new().hash_one(std::time::Instant::now()).max(1)
}

fn ask(library: &Library, token: u64, question: &[u8]) -> Option<Vec<u8>> {
    let mut answer = Vec::new();
    let reply = Reply { append, vector: (&raw mut answer).cast() };
    // SAFETY: only this core exports that name, and it does so with this type.
    let has_answered =
        unsafe { library.get::<Answerer>(ANSWERER_NAME).ok()?(token, question.as_ptr(), question.len(), reply) };
    has_answered.then_some(answer)
}

/// Finds the instance that has `token`. The link keeps its library loaded.
pub fn to(token: u64) -> Option<Link> {
    let mut names = Vec::<OsString>::new();
    TargetSharedLibrary::each(|library| names.push(library.name().into()));
    // A core is among the last to be loaded.
    // SAFETY: each of these is loaded already, so opening it runs no code.
    let mut libraries = names.iter().rev().filter_map(|name| unsafe { Library::new(name) }.ok());
    let library = libraries.find(|library| ask(library, token, &[]).is_some())?;
    Some(Box::new(move |question| ask(&library, token, question).unwrap_or_default()))
}
