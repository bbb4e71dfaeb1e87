//! A short list that is `Copy`, which `arrayvec::ArrayVec` is not.

use std::ops::{Deref, DerefMut};

/// Up to `N` items. Unused places hold the default, so equal lists are equal bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct InlineVec<T, const N: usize> {
    items: [T; N],
    len: u8,
}

impl<T: Copy + Default, const N: usize> Default for InlineVec<T, N> {
    #[inline]
    fn default() -> Self {
        Self { items: [T::default(); N], len: 0 }
    }
}

impl<T: Copy + Default, const N: usize> InlineVec<T, N> {
    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        usize::from(self.len) == N
    }

    /// Adds to the end of a list that is not full.
    #[inline]
    pub(crate) fn push(&mut self, item: T) {
        self.items[usize::from(self.len)] = item;
        self.len += 1;
    }

    pub(crate) fn remove(&mut self, index: usize) -> T {
        self[index..].rotate_left(1);
        self.len -= 1;
        std::mem::take(&mut self.items[usize::from(self.len)])
    }
}

impl<T: Copy + Default + Ord, const N: usize> InlineVec<T, N> {
    /// Adds to a sorted list that is not full.
    pub(crate) fn put(&mut self, item: T) {
        self.push(item);
        self.sort_unstable();
    }

    /// Removes one `item`, if there is any.
    pub(crate) fn take(&mut self, item: T) {
        if let Some(index) = self.iter().position(|&other| other == item) {
            self.remove(index);
        }
    }
}

impl<T, const N: usize> Deref for InlineVec<T, N> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items[..usize::from(self.len).min(N)]
    }
}

impl<T, const N: usize> DerefMut for InlineVec<T, N> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[..usize::from(self.len).min(N)]
    }
}
