/** eˣ = 2ⁿ·eʳ, where n is the whole number nearest to x / ln 2, and so |r| ≤ ln 2 / 2. */
import { NDArray } from "./arrays";

// ln 2 in two parts. The first has 16 bits, so that its product with n is exact.
const LN2_HIGH = 45426.0 / 65536.0;
const LN2_LOW = 1.4286068203094173e-6;
const LOG2_E = 1.4426950408889634;

/** Replaces each of the `count` contiguous floats of `size` bytes by its exponential. */
export function exp(array: NDArray, count: usize, size: usize): void {
  if (size === 4) overwrite<f32>(array.data, count * size);
  else overwrite<f64>(array.data, count * size);
}

function overwrite<T>(data: usize, bytes: usize): void {
  const whole = bytes & ~15;
  for (let at: usize = 0; at < whole; at += 16) v128.store(data + at, exponential<T>(v128.load(data + at)));
  for (let at = whole; at < bytes; at += sizeof<T>())
    v128.store_lane<T>(data + at, exponential<T>(v128.load_splat<T>(data + at)), 0);
}

@inline
function exponential<T>(given: v128): v128 {
  // Past these limits the result is zero or infinite. NaN passes through.
  const limit = sizeof<T>() === 4 ? 110.0 : 750.0;
  const x = v128.pmax<T>(v128.pmin<T>(given, all<T>(limit)), all<T>(-limit));
  const n = v128.nearest<T>(times<T>(x, LOG2_E));
  const r = v128.sub<T>(v128.sub<T>(x, times<T>(n, LN2_HIGH)), times<T>(n, LN2_LOW));
  // The Padé approximant of degree 6, (even + odd) / (even − odd), is off by less than 1e-18.
  const s = v128.mul<T>(r, r);
  const even = plus<T>(v128.mul<T>(plus<T>(v128.mul<T>(plus<T>(s, 840), s), 75600), s), 665280);
  const odd = v128.mul<T>(plus<T>(v128.mul<T>(plus<T>(times<T>(s, 42), 10080), s), 332640), r);
  const power = plus<T>(v128.div<T>(v128.add<T>(odd, odd), v128.sub<T>(even, odd)), 1);
  // 2ⁿ itself may be out of range, where its two halves are not.
  const half = v128.nearest<T>(times<T>(n, 0.5));
  return v128.mul<T>(v128.mul<T>(power, twoToThe<T>(half)), twoToThe<T>(v128.sub<T>(n, half)));
}

/** The sum leaves n plus the exponent's bias in the lowest bits, and the shift makes them the exponent. */
@inline
function twoToThe<T>(n: v128): v128 {
  if (sizeof<T>() === 4) return i32x4.shl(plus<T>(n, 8388608.0 + 127), 23);
  return i64x2.shl(plus<T>(n, 4503599627370496.0 + 1023), 52);
}

@inline
function all<T>(value: f64): v128 {
  return v128.splat<T>(<T>value);
}

@inline
function plus<T>(vector: v128, value: f64): v128 {
  return v128.add<T>(vector, all<T>(value));
}

@inline
function times<T>(vector: v128, value: f64): v128 {
  return v128.mul<T>(vector, all<T>(value));
}
