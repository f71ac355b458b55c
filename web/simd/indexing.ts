/**
 * Picking and repeating entries. Pyodide's NumPy copies each entry by a call, which costs as much as ten additions.
 *
 * A and C are contiguous, and are read as lines of entries of `bytes` bytes. A's lines have `length` entries.
 */
import { NDArray } from "./arrays";

/** C[line, i] = A[line, indices[i]], for `count` indices. Returns false if one is not from 0 to length − 1. */
export function take(A: NDArray, indices: NDArray, C: NDArray, lines: usize, length: usize, count: usize, bytes: usize): bool {
  for (let line: usize = 0; line < lines; line++) {
    const a = A.data + line * length * bytes;
    const c = C.data + line * count * bytes;
    let isDone: bool;
    if (bytes === 8) isDone = pick<u64>(a, length, indices.data, count, c);
    else if (bytes === 4) isDone = pick<u32>(a, length, indices.data, count, c);
    else if (bytes === 2) isDone = pick<u16>(a, length, indices.data, count, c);
    else if (bytes === 1) isDone = pick<u8>(a, length, indices.data, count, c);
    else isDone = pickLong(a, length, indices.data, count, c, bytes);
    if (!isDone) return false;
  }
  return true;
}

function pick<T>(a: usize, length: usize, indices: usize, count: usize, c: usize): bool {
  for (const end = indices + 4 * count; indices < end; indices += 4, c += sizeof<T>()) {
    const index = load<usize>(indices);
    if (index >= length) return false;
    store<T>(c, load<T>(a + index * sizeof<T>()));
  }
  return true;
}

function pickLong(a: usize, length: usize, indices: usize, count: usize, c: usize, bytes: usize): bool {
  for (const end = indices + 4 * count; indices < end; indices += 4, c += bytes) {
    const index = load<usize>(indices);
    if (index >= length) return false;
    const from = a + index * bytes;
    let at: usize = 0;
    for (; at + 16 <= bytes; at += 16) v128.store(c + at, v128.load(from + at));
    if (bytes & 8) {
      store<u64>(c + at, load<u64>(from + at));
      at += 8;
    }
    for (; at < bytes; at++) store<u8>(c + at, load<u8>(from + at));
  }
  return true;
}

/** The sum of `count` sizes, or −1 if one is negative. */
export function total(sizes: NDArray, count: usize): f64 {
  let sum: i64 = 0;
  let bits = 0;
  for (let i: usize = 0; i < count; i++) {
    const size = load<i32>(sizes.data + 4 * i);
    sum += size;
    bits |= size;
  }
  return bits < 0 ? -1 : <f64>sum;
}

/** Writes each entry of a line of A as many times as its size. `bytes` is 1, 2, 4 or 8. */
export function repeat(A: NDArray, sizes: NDArray, C: NDArray, lines: usize, length: usize, bytes: usize): void {
  let c = C.data;
  for (let line: usize = 0; line < lines; line++) {
    const a = A.data + line * length * bytes;
    if (bytes === 8) c = fill<u64>(a, sizes.data, length, c);
    else if (bytes === 4) c = fill<u32>(a, sizes.data, length, c);
    else if (bytes === 2) c = fill<u16>(a, sizes.data, length, c);
    else c = fill<u8>(a, sizes.data, length, c);
  }
}

function fill<T>(a: usize, sizes: usize, length: usize, c: usize): usize {
  for (let i: usize = 0; i < length; i++) {
    const value = load<T>(a + i * sizeof<T>());
    const end = c + load<usize>(sizes + 4 * i) * sizeof<T>();
    for (const vector = v128.splat<T>(value); end - c >= 16; c += 16) v128.store(c, vector);
    for (; c < end; c += sizeof<T>()) store<T>(c, value);
  }
  return c;
}
