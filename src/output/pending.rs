//! The buffer of an `Output`.
//!
//! It would be a `Vec<u8>`, but that `at_exit` must read it while the program still has the `Output`
//! borrowed. So the bytes lie behind a raw pointer, and their number is copied to where that can see it.

#![allow(unsafe_code)]

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// It is large enough that the system supplies it untouched, so that unused pages cost nothing.
pub type Bytes = [u8; 2 * super::CAPACITY];

pub struct Pending {
    pub start: *mut Bytes,
    length: usize,
    /// Only a buffer for stdout has one, and no two share it.
    pub copy_of_length: Option<&'static AtomicUsize>,
}

impl Pending {
    pub fn new() -> Self {
        Self { start: Box::into_raw(crate::simd::zeroed()), length: 0, copy_of_length: None }
    }

    #[inline(always)]
    pub fn bytes(&mut self) -> &mut Bytes {
        // SAFETY: it owns these bytes until it is dropped, and `&mut self` rules out a second loan.
        unsafe { &mut *self.start }
    }

    #[inline(always)]
    pub fn length(&self) -> usize {
        self.length
    }

    #[inline(always)]
    pub fn set_length(&mut self, length: usize) {
        self.length = length;
        if let Some(copy) = self.copy_of_length {
            copy.store(length, Relaxed);
        }
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        self.set_length(0);
        // SAFETY: the pointer came from a box. With a length of 0, `at_exit` will not follow it.
        drop(unsafe { Box::from_raw(self.start) })
    }
}
