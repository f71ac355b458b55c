/**
 * Array operations that are fast in native NumPy and slow in Pyodide's. This is AssemblyScript.
 *
 * The module imports Pyodide's memory and works in place on arrays, so it must have no data or allocator of its
 * own. pyml/_math/_fast/ checks the arrays and calls it. There is no fused multiply-add, so every device
 * gets the same numbers.
 */
export { exp } from "./exp";
export { repeat, take, total } from "./indexing";
export { fold_minima } from "./minima";
export { by_dots, by_strips } from "./product";
export { first_maxima, running_sums } from "./runs";
