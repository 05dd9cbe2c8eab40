//! How a second instance asks the first about files, progress and the date.
//!
//! RetroArch runs it from a copy of the library, in the same process and thread, and passes nothing between the two but
//! states. So a state that is made for it ends with the address of the first's [`answer`]. In any other that is zero.

use std::{ffi::c_void, process, slice};

use nineisles_runtime::Link;

pub const SIZE: usize = 16;

type Receiver = unsafe extern "C" fn(reply: *mut c_void, bytes: *const u8, size: usize);
type Answerer = unsafe extern "C" fn(question: *const u8, size: usize, receive: Receiver, reply: *mut c_void);

unsafe extern "C" fn answer(question: *const u8, size: usize, receive: Receiver, reply: *mut c_void) {
    // SAFETY: `to` passes a slice.
    let question = unsafe { slice::from_raw_parts(question, size) };
    let bytes = crate::with_core(|core| core.game.as_mut().map(|game| game.answer(question)).unwrap_or_default());
    // SAFETY: `to` passes `receive` with what it expects.
    unsafe { receive(reply, bytes.as_ptr(), bytes.len()) }
}

/// Each copy of the library frees only what it has allocated.
unsafe extern "C" fn receive(reply: *mut c_void, bytes: *const u8, size: usize) {
    // SAFETY: `reply` is the vector of `to`, and `answer` passes a slice.
    unsafe { (*reply.cast::<Vec<u8>>()).extend_from_slice(slice::from_raw_parts(bytes, size)) }
}

pub fn own_address() -> [u8; SIZE] {
    (u128::from(process::id()) << 64 | (answer as Answerer) as usize as u128).to_le_bytes()
}

/// # Safety
/// `address` is zero, or the `own_address` of a library that stays loaded while the link is used.
pub unsafe fn to(address: &[u8; SIZE]) -> Option<Link> {
    let number = u128::from_le_bytes(*address);
    // A frontend that had loaded one copy twice would have it wait for its own lock.
    (number >> 64 == process::id().into() && *address != own_address()).then_some(())?;
    // SAFETY: the caller's promise.
    let answer = unsafe { std::mem::transmute::<usize, Answerer>(number as usize) };
    Some(Box::new(move |question| {
        let mut reply = Vec::new();
        // SAFETY: these are the arguments that `answer` and `receive` expect.
        unsafe { answer(question.as_ptr(), question.len(), receive, (&raw mut reply).cast()) };
        reply
    }))
}
