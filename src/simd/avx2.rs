//! The routines in AVX2. Each function requires what `is_available` checks, and nothing else.

use super::{blocks, Alphabet, Block, Simd, Window, LARGEST_TOP, LOOK_BACK, WINDOW};
use std::arch::x86_64::*;
use std::mem::transmute;

pub fn is_available() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub unsafe fn run<R>(work: impl FnOnce(Simd) -> R) -> R {
    work(Simd { avx2: true })
}

#[inline(always)]
unsafe fn halves(block: &Block) -> [__m256i; 2] {
    transmute(*block)
}

#[inline(always)]
unsafe fn splat(byte: u8) -> __m256i {
    _mm256_set1_epi8(byte as i8)
}

#[inline(always)]
unsafe fn mask(low: __m256i, high: __m256i) -> u64 {
    u64::from(_mm256_movemask_epi8(low) as u32) | (_mm256_movemask_epi8(high) as u64) << 32
}

#[inline(always)]
pub unsafe fn equal(block: &Block, byte: u8) -> u64 {
    let [low, high] = halves(block);
    mask(_mm256_cmpeq_epi8(low, splat(byte)), _mm256_cmpeq_epi8(high, splat(byte)))
}

#[inline(always)]
pub unsafe fn letter_masks(
    row: &[u8],
    spare: usize,
    alphabet: Alphabet,
    masks: &mut [[u64; 2]],
) -> bool {
    // XOR with the entry for its low four bits turns the blank into 0 and the capitals into 1
    // and 2. Any other byte keeps one of its high four bits set.
    let mut table = [0x80; 16];
    for (code, cell) in (0..).zip([alphabet.blank, alphabet.letters[0], alphabet.letters[1]]) {
        table[usize::from(cell % 16)] = cell ^ code;
    }
    let table = _mm256_broadcastsi128_si256(transmute::<[u8; 16], __m128i>(table));
    let mut seen = splat(0);
    let mut rest = blocks(row).zip(masks.iter_mut());
    if let Some((block, masks)) = rest.next() {
        let last_spare = splat((spare as u8).wrapping_sub(1));
        let [low, high] = halves(&std::array::from_fn(|position| position as u8));
        let wanted = [_mm256_cmpgt_epi8(low, last_spare), _mm256_cmpgt_epi8(high, last_spare)];
        *masks = code_masks(block, wanted, table, &mut seen);
    }
    for (block, masks) in rest {
        *masks = code_masks(block, [splat(0xFF); 2], table, &mut seen);
    }
    _mm256_testz_si256(seen, splat(0xF0)) == 1 || unusual_row(row, spare, alphabet, masks)
}

/// Lower case is rare, and is left to the twin.
#[cold]
#[inline(never)]
fn unusual_row(row: &[u8], spare: usize, alphabet: Alphabet, masks: &mut [[u64; 2]]) -> bool {
    super::portable::letter_masks(row, spare, alphabet, masks)
}

/// The reversed masks of codes 1 and 2 among the `wanted` bytes. Every code is added to `seen`.
#[inline(always)]
unsafe fn code_masks(
    block: &Block,
    wanted: [__m256i; 2],
    table: __m256i,
    seen: &mut __m256i,
) -> [u64; 2] {
    let [low, high] = halves(block);
    let low = _mm256_and_si256(_mm256_xor_si256(_mm256_shuffle_epi8(table, low), low), wanted[0]);
    let high =
        _mm256_and_si256(_mm256_xor_si256(_mm256_shuffle_epi8(table, high), high), wanted[1]);
    *seen = _mm256_or_si256(*seen, _mm256_or_si256(low, high));
    // Both halves share one vector, so that one reversal serves.
    let codes = _mm256_or_si256(high, _mm256_slli_epi16::<2>(low));
    let order = _mm_set_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    let codes = _mm256_shuffle_epi8(codes, _mm256_broadcastsi128_si256(order));
    let codes = _mm256_permute4x64_epi64::<0b01_00_11_10>(codes);
    [
        mask(_mm256_slli_epi16::<7>(codes), _mm256_slli_epi16::<5>(codes)),
        mask(_mm256_slli_epi16::<6>(codes), _mm256_slli_epi16::<4>(codes)),
    ]
}

#[inline(always)]
pub unsafe fn digits(block: &Block) -> u64 {
    // The shift makes the digits the ten greatest signed bytes.
    let ([low, high], shift, bound) = (halves(block), splat(127 - b'9'), splat(127 - 10));
    mask(
        _mm256_cmpgt_epi8(_mm256_add_epi8(low, shift), bound),
        _mm256_cmpgt_epi8(_mm256_add_epi8(high, shift), bound),
    )
}

#[inline(always)]
pub unsafe fn replace(block: &Block, from: u8, to: u8) -> Block {
    let [low, high] = halves(block);
    transmute([
        _mm256_blendv_epi8(low, splat(to), _mm256_cmpeq_epi8(low, splat(from))),
        _mm256_blendv_epi8(high, splat(to), _mm256_cmpeq_epi8(high, splat(from))),
    ])
}

/// For each mask of eight bytes, the positions of the marked ones. `pext` would need no table,
/// but is very slow on AMD before Zen 3.
static SHUFFLES: [[u8; 8]; 256] = {
    let (mut table, mut keep) = ([[0; 8]; 256], 0_usize);
    while keep < 256 {
        let (mut rest, mut count) = (keep, 0);
        while rest != 0 {
            table[keep][count] = rest.trailing_zeros() as u8;
            rest &= rest - 1;
            count += 1;
        }
        keep += 1;
    }
    table
};

#[inline(always)]
pub unsafe fn pack(block: &Block, keep: u64, packed: &mut Block) {
    let mut length = 0;
    for (bytes, keep) in block.chunks_exact(8).zip(keep.to_le_bytes()) {
        let order = _mm_loadl_epi64(SHUFFLES[usize::from(keep)].as_ptr().cast());
        let kept = _mm_shuffle_epi8(_mm_loadl_epi64(bytes.as_ptr().cast()), order);
        packed[length..][..8].copy_from_slice(&_mm_cvtsi128_si64(kept).to_le_bytes());
        length += keep.count_ones() as usize;
    }
}

#[inline(always)]
pub unsafe fn parse_pairs(
    window: &Window,
    ends: &[u16],
    firsts: &mut [u64],
    seconds: &mut [u64],
) -> bool {
    let mut too_large = splat(0);
    let outputs = firsts.chunks_exact_mut(2).zip(seconds.chunks_exact_mut(2));
    for (ends, (firsts, seconds)) in ends.chunks_exact(4).zip(outputs) {
        let (ends, mut goes_on) = ([ends[0], ends[2], ends[1], ends[3]], splat(0xFF));
        let mut values = eight_digits(window, ends, 8, &mut goes_on);
        if _mm256_movemask_epi8(goes_on) != 0 {
            let middle = eight_digits(window, ends, 16, &mut goes_on);
            let top = eight_digits(window, ends, 24, &mut goes_on);
            let overflows = _mm256_cmpgt_epi64(top, _mm256_set1_epi64x(LARGEST_TOP as i64));
            too_large = _mm256_or_si256(too_large, _mm256_or_si256(goes_on, overflows));
            values = append_eight(append_eight(top, middle), values);
        }
        let values: [u64; 4] = transmute(values);
        firsts.copy_from_slice(&values[..2]);
        seconds.copy_from_slice(&values[2..]);
    }
    _mm256_movemask_epi8(too_large) == 0
}

/// `front * 10^8 + back`, from products of 32 bits by 32.
#[inline(always)]
unsafe fn append_eight(front: __m256i, back: __m256i) -> __m256i {
    let unit = _mm256_set1_epi64x(100_000_000);
    let high = _mm256_slli_epi64::<32>(_mm256_mul_epu32(_mm256_srli_epi64::<32>(front), unit));
    _mm256_add_epi64(_mm256_add_epi64(high, _mm256_mul_epu32(front, unit)), back)
}

/// The value of the digits in the word that starts `back` bytes before each end, for the numbers
/// that `goes_on` marks. Those that do not fill their word lose the mark.
#[inline(always)]
unsafe fn eight_digits(
    window: &Window,
    ends: [u16; 4],
    back: usize,
    goes_on: &mut __m256i,
) -> __m256i {
    let mut words = [[0; 8]; 4];
    for (word, end) in words.iter_mut().zip(ends) {
        word.copy_from_slice(&window[usize::from(end) % WINDOW + LOOK_BACK - back..][..8]);
    }
    let text: __m256i = transmute(words);
    // Each byte at or before the last white space.
    let mut before = _mm256_cmpgt_epi8(splat(b'0'), text);
    before = _mm256_or_si256(before, _mm256_srli_epi64::<8>(before));
    before = _mm256_or_si256(before, _mm256_srli_epi64::<16>(before));
    before = _mm256_or_si256(before, _mm256_srli_epi64::<32>(before));
    let inside = _mm256_andnot_si256(before, *goes_on);
    *goes_on = _mm256_cmpeq_epi64(inside, splat(0xFF));
    let digits = _mm256_and_si256(_mm256_and_si256(text, splat(0x0F)), inside);
    let twos = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
    let fours = _mm256_madd_epi16(twos, _mm256_set1_epi32(1 << 16 | 100));
    let high = _mm256_mul_epu32(fours, _mm256_set1_epi64x(10_000));
    _mm256_add_epi64(high, _mm256_srli_epi64::<32>(fours))
}

#[inline(always)]
pub unsafe fn six_decimals(values: &[f64; 4]) -> [[u64; 4]; 2] {
    let values = _mm256_add_pd(_mm256_loadu_pd(values.as_ptr()), _mm256_set1_pd(5e-7));
    let whole = _mm256_floor_pd(values);
    let fraction = _mm256_mul_pd(_mm256_sub_pd(values, whole), _mm256_set1_pd(1e6));
    transmute([spell(whole), spell(fraction)])
}

/// Splits each integer part into halves of four digits, those into twos, and those into ones.
/// Each division is a product with a reciprocal that is exact in its range.
#[inline(always)]
unsafe fn spell(values: __m256d) -> __m256i {
    let eights = _mm256_cvtepu32_epi64(_mm256_cvttpd_epi32(values));
    let high = _mm256_srli_epi64::<40>(_mm256_mul_epu32(eights, _mm256_set1_epi64x(109_951_163)));
    let low = _mm256_sub_epi64(eights, _mm256_mul_epu32(high, _mm256_set1_epi64x(10_000)));
    let fours = _mm256_or_si256(high, _mm256_slli_epi64::<32>(low));
    let high = _mm256_srli_epi16::<3>(_mm256_mulhi_epu16(fours, _mm256_set1_epi16(5243)));
    let low = _mm256_sub_epi16(fours, _mm256_mullo_epi16(high, _mm256_set1_epi16(100)));
    let twos = _mm256_or_si256(high, _mm256_slli_epi32::<16>(low));
    let high = _mm256_mulhi_epu16(twos, _mm256_set1_epi16(6554));
    let low = _mm256_sub_epi16(twos, _mm256_mullo_epi16(high, _mm256_set1_epi16(10)));
    _mm256_or_si256(high, _mm256_slli_epi16::<8>(low))
}
