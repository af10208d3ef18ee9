//! The bytes that wait to be written, where `std::process::exit` can still find them.
//!
//! That call runs no destructor on the stack, and the `Output` is borrowed when it is made. So the
//! bytes lie behind a raw pointer, with a copy of their number. Their owner lends them out only
//! while it copies, when none of the user's code runs, and only its own thread sends them at the
//! exit. So the two uses never overlap.

#![allow(unsafe_code)]

use super::CAPACITY;
use std::cell::{Cell, RefCell};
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
        LAST.with(|last| *last.0.borrow_mut() = Some(Rc::clone(&self.shared)));
        // Windows runs a thread's destructors at its exit, and a static program on Linux does not.
        #[cfg(unix)]
        {
            extern "C" fn send() {
                let _ = LAST.try_with(Last::send);
            }
            // Edition 2024 needs a word here that Rust 1.63 refuses. Only there is `_` an expression.
            macro_rules! declare {
                ($new:expr, $function:item) => { unsafe extern "C" { $function } };
                ($old:tt, $function:item) => { extern "C" { $function } };
            }
            declare!(_, fn atexit(run: extern "C" fn()) -> i32;);
            // SAFETY: the function takes nothing, and does not unwind.
            unsafe { atexit(send) };
        }
    }
}

struct Last(RefCell<Option<Rc<Shared>>>);

thread_local!(static LAST: Last = const { Last(RefCell::new(None)) });

impl Last {
    fn send(&self) {
        if let Some(shared) = self.0.take().filter(|shared| shared.length.get() > 0) {
            // SAFETY: `shared` keeps it alive. It is lent out only while its length is 0, or while
            // no call to the user's code is under way.
            let (bytes, mut stdout) = (unsafe { &*shared.bytes }, io::stdout());
            let _ = stdout.write_all(&bytes[..shared.length.get()]).and_then(|()| stdout.flush());
        }
    }
}

impl Drop for Last {
    fn drop(&mut self) {
        self.send()
    }
}
