//! Out-shuffle counts for whole ranges of decks.
//!
//! N cards in B piles need ord(B mod N - 1) shuffles. Both methods report consecutive decks in segments:
//! the counts, and whether each N - 1 is prime. Either stops at the first error from its receiver.

mod dense;
mod lanes;
mod prime_orders;
mod window;

pub use dense::DenseSieve;
pub use window::sieve_window;
