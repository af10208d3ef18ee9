//! The bytes that wait to be written, where `std::process::exit` can still find them.
//!
//! That call runs no destructor on the stack, and the `Output` is borrowed when it is made. So the
//! bytes lie behind a raw pointer, with a copy of their number. Their owner lends them out only
//! while it copies, when none of the user's code runs, and only its own thread sends them at the
//! exit. So the two uses never overlap.

#![allow(unsafe_code)]

use super::CAPACITY;
use std::cell::Cell;
use std::io::{self, Write};
use std::rc::Rc;

/// It is large enough that the system supplies it untouched, so that unused pages cost nothing.
type Bytes = [u8; 2 * CAPACITY];

struct Shared {
    bytes: *mut Bytes,
    length: Cell<usize>,
}

impl Drop for Shared {
    fn drop(&mut self) {
        // SAFETY: it came from a box, and its last holder has gone.
        drop(unsafe { Box::from_raw(self.bytes) })
    }
}

pub struct Pending {
    /// Copies of the shared fields, which the compiler can keep in registers.
    bytes: *mut Bytes,
    length: usize,
    shared: Rc<Shared>,
}

impl Pending {
    pub fn new() -> Self {
        let bytes = Box::into_raw(crate::simd::zeroed());
        Self { bytes, length: 0, shared: Rc::new(Shared { bytes, length: Cell::new(0) }) }
    }

    #[inline(always)]
    pub fn bytes(&mut self) -> &mut Bytes {
        // SAFETY: `shared` keeps it alive, and only the exit looks at it otherwise.
        unsafe { &mut *self.bytes }
    }

    #[inline(always)]
    pub fn length(&self) -> usize {
        self.length
    }

    #[inline(always)]
    pub fn set_length(&mut self, length: usize) {
        self.length = length;
        self.shared.length.set(length);
    }

    /// Has what is still here written to stdout, if this thread ends the process.
    pub fn send_at_exit(&self) {
        // Edition 2024 needs a word here that Rust 1.63 refuses. Only there is `_` an expression.
        macro_rules! declare {
            ($new:expr, $function:item) => { unsafe extern "system" { $function } };
            ($old:tt, $function:item) => { extern "system" { $function } };
        }
        // This holder is never dropped, so the bytes last until the exit.
        let shared = Rc::into_raw(Rc::clone(&self.shared)).cast::<u8>();
        #[cfg(unix)]
        {
            thread_local!(static OWN: Cell<*const u8> = const { Cell::new(std::ptr::null()) });
            extern "system" fn send_own() {
                send(OWN.with(Cell::get))
            }
            declare!(_, fn atexit(run: extern "system" fn()) -> i32;);
            OWN.with(|own| own.set(shared));
            // SAFETY: the function takes nothing, and does not unwind.
            unsafe { atexit(send_own) };
        }
        // Windows skips `atexit`, but it calls back for each fiber-local slot of the exiting thread.
        #[cfg(windows)]
        {
            declare!(_, fn FlsAlloc(run: extern "system" fn(*const u8)) -> u32;);
            declare!(_, fn FlsSetValue(slot: u32, value: *const u8) -> i32;);
            // SAFETY: the function gets the slot's value, and does not unwind.
            unsafe { FlsSetValue(FlsAlloc(send), shared) };
        }
    }
}

/// `shared` is null, or is what this thread made in `send_at_exit`.
extern "system" fn send(shared: *const u8) {
    // SAFETY: it is never freed.
    let shared = unsafe { shared.cast::<Shared>().as_ref() };
    if let Some(shared) = shared.filter(|shared| shared.length.get() > 0) {
        // SAFETY: it is lent out only while its length is 0, or while none of the user's code runs.
        let (bytes, mut stdout) = (unsafe { &*shared.bytes }, io::stdout());
        let _ = stdout.write_all(&bytes[..shared.length.take()]).and_then(|()| stdout.flush());
    }
}
