/** NumPy's arrays as the kernel sees them. */

/** The start of PyArrayObject, which is part of NumPy's binary interface. Only a matrix has two of each Pair. */
@unmanaged
export class NDArray {
  references: usize;
  type: usize;
  data: usize;
  dimensions: i32;
  shape: Pair;
  /** In bytes. */
  strides: Pair;
}

@unmanaged
class Pair {
  rows: i32;
  columns: i32;
}
