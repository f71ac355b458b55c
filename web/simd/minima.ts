import { NDArray } from "./arrays";

/** Lowers each C[i, j] to the smallest A[i, k] with k mod (columns of C) = j. Both are contiguous. */
export function fold_minima(A: NDArray, C: NDArray, size: usize): void {
  const length = <usize>A.shape.columns * size;
  const width = <usize>C.shape.columns * size;
  for (let i: usize = 0; i < <usize>A.shape.rows; i++) {
    for (let start: usize = 0; start < length; start += width) {
      const from = A.data + i * length + start;
      if (size === 4) lower<f32>(C.data + i * width, from, min(width, length - start));
      else lower<f64>(C.data + i * width, from, min(width, length - start));
    }
  }
}

function lower<T>(c: usize, a: usize, bytes: usize): void {
  const whole = bytes & ~15;
  for (let at: usize = 0; at < whole; at += 16)
    v128.store(c + at, v128.min<T>(v128.load(c + at), v128.load(a + at)));
  for (let at = whole; at < bytes; at += sizeof<T>())
    store<T>(c + at, min<T>(load<T>(c + at), load<T>(a + at)));
}
