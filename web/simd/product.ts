/**
 * The matrix product, a tile of C at a time, whose sums stay in registers. Every entry is summed in the same
 * order wherever it stands, so equal rows give equal results.
 */
import { NDArray } from "./arrays";

/** This much of one operand stays in the processor's cache while all of the other passes by. */
const BLOCK_BYTES = 1 << 17;

/** C = A·B, where the entries of each row of B lie side by side. C is contiguous, and no array is empty. */
export function by_strips(A: NDArray, B: NDArray, C: NDArray): void {
  if (C.strides.columns === 4) byStrips<f32>(A, B, C);
  else byStrips<f64>(A, B, C);
}

/** C = A·B, where the entries of each row of A and of each column of B lie side by side. C is as above. */
export function by_dots(A: NDArray, B: NDArray, C: NDArray): void {
  if (C.strides.columns === 4) byDots<f32>(A, B, C);
  else byDots<f64>(A, B, C);
}

/** A vector holds neighbouring entries of a row of C. The last tile overlaps the one before it. */
function byStrips<T>(A: NDArray, B: NDArray, C: NDArray): void {
  const m = C.shape.rows;
  const n = C.shape.columns;
  const size = <i32>sizeof<T>();
  const narrow = 32 / size;
  const wide = 128 / size;
  const tiled = n >= wide ? m & ~3 : m;
  const block = max(1, BLOCK_BYTES / 128 / A.shape.columns) * wide;
  for (let start = 0; start < n; start += block) {
    const stop = min(start + block, n);
    for (let i = 0; i < tiled; i += 4)
      for (let j = start; j < stop; j += narrow) fourRows<T>(A, B, C, i, min(j, n - narrow) * size);
    for (let i = tiled; i < m; i++)
      for (let j = start; j < stop; j += wide) oneRow<T>(A, B, C, i, min(j, n - wide) * size);
  }
}

/** Four rows of C from row i, two vectors wide from the byte `offset`. */
@inline
function fourRows<T>(A: NDArray, B: NDArray, C: NDArray, i: i32, offset: i32): void {
  const last = C.shape.rows - 1;
  const along = A.strides.columns;
  const down = B.strides.rows;
  const to1 = (min(i + 1, last) - i) * A.strides.rows;
  const to2 = (min(i + 2, last) - i) * A.strides.rows;
  const to3 = (min(i + 3, last) - i) * A.strides.rows;
  let a = row(A, i);
  let b = B.data + offset;
  let left0 = zero(), left1 = zero(), left2 = zero(), left3 = zero();
  let right0 = zero(), right1 = zero(), right2 = zero(), right3 = zero();
  let k = A.shape.columns;
  do {
    const left = v128.load(b);
    const right = v128.load(b, 16);
    let factor = v128.load_splat<T>(a);
    left0 = plusProduct<T>(left0, factor, left);
    right0 = plusProduct<T>(right0, factor, right);
    factor = v128.load_splat<T>(a + to1);
    left1 = plusProduct<T>(left1, factor, left);
    right1 = plusProduct<T>(right1, factor, right);
    factor = v128.load_splat<T>(a + to2);
    left2 = plusProduct<T>(left2, factor, left);
    right2 = plusProduct<T>(right2, factor, right);
    factor = v128.load_splat<T>(a + to3);
    left3 = plusProduct<T>(left3, factor, left);
    right3 = plusProduct<T>(right3, factor, right);
    a += along;
    b += down;
  } while (--k);
  storeTwo(row(C, i) + offset, left0, right0);
  storeTwo(row(C, min(i + 1, last)) + offset, left1, right1);
  storeTwo(row(C, min(i + 2, last)) + offset, left2, right2);
  storeTwo(row(C, min(i + 3, last)) + offset, left3, right3);
}

/** Row i of C, eight vectors wide from the byte `offset`. */
@inline
function oneRow<T>(A: NDArray, B: NDArray, C: NDArray, i: i32, offset: i32): void {
  const along = A.strides.columns;
  const down = B.strides.rows;
  let a = row(A, i);
  let b = B.data + offset;
  let sum0 = zero(), sum1 = zero(), sum2 = zero(), sum3 = zero();
  let sum4 = zero(), sum5 = zero(), sum6 = zero(), sum7 = zero();
  let k = A.shape.columns;
  do {
    const factor = v128.load_splat<T>(a);
    sum0 = plusProduct<T>(sum0, factor, v128.load(b));
    sum1 = plusProduct<T>(sum1, factor, v128.load(b, 16));
    sum2 = plusProduct<T>(sum2, factor, v128.load(b, 32));
    sum3 = plusProduct<T>(sum3, factor, v128.load(b, 48));
    sum4 = plusProduct<T>(sum4, factor, v128.load(b, 64));
    sum5 = plusProduct<T>(sum5, factor, v128.load(b, 80));
    sum6 = plusProduct<T>(sum6, factor, v128.load(b, 96));
    sum7 = plusProduct<T>(sum7, factor, v128.load(b, 112));
    a += along;
    b += down;
  } while (--k);
  const c = row(C, i) + offset;
  storeTwo(c, sum0, sum1);
  storeTwo(c + 32, sum2, sum3);
  storeTwo(c + 64, sum4, sum5);
  storeTwo(c + 96, sum6, sum7);
}

/** A vector holds partial sums of one dot product. A tile past the edge repeats the last row or column. */
function byDots<T>(A: NDArray, B: NDArray, C: NDArray): void {
  const m = C.shape.rows;
  const n = C.shape.columns;
  const block = max(1, BLOCK_BYTES / 4 / <i32>sizeof<T>() / A.shape.columns) * 4;
  for (let start = 0; start < n; start += block) {
    const stop = min(start + block, n);
    for (let i = 0; i + 1 < m; i += 2) for (let j = start; j < stop; j += 4) fourDots<T>(A, B, C, i, j, true);
    if (m & 1) for (let j = start; j < stop; j += 4) fourDots<T>(A, B, C, m - 1, j, false);
  }
}

/** Four columns of C from column j, in row i and, if `isPair`, in the next. */
@inline
function fourDots<T>(A: NDArray, B: NDArray, C: NDArray, i: i32, j: i32, isPair: bool): void {
  const last = C.shape.columns - 1;
  const j1 = min(j + 1, last), j2 = min(j + 2, last), j3 = min(j + 3, last);
  const a0 = row(A, i), a1 = row(A, i + 1);
  const b0 = column(B, j), b1 = column(B, j1), b2 = column(B, j2), b3 = column(B, j3);
  const bytes = <usize>A.shape.columns * sizeof<T>();
  const whole = bytes & ~15;
  let upper0 = zero(), upper1 = zero(), upper2 = zero(), upper3 = zero();
  let lower0 = zero(), lower1 = zero(), lower2 = zero(), lower3 = zero();
  for (let at: usize = 0; at < whole; at += 16) {
    const upper = v128.load(a0 + at);
    const lower = isPair ? v128.load(a1 + at) : upper;
    let other = v128.load(b0 + at);
    upper0 = plusProduct<T>(upper0, upper, other);
    if (isPair) lower0 = plusProduct<T>(lower0, lower, other);
    other = v128.load(b1 + at);
    upper1 = plusProduct<T>(upper1, upper, other);
    if (isPair) lower1 = plusProduct<T>(lower1, lower, other);
    other = v128.load(b2 + at);
    upper2 = plusProduct<T>(upper2, upper, other);
    if (isPair) lower2 = plusProduct<T>(lower2, lower, other);
    other = v128.load(b3 + at);
    upper3 = plusProduct<T>(upper3, upper, other);
    if (isPair) lower3 = plusProduct<T>(lower3, lower, other);
  }
  const size = sizeof<T>();
  let c = row(C, i);
  store<T>(c + j * size, total<T>(upper0, a0, b0, whole, bytes));
  store<T>(c + j1 * size, total<T>(upper1, a0, b1, whole, bytes));
  store<T>(c + j2 * size, total<T>(upper2, a0, b2, whole, bytes));
  store<T>(c + j3 * size, total<T>(upper3, a0, b3, whole, bytes));
  if (!isPair) return;
  c = row(C, i + 1);
  store<T>(c + j * size, total<T>(lower0, a1, b0, whole, bytes));
  store<T>(c + j1 * size, total<T>(lower1, a1, b1, whole, bytes));
  store<T>(c + j2 * size, total<T>(lower2, a1, b2, whole, bytes));
  store<T>(c + j3 * size, total<T>(lower3, a1, b3, whole, bytes));
}

/** Adds up the partial sums, and the products of the last entries of a and b, which do not fill a vector. */
@inline
function total<T>(sums: v128, a: usize, b: usize, from: usize, to: usize): T {
  let sum = v128.extract_lane<T>(sums, 0) + v128.extract_lane<T>(sums, 1);
  if (sizeof<T>() === 4) sum += v128.extract_lane<T>(sums, 2) + v128.extract_lane<T>(sums, 3);
  for (let at = from; at < to; at += sizeof<T>()) sum += load<T>(a + at) * load<T>(b + at);
  return <T>sum;
}

@inline
function row(matrix: NDArray, i: i32): usize {
  return matrix.data + i * matrix.strides.rows;
}

@inline
function column(matrix: NDArray, j: i32): usize {
  return matrix.data + j * matrix.strides.columns;
}

@inline
function zero(): v128 {
  return i32x4.splat(0);
}

@inline
function plusProduct<T>(sum: v128, a: v128, b: v128): v128 {
  return v128.add<T>(sum, v128.mul<T>(a, b));
}

@inline
function storeTwo(address: usize, left: v128, right: v128): void {
  v128.store(address, left);
  v128.store(address, right, 16);
}
