//! The editorial's method for 168E: recursion along Euclid's algorithm.

/// Whether the player to move wins with a >= b on the board.
pub fn mover_wins(a: u64, b: u64) -> bool {
    if b == 0 {
        return false;
    }
    let (k, r) = (a / b, a % b);
    // Taking the remainder wins at once if it leaves a lost position.
    if !mover_wins(b, r) {
        return true;
    }
    // Otherwise (b, r) must be avoided. The players take 1, b, b^2, ... from k, and whoever
    // brings it to 0 loses.
    if b % 2 == 1 {
        // Every power of an odd b is odd, so each move changes the parity of k.
        k % 2 == 0
    } else {
        // Every power of b is 1 or -1 modulo b + 1, so the pattern has that period.
        k % (b + 1) % 2 == 0
    }
}
