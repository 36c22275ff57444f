//! Carts.
use std::collections::{HashMap, hash_map::{self, Entry as E}};
pub use crate::money::*;
use super::Tax as T;
extern crate serde as sd;
mod tax;

pub const MAX: usize = 3;
static mut COUNT: u32 = 0;

/// A basket.
#[derive(Debug)]
pub struct Cart<T> {
    /// What is inside.
    pub items: Vec<T>,
}
pub enum State { Open, Paid { at: u64 } }
pub trait Priced {
    type Unit;
    fn price(&self) -> u32;
}
impl<T> fmt::Display for &Cart<T> {
    /// Prints it.
    #[inline]
    fn fmt(&self) -> Result where T: Sized {
        let local = 1;
    }
}
pub type Id = u64;
macro_rules! cart { () => {}; }
cfg_net! {
    pub fn connect() {}
}

#[cfg(test)]
mod tests {
    fn helper() {}
}
#[tokio::test]
async fn adds() {}
#[cfg(not(test))]
fn real() {}
