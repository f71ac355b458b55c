/** Sums and maxima of float64 along runs that lie end to end. The arrays are contiguous, and the sizes fit them. */
import { NDArray } from "./arrays";

/** Replaces each entry of each of the lines of A by the sum of its run up to there. */
export function running_sums(A: NDArray, sizes: NDArray, lines: usize, count: usize): void {
  let a = A.data;
  for (let line: usize = 0; line < lines; line++) {
    for (let run: usize = 0; run < count; run++) {
      let sum = 0.0;
      for (const end = a + 8 * load<usize>(sizes.data + 4 * run); a < end; a += 8) {
        sum += load<f64>(a);
        store<f64>(a, sum);
      }
    }
  }
}

/** Writes to C, for each run, the first position whose entry is within `tolerance` of the run's largest. */
export function first_maxima(A: NDArray, sizes: NDArray, C: NDArray, count: usize, tolerance: f64): void {
  let start = A.data;
  for (let run: usize = 0; run < count; run++) {
    const end = start + 8 * load<usize>(sizes.data + 4 * run);
    let largest = v128.splat<f64>(-Infinity);
    let a = start;
    for (; end - a >= 16; a += 16) largest = v128.pmax<f64>(largest, v128.load(a));
    if (a < end) largest = v128.pmax<f64>(largest, v128.load_splat<f64>(a));
    const least = max(v128.extract_lane<f64>(largest, 0), v128.extract_lane<f64>(largest, 1)) - tolerance;
    a = start;
    while (a < end && load<f64>(a) < least) a += 8;
    store<u32>(C.data + 4 * run, (a - A.data) >> 3);
    start = end;
  }
}
